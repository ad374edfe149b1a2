"""The computer's Movement phase. It finds real paths to a few goals, and takes the one worth most."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from game.bot.advice import Advice
from game.engine.answers import Answer, Moves, Pick
from game.engine.decisions import Routes
from game.engine.odds import mean
from game.systems.skirmish.rules.queries.movement import MOVE, goes_somewhere, paths_of
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.bot import travel
from game.systems.zone_mortalis.bot.assignments import Assignments, centre_of_unit, is_character
from game.systems.zone_mortalis.bot.evaluation import Evaluation
from game.systems.zone_mortalis.bot.place_value import PlaceValue
from game.systems.zone_mortalis.rules.army.attack import D6
from game.systems.zone_mortalis.rules.decisions.movement import WalkDecision
from game.systems.zone_mortalis.rules.proposals.formation import BoardingFormation
from game.systems.zone_mortalis.rules.queries import airlocks, hazards, objectives
from game.systems.zone_mortalis.rules.queries.movement import FallBack, Walk, distance_after_quake
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.steps.movement import ADVANCE, STAY
from game.table.measure import Point, bearing, distance, length, step
from game.words import and_list

_EFFORT_COST = 0.03  # the VP that a move, an advance or closing an airlock must gain to be worth it
_STRIKING_RANGE = 12.0  # an enemy within a move and this many inches is worth moving towards
_AVERAGE_ADVANCE = mean(D6.odds)
_SHUT_OUT = "to shut the enemy out"


class MoveGoal(NamedTuple):
    """A point that a unit might move towards, and why."""

    at: Point
    purpose: str  # words for the player, which complete “Move ...”
    noise_key: str = ""  # seeds the misjudgement of this goal, so changing it changes seeded games
    may_advance: bool = False
    is_airlock: bool = False  # if so, getting there is no use unless the unit also works the airlock
    is_task: bool = False  # the unit's task is never misjudged, so it needs no `noise_key`


class MovePlan(NamedTuple):
    """One way to spend a unit's move, which may take several answers."""

    answer: Answer  # the first of them
    battle: Battle  # the position after the last
    reason: str
    effort: int = 1  # how many times `_EFFORT_COST` it must gain


def next_to_move(evaluation: Evaluation, units: list[UnitId]) -> Advice:
    """Pick the unit with the fewest unmoved friends in its way. Characters go after squads."""
    battle, assignments = evaluation.battle, Assignments(evaluation)

    def sort_key(unit: UnitId) -> tuple[int, bool, float]:
        journey = assignments.journey_for(unit)
        ahead = set(units).intersection(travel.blockers(battle, unit, journey) if journey else ())
        return len(ahead), is_character(battle, unit), journey.nearest if journey else 0.0

    return Advice(Pick(min(units, key=sort_key)), "Move the units in front first, to clear the way.")


