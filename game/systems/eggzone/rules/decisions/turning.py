"""Holding position, but turning on the spot to bring weapons to bear (1.9, 2.2)."""

from game.engine.answers import Moves
from game.engine.decisions import Routes
from game.engine.slow_work import Slowly
from game.records import replace
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.proposals.shooting.volleys import volley_value
from game.systems.eggzone.rules.queries.movement.endings import Land, PlainMove, as_moves
from game.systems.eggzone.rules.queries.shooting.weapons import mounts_used
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId, WeaponRef, model_of
from game.table.measure import bearing

_LEAST_GAIN = 0.01  # points
_MOST_TRIES = 3


def turn_to_bear(decision: SquadMoveDecision) -> Slowly[Moves | None]:
    """Return an answer that only turns a squad, so that it has a better volley than it has as it stands.

    Return None if turning gains nothing, or would take a weapon's shot away.
    """
    leg = decision.leg
    standing = decision.formation.standing_routes()
    if leg.arrives or not decision.facing.matters:
        return None
    yield from decision.facing.prepare()
    held = (i for i, side in sorted(leg.battle.position.occupied_garrisons) if side != leg.side)
    to_buildings = [
        tuple(replace(route, facing=bearing(route.path[-1], middle)) for route in standing)
        for middle in map(leg.battle.terrain.middle, held)
    ]
    turns = []
    for routes in (decision.facing.turned(standing), *to_buildings):
        yield
        turns += [routes] if decision.facing.brings_to_bear(routes) else []
    if not turns:
        return None
    worth_before, firing_before = yield from _volley(leg.battle, leg.squad, standing)
    for routes in turns[:_MOST_TRIES]:
        worth, firing = yield from _volley(leg.battle, leg.squad, routes)
        answer = as_moves(routes, Land() if leg.is_landed else PlainMove())
        if worth > worth_before + _LEAST_GAIN and firing >= firing_before and decision.check(answer):
            return answer
    return None


def _volley(battle: Battle, squad: SquadId, routes: Routes) -> Slowly[tuple[float, set[WeaponRef]]]:
    """Return the worth of the volley that is proposed with some facings, and the mounts that fire in it."""
    for route in routes:
        battle = battle.with_model(model_of(route), facing=route.facing)
    decision = ShootingDecision.of_squad(battle, squad)
    yield
    yield from decision.prepare()
    aims = decision.aims_for(decision.opening())
    return volley_value(battle, aims, decision.values.target_worth), mounts_used(
        battle, (aim.weapon for aim in aims)
    )
