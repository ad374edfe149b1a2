"""Where a squad moves. Only the best few places get real paths, which the rules then check."""

import math
from itertools import islice
from typing import NamedTuple

from game.bot.advice import Advice
from game.engine.answers import Pick
from game.engine.decisions import Routes
from game.records import replace
from game.systems.eggzone.bot import transports
from game.systems.eggzone.bot.evaluation.destinations import Candidate, Destinations
from game.systems.eggzone.bot.evaluation.grid import UNREACHABLE
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.evaluation.prospects import SquadProspects
from game.systems.eggzone.bot.evaluation.reach import MoveReach, SquadMove
from game.systems.eggzone.bot.reasons import MoveReasons
from game.systems.eggzone.bot.shooting import volley_worth
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.proposals.movement.formation import Formation
from game.systems.eggzone.rules.queries.movement.endings import Drop, Enter, Land, Load, PlainMove, Unload
from game.table.measure import bearing, distance, turn_angle

_MIN_GAIN_TO_MOVE = 1.5  # points, over staying where it is
_MIN_GAIN_TO_TRY = 4  # points that a further place must promise over the best move so far
_STAY_ABOARD_FACTOR = 0.9  # a squad whose transport has stopped for it needs a clear reason to stay aboard
_MIN_GAIN_TO_SHOOT_FIRST = 5  # points, over moving first


class MovePlan(NamedTuple):
    """A legal move, or the choice to stay, with what it is worth in points."""

    worth: float
    move: SquadMove | None  # None means that the squad stays where it is


def advise_move(evaluation: Evaluation, decision: SquadMoveDecision) -> Advice | None:
    """Choose a squad's move. Return None if the squad cannot stay, and no legal move is found."""
    leg, options = decision.leg, {option.id for option in decision.options}
    if leg.disembarks and leg.garrison_left is None:
        # A squad from holding is in its gate only in `leg.battle`.
        evaluation = evaluation.for_battle(evaluation.battle.replace(models=leg.battle.models))
    if leg.disembarks and (leg.garrison_left is not None or leg.squad in leg.battle.state.active_squads):
        options.discard("stay")  # it was picked in order to come out, and would only be picked again
    has_shot = leg.battle.has_fired(leg.squad) and "shoot" not in options  # 1.9: there is no second volley
    return MovePlanner(evaluation, decision.formation, has_shot).advice(options)


