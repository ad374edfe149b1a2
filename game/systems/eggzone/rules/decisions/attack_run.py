"""A fast mover's decisions: the line and the point of attack of its run (6.2), and where it waits (6.4)."""

from functools import cached_property
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Moves, Route, Shots
from game.engine.decisions import Move, Offer, Prompt, Routes
from game.engine.marks import Label, Mark, Preview, Report, Ring, Stroke, Tone, Zone
from game.engine.slow_work import Job, Slowly, at_once
from game.engine.verdict import Verdict, refused
from game.systems.eggzone.rules.decisions.interception import (
    interception_preview,
    interception_risk,
    proposed_interception,
)
from game.systems.eggzone.rules.decisions.placement import PlacementDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.decisions.run_search import RunSearch
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.display import captions
from game.systems.eggzone.rules.display.shooting.preview import lines_of_fire
from game.systems.eggzone.rules.proposals.runs import STAND_OFF, best_marker_site
from game.systems.eggzone.rules.queries.attack_runs import RunLines, at_point_of_attack, flights_along
from game.systems.eggzone.rules.queries.fast_movers import marker_ground
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import Path, Point, bearing, distance, inches, step
from game.table.terrain import nearest_point
from game.words import count_of

RUN = "run"
_SHIFTS_TO_CLEAR = 0.5, -0.5  # inches to one side of a point of attack


