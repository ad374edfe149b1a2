"""The Movement phase: one side moves all its units, and then the other (X3.1, X3.2)."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random

from game.engine.announcements import open_turn
from game.engine.answers import Answer, Moves, Pick
from game.engine.decisions import BACK, Option, Prompt, Routes
from game.engine.marks import Caption, Mark, Ring, Row, Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deathzap.rules.battle import Battle, Play
from game.systems.deathzap.rules.move_preview import place_consequences
from game.systems.deathzap.rules.prompts import PromptKind
from game.systems.deathzap.rules.state import Phase
from game.systems.skirmish.rules.decisions.movement import MoveDecision
from game.systems.skirmish.rules.display.movement import distance_row
from game.systems.skirmish.rules.proposals.formation import Formation
from game.systems.skirmish.rules.queries.bases import grown_bases
from game.systems.skirmish.rules.queries.movement import UnitMove
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.steps import activation
from game.systems.skirmish.rules.steps.movement import make_move
from game.table.measure import Point, inches, within
from game.table.space import areas_of
from game.words import with_verb

STAY = "stay"

_HINT = "Click where it should go. Then drag single models, if you like."
_NEARER = Caption("Barred by panic", "A unit that has panicked may not end its move nearer to the enemy.")


class DeathzapMove(UnitMove[Battle]):
    """One unit's move, with Deathzap's limits on it (X3.1, X3.2)."""

    def __init__(self, battle: Battle, unit: UnitId) -> None:
        super().__init__(battle, unit, dict.fromkeys(battle.places_of(unit), battle.profile(unit).move))

    @cached_property
    def enemies_to_avoid(self) -> Sequence[ModelId]:
        """The enemies that the unit must keep away from.

        Any that the referee has already put within 1″ are left out, or the unit could not move at all.
        """
        close = {enemy for model in self.starts for enemy in self.battle.engaging_enemies(model)}
        return [enemy for enemy in self.battle.enemy_models(self.side) if enemy not in close]

    def check_ends(self, ends: Mapping[ModelId, Point]) -> Verdict:
        """Check that no model of a panicked unit ends nearer to the enemy than it began (X3.2)."""
        battle, enemies = self.battle, self.battle.enemy_models(self.side)
        if self.unit not in battle.state.panicked:
            return ALLOWED
        for model, at in ends.items():
            before = min(battle.gap(model, enemy) for enemy in enemies)
            after, enemy = min((battle.gap(model, enemy, at), enemy) for enemy in enemies)
            if not within(before, after):
                text = f"{battle.name(model)} is panicked, and must stay {inches(before)} from the enemy"
                ring = Ring(battle.at(enemy), battle.radius(enemy) + before, Tone.BAD)
                return refused("X3.2", text, after, before, ring)
        return ALLOWED


class DeathzapMoveDecision(MoveDecision[Battle]):
    """Asks a player where one unit moves."""

    def consequences(self, draft: Routes) -> tuple[list[Mark], list[Row]]:
        marks, rows = place_consequences(self._battle.after_moving(draft), self.move.unit)
        return marks, [distance_row(self.move), *rows]

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        """Return the marks for a model's reach.

        If it is panicked, the part nearer to the enemy is hatched.
        """
        battle, guides = self._battle, super().guides(piece, after)
        if self.move.unit not in battle.state.panicked:
            return guides
        model = ModelId(piece)
        enemies = {enemy: battle.at(enemy) for enemy in battle.enemy_models(self.move.side)}
        nearer = grown_bases(
            battle, enemies, min(battle.gap(model, enemy) for enemy in enemies) + battle.radius(model), 64
        )
        barred = areas_of(nearer & self.formation.pathfinder.routes_for(model).region())
        return *guides, Zone(barred, Tone.BAD, hatched=True, caption=_NEARER)

    def candidates(self, rng: Random) -> list[Answer]:
        """Return moves for random play: towards an enemy, the centre, some cover or a random point."""
        battle, table = self._battle, self._battle.setup.table
        goals = [
            *map(battle.at, battle.enemy_models(self.move.side)),
            *map(battle.floor.terrain.middle, battle.floor.covers),
            battle.centre,
            (rng.uniform(0, table.width), rng.uniform(0, table.height)),
        ]
        offers = self.offers(self.steer(rng.choice(self.pieces), rng.choice(goals)))
        return [*(offer.answer for offer in offers if offer.verdict), *self.passes()]


async def roll_for_order(play: Play) -> None:
    """Begin a turn, and roll off for the choice of who moves first (X3.1)."""
    open_turn(play, f"Turn {play.now.state.round}")
    hint = "Whoever moves second sees where the enemy has gone. Shooting is simultaneous either way."
    first = await activation.choose_first(play, "the choice of who moves first", hint, "X3.1")
    play.now = play.now.replace(first=first).in_phase(Phase.MOVEMENT)


async def movement_phase(play: Play) -> None:
    """Ask the side to pick a unit or to move one.

    When it has finished, go on to the other side or to shooting.
    """
    battle, side = play.now, play.now.state.side
    options = activation.unit_options(battle, battle.units_on_board(side), lambda *_: ALLOWED)
    prompt = Prompt(PromptKind.UNIT_TO_MOVE, side, "pick a unit to move", activation.PICK_HINT)
    if not await activation.act_or_pick(
        play, options, _move, prompt, activation.Ending("End movement", "will not move this turn")
    ):
        play.now = play.now.with_second_side() or play.now.in_phase(Phase.SHOOTING)


async def _move(play: Play, unit: UnitId, back_options: list[Option]) -> None:
    battle, name = play.now, play.now.name(unit)
    title = (
        with_verb(name, "is panicked: stay, or fall back")
        if unit in battle.state.panicked
        else f"move {name}"
    )
    prompt = Prompt(
        PromptKind.MOVE, battle.units[unit].side, title, _HINT, referee_may_edit=True, subject=unit
    )
    options = [Option(STAY, "Stay", is_pass=True), *back_options]
    answer = await DeathzapMoveDecision(Formation(DeathzapMove(battle, unit)), prompt, options)
    if answer == Pick(BACK):
        activation.cancel_activation(play)
        return
    if isinstance(answer, Moves):
        make_move(play, unit, answer.routes, "moves", "X3.1")
    activation.finish_activation(play, unit)
