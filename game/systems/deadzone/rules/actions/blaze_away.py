"""Blaze Away, by a model or by a sentry gun (D5.4, D5.7)."""

from functools import cached_property

from game.engine.events import Event, WeaponKind
from game.engine.marks import Bar, Preview, Report, Row, Tone
from game.engine.odds import Odds, cap_odds
from game.engine.verdict import Verdict, refused
from game.engine.weapon_kinds import weapon_kind
from game.systems.deadzone.rules.actions.area_fire import AreaFire
from game.systems.deadzone.rules.actions.shooting import best_weapon, is_in_cover, weapons_for
from game.systems.deadzone.rules.army.forces import Skill, Stat, Trait
from game.systems.deadzone.rules.drawing import layout, side_view
from game.systems.deadzone.rules.effects.aggression import describe_area_fire_odds, lower_aggression
from game.systems.deadzone.rules.effects.blast import Blast
from game.systems.deadzone.rules.effects.damage import Damage
from game.systems.deadzone.rules.queries import sight
from game.systems.deadzone.rules.queries.dice import (
    Bonus,
    DiceTest,
    degree_of_success,
    dice_test_for,
    opposed_odds,
)
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.deadzone.rules.state.roster import unit_of
from game.systems.deadzone.rules.state.state import Action, Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import Square, name_of

_TRAIT_DICE = {Trait.WEIGHT_OF_FIRE: 1, Trait.FIRESTORM: 2}
_SPOTTER_DICE = 1


