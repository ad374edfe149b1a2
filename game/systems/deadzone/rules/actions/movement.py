"""Going from cube to cube: Move, Sprint, Climb, Teleport and Break Away (D4.1 to D4.6)."""

import math
from collections.abc import Iterator
from functools import cached_property

from game.engine.decisions import Prompt
from game.engine.events import Event
from game.engine.marks import Bar, Preview, Report, Row, Stroke, Tone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deadzone.rules.actions.action import ModelAction
from game.systems.deadzone.rules.actions.blaze_away import fire_sentry_guns, is_watching
from game.systems.deadzone.rules.actions.melee import MeleeExchange, fights_of, melee_test, stats_for
from game.systems.deadzone.rules.actions.menu import ActionMenu
from game.systems.deadzone.rules.actions.situation import situation_rows
from game.systems.deadzone.rules.army.forces import Skill, Stat
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.queries.dice import opposed_odds
from game.systems.deadzone.rules.queries.passage import is_beside, is_open
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.deadzone.rules.state.state import Action, Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import Square, centre_of, name_of

_TELEPORT_RANGE = 2  # in cubes (D4.4)


class MoveAction(ModelAction):
    """A Move takes a model to a neighbouring cube, and starts a Fight if an enemy is there (D4.1).

    The other ways of moving are subclasses.
    """

    kind, rule, verb = Action.MOVE, "D4.1", "moves"
    square: Square

    def __init__(self, battle: Battle, model: ModelId, square: Square) -> None:
        super().__init__(battle, model)
        self.square = square
        self.id, self.label = f"to {name_of(square)}", f"{self.kind} to {name_of(square)}"
        self.rise = battle.cubes.levels[square] - battle.cubes.levels[self.start]
        self.enemies = battle.occupants(square, 1 - self.side)

    @property
    def path(self) -> tuple[Square, ...]:
        """The squares that the model enters, in order."""
        return (self.square,)

    def check(self) -> Verdict:
        if self.enemies and not self.battle.profile(self.model).fight:
            return refused("D5.6", f"{self.name} cannot Fight, so cannot enter an enemy's cube")
        return (
            self.check_terrain() and self.battle.check_room(self.model, self.square) and self._check_berserk()
        )

    def check_terrain(self) -> Verdict:
        """Check that the terrain lets this kind of move reach the square."""
        max_rise = 1 if self.battle.has(self.model, Skill.JUMP_PACK) else 0
        if abs(self.rise) > max_rise:
            return refused("D4.3", f"{name_of(self.square)} is on another level")
        return self._check_walls()

    def preview(self) -> Preview:
        battle, after = self.battle, self.battle.moved(self.model, self.square)
        path = layout.place_of(battle, self.model), *map(centre_of, self.path)
        marks = layout.tint(self.square, Tone.OWN), Stroke(path, Tone.OWN, width=2, is_arrow=True)
        if self.enemies and (fight := fights_of(after, self.model, is_moving_in=True)[0].preview().report):
            return Preview(
                marks,
                Report(
                    self.label, f"{self.cost_text} {fight.title}. {fight.summary}", fight.rows, fight.chart
                ),
            )
        guns = (enemy for enemy in battle.enemy_models(self.side) if battle.has(enemy, Skill.SENTRY))
        rows = (
            *(
                Row(f"{battle.name(gun)} will fire on it", rule="D5.7", tone=Tone.BAD)
                for gun in guns
                if is_watching(battle, gun, self.square)
            ),
            *situation_rows(after, self.model),
        )
        return Preview(marks, Report(self.label, self.cost_text, rows))

    async def do(self, play: Play) -> None:
        play.now, moved = layout.walk(play.now, self.model, self.path)
        text = f"{self.name} {self.verb} to {name_of(self.square)}"
        play.log(Event(text, self.rule, self.side, also=("D3.3", "D4.5"), effect=moved))
        if not self.enemies:
            fire_sentry_guns(play, self.model)
            return
        play.now = play.now.with_action_done(Action.FIGHT)
        fights = fights_of(play.now, self.model, is_moving_in=True)
        prompt = Prompt(
            PromptKind.ENEMY_TO_FIGHT,
            self.side,
            f"pick whom {self.name} fights",
            "Click an enemy in its cube.",
            subject=self.model,
        )
        picked = await ActionMenu(play.now, prompt, fights).pick() if len(fights) > 1 else None
        await (picked or fights[0]).do(play)

    def _check_walls(self) -> Verdict:
        levels = self.battle.cubes.levels
        if is_open(self.battle.cubes, self.start, self.square, max(levels[self.start], levels[self.square])):
            return ALLOWED
        return refused(self.rule, f"A wall or a block bars the way to {name_of(self.square)}")

    def _check_berserk(self) -> Verdict:
        """Check that a berserk model moves closer to one of its nearest enemies (D7.4)."""
        battle = self.battle
        enemies = [battle.squares[enemy] for enemy in battle.models_on_board(1 - self.side)]
        if battle.aggression(self.model) is not Aggression.BERSERK or not enemies:
            return ALLOWED
        nearest = min(math.dist(self.start, enemy) for enemy in enemies)
        if any(
            math.dist(self.square, enemy) < nearest
            for enemy in enemies
            if math.dist(self.start, enemy) == nearest
        ):
            return ALLOWED
        return refused("D7.4", f"{self.name} is berserk, and must close on the nearest enemy")