class MovePlanner:
    """Chooses one stretch of a unit's move. Make one for the decision, and call `advice`."""

    def __init__(self, evaluation: Evaluation, decision: WalkDecision) -> None:
        self._evaluation, self._decision, self._walk = evaluation, decision, decision.move
        self._battle, self._unit = decision.move.battle, decision.move.unit
        self._assignments, self._left = Assignments(evaluation), max(self._walk.left.values())
        self._here, task = (
            PlaceValue(evaluation, self._battle, self._unit),
            self._assignments.task_for(self._unit),
        )
        # An engaged unit whose task is to reach a unit drops it, or it would fall back towards its target.
        self._task = task if task and (task.is_objective or not self._here.engaged) else None

    def advice(self) -> Advice:
        stay = MovePlan(Pick(STAY), self._battle, self._why_stay(), 0)
        scored = [
            self._score(plan) for plan in (stay, *self._closing_plans(self._walk, self._decision.opening()))
        ]
        for goal in islice(self._goals(), self._evaluation.difficulty.goals_tried):
            # A weak player may be tempted away from its task, but does not misjudge the task itself.
            error = 0.0 if goal.is_task else self._evaluation.error_points(f"{self._unit} {goal.noise_key}")
            scored += [self._score(plan, error) for plan in self._plans(goal)]
        _, plan, place_value = max(scored, key=lambda entry: entry[0])
        return Advice(plan.answer, f"{plan.reason}.{self._describe_outcome(plan, place_value)}")

    def _score(self, plan: MovePlan, error: float = 0.0) -> tuple[float, MovePlan, PlaceValue]:
        evaluation = self._evaluation
        place_value = (
            self._here if plan.battle is self._battle else PlaceValue(evaluation, plan.battle, self._unit)
        )
        return (
            place_value.total(self._task) - plan.effort * _EFFORT_COST * evaluation.vp + error,
            plan,
            place_value,
        )

    def _goals(self) -> Iterator[MoveGoal]:
        """Yield the goals that are worth trying, the most pressing first."""
        battle, unit = self._battle, self._unit
        enemy = self._assignments.nearest(unit, battle.units_on_board(1 - self._evaluation.side))
        retreats = self._retreats(enemy) if enemy else []
        if self._here.engaged:
            yield from retreats[:1]
        yield from self._task_goals()
        yield from self._hazard_goals()
        yield from self._opportunities(None if self._here.engaged else enemy)
        if self._here.engaged:
            yield from retreats[1:]
        elif self._here.danger:
            yield from self._closing_goals()
            yield from retreats

    def _task_goals(self) -> Iterator[MoveGoal]:
        if self._task and (journey := self._assignments.journey_for(self._unit)):
            purpose = f"towards {self._task.name}"
            if journey.barrier is not None:
                purpose += (
                    f", by the short way, on which {self._battle.deck.name(journey.barrier)} must be forced"
                )
            at = travel.destination(self._battle, self._unit, journey)
            yield MoveGoal(at, purpose, may_advance=True, is_task=True)

    def _opportunities(self, enemy: UnitId | None) -> Iterator[MoveGoal]:
        """Yield goals for the nearest enemy, and for the objectives in reach that this side does not hold."""
        battle, left, task_goal = self._battle, self._left, self._task and self._task.goal
        if (
            enemy
            and (at := centre_of_unit(battle, enemy)) != task_goal
            and self._distance_to(at) <= left + _STRIKING_RANGE
        ):
            name = battle.name(enemy)
            yield MoveGoal(at, f"towards {name}", noise_key=f"towards {name}")
        for site, at in enumerate(self._assignments.sites):
            is_wanted = at != task_goal and objectives.holder(battle, at) != self._evaluation.side
            if is_wanted and self._distance_to(at) <= left + _AVERAGE_ADVANCE + objectives.CLAIM_RANGE:
                purpose = f"towards {self._assignments.objective_task(site).name}"
                yield MoveGoal(at, purpose, noise_key=f"towards objective {site + 1}", may_advance=True)

    def _retreats(self, enemy: UnitId) -> list[MoveGoal]:
        """Return a goal straight away from an enemy, and one to each side."""
        centre, name = centre_of_unit(self._battle, self._unit), self._battle.name(enemy)
        back = bearing(centre_of_unit(self._battle, enemy), centre)
        goals = [MoveGoal(step(centre, back, self._left), f"away from {name}", noise_key=f"away from {name}")]
        for angle in (70, -70):
            at = step(centre, back + angle, self._left / 2)
            goals.append(MoveGoal(at, f"aside from {name}", noise_key=f"aside from {name}"))
        return goals

    def _hazard_goals(self) -> Iterator[MoveGoal]:
        battle, evaluation = self._battle, self._evaluation
        for airlock in self._airlocks_in_reach(battle.deck.closed):
            if evaluation.spread_value(battle, airlock) > 0:
                at = battle.deck.terrain.middle(airlock)
                if evaluation.puts_out_fire(battle, airlock):
                    key = "so that the void puts the fire out"
                else:
                    hazard = hazards.spreads_through(battle, airlock)[0].hazard
                    key = f"to let the {hazard.name.lower()} in on the enemy"
                yield MoveGoal(at, evaluation.spread_reason(battle, airlock), noise_key=key, is_airlock=True)

    def _closing_goals(self) -> Iterator[MoveGoal]:
        for airlock in self._airlocks_in_reach(self._battle.state.opened):
            if self._shuts_out(self._walk, self._decision.opening(), airlock):
                at = self._battle.deck.terrain.middle(airlock)
                yield MoveGoal(at, _SHUT_OUT, noise_key="to shut the enemy out", is_airlock=True)

    def _airlocks_in_reach(self, among: Sequence[int]) -> list[int]:
        walk = self._walk
        return [
            airlock
            for airlock in among
            if walk.may_operate(airlock) and walk.gap_to(airlock, walk.starts) <= self._left
        ]

    def _distance_to(self, at: Point) -> float:
        return travel.journey_on_deck(
            self._battle, self._unit, at, travel.deck_opened_by(self._battle, self._evaluation.side)
        ).nearest

    def _plans(self, goal: MoveGoal) -> Iterator[MovePlan]:
        """Yield the plans for heading to a goal, including one that advances if the goal is far enough."""
        walk, battle = self._walk, self._battle
        yield from self._plans_toward(walk, goal)
        may_advance = any(option.id == ADVANCE and option.verdict for option in self._decision.options)
        if (
            goal.may_advance
            and may_advance
            and self._evaluation.difficulty.advances
            and self._distance_to(goal.at) > self._left - 1
        ):
            left = {
                model: inches + distance_after_quake(battle, _AVERAGE_ADVANCE)
                for model, inches in walk.left.items()
            }
            advancing = Walk(battle.with_advanced(self._unit), self._unit, left, walk.opened, walk.passed)
            if plan := next(self._plans_toward(advancing, goal), None):
                reason = (
                    f"Advance {goal.purpose}: the extra inches are worth more than any attack it gives up"
                )
                yield MovePlan(Pick(ADVANCE), plan.battle, reason, plan.effort + 1)

    def _plans_toward(self, walk: Walk, goal: MoveGoal) -> Iterator[MovePlan]:
        """Yield plans for one stretch towards a goal. One that opens an airlock includes the move beyond."""
        formation = self._decision.formation if walk is self._walk else BoardingFormation(walk)
        lead = min(walk.starts, key=lambda model: distance(walk.starts[model], goal.at))
        routes, airlock = formation.toward(lead, goal.at), formation.course(lead, goal.at).airlock
        if goal.is_airlock and airlock != airlocks.airlock_at(walk.battle, goal.at):
            return
        if airlock is not None and walk.check(moves := Moves(routes, walk.finish_for_airlock(airlock))):
            if airlock in walk.battle.state.opened:
                yield from self._closing_plans(walk, routes)
                return
            yield self._opening_plan(walk, moves, airlock, goal)
            if not hazards.spreads_through(walk.battle, airlock):
                return
        if not goal.is_airlock and any(map(goes_somewhere, routes)) and walk.check(Moves(routes, MOVE)):
            yield MovePlan(
                Moves(routes, MOVE), self._after_move(walk, routes), f"{walk.label} {goal.purpose}"
            )
            yield from self._closing_plans(walk, routes)

    def _opening_plan(self, walk: Walk, moves: Moves, airlock: int, goal: MoveGoal) -> MovePlan:
        battle, name = self._after_operating(walk, moves.routes, airlock), walk.battle.deck.name(airlock)
        if goal.is_airlock:
            return MovePlan(moves, battle, f"Open {name} {goal.purpose}")
        left = {
            model: max(walk.left[model] - length(path), 0) for model, path in paths_of(moves.routes).items()
        }
        onward = Walk(battle, walk.unit, left, walk.opened | {airlock}, walk.airlocks_passed(moves.routes))
        goes_on = max(left.values()) > 1 and not battle.engaged_with(walk.unit)
        rest = next(self._plans_toward(onward, goal), None) if goes_on else None
        return MovePlan(moves, rest.battle if rest else battle, f"Open {name} and go on {goal.purpose}")

    def _closing_plans(self, walk: Walk, routes: Routes) -> Iterator[MovePlan]:
        for airlock in walk.battle.state.opened:
            moves = Moves(routes, walk.finish_for_airlock(airlock))
            if walk.check_finish(moves) and self._shuts_out(walk, routes, airlock) and walk.check(moves):
                battle, name = self._after_operating(walk, routes, airlock), walk.battle.deck.name(airlock)
                yield MovePlan(moves, battle, f"Close {name} {_SHUT_OUT}", 3)

    def _shuts_out(self, walk: Walk, routes: Routes, airlock: int) -> bool:
        """Return whether closing an airlock protects the unit without splitting it or blocking friends."""
        if not self._evaluation.difficulty.closes_airlocks:
            return False
        before, after = self._after_move(walk, routes), self._after_operating(walk, routes, airlock)
        is_safer = (
            PlaceValue(self._evaluation, after, walk.unit).danger
            < PlaceValue(self._evaluation, before, walk.unit).danger
        )
        return (
            is_safer
            and len(set(map(after.section_of, walk.starts))) == 1
            and not self._is_needed(after, airlock)
        )

    def _is_needed(self, battle: Battle, airlock: int) -> bool:
        """Return whether a friendly unit that has yet to move needs to go through an airlock."""
        friends = (
            unit
            for unit in battle.units_on_board(self._evaluation.side)
            if unit not in (self._unit, *battle.turn.acted)
        )
        paths = (journey.path for journey in map(self._assignments.journey_for, friends) if journey)
        return any(
            crossed == airlock
            for path in paths
            for _, crossed in travel.closed_airlocks_on(battle, path, battle.deck)
        )

    def _after_move(self, walk: Walk, routes: Routes) -> Battle:
        if not any(map(goes_somewhere, routes)):
            return walk.battle
        battle = walk.battle.after_moving(routes).with_moved(walk.unit)
        return battle.with_fallen_back(walk.unit) if isinstance(walk, FallBack) else battle

    def _after_operating(self, walk: Walk, routes: Routes, airlock: int) -> Battle:
        return hazards.with_hazards_spread(
            airlocks.with_airlock_toggled(self._after_move(walk, routes), airlock).with_airlock_operated(
                airlock
            )
        )

    def _why_stay(self) -> str:
        if self._here.engaged:
            return "Stay and fight, since falling back would gain less"
        return "Stay, since no move would leave it better placed"

    def _describe_outcome(self, plan: MovePlan, place_value: PlaceValue) -> str:
        battle, side, gains = place_value.battle, self._evaluation.side, []
        for site, at in enumerate(self._assignments.sites):
            is_there = (
                not battle.places_of(self._unit).keys().isdisjoint(objectives.models_claiming(battle, at))
            )
            if is_there and objectives.holder(battle, at) == side:
                gains.append(f"hold {self._assignments.objective_task(site).name}")
        attacks = ("shoot at", place_value.best_volley[1]), ("charge", place_value.best_charge[1])
        gains += [f"{verb} {battle.name(enemy)}" for verb, enemy in attacks if enemy]
        if not gains:
            return ""
        if plan.answer == Pick(ADVANCE):
            when = "With an average roll"
        elif plan.effort:
            when = "Then"
        else:
            when = "Here"
        return f" {when} it can {and_list(gains)}."