class MovePlanner:
    """Chooses one leg of one squad's move.

    `advice` answers a `SquadMoveDecision`. Other tactics use `best_plan` to ask what a move would be worth.
    """

    def __init__(self, evaluation: Evaluation, formation: Formation, has_shot: bool = False) -> None:
        self._evaluation, self._battle, self._leg = evaluation, evaluation.battle, formation.leg
        self._reach = MoveReach(evaluation, formation)
        self._destinations = Destinations(evaluation, self._reach, has_shot)
        self._standing_ending = Land() if self._leg.is_landed else PlainMove()  # it changes nothing

    def advice(self, options: set[str]) -> Advice | None:
        """Advise a move or one of `options`. Return None if it finds no legal move and cannot stay."""
        if (plan := self.best_plan(self.plan_to_stay() if "stay" in options else None)) is None:
            return None
        if "shoot" in options and self._should_shoot_first(plan):
            return Advice(Pick("shoot"), "Shoot first: it has a better shot here than where it should go.")
        if plan.move is None and (turned := self._turn_on_the_spot()):
            return Advice(turned.answer, "Turn on the spot, to bring its weapons to bear.")
        return Advice(plan.move.answer if plan.move else Pick("stay"), self.reason(plan))

    def reason(self, plan: MovePlan) -> str:
        """Return the sentence that explains a plan in a hint."""
        reasons = MoveReasons(self._evaluation, self._leg, self._destinations)
        if plan.move is None:
            return reasons.reason_to_stay(self._reach.formation.standing_routes(), self._standing_ending)
        return reasons.reason_to_move(plan.move)

    def best_plan(self, to_beat: MovePlan | None = None) -> MovePlan | None:
        """Return the best move found, or `to_beat` if no move is clearly better than that."""
        evaluation, best = self._evaluation, to_beat
        if move := transports.move_off_table(evaluation, self._reach):
            return MovePlan(math.inf, move)
        if move := transports.move_to_embark(evaluation, self._reach):
            return MovePlan(math.inf, move)
        if to_beat and transports.is_about_to_be_picked_up(evaluation, self._leg.squad):
            return MovePlan(math.inf, None)
        candidates = islice(self._destinations.candidates(), 3 * evaluation.difficulty.max_tries)
        for tried, candidate in enumerate(candidates):
            has_a_move = best is not to_beat
            margin = _MIN_GAIN_TO_TRY if has_a_move else _MIN_GAIN_TO_MOVE
            bar = UNREACHABLE if best is None else best.worth + margin
            if candidate.worth <= bar or (tried >= evaluation.difficulty.max_tries and has_a_move):
                break
            plan = self._plan_for(candidate)
            min_gain = 0 if has_a_move else _MIN_GAIN_TO_MOVE
            if plan and (best is None or plan.worth > best.worth + min_gain):
                best = plan
        return best

    def plan_to_stay(self) -> MovePlan:
        """Return the plan of not moving, whether the squad is on the table, in a garrison or aboard."""
        battle, leg = self._battle, self._leg
        if leg.garrison_left is not None:
            return MovePlan(self._destinations.worth_inside(leg.garrison_left), None)
        if leg.enters_table:
            return MovePlan(UNREACHABLE, None)
        if not leg.disembarks:
            standing = self._reach.formation.standing_routes()
            return MovePlan(self._destinations.worth_of(standing, self._standing_ending), None)
        if self._evaluation.values.holds_objective(leg.squad):
            return MovePlan(math.inf, None)
        carrier = battle.models[self._reach.lead].aboard
        assert carrier is not None
        transport = SquadProspects(self._evaluation, battle.models[carrier].squad)
        aboard = transport.aboard_worth_map(self._destinations.prospects, transport.unit.is_aircraft)
        return MovePlan(
            _STAY_ABOARD_FACTOR * float(aboard[self._evaluation.grid.cell(battle.at(carrier))]), None
        )

    def _plan_for(self, candidate: Candidate) -> MovePlan | None:
        """Find real paths to a candidate, and value them. Return None if they are not legal."""
        reach, lead = self._reach, self._reach.lead
        if isinstance(candidate.ending, Enter):
            move = reach.move_into(candidate.ending)
            return MovePlan(candidate.worth, move) if move else None
        half = candidate.ending in (Unload(), Load(), Land())
        waypoint = self._destinations.reaction_risk.safer_waypoint(
            candidate.goal, reach.budget(half or candidate.ending == Drop())
        )
        before = reach.formation.routes_toward(lead, waypoint, half=half) if waypoint else ()
        routes = reach.formation.routes_toward(lead, candidate.goal, before, half)
        if not routes or not (move := reach.legal_move(self._face_the_enemy(routes), candidate.ending)):
            return None
        return MovePlan(self._destinations.worth_of(move.routes, candidate.ending), move)

    def _face_the_enemy(self, routes: Routes) -> Routes:
        """Return the routes, each ending facing the best target or nearest enemy. Pivots are free."""
        enemies = [enemy for enemy in self._evaluation.firepower.enemies if enemy.is_on_table]
        end = routes[0].path[-1]
        enemy = self._destinations.target_from(end) or min(
            enemies, key=lambda enemy: distance(enemy.body.at, end), default=None
        )
        if enemy is None:
            return routes
        return tuple(replace(route, facing=bearing(route.path[-1], enemy.body.at)) for route in routes)

    def _turn_on_the_spot(self) -> SquadMove | None:
        """Return a pivot towards its best target, if that is outside the arc of one of its weapons."""
        leg, standing = self._leg, self._reach.formation.standing_routes()
        if leg.arrives or not (enemy := self._destinations.target_from(standing[0].path[0])):
            return None
        narrowest = min(weapon.arc.limits[1] - weapon.arc.limits[0] for weapon in leg.unit.weapons)
        if all(
            abs(turn_angle(route.facing, bearing(route.path[0], enemy.body.at))) < narrowest / 2 - 5
            for route in standing
        ):
            return None
        return self._reach.legal_move(self._face_the_enemy(standing), self._standing_ending)

    def _should_shoot_first(self, plan: MovePlan) -> bool:
        """Tell whether to shoot before moving. It may then go only as far as its weapons allow (1.9)."""
        evaluation, destinations, reach = self._evaluation, self._destinations, self._reach
        if not evaluation.difficulty.plans_order or (plan.move and plan.move.ending != PlainMove()):
            return False
        limits = [weapon.move_fire for weapon in self._leg.unit.weapons if weapon.move_fire is not None]
        cells = destinations.open_ground & (reach.distances <= min(limits, default=math.inf))
        shot = destinations.shots[evaluation.grid.cell(self._battle.at(reach.lead))]
        if shot < _MIN_GAIN_TO_SHOOT_FIRST or not cells.any():
            return False
        full_moves = destinations.worth_map_before_shots(PlainMove(), destinations.open_ground)
        moving_first = max(plan.worth, float((full_moves + destinations.shots).max()))
        moving_after = float(destinations.worth_map_before_shots(PlainMove(), cells).max())
        needed = moving_first + _MIN_GAIN_TO_SHOOT_FIRST - moving_after
        return (
            shot > needed
            and volley_worth(evaluation, ShootingDecision.of_squad(self._battle, self._leg.squad)) > needed
        )