class LongMove(MoveAction):
    """A long move is a Sprint or a Climb. Fast or Agile can make it short, and Slow forbids it (D4.2)."""

    def __init__(self, battle: Battle, model: ModelId, square: Square) -> None:
        super().__init__(battle, model, square)
        is_first = not {Action.SPRINT, Action.CLIMB}.intersection(battle.turn.done)
        is_fast = self.kind is Action.SPRINT and battle.has(model, Skill.FAST)
        self.is_long = not (is_fast or (battle.has(model, Skill.AGILE) and is_first))

    def check(self) -> Verdict:
        if self.battle.has(self.model, Skill.SLOW):
            return refused(self.rule, f"{self.name} is Slow, and cannot {self.kind}")
        return super().check()


class Sprint(LongMove):
    """A Sprint takes a model several cubes along one level (D4.2)."""

    kind, rule, verb = Action.SPRINT, "D4.2", "sprints"

    @cached_property
    def path(self) -> tuple[Square, ...]:
        """The shortest path that keeps to one level and passes through no enemy's cube.

        It is empty if there is none.
        """
        battle, cubes, level = self.battle, self.battle.cubes, self.battle.level(self.model)
        paths: list[tuple[Square, ...]] = [(self.start,)]
        for _ in range(battle.figures.sprint):
            paths = [
                (*path, square)
                for path in paths
                if not battle.fighters(path[-1], 1 - self.side)
                for square in cubes.around(path[-1])
                if cubes.levels[square] == level
                and square not in path
                and is_open(cubes, path[-1], square, level)
            ]
            if arriving := [path[1:] for path in paths if path[-1] == self.square]:
                return min(
                    arriving, key=lambda path: math.dist(self.start, path[0]) + math.dist(path[0], path[-1])
                )
        return ()

    def check_terrain(self) -> Verdict:
        if self.rise:
            return refused("D4.2", f"{name_of(self.square)} is on another level, and a Sprint keeps to one")
        return ALLOWED if self.path else refused("D4.2", f"There is no clear way to {name_of(self.square)}")


class Climb(LongMove):
    """A Climb takes a model up or down one level, into a cube that shares a side with its cube (D4.3)."""

    kind, rule, verb = Action.CLIMB, "D4.3", "climbs"

    def check_terrain(self) -> Verdict:
        if abs(self.rise) > 1:
            return refused("D4.3", f"That is {abs(self.rise)} levels, and a Climb is one", abs(self.rise), 1)
        if not is_beside(self.start, self.square):
            return refused("D4.3", "A Climb goes by the side of a block, and not by its corner")
        return self._check_walls()


