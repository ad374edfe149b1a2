"""Who had best act next: which battlegroup (1.15), and which of its squads (1.9)."""

import math
from enum import IntEnum

from game.engine.slow_work import Slowly
from game.systems.eggzone.rules.proposals.return_fire import harm_after_a_move, points_left
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.turn import is_passenger
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import BattlegroupId, SquadId

_WORTH_OF_AN_OBJECTIVE = 100  # points, for getting it away before the enemy can act
_COST_OF_GOING_EARLY = 5  # points for each squad, since the enemy can then answer its move


class Rank(IntEnum):
    """A rank is a squad's place in its battlegroup's order."""

    INFANTRY = 0  # a transport can then still act on what it finds, or where it gets in
    FIGHTING = 1  # it shoots before transports get in its way, and clears the AA before they fly
    GROUND_TRANSPORT = 2  # an aircraft can then still lift it
    AIR_TRANSPORT = 3
    ARRIVING_JET = 4  # it only picks an edge, which it does better once the rest have moved
    PASSENGER = 5  # it usually stays aboard, or gets out in its transport's activation


def rank_of(battle: Battle, squad: SquadId) -> Rank:
    unit = battle.squads[squad].unit
    if is_passenger(battle, squad):
        return Rank.PASSENGER
    if unit.is_infantry:
        return Rank.INFANTRY
    if unit.traits.is_fast and not any(battle.models[model].marker for model in battle.members(squad)):
        return Rank.ARRIVING_JET
    if not unit.carries:
        return Rank.FIGHTING
    return Rank.AIR_TRANSPORT if unit.is_aircraft else Rank.GROUND_TRANSPORT


def urgency_of(battle: Battle, group: BattlegroupId) -> Slowly[float]:
    """Return roughly how many points a battlegroup has at stake in going before the enemy does."""
    stakes = []
    for squad in filter(battle.on_table, battle.squads_in(group)):
        stakes.append((yield from _urgency(battle, squad)))
    return math.fsum(stakes)


def _urgency(battle: Battle, squad: SquadId) -> Slowly[float]:
    models = battle.on_table(squad)
    if objectives.carried_with_cargo(battle, models):
        return _WORTH_OF_AN_OBJECTIVE
    targets = battle.squads_of(battle.models_on_table(1 - battle.squads[squad].side))
    most = 0.0
    for target in sorted(targets, key=lambda target: -points_left(battle, target)):
        if points_left(battle, target) > most:  # no harm to a squad can exceed that
            most = max(most, harm_after_a_move(battle, squad, target))
            yield
    return most - _COST_OF_GOING_EARLY