class AttackRunDecision(Move):
    """A decision of the straight line that a squad of fast movers flies. Some run must be open to it.

    The answer is one path for the whole squad, of two points: its start, and its point of attack.
    """

    pieces: tuple[ModelId, ...]

    def __init__(self, battle: Battle, squad: SquadId, intercepted: Routes = ()) -> None:
        """Ask for an attack run or, given the flights of an enemy's run, for its interception."""
        what = "interception by" if intercepted else "attack run of"
        title = f"plot the {what} {battle.squad_name(squad)}"
        hint = (
            "Click the point to attack from."
            if intercepted
            else "Click a target for the safest line to it, or drag the line."
        )
        if start_range := battle.rules.run_start_range:
            hint += f" Shift-click moves the start, up to {inches(start_range)} from a marker."
        super().__init__(Prompt(PromptKind.ATTACK_RUN, battle.squads[squad].side, title, hint, subject=squad))
        self.pieces = tuple(battle.members(squad)[:1])
        self._battle, self._squad, self.intercepted = battle, squad, intercepted
        self._lines = RunLines(battle, squad)
        self._search = RunSearch(battle, squad, self._lines)
        self._proposal = Job(self._propose())

    def check_moves(self, moves: Moves) -> Verdict:
        pieces_and_points = [(route.piece, len(route.path)) for route in moves.routes]
        if moves.finish != RUN or pieces_and_points != [(self.pieces[0], 2)]:
            return refused("6.2", "A run is one straight line, from its start to its point of attack")
        return self._lines.check(moves.routes[0].path)

    def opening(self) -> Routes:
        return self._proposal.result

    def is_opening(self, draft: Routes) -> bool:
        # The proposal is always legal, so a line that is refused need not wait for the search.
        return bool(self._lines.check(draft[0].path)) and super().is_opening(draft)

    def prepare(self) -> Slowly[None]:
        yield from self._proposal.rest()

    def lead(self) -> str:
        return self.pieces[0]

    def run_across(self) -> Routes:
        """Return a run across the table's middle, which takes no searching for."""
        run = self._lines.across()
        assert run is not None, "a squad with no run open is not asked"
        return self.routes_of(run)

    def _propose(self) -> Slowly[Routes]:
        """Propose the run that is worth most for its risk, or else one across the table's middle."""
        if self.intercepted:
            run = yield from proposed_interception(self._battle, self._squad, self.intercepted)
        else:
            run = yield from self._search.best()
        return self.routes_of(run) if run else self.run_across()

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
        # A line that only just clips a tall building is moved aside, so that nobody hunts for a pixel.
        across = bearing(nearest, attack) + 90
        beside = (step(attack, across, shift) for shift in _SHIFTS_TO_CLEAR)
        runs += [(start, at) for at in beside for start in (nearest, *self._lines.starts())]
        return self.routes_of(next(filter(self._lines.check, runs), runs[0]))

    def run_at(self, target: ModelId) -> Routes | Verdict:
        """Return the safest run that attacks an enemy model on the table, or else why none does."""
        return at_once(self.run_at_slowly(target))

    def run_at_slowly(self, target: ModelId) -> Slowly[Routes | Verdict]:
        """Do the same as `run_at`, with pauses."""
        if run := (yield from self._search.safest_at(target)):
            return self.routes_of(run)
        battle = self._battle
        direct = self._lines.toward(battle.at(target), STAND_OFF)
        if direct:
            yield from self.volley_after(direct).prepare_aims()
        aimed = self.volley_after(direct).aim(Shots(()), target) if direct else None
        if isinstance(aimed, Verdict):
            return aimed
        return refused("6.3", f"No run has a shot at {battle.name(target)} that is safe for your own models")

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        return self.routes_of((draft[0].path[0], nearest_point(self._battle.terrain.outline, goal)))

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        start = Zone(self._start_area, Tone.OWN, caption=captions.RUN_START)
        marks: list[Mark] = [start] if self._start_area.area else []
        return (*marks, *(Stroke(route.path, Tone.BAD, width=3) for route in self.intercepted[:1]))

    def quick_preview(self, draft: Routes) -> Preview:
        """Return just the line, or else why it is refused."""
        run = draft[0].path
        if not (verdict := self.check_moves(Moves(draft, RUN))):
            return Preview((*verdict.marks, Label(run[-1], verdict.text, Tone.BAD, 1)))
        line = flights_along(self._battle, self._squad, run)[0].path
        return Preview((Stroke(line, Tone.OWN, width=2.5), Ring(line[-1], 0.4, Tone.OWN)))

    def preview(self, draft: Routes) -> Preview:
        return at_once(self.preview_slowly(draft))

    def preview_slowly(self, draft: Routes) -> Slowly[Preview]:
        """Do the same as `preview`, with pauses."""
        run, line = draft[0].path, self.quick_preview(draft)
        if not self.check_moves(Moves(draft, RUN)):
            return line
        if self.intercepted:
            enemy = self.intercepted
            return (yield from interception_preview(self._battle, self._squad, run, enemy, has_arrived=True))
        risk = yield from self._risk(flights_along(self._battle, self._squad, run))
        yield from self.volley_after(run).prepare()
        return Preview((*line.marks, *self._attack_marks(run), *risk.marks), risk.report)

    def offers(self, draft: Routes) -> list[Offer]:
        moves = Moves(draft, RUN)
        return [Offer(RUN, "Make the run", moves, self.check_moves(moves), is_likely=True)]

    def routes_of(self, run: Path) -> Routes:
        """Return a run in the form that an answer holds it."""
        return (Route(self.pieces[0], run, bearing(*run)),)

    def volley_after(self, run: Path) -> ShootingDecision:
        """Return the shooting decision that the squad would have at a run's point of attack."""
        return self._search.volley_after(run)

    def _attack_marks(self, run: Path) -> list[Mark]:
        """Return marks for the volley that would be proposed at a run's point of attack."""
        decision = self.volley_after(run)
        aims = decision.aims_for(decision.opening())
        if not aims:
            return [Label(run[-1], "No model to shoot at from here", Tone.WARN, 1)]
        text = f"{count_of(len({aim.weapon for aim in aims}), 'weapon')} can fire from here"
        lines = lines_of_fire(at_point_of_attack(self._battle, self._squad, run), aims)
        return [*lines, Label(run[-1], text, Tone.GOOD, 1)]

    def _risk(self, flights: Routes) -> Slowly[Preview]:
        """Return the preview of the reaction fire on an attack run, interceptors included."""
        battle = self._battle
        reaction = ReactionFireDecision(battle, flights, reacting_weapons(battle, self._squad))
        yield from reaction.prepare_aims()
        risk = reaction.risk_preview()
        yield
        if threat := (yield from interception_risk(battle, flights)):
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


class MarkerPlacement(PlacementDecision):
    """A decision of where a squad of fast movers waits. It proposes the place that has the best next run."""

    def __init__(self, battle: Battle, squad: SquadId, otherwise: Point, rule: str) -> None:
        """With no target for a next run, it proposes places near `otherwise`."""
        reach = battle.rules.run_start_range
        where = f"within {inches(reach)} of" if reach else "at"
        hint = f"Click by any table edge. The next run starts {where} a marker."
        title = f"mark where {battle.squad_name(squad)} will come from"
        prompt = Prompt(PromptKind.FAST_MOVER_MARKERS, battle.squads[squad].side, title, hint, subject=squad)
        super().__init__(
            battle, prompt, battle.members(squad), marker_ground(battle, squad, rule), "Wait here"
        )
        self._site = Job(best_marker_site(battle, squad, otherwise))

    def prepare(self) -> Slowly[None]:
        yield from self._site.rest()

    def _proposal(self) -> Routes:
        return self._places_near(self._site.result)
