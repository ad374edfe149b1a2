"""The decision of a fast mover's attack run: its line of flight, and its point of attack (6.2, 6.3)."""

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
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.display import shooting
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import Path, Point, bearing, distance, inches, point_between, step, within
from game.table.terrain import Table, nearest_point, path_shape
from game.words import count_of

RUN = "run"
_START_RANGE = 3  # the most inches from one of the squad's markers to the start of its run (6.2)
_STAND_OFF = 5  # how many inches short of its target a proposed run attacks


def flight_line(table: Table, start: Point, attack: Point) -> Path:
    """Return a run's start, its point of attack, and the point where it leaves the table."""
    # For each axis, how far off the table edge is, as a multiple of the distance from start to attack.
    to_edges = [
        ((size if end > begin else 0) - begin) / (end - begin)
        for begin, end, size in zip(start, attack, (table.width, table.height), strict=True)
        if end != begin
    ]
    return start, attack, point_between(start, attack, max(min(to_edges), 1))


class AttackRunDecision(Move):
    """A decision of the straight line that a squad of fast movers flies.

    The answer is one path for the whole squad, of two points: its start, and its point of attack.
    """

    pieces: tuple[ModelId, ...]

    def __init__(self, battle: Battle, squad: SquadId, intercepted_line: Path = ()) -> None:
        """Ask for an attack run or, given the line of an enemy's run, for its interception."""
        what = "interception by" if intercepted_line else "attack run of"
        title = f"plot the {what} {battle.squad_name(squad)}"
        hint = "Click the point to attack from. Shift-click moves the start, up to 3″ from a marker."
        super().__init__(Prompt(PromptKind.ATTACK_RUN, battle.squads[squad].side, title, hint, subject=squad))
        self.pieces = tuple(battle.members(squad)[:1])
        self._battle, self._squad, self.intercepted_line = battle, squad, intercepted_line
        self._markers = battle.fast_mover_markers(squad)

    def flights(self, route: Route) -> Routes:
        """Return a route for each model of the squad, along the whole line of a run."""
        line = flight_line(self._battle.setup.table, *route.path)
        return tuple(Route(model, line, bearing(*route.path)) for model in self._battle.members(self._squad))

    def check_moves(self, moves: Moves) -> Verdict:
        pieces_and_points = [(route.piece, len(route.path)) for route in moves.routes]
        if moves.finish != RUN or pieces_and_points != [(self.pieces[0], 2)]:
            return refused("6.2", "A run is one straight line, from its start to its point of attack")
        start, attack = moves.routes[0].path
        if not all(map(math.isfinite, (*start, *attack))) or within(distance(start, attack), 0):
            return refused("1.7", "That line cannot be measured")
        if not (
            self._battle.terrain.contains_disc(start, 0) and self._battle.terrain.contains_disc(attack, 0)
        ):
            return refused("6.2", "The run must start and attack on the table")
        near_markers = [marker for marker in self._markers if within(distance(marker, start), _START_RANGE)]
        if not near_markers:
            gap = min(distance(marker, start) for marker in self._markers)
            return refused(
                "6.2",
                f"It would start {inches(gap, _START_RANGE)} from a marker, over {_START_RANGE}″",
                gap,
                _START_RANGE,
            )
        end = flight_line(self._battle.setup.table, *moves.routes[0].path)[-1]
        if not any(self._edges_at(end) - self._edges_at(marker) for marker in near_markers):
            return refused("6.2", "The run must leave by another table edge than its marker's")
        return ALLOWED

    def opening(self) -> Routes:
        return self._opening

    @cached_property
    def _opening(self) -> Routes:
        """Propose a run that attacks the nearest thing it can damage, or else crosses the table's middle."""
        table, marker = self._battle.setup.table, self._markers[0]
        across = self._route(marker, (table.width / 2, table.height / 2))
        for target in sorted(self._target_points(), key=lambda target: distance(target, marker))[:8]:
            draft = self._run_toward(target)
            if self.check_moves(Moves(draft, RUN)) and (
                self.intercepted_line or self.volley_from(draft[0]).opening().shots
            ):
                return draft
        return across

    def default(self) -> Answer:
        return Moves(self.opening(), RUN)

    def candidates(self, rng: Random) -> list[Answer]:
        targets = self._target_points()
        tries = [Moves(self._run_toward(rng.choice(targets)), RUN)] if targets else []
        return [self.default(), *filter(self.check_moves, tries)]

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        if not after:
            return self._route(min(self._markers, key=lambda marker: distance(marker, goal)), goal)
        return self._route(nearest_point(self._start_area, goal), after[0].path[-1])

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        return self._route(draft[0].path[0], goal)

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        starts = Zone(self._start_area, Tone.OWN)
        return (
            (starts, Stroke(self.intercepted_line, Tone.BAD, width=3)) if self.intercepted_line else (starts,)
        )

    def preview(self, draft: Routes) -> Preview:
        if not (verdict := self.check_moves(Moves(draft, RUN))):
            return Preview((Label(draft[0].path[-1], verdict.text, Tone.BAD, 1),))
        battle = self._battle
        line = flight_line(battle.setup.table, *draft[0].path)
        decision = self.volley_from(draft[0])
        marks: list[Mark] = [Stroke(line, Tone.OWN, width=2.5), Ring(line[-1], 0.4, Tone.OWN)]
        if self.intercepted_line:
            enemy = next(
                squad for squad in battle.state.active_squads if battle.squads[squad].side != self.prompt.side
            )
            flights = [Route(model, self.intercepted_line, 0) for model in battle.members(enemy)]
            weapons = [
                weapon
                for weapon in reacting_weapons(decision.battle, enemy)
                if weapon[0] in battle.members(self._squad)
            ]
            decision = ReactionFireDecision(decision.battle, flights, weapons)
        aims = decision.aims_for(decision.opening())
        marks += shooting.lines_of_fire(decision.battle, aims)
        text = (
            f"{count_of(len({aim.weapon for aim in aims}), 'weapon')} can fire from here"
            if aims
            else "No model to shoot at from here"
        )
        marks.append(Label(line[1], text, Tone.GOOD if aims else Tone.WARN, 1))
        risk = ReactionFireDecision(
            battle, self.flights(draft[0]), reacting_weapons(battle, self._squad)
        ).risk_preview()
        return Preview(
            (*marks, *risk.marks),
            risk.report or Report("If you fly this path", "No AA weapon can react to it."),
        )

    def offers(self, draft: Routes) -> list[Offer]:
        moves = Moves(draft, RUN)
        return [Offer(RUN, "Make the run", moves, self.check_moves(moves), is_likely=True)]

    @cached_property
    def _start_area(self) -> Shape:
        return (
            shapely.MultiPoint(self._markers).buffer(_START_RANGE).intersection(self._battle.terrain.outline)
        )

    def _target_points(self) -> list[Point]:
        """Return the points worth attacking: two on the run to intercept, or else each enemy model's."""
        if self.intercepted_line:
            return [
                nearest_point(path_shape(self.intercepted_line), self._markers[0]),
                self.intercepted_line[1],
            ]
        return [self._battle.at(model) for model in self._battle.models_on_table(1 - self.prompt.side)]

    def _run_toward(self, target: Point) -> Routes:
        """Return a run from the first marker toward a target, which attacks a little short of it."""
        marker = self._markers[0]
        return self._route(
            marker, step(marker, bearing(marker, target), max(distance(marker, target) - _STAND_OFF, 0.5))
        )

    def _route(self, start: Point, goal: Point) -> Routes:
        attack = nearest_point(self._battle.terrain.outline, goal)
        return (Route(self.pieces[0], (start, attack), bearing(start, attack)),)

    def volley_from(self, route: Route) -> ShootingDecision:
        """Return the shooting decision that the squad would have at a run's point of attack."""
        battle = self._battle
        for model in battle.members(self._squad):
            battle = battle.with_model(model, at=route.path[-1], facing=bearing(*route.path), flying=True)
        return ShootingDecision.of_squad(battle, self._squad)

    def _edges_at(self, point: Point) -> set[int]:
        """Return the indexes of the table edges that a point lies on."""
        table, (x, y) = self._battle.setup.table, point
        return {i for i, gap in enumerate((x, y, table.width - x, table.height - y)) if within(gap, 0)}
