"""Where a squad moves. Only the best few places get real paths, which the rules then check."""

import math
from itertools import islice
from typing import NamedTuple

from game.bot.advice import Advice
from game.engine.answers import Moves, Pick
from game.engine.decisions import Routes
from game.records import replace
from game.systems.eggzone.bot import transports
from game.systems.eggzone.bot.evaluation.destinations import Places, Wish
from game.systems.eggzone.bot.evaluation.grid import NEVER
from game.systems.eggzone.bot.evaluation.position import Outlook
from game.systems.eggzone.bot.evaluation.prospects import Prospects
from game.systems.eggzone.bot.evaluation.reach import Reach
from game.systems.eggzone.bot.reasons import Reasons
from game.systems.eggzone.bot.shooting import volley_worth
from game.systems.eggzone.rules.decisions.shooting import Volley
from game.systems.eggzone.rules.proposals.formation import Formation
from game.systems.eggzone.rules.queries.movement.leg import DROP, ENTER, LAND, LOAD, MOVE, UNLOAD
from game.table.measure import bearing, distance, turn

_INERTIA = 1.5  # points that a move must gain
_NEAR_ENOUGH = 4  # points by which a better place may be left untried
_EAGER = 0.9  # a squad whose transport has stopped for it needs a clear reason to stay aboard
_TO_SHOOT_FIRST = 5  # points that it must gain


class Plan(NamedTuple):
    worth: float
    moves: Moves | None  # None is to stay


class Manoeuvre:
    """One leg of one squad's move."""

    def __init__(self, outlook: Outlook, formation: Formation, has_shot: bool = False) -> None:
        self._outlook, self._battle, self._leg = outlook, outlook.battle, formation.leg
        self._reach = Reach(outlook, formation)
        self._places = Places(outlook, self._reach, has_shot)
        self._still = LAND if self._leg.is_landed else MOVE  # the finish that changes nothing

    def advice(self, options: set[str]) -> Advice | None:
        """None where it finds no legal move, and cannot stay."""
        if (plan := self.best(self.staying() if "stay" in options else None)) is None:
            return None
        if "shoot" in options and self._should_shoot_first(plan):
            return Advice(Pick("shoot"), "Shoot first: it has a better shot here than where it should go.")
        if plan.moves is None and (turned := self._turned()):
            return Advice(turned, "Turn on the spot, to bring its weapons to bear.")
        return Advice(plan.moves or Pick("stay"), self.reason(plan))

    def reason(self, plan: Plan) -> str:
        reasons = Reasons(self._outlook, self._leg, self._places)
        if plan.moves is None:
            return reasons.to_stay(self._reach.formation.standing(), self._still)
        return reasons.to_move(plan.moves)

    def best(self, to_beat: Plan | None = None) -> Plan | None:
        outlook, best = self._outlook, to_beat
        if moves := transports.way_off(outlook, self._reach) or transports.way_aboard(outlook, self._reach):
            return Plan(math.inf, moves)
        if to_beat and not self._leg.arrives and transports.is_about_to_be_fetched(outlook, self._leg.squad):
            return Plan(math.inf, None)
        for tried, wish in enumerate(islice(self._places.wishes(), 3 * outlook.skill.tries)):
            has_a_move = best is not to_beat
            bar = NEVER if best is None else best.worth + (_NEAR_ENOUGH if has_a_move else _INERTIA)
            if wish.worth <= bar or (tried >= outlook.skill.tries and has_a_move):
                break
            plan = self._realised(wish)
            if plan and (best is None or plan.worth > best.worth + _INERTIA * (not has_a_move)):
                best = plan
        return best

    def staying(self) -> Plan:
        battle, leg = self._battle, self._leg
        if leg.leaves is not None:
            return Plan(self._places.worth_inside(leg.leaves), None)
        if leg.enters:
            return Plan(NEVER, None)
        if not leg.disembarks:
            standing = self._reach.formation.standing()
            return Plan(self._places.worth_of(standing, self._still), None)
        if self._outlook.stakes.holds_an_objective(leg.squad):
            return Plan(math.inf, None)
        carrier = battle.models[self._reach.lead].aboard or ""
        transport = Prospects(self._outlook, battle.models[carrier].squad)
        aboard = transport.carrying(self._places.prospects, transport.unit.is_aircraft)
        return Plan(_EAGER * float(aboard[self._outlook.chart.cell(battle.at(carrier))]), None)

    def _realised(self, wish: Wish) -> Plan | None:
        reach, is_a_door = self._reach, wish.finish.startswith(ENTER)
        if is_a_door and self._leg.straight(wish.finish):
            return Plan(wish.worth, Moves((), wish.finish))
        half, lead = (
            wish.finish in (UNLOAD, LOAD, LAND),
            reach.nearest(wish.goal) if is_a_door else reach.lead,
        )
        bend = self._places.flight.way_round(wish.goal, reach.budget(half or wish.finish == DROP))
        before = reach.formation.toward(lead, bend, half=half) if bend else ()
        routes = reach.formation.toward(lead, wish.goal, before, half)
        if not routes or not (moves := reach.legal(self._facing_the_enemy(routes), wish.finish)):
            return None
        return Plan(wish.worth if is_a_door else self._places.worth_of(moves.routes, wish.finish), moves)

    def _facing_the_enemy(self, routes: Routes) -> Routes:
        """Pivots are free."""
        foes, end = [foe for foe in self._outlook.firepower.foes if foe.is_there], routes[0].path[-1]
        foe = self._places.target_from(end) or min(
            foes, key=lambda foe: distance(foe.body.at, end), default=None
        )
        if foe is None:
            return routes
        return tuple(replace(route, facing=bearing(route.path[-1], foe.body.at)) for route in routes)

    def _turned(self) -> Moves | None:
        leg, standing = self._leg, self._reach.formation.standing()
        if leg.arrives or not (foe := self._places.target_from(standing[0].path[0])):
            return None
        narrowest = min(weapon.arc.limits[1] - weapon.arc.limits[0] for weapon in leg.unit.weapons)
        if all(
            abs(turn(own.facing, bearing(own.path[0], foe.body.at))) < narrowest / 2 - 5 for own in standing
        ):
            return None
        return self._reach.legal(self._facing_the_enemy(standing), self._still)

    def _should_shoot_first(self, plan: Plan) -> bool:
        """1.9: having fired, it may then go only as far as its weapons allow."""
        outlook, places, reach = self._outlook, self._places, self._reach
        if not outlook.skill.times_its_squads or (plan.moves and plan.moves.finish != MOVE):
            return False
        limits = [own.move_fire for own in self._leg.unit.weapons if own.move_fire is not None]
        cells = places.open_ground & (reach.distances <= min(limits, default=math.inf))
        shot = places.shots[outlook.chart.cell(self._battle.at(reach.lead))]
        if shot < _TO_SHOOT_FIRST or not cells.any():
            return False
        otherwise = max(plan.worth, float((places.to_go_to(MOVE, places.open_ground) + places.shots).max()))
        needed = otherwise + _TO_SHOOT_FIRST - float(places.to_go_to(MOVE, cells).max())
        return (
            shot > needed and volley_worth(outlook, Volley.of_squad(self._battle, self._leg.squad)) > needed
        )
