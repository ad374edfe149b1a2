"""A planned flight of one or more turns, and the exact chance that reaction fire (5.5) shoots it down."""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise

from game.engine.answers import Route
from game.engine.marks import Mark, Stroke
from game.engine.odds import Odds, cap_odds, mean, total
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.display.roster import has_finished_activation
from game.systems.eggzone.rules.overlays.common import may_come_this_turn
from game.systems.eggzone.rules.overlays.landings import can_ever_land
from game.systems.eggzone.rules.proposals.shooting.volleys import damage_by_target
from game.systems.eggzone.rules.queries.landing import can_land
from game.systems.eggzone.rules.queries.movement.allowance import allowances
from game.systems.eggzone.rules.queries.movement.obstacles import Obstacles
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.turn import at_start_of_turn
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import Path, heading, length, subpath, within


@dataclass(frozen=True)
class Hop:
    """A hop is one turn's part of a flight."""

    turn: int
    path: Path
    weapons: int  # how many enemy weapons react to it


@dataclass(frozen=True)
class Flight:
    """The forecast of one aircraft following a path, a hop each turn. `forecast_flight` makes one."""

    hops: tuple[Hop, ...]
    lands: bool  # whether it lands at the end
    verdict: Verdict  # whether it is legal, and over before the battle is
    damage: Odds  # capped at the aircraft's DP, so that the last entry is the chance of being shot down
    under_fire: tuple[Mark, ...]  # the lines of fire, and the parts of the path that they cover

    @property
    def turn(self) -> int:
        """Return the turn on which the flight ends."""
        return self.hops[-1].turn

    @property
    def chance_shot_down(self) -> float:
        """Return the chance that the aircraft is shot down on the way."""
        return self.damage[-1]


def means_to_land(battle: Battle, aircraft: ModelId) -> bool:
    """Return whether an aircraft is a transport that can land, so that its flights end in a landing."""
    return bool(can_ever_land(battle, aircraft) and battle.unit(aircraft).carries)


def air_obstacles(battle: Battle, aircraft: ModelId) -> Obstacles:
    """Return the obstacles that an aircraft faces in the air."""
    edges = () if battle.is_on_table(aircraft) else battle.entry_edges(battle.side_of(aircraft))
    return Obstacles(battle.position, battle.body(aircraft, (0, 0), flying=True), edges=edges)


def forecast_flight(battle: Battle, aircraft: ModelId, path: Path) -> Flight:
    """Return the forecast of flying a path in as few turns as possible.

    The aircraft flies either as far as it can in the early turns, or as little, whichever draws less fire.
    """
    squad, lands = battle.models[aircraft].squad, means_to_land(battle, aircraft)
    is_late = has_finished_activation(battle, squad) or not may_come_this_turn(battle, squad)
    start = at_start_of_turn(battle, battle.state.turn + 1) if is_late else battle
    path_length, limits = length(path), _turn_limits(start, aircraft, length(path), lands)
    # Two schedules, each the distance along the path at the end of every turn but the last.
    early_stops = [min(so_far, path_length) for so_far in accumulate(limits[:-1])]
    late_stops = [max(path_length - to_come, 0) for to_come in accumulate(limits[:0:-1])][::-1]
    if late_stops and not battle.is_on_table(aircraft):  # it must enter the table on the first turn
        late_stops[0] = max(late_stops[0], min(battle.unit(aircraft).radius, early_stops[0]))
    verdict = _check_flight(battle, aircraft, path, lands, start.state.turn + len(limits) - 1)
    flights = (
        _fly_hops(
            start,
            aircraft,
            [subpath(path, *ends) for ends in pairwise([0, *stops, math.inf])],
            lands,
            verdict,
        )
        for stops in dict.fromkeys(map(tuple, (early_stops, late_stops)))
    )
    return min(flights, key=lambda flight: (round(flight.chance_shot_down, 9), round(mean(flight.damage), 9)))


def _turn_limits(battle: Battle, aircraft: ModelId, path_length: float, lands: bool) -> list[float]:
    """Return how far it may go in each turn that it needs: full moves, then a half move to land (4.3)."""
    limits: list[float] = []
    while True:
        moved = battle.models[aircraft].moved
        full_move, last_move = (
            allowances(battle, aircraft, GroundType.OPEN, half)[-1].inches - moved for half in (False, lands)
        )
        if within(path_length - math.fsum(limits), last_move) or battle.state.turn > battle.last_turn:
            return [*limits, last_move]
        limits.append(max(full_move, 0))
        battle = at_start_of_turn(battle, battle.state.turn + 1)


def _fly_hops(battle: Battle, aircraft: ModelId, paths: list[Path], lands: bool, verdict: Verdict) -> Flight:
    """Return the forecast of flying one path each turn. The enemy stays put, and always reacts."""
    hops, damages, marks, dp = [], [], list[Mark](), battle.models[aircraft].dp
    for path in paths:
        volley = []
        is_in_the_air = length(path) or (lands and path is paths[-1])
        if is_in_the_air and (weapons := reacting_weapons(battle, battle.models[aircraft].squad)):
            reaction = ReactionFireDecision(battle, [Route(aircraft, path, heading(path, 0))], weapons)
            volley = reaction.strongest_volley
            marks += [mark for mark in reaction.risk_preview().marks if isinstance(mark, Stroke)]
        damages.append(damage_by_target(battle, volley).get(aircraft, (1.0,)))
        hops.append(Hop(battle.state.turn, path, len({aim.weapon for aim in volley})))
        battle = at_start_of_turn(
            battle.with_model(aircraft, at=path[-1], flying=True), battle.state.turn + 1
        )
    return Flight(tuple(hops), lands, verdict, cap_odds(total(damages), dp), tuple(marks))


def _check_flight(battle: Battle, aircraft: ModelId, path: Path, lands: bool, turn: int) -> Verdict:
    obstacles, squad = air_obstacles(battle, aircraft), battle.squad_of(aircraft)
    is_in_time = turn <= battle.last_turn
    return (
        obstacles.check_path(path)
        and obstacles.check_end(path[-1], landing=lands)
        and (can_land(battle.position, path[-1], squad.unit, squad.side, squad.models) if lands else ALLOWED)
        and (ALLOWED if is_in_time else refused("1.16", "The battle would be over before it got there"))
    )
