"""A planned flight, over as many turns as it takes, and the exact chance of being shot down on it (5.5)."""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise

from game.engine.answers import Route
from game.engine.marks import Mark, Stroke
from game.engine.odds import Odds, capped, mean, total
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.decisions.reaction_fire import Reaction
from game.systems.eggzone.rules.display.roster import is_spent
from game.systems.eggzone.rules.overlays.landings import can_ever_land
from game.systems.eggzone.rules.overlays.subjects import may_come_this_turn
from game.systems.eggzone.rules.proposals.shooting import damage_by_target
from game.systems.eggzone.rules.queries.landing import can_land
from game.systems.eggzone.rules.queries.movement.allowance import allowances
from game.systems.eggzone.rules.queries.movement.obstacles import Passage
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.turn import at_start_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.state import Going
from game.table.measure import Path, heading, length, stretch, within


@dataclass(frozen=True)
class Hop:
    """One turn's part of a flight."""

    turn: int
    path: Path
    weapons: int  # that can react


@dataclass(frozen=True)
class Flight:
    hops: tuple[Hop, ...]
    lands: bool
    verdict: Verdict
    damage: Odds  # capped, so that the last is the chance of being shot down
    under_fire: tuple[Mark, ...]

    @property
    def turn(self) -> int:
        return self.hops[-1].turn

    @property
    def shot_down(self) -> float:
        return self.damage[-1]


def means_to_land(battle: Battle, aircraft: ModelId) -> bool:
    return bool(can_ever_land(battle, aircraft) and battle.unit(aircraft).carries)


def airway(battle: Battle, aircraft: ModelId) -> Passage:
    edges = () if battle.is_on_table(aircraft) else battle.entries(battle.side_of(aircraft))
    return Passage(battle.position, battle.body(aircraft, (0, 0), flying=True), edges=edges)


def fly(battle: Battle, aircraft: ModelId, path: Path) -> Flight:
    """In as few turns as it can, pressing on or hanging back, whichever draws less fire."""
    squad, lands = battle.models[aircraft].squad, means_to_land(battle, aircraft)
    is_late = is_spent(battle, squad) or not may_come_this_turn(battle, squad)
    first = at_start_of(battle, battle.state.turn + 1) if is_late else battle
    far, limits = length(path), _limits(first, aircraft, length(path), lands)
    pressing_on = [min(so_far, far) for so_far in accumulate(limits[:-1])]
    hanging_back = [max(far - to_come, 0) for to_come in accumulate(limits[:0:-1])][::-1]
    if hanging_back and not battle.is_on_table(aircraft):  # it has to come on in the first of them
        hanging_back[0] = max(hanging_back[0], min(battle.unit(aircraft).radius, pressing_on[0]))
    verdict = _check(battle, aircraft, path, lands, first.state.turn + len(limits) - 1)
    ways = (
        _flown(
            first,
            aircraft,
            [stretch(path, *ends) for ends in pairwise([0, *stops, math.inf])],
            lands,
            verdict,
        )
        for stops in dict.fromkeys(map(tuple, (pressing_on, hanging_back)))
    )
    return min(ways, key=lambda flight: (round(flight.shot_down, 9), round(mean(flight.damage), 9)))


def _limits(battle: Battle, aircraft: ModelId, far: float, lands: bool) -> list[float]:
    """How far it may go in each turn that it needs: full moves, then half of one to land (4.3)."""
    limits: list[float] = []
    while True:
        moved = battle.models[aircraft].moved
        whole, last = (
            allowances(battle, aircraft, Going.OPEN, half)[-1].inches - moved for half in (False, lands)
        )
        if within(far - math.fsum(limits), last) or battle.state.turn > battle.setup.scenario.turns:
            return [*limits, last]
        limits.append(max(whole, 0))
        battle = at_start_of(battle, battle.state.turn + 1)


def _flown(battle: Battle, aircraft: ModelId, paths: list[Path], lands: bool, verdict: Verdict) -> Flight:
    """The enemy stays put, and each turn reacts as the game would propose."""
    hops, harm, marks, dp = [], [], list[Mark](), battle.models[aircraft].dp
    for path in paths:
        volley, is_in_the_air = [], length(path) or (lands and path is paths[-1])
        if is_in_the_air and (weapons := reacting_weapons(battle, battle.models[aircraft].squad)):
            reaction = Reaction(battle, [Route(aircraft, path, heading(path, 0))], weapons)
            volley = reaction.aims_for(reaction.opening())
            marks += [mark for mark in reaction.risk().marks if isinstance(mark, Stroke)]
        harm.append(damage_by_target(battle, volley).get(aircraft, (1.0,)))
        hops.append(Hop(battle.state.turn, path, len({aim.weapon for aim in volley})))
        battle = at_start_of(battle.with_model(aircraft, at=path[-1], flying=True), battle.state.turn + 1)
    return Flight(tuple(hops), lands, verdict, capped(total(harm), dp), tuple(marks))


def _check(battle: Battle, aircraft: ModelId, path: Path, lands: bool, turn: int) -> Verdict:
    passage, squad = airway(battle, aircraft), battle.squad_of(aircraft)
    is_in_time = turn <= battle.setup.scenario.turns
    return (
        passage.check_path(path)
        and passage.check_end(path[-1], landing=lands)
        and (
            can_land(battle.position, path[-1], squad.unit.dp, squad.side, squad.models) if lands else ALLOWED
        )
        and (ALLOWED if is_in_time else refused("1.16", "The battle would be over before it got there"))
    )
