"""Going from cube to cube: Move, Sprint, Climb, Teleport and Break Away (D4.1 to D4.6)."""

import math
from collections.abc import Iterator
from functools import cached_property

from game.engine.decisions import Prompt
from game.engine.events import Event
from game.engine.marks import Bar, Preview, Report, Row, Stroke, Tone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deadzone.rules.actions.action import Deed
from game.systems.deadzone.rules.actions.blaze_away import is_watching, stand_guard
from game.systems.deadzone.rules.actions.melee import Exchange, fights_of, melee_test, stats_for
from game.systems.deadzone.rules.actions.menu import Menu
from game.systems.deadzone.rules.actions.situation import situation
from game.systems.deadzone.rules.army.forces import Skill, Stat
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.queries.dice import opposed
from game.systems.deadzone.rules.queries.passage import is_beside, is_open
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.deadzone.rules.state.state import Action, Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import Square, centre_of, name_of

_TELEPORT = 2  # D4.4


class Move(Deed):
    action, rule, verb = Action.MOVE, "D4.1", "moves"
    square: Square

    def __init__(self, battle: Battle, model: ModelId, square: Square) -> None:
        super().__init__(battle, model)
        self.square, self.id, self.label = (
            square,
            f"to {name_of(square)}",
            f"{self.action} to {name_of(square)}",
        )
        self.rise = battle.cubes.levels[square] - battle.cubes.levels[self.start]
        self.foes = battle.occupants(square, 1 - self.side)

    @property
    def path(self) -> tuple[Square, ...]:
        """Without the square that it starts in."""
        return (self.square,)

    def check(self) -> Verdict:
        if self.foes and not self.battle.profile(self.model).fight:
            return refused("D5.6", f"{self.name} cannot Fight, so cannot enter an enemy's cube")
        return self.check_way() and self.battle.check_room(self.model, self.square) and self._check_fury()

    def check_way(self) -> Verdict:
        if abs(self.rise) > self.battle.has(self.model, Skill.JUMP_PACK):
            return refused("D4.3", f"{name_of(self.square)} is on another level")
        return self._check_walls()

    def preview(self) -> Preview:
        battle, after = self.battle, self.battle.moved(self.model, self.square)
        path = layout.place_of(battle, self.model), *map(centre_of, self.path)
        marks = layout.tint(self.square, Tone.OWN), Stroke(path, Tone.OWN, width=2, is_arrow=True)
        if self.foes and (fight := fights_of(after, self.model, is_moving_in=True)[0].preview().report):
            return Preview(
                marks,
                Report(self.label, f"{self.cost} {fight.title}. {fight.summary}", fight.rows, fight.chart),
            )
        guns = (own for own in battle.enemies(self.side) if battle.has(own, Skill.SENTRY))
        rows = (
            *(
                Row(f"{battle.name(gun)} will fire on it", rule="D5.7", tone=Tone.BAD)
                for gun in guns
                if is_watching(battle, gun, self.square)
            ),
            *situation(after, self.model),
        )
        return Preview(marks, Report(self.label, self.cost, rows))

    async def do(self, play: Play) -> None:
        play.now, moved = layout.walk(play.now, self.model, self.path)
        text = f"{self.name} {self.verb} to {name_of(self.square)}"
        play.log(Event(text, self.rule, self.side, also=("D3.3", "D4.5"), effect=moved))
        if not self.foes:
            stand_guard(play, self.model)
            return
        play.now = play.now.with_action_done(Action.FIGHT)
        fight, *others = fights = fights_of(play.now, self.model, is_moving_in=True)
        prompt = Prompt(
            PromptKind.ENEMY_TO_FIGHT,
            self.side,
            f"pick whom {self.name} fights",
            "Click an enemy in its cube.",
            subject=self.model,
        )
        await ((await Menu(play.now, prompt, fights).pick() if others else None) or fight).do(play)

    def _check_walls(self) -> Verdict:
        levels = self.battle.cubes.levels
        if is_open(self.battle.cubes, self.start, self.square, max(levels[self.start], levels[self.square])):
            return ALLOWED
        return refused(self.rule, f"A wall or a block bars the way to {name_of(self.square)}")

    def _check_fury(self) -> Verdict:
        """D7.4"""
        battle = self.battle
        foes = [battle.squares[foe] for foe in battle.models_on_board(1 - self.side)]
        if battle.aggression(self.model) is not Aggression.BERSERK or not foes:
            return ALLOWED
        nearest = min(math.dist(self.start, foe) for foe in foes)
        if any(
            math.dist(self.square, foe) < nearest for foe in foes if math.dist(self.start, foe) == nearest
        ):
            return ALLOWED
        return refused("D7.4", f"{self.name} is berserk, and must close on the nearest enemy")