class Teleport(MoveAction):
    """A Teleport takes a model to any cube in range, whatever lies between (D4.4)."""

    kind, rule, verb, is_long = Action.TELEPORT, "D4.4", "teleports", True

    def check_terrain(self) -> Verdict:
        distance = self.battle.cubes.range(self.start, self.square)
        return (
            ALLOWED
            if distance <= _TELEPORT_RANGE
            else refused("D4.4", f"That is {distance} cubes, of {_TELEPORT_RANGE}", distance, _TELEPORT_RANGE)
        )


class BreakAway(MoveAction):
    """Break Away is a Move out of melee, which happens unless an enemy wins an exchange (D4.6)."""

    kind, rule, verb = Action.BREAK_AWAY, "D4.6", "breaks away"

    def check_terrain(self) -> Verdict:
        if self.rise and not self.battle.has(self.model, Skill.JUMP_PACK):
            return refused("D4.6", "To Break Away is one Move, which keeps to its own level")
        return super().check_terrain()

    def check(self) -> Verdict:
        return (
            refused("D4.6", "It cannot Break Away into another enemy's cube")
            if self.enemies
            else super().check()
        )

    @cached_property
    def exchange(self) -> MeleeExchange:
        """The exchange with the enemy that is likeliest to stop the model leaving."""
        battle, ours = self.battle, melee_test(self.battle, self.model, Stat.SURVIVE, "D4.6")
        exchanges = (
            MeleeExchange(
                battle,
                (self.model, enemy),
                (ours, melee_test(battle, enemy, stats_for(battle, enemy)[0], "D4.6")),
            )
            for enemy in battle.engaged_with(self.model)
        )
        return min(exchanges, key=_escape_chance)

    @property
    def chance(self) -> float:
        """The chance that the model gets away."""
        return _escape_chance(self.exchange)

    def preview(self) -> Preview:
        damage = self.exchange.damage_odds(0)
        chart = (
            Bar("gets away", self.chance),
            Bar("held", damage[0] - self.chance),
            Bar("injured", math.fsum(damage[1:-1])),
            Bar("killed", damage[-1], decisive=True),
        )
        summary = f"{self.cost_text} A tie is enough."
        return Preview(super().preview().marks, Report(self.label, summary, self.exchange.rows(), chart))

    async def do(self, play: Play) -> None:
        play.log(Event(f"{self.name} tries to break away", "D4.6", self.side))
        if self.exchange.roll(play, "Break Away") != 1:
            await super().do(play)


def moves_of(battle: Battle, model: ModelId) -> Iterator[MoveAction]:
    """Yield one move for each nearby square.

    It is the cheapest that is allowed, or else the one whose refusal says most.
    """
    start, is_engaged = battle.squares[model], bool(battle.engaged_with(model))
    reach = 1 if is_engaged else max(battle.figures.sprint, _TELEPORT_RANGE)
    for square in battle.cubes.squares:
        if 0 < (steps := max(abs(square[0] - start[0]), abs(square[1] - start[1]))) <= reach:
            moves = [
                move_type(battle, model, square) for move_type in _move_types(battle, model, square, steps)
            ]
            yield min(moves, key=lambda move: (not move.verdict, bool(move.verdict) and move.is_long))


def _move_types(battle: Battle, model: ModelId, square: Square, steps: int) -> list[type[MoveAction]]:
    rise = abs(battle.cubes.levels[square] - battle.level(model))
    if battle.engaged_with(model):
        return [BreakAway]
    move_types: list[type[MoveAction]]
    if steps > 1:
        move_types = [Sprint]
    elif rise:
        move_types = [Climb, MoveAction]
    else:
        move_types = [MoveAction, Sprint]
    if battle.has(model, Skill.TELEPORT):
        move_types.append(Teleport)
    return move_types


def _escape_chance(exchange: MeleeExchange) -> float:
    return opposed_odds(*exchange.tests, lambda ours, theirs: 1 if ours < theirs else 0)[0]
