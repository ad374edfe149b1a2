"""The decision of a fast mover's attack run: its line of flight, and its point of attack (6.2, 6.3)."""

from functools import cached_property
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Moves, Route
from game.engine.decisions import Move, Offer, Prompt, Routes
from game.engine.marks import Label, Mark, Preview, Report, Ring, Stroke, Tone, Zone
from game.engine.verdict import Verdict, refused
from game.systems.eggzone.rules.decisions.interception import (
    STAND_OFF,
    interception_risk,
    interception_volley,
    proposed_interception,
)
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.display import shooting
from game.systems.eggzone.rules.queries.attack_runs import RunLines, at_point_of_attack, flights_along
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import Path, Point, bearing, distance, inches
from game.table.terrain import nearest_point
from game.words import count_of

RUN = "run"
_MAX_TARGETS = 8  # how many of the nearest enemies the proposal tries


class AttackRunDecision(Move):
    """A decision of the straight line that a squad of fast movers flies. Some run must be open to it.

    The answer is one path for the whole squad, of two points: its start, and its point of attack.
    """

    pieces: tuple[ModelId, ...]

    def __init__(self, battle: Battle, squad: SquadId, intercepted: Routes = ()) -> None:
        """Ask for an attack run or, given the flights of an enemy's run, for its interception."""
        what = "interception by" if intercepted else "attack run of"
        title = f"plot the {what} {battle.squad_name(squad)}"
        hint = "Click the point to attack from."
        if start_range := battle.rules.run_start_range:
            hint += f" Shift-click moves the start, up to {inches(start_range)} from a marker."
        super().__init__(Prompt(PromptKind.ATTACK_RUN, battle.squads[squad].side, title, hint, subject=squad))
        self.pieces = tuple(battle.members(squad)[:1])
        self._battle, self._squad, self.intercepted = battle, squad, intercepted
        self._lines = RunLines(battle, squad)

    def check_moves(self, moves: Moves) -> Verdict:
        pieces_and_points = [(route.piece, len(route.path)) for route in moves.routes]
        if moves.finish != RUN or pieces_and_points != [(self.pieces[0], 2)]:
            return refused("6.2", "A run is one straight line, from its start to its point of attack")
        return self._lines.check(moves.routes[0].path)

    def opening(self) -> Routes:
        return self._opening

    @cached_property
    def _opening(self) -> Routes:
        """Propose a run that has a shot, or else one across the table's middle."""
        if self.intercepted:
            run = proposed_interception(self._battle, self._squad, self.intercepted)
        else:
            run = self._run_at_nearest_target()
        run = run or self._lines.across()
        assert run is not None, "a squad with no run open is not asked"
        return self.routes_of(run)

    def default(self) -> Answer:
        return Moves(self.opening(), RUN)

    def candidates(self, rng: Random) -> list[Answer]:
        targets = list(self.intercepted[0].path) if self.intercepted else self._enemy_places()
        run = self._lines.toward(rng.choice(targets), STAND_OFF) if targets else None
        return [self.default(), Moves(self.routes_of(run), RUN)] if run else [self.default()]

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        """Attack from the goal, starting at the nearest marker or else wherever makes the line legal."""
        if after:
            return self.routes_of((nearest_point(self._start_area, goal), after[0].path[-1]))
        attack = nearest_point(self._battle.terrain.outline, goal)
        nearest = min(self._lines.markers, key=lambda marker: distance(marker, goal))
        runs = [(start, attack) for start in (nearest, *self._lines.starts())]
        return self.routes_of(next(filter(self._lines.check, runs), runs[0]))

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        return self.routes_of((draft[0].path[0], nearest_point(self._battle.terrain.outline, goal)))

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        marks: list[Mark] = [Zone(self._start_area, Tone.OWN)] if self._start_area.area else []
        return (*marks, *(Stroke(route.path, Tone.BAD, width=3) for route in self.intercepted[:1]))

    def preview(self, draft: Routes) -> Preview:
        run = draft[0].path
        if not (verdict := self.check_moves(Moves(draft, RUN))):
            return Preview((*verdict.marks, Label(run[-1], verdict.text, Tone.BAD, 1)))
        flights = flights_along(self._battle, self._squad, run)
        line, risk = flights[0].path, self._risk(flights)
        marks = Stroke(line, Tone.OWN, width=2.5), Ring(line[-1], 0.4, Tone.OWN), *self._attack_marks(run)
        return Preview((*marks, *risk.marks), risk.report)

    def offers(self, draft: Routes) -> list[Offer]:
        moves = Moves(draft, RUN)
        return [Offer(RUN, "Make the run", moves, self.check_moves(moves), is_likely=True)]

    def routes_of(self, run: Path) -> Routes:
        """Return a run in the form that an answer holds it."""
        return (Route(self.pieces[0], run, bearing(*run)),)

    def volley_after(self, run: Path) -> ShootingDecision:
        """Return the shooting decision that the squad would have at a run's point of attack."""
        return ShootingDecision.of_squad(at_point_of_attack(self._battle, self._squad, run), self._squad)

    def _attack_marks(self, run: Path) -> list[Mark]:
        """Return marks for the volley that would be proposed at a run's point of attack."""
        if self.intercepted:
            aims = interception_volley(self._battle, self._squad, run, self.intercepted)
        else:
            decision = self.volley_after(run)
            aims = decision.aims_for(decision.opening())
        if not aims:
            return [Label(run[-1], "No model to shoot at from here", Tone.WARN, 1)]
        text = f"{count_of(len({aim.weapon for aim in aims}), 'weapon')} can fire from here"
        lines = shooting.lines_of_fire(at_point_of_attack(self._battle, self._squad, run), aims)
        return [*lines, Label(run[-1], text, Tone.GOOD, 1)]

    def _risk(self, flights: Routes) -> Preview:
        """Return the preview of the reaction fire on a run. An interception is never itself intercepted."""
        battle = self._battle
        risk = ReactionFireDecision(battle, flights, reacting_weapons(battle, self._squad)).risk_preview()
        if not self.intercepted and (threat := interception_risk(battle, flights)):
            return Preview((*risk.marks, *threat.marks), threat.report)
        return Preview(
            risk.marks, risk.report or Report("If you fly this path", "No AA weapon can react to it.")
        )

    @cached_property
    def _start_area(self) -> Shape:
        markers = shapely.MultiPoint(self._lines.markers)
        if not (reach := self._battle.rules.run_start_range):
            return markers
        return markers.buffer(reach).intersection(self._battle.terrain.outline)

    def _enemy_places(self) -> list[Point]:
        return [self._battle.at(model) for model in self._battle.models_on_table(1 - self.prompt.side)]

    def _run_at_nearest_target(self) -> Path | None:
        """Return a run at the nearest enemy that gives the squad a shot, or None if none is found."""
        targets = sorted(self._enemy_places(), key=lambda target: distance(target, self._lines.markers[0]))
        runs = (self._lines.toward(target, STAND_OFF) for target in targets[:_MAX_TARGETS])
        return next((run for run in runs if run and self.volley_after(run).opening().shots), None)