class Exertion(Move):
    """D4.2: a long move that some models find easy, and some cannot make."""

    def __init__(self, battle: Battle, model: ModelId, square: Square) -> None:
        super().__init__(battle, model, square)
        is_fresh = not {Action.SPRINT, Action.CLIMB}.intersection(battle.turn.done)
        is_fast = self.action is Action.SPRINT and battle.has(model, Skill.FAST)
        self.is_long = not (is_fast or (battle.has(model, Skill.AGILE) and is_fresh))

    def check(self) -> Verdict:
        if self.battle.has(self.model, Skill.SLOW):
            return refused(self.rule, f"{self.name} is Slow, and cannot {self.action}")
        return super().check()


class Sprint(Exertion):
    action, rule, verb = Action.SPRINT, "D4.2", "sprints"

    @cached_property
    def path(self) -> tuple[Square, ...]:
        """Empty if there is none. It keeps to one level, and out of the enemy's cubes on the way."""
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

    def check_way(self) -> Verdict:
        if self.rise:
            return refused("D4.2", f"{name_of(self.square)} is on another level, and a Sprint keeps to one")
        return ALLOWED if self.path else refused("D4.2", f"There is no clear way to {name_of(self.square)}")


class Climb(Exertion):
    action, rule, verb = Action.CLIMB, "D4.3", "climbs"

    def check_way(self) -> Verdict:
        if abs(self.rise) > 1:
            return refused("D4.3", f"That is {abs(self.rise)} levels, and a Climb is one", abs(self.rise), 1)
        if not is_beside(self.start, self.square):
            return refused("D4.3", "A Climb goes by the side of a block, and not by its corner")
        return self._check_walls()


class Teleport(Move):
    action, rule, verb, is_long = Action.TELEPORT, "D4.4", "teleports", True

    def check_way(self) -> Verdict:
        far = self.battle.cubes.range(self.start, self.square)
        return (
            ALLOWED
            if far <= _TELEPORT
            else refused("D4.4", f"That is {far} cubes, of {_TELEPORT}", far, _TELEPORT)
        )


class BreakAway(Move):
    action, rule, verb = Action.BREAK_AWAY, "D4.6", "breaks away"

    def check_way(self) -> Verdict:
        if self.rise and not self.battle.has(self.model, Skill.JUMP_PACK):
            return refused("D4.6", "To Break Away is one Move, which keeps to its own level")
        return super().check_way()

    def check(self) -> Verdict:
        return (
            refused("D4.6", "It cannot Break Away into another enemy's cube")
            if self.foes
            else super().check()
        )

    @cached_property
    def exchange(self) -> Exchange:
        """With the enemy that is likeliest to hold it."""
        battle, ours = self.battle, melee_test(self.battle, self.model, Stat.SURVIVE, "D4.6")
        each = (
            Exchange(
                battle, (self.model, foe), (ours, melee_test(battle, foe, stats_for(battle, foe)[0], "D4.6"))
            )
            for foe in battle.engaged_with(self.model)
        )
        return min(each, key=_escape)

    @property
    def chance(self) -> float:
        return _escape(self.exchange)

    def preview(self) -> Preview:
        damage = self.exchange.damage(0)
        chart = (
            Bar("gets away", self.chance),
            Bar("held", damage[0] - self.chance),
            Bar("injured", math.fsum(damage[1:-1])),
            Bar("killed", damage[-1], decisive=True),
        )
        summary = f"{self.cost} A tie is enough."
        return Preview(super().preview().marks, Report(self.label, summary, self.exchange.rows(), chart))

    async def do(self, play: Play) -> None:
        play.log(Event(f"{self.name} tries to break away", "D4.6", self.side))
        if self.exchange.roll(play, "Break Away") != 1:
            await super().do(play)


def moves_of(battle: Battle, model: ModelId) -> Iterator[Move]:
    """For each square nearby, the cheapest way there, or the refusal that says most."""
    start, is_engaged = battle.squares[model], bool(battle.engaged_with(model))
    reach = 1 if is_engaged else max(battle.figures.sprint, _TELEPORT)
    for square in battle.cubes.squares:
        if 0 < (steps := max(abs(square[0] - start[0]), abs(square[1] - start[1]))) <= reach:
            ways = [kind(battle, model, square) for kind in _kinds(battle, model, square, steps)]
            yield min(ways, key=lambda way: (not way.verdict, bool(way.verdict) and way.is_long))


def _kinds(battle: Battle, model: ModelId, square: Square, steps: int) -> list[type[Move]]:
    rise = abs(battle.cubes.levels[square] - battle.level(model))
    if battle.engaged_with(model):
        return [BreakAway]
    on_foot: list[type[Move]] = [Sprint] if steps > 1 else [Climb, Move] if rise else [Move, Sprint]
    return on_foot + [Teleport] * battle.has(model, Skill.TELEPORT)


def _escape(exchange: Exchange) -> float:
    return opposed(*exchange.tests, lambda ours, theirs: ours < theirs)[0]
