"""The decision of a fast mover's line of flight, and of where on it the squad attacks (6.2, 6.3)."""

import math
from functools import cached_property
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Moves, Route
from game.engine.decisions import Move, Offer, Prompt, Routes
from game.engine.marks import Label, Mark, Preview, Report, Ring, Stroke, Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.reaction_fire import Reaction
from game.systems.eggzone.rules.decisions.shooting import Volley
from game.systems.eggzone.rules.display import shooting
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import Path, Point, bearing, between, distance, inches, step, within
from game.table.terrain import Table, nearest_point, trace
from game.words import counted

RUN = "run"
_START = 3  # 6.2
_STAND_OFF = 5  # from a target, for a proposal


def whole_line(table: Table, start: Point, attack: Point) -> Path:
    """The start, the point of attack, and where the line leaves the table."""
    shares = [
        ((side if end > begin else 0) - begin) / (end - begin)
        for begin, end, side in zip(start, attack, (table.width, table.height), strict=True)
        if end != begin
    ]
    return start, attack, between(start, attack, max(min(shares), 1))


class AttackRun(Move):
    """The answer is one path for the whole squad: its start, and its point of attack."""

    pieces: tuple[ModelId, ...]

    def __init__(self, battle: Battle, squad: SquadId, quarry: Path = ()) -> None:
        """`quarry` is the enemy run that this one is to intercept."""
        title = f"plot the {'interception by' if quarry else 'attack run of'} {battle.squad_name(squad)}"
        hint = "Click the point to attack from. Shift-click moves the start, up to 3″ from a marker."
        super().__init__(Prompt(PromptKind.ATTACK_RUN, battle.squads[squad].side, title, hint, subject=squad))
        self.pieces = tuple(battle.members(squad)[:1])
        self._battle, self._squad, self.quarry = battle, squad, quarry
        self._markers = battle.markers(squad)

    def flights(self, route: Route) -> Routes:
        line = whole_line(self._battle.setup.table, *route.path)
        return tuple(Route(model, line, bearing(*route.path)) for model in self._battle.members(self._squad))

    def check_moves(self, moves: Moves) -> Verdict:
        if moves.finish != RUN or [(route.piece, len(route.path)) for route in moves.routes] != [
            (self.pieces[0], 2)
        ]:
            return refused("6.2", "A run is one straight line, from its start to its point of attack")
        start, attack = moves.routes[0].path
        if not all(map(math.isfinite, (*start, *attack))) or within(distance(start, attack), 0):
            return refused("1.7", "That line cannot be measured")
        if not (self._battle.terrain.holds(start, 0) and self._battle.terrain.holds(attack, 0)):
            return refused("6.2", "The run must start and attack on the table")
        near = [marker for marker in self._markers if within(distance(marker, start), _START)]
        if not near:
            far = min(distance(marker, start) for marker in self._markers)
            return refused(
                "6.2", f"It would start {inches(far, _START)} from a marker, over {_START}″", far, _START
            )
        end = whole_line(self._battle.setup.table, *moves.routes[0].path)[-1]
        if not any(self._edges(end) - self._edges(marker) for marker in near):
            return refused("6.2", "The run must leave by another table edge than its marker's")
        return ALLOWED

    def opening(self) -> Routes:
        return self._opening

    @cached_property
    def _opening(self) -> Routes:
        """Short of the nearest thing that it can hurt, or else across the middle of the table."""
        table, home = self._battle.setup.table, self._markers[0]
        across = self._route(home, (table.width / 2, table.height / 2))
        for target in sorted(self._prey(), key=lambda target: distance(target, home))[:8]:
            draft = self._short_of(target)
            if self.check_moves(Moves(draft, RUN)) and (
                self.quarry or self.volley_from(draft[0]).opening().shots
            ):
                return draft
        return across

    def default(self) -> Answer:
        return Moves(self.opening(), RUN)

    def candidates(self, rng: Random) -> list[Answer]:
        tries = [Moves(self._short_of(rng.choice(prey)), RUN) for prey in [self._prey()] if prey]
        return [self.default(), *filter(self.check_moves, tries)]

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        if not after:
            return self._route(min(self._markers, key=lambda marker: distance(marker, goal)), goal)
        return self._route(nearest_point(self._starts, goal), after[0].path[-1])

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        return self._route(draft[0].path[0], goal)

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        return Zone(self._starts, Tone.OWN), *[Stroke(self.quarry, Tone.BAD, width=3)] * bool(self.quarry)

    def preview(self, draft: Routes) -> Preview:
        if not (verdict := self.check_moves(Moves(draft, RUN))):
            return Preview((Label(draft[0].path[-1], verdict.text, Tone.BAD, 1),))
        battle, line, volley = (
            self._battle,
            whole_line(self._battle.setup.table, *draft[0].path),
            self.volley_from(draft[0]),
        )
        marks: list[Mark] = [Stroke(line, Tone.OWN, width=2.5), Ring(line[-1], 0.4, Tone.OWN)]
        if self.quarry:
            enemy = next(
                squad for squad in battle.state.active if battle.squads[squad].side != self.prompt.side
            )
            flights = [Route(model, self.quarry, 0) for model in battle.members(enemy)]
            own = [
                weapon
                for weapon in reacting_weapons(volley.battle, enemy)
                if weapon[0] in battle.members(self._squad)
            ]
            volley = Reaction(volley.battle, flights, own)
        aimed = volley.aims_for(volley.opening())
        marks += shooting.lines_of_fire(volley.battle, aimed)
        text = (
            f"{counted(len({aim.weapon for aim in aimed}), 'weapon')} can fire from here"
            if aimed
            else "No model to shoot at from here"
        )
        marks.append(Label(line[1], text, Tone.GOOD if aimed else Tone.WARN, 1))
        risk = Reaction(battle, self.flights(draft[0]), reacting_weapons(battle, self._squad)).risk()
        return Preview(
            (*marks, *risk.marks),
            risk.report or Report("If you fly this path", "No AA weapon can react to it."),
        )

    def offers(self, draft: Routes) -> list[Offer]:
        moves = Moves(draft, RUN)
        return [Offer(RUN, "Make the run", moves, self.check_moves(moves), is_likely=True)]

    @cached_property
    def _starts(self) -> Shape:
        return shapely.MultiPoint(self._markers).buffer(_START).intersection(self._battle.terrain.outline)

    def _prey(self) -> list[Point]:
        if self.quarry:
            return [nearest_point(trace(self.quarry), self._markers[0]), self.quarry[1]]
        return [self._battle.at(model) for model in self._battle.fielded(1 - self.prompt.side)]

    def _short_of(self, target: Point) -> Routes:
        home = self._markers[0]
        return self._route(
            home, step(home, bearing(home, target), max(distance(home, target) - _STAND_OFF, 0.5))
        )

    def _route(self, start: Point, goal: Point) -> Routes:
        attack = nearest_point(self._battle.terrain.outline, goal)
        return (Route(self.pieces[0], (start, attack), bearing(start, attack)),)

    def volley_from(self, route: Route) -> Volley:
        battle = self._battle
        for model in battle.members(self._squad):
            battle = battle.with_model(model, at=route.path[-1], facing=bearing(*route.path), flying=True)
        return Volley.of_squad(battle, self._squad)

    def _edges(self, point: Point) -> set[int]:
        table, (x, y) = self._battle.setup.table, point
        return {i for i, gap in enumerate((x, y, table.width - x, table.height - y)) if within(gap, 0)}