class BlazeAway(AreaFire):
    """Blaze Away is area fire that lowers the aggression of all in a cube, and seldom does damage (D5.4)."""

    kind, rule = Action.BLAZE_AWAY, "D5.4"
    prompt_kind = PromptKind.BLAZE_AWAY_CUBE

    def __init__(self, battle: Battle, model: ModelId, square: Square) -> None:
        super().__init__(battle, model, square)
        self.weapon = best_weapon(battle, model, self.kind, square)
        self.is_long = Trait.DELIBERATE in self.weapon.traits

    @property
    def range(self) -> int:
        return self.weapon.range

    @property
    def victims(self) -> list[ModelId]:
        return list(self.blast.victims) if self.blast else self.battle.occupants(self.square)

    def check(self) -> Verdict:
        if all(self.battle.side_of(model) == self.side for model in self.victims):
            text = f"No enemy is in {name_of(self.square)}"
            if self.blast:
                text += ", or in reach of a blast there"
            return refused(self.rule, text)
        return super().check()

    @cached_property
    def attack(self) -> DiceTest:
        battle = self.battle
        traits = (
            Bonus(trait.capitalize(), dice, "D5.4")
            for trait, dice in _TRAIT_DICE.items()
            if trait in self.weapon.traits
        )
        is_spotted = any(
            battle.has(friend, Skill.SPOTTER)
            and sight.sees_floor(battle.cubes, battle.squares[friend], self.square)
            for friend in battle.models_on_board(self.side)
        )
        spotter = Bonus("A spotter sees it", _SPOTTER_DICE if is_spotted else 0, "D5.4")
        return dice_test_for(
            battle, self.model, Stat.SHOOT, "D5.4", *traits, spotter, base=battle.figures.blaze_dice
        )

    @cached_property
    def blast(self) -> Blast | None:
        """The blast at the cube if the weapon has the Blast trait, or else None."""
        has_blast = Trait.BLAST in self.weapon.traits
        return (
            Blast(self.battle, self.square, self.attack, self.model, does_damage=False) if has_blast else None
        )

    def defence(self, model: ModelId) -> DiceTest:
        dice = self.battle.figures.cover if is_in_cover(self.battle, self.square, self.start) else 0
        return dice_test_for(self.battle, model, Stat.SURVIVE, "D5.4", Bonus("cover", dice, "D5.4"))

    def degree_odds(self, model: ModelId) -> Odds:
        """Return the chances that the attack fails, wins, doubles and triples against a model."""
        return cap_odds(opposed_odds(self.attack, self.defence(model), degree_of_success), 3)

    def damage_odds(self, model: ModelId) -> Odds:
        return Damage(self.battle, model, self.weapon.ap).odds(self.attack, self.defence(model), self._margin)

    def preview(self) -> Preview:
        battle, summary = self.battle, f"{self.weapon.name}. {self.cost_text}"
        if self.blast:
            view = side_view.of_blast(battle, self.start, self.square, self.blast.cases)
            rows = *self._sight_rows(), *self.blast.rows()
            return Preview((*self.blast.marks(), self._arrow()), Report(self.label, summary, rows, (), view))
        victims = sorted(battle.occupants(self.square), key=lambda model: battle.side_of(model) != self.side)
        rows = (
            *self._sight_rows(),
            *self.attack.rows(),
            *(row for model in victims for row in self._victim_rows(model)),
        )
        names = "fails", "wins", "doubles", "triples"
        chart = tuple(
            Bar(name, chance, name == names[-1])
            for name, chance in zip(names, self.degree_odds(victims[-1]), strict=True)
        )
        line = side_view.of_sight(battle, self.start, self.square)
        return Preview(
            (layout.tint(self.square, Tone.BAD), self._arrow()),
            Report(self.label, summary, rows, chart, line),
        )

    async def do(self, play: Play) -> None:
        self.fire(play)

    def fire(self, play: Play) -> None:
        """Roll the attack and apply it. It asks nothing of the players, so a sentry gun can use it too."""
        battle = self.battle
        kind = weapon_kind(self.weapon.name)
        self._log_attack(play, "blazes away", WeaponKind.GATLING if kind is WeaponKind.GUN else kind)
        if self.blast:
            self.blast.explode(play, clears=True)
            return
        ours = self.attack.roll(play, "Blaze Away", clears=True)
        scores = {
            model: self.defence(model).roll(play, "Blaze Away") for model in battle.occupants(self.square)
        }
        for model, theirs in scores.items():
            if (margin := self._margin(ours, theirs)) > 0:
                Damage(play.now, model, self.weapon.ap).inflict(play, margin, self.model)
            if steps := degree_of_success(ours, theirs):
                lower_aggression(play, model, self._aggression_after(model, steps), "D5.4")
            else:
                play.log(Event(f"{battle.name(model)} is unmoved", "D5.4", detail=True))

    def _margin(self, ours: int, theirs: int) -> int:
        """Return the margin for damage. Only a triple has one, less the successes that go on suppressing."""
        if degree_of_success(ours, theirs) < 3:
            return 0
        return ours - theirs - self.battle.figures.blaze_wasted

    def _aggression_after(self, model: ModelId, steps: int) -> Aggression:
        return self.battle.aggression(model).stepped(-min(steps, 2))

    def _victim_rows(self, model: ModelId) -> tuple[Row, Row]:
        to, chance = self._aggression_after(model, 1), 1 - self.degree_odds(model)[0]
        suffix = "" if to is self._aggression_after(model, 2) else " or worse"
        odds = describe_area_fire_odds(self.battle, model, chance, to, self.damage_odds(model)[-1], suffix)
        return self.defence(model).compact_rows(odds, self.battle.side_of(model) == self.side)


def fire_sentry_guns(play: Play, mover: ModelId) -> None:
    """Fire the enemy's sentry guns at a model that has just moved.

    Each fires once a round, at the first enemy to end a move where it can (D5.7).
    """
    for gun in play.now.enemy_models(play.now.side_of(mover)):
        battle = play.now
        if (
            mover in battle.models
            and battle.has(gun, Skill.SENTRY)
            and is_watching(battle, gun, battle.squares[mover])
        ):
            play.log(Event(f"{battle.name(gun)} spots {battle.name(mover)}", "D5.7", battle.side_of(gun)))
            BlazeAway(battle, gun, battle.squares[mover]).fire(play)
            play.now = play.now.with_acted(unit_of(gun))


def is_watching(battle: Battle, gun: ModelId, square: Square) -> bool:
    """Return whether a sentry gun would fire on an enemy that stopped in a square."""
    is_free = (
        not battle.has_marker(gun)
        and not battle.engaged_with(gun)
        and weapons_for(battle, gun, Action.BLAZE_AWAY)
    )
    if not is_free or battle.occupants(square, battle.side_of(gun)):
        return False
    return bool(AreaFire.check(BlazeAway(battle, gun, square)))
