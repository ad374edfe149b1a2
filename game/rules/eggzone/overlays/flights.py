"""A planned flight, over as many turns as it takes, and the exact chance of being shot down on it (5.5)."""

from dataclasses import dataclass

from game.engine.answers import Route
from game.engine.marks import Mark, Stroke
from game.engine.verdict import ALLOWED, Verdict, refused
from game.rules.eggzone.allowance import allowances
from game.rules.eggzone.attack import Odds, capped, total
from game.rules.eggzone.battle import Battle
from game.rules.eggzone.fire_plan import damage_by_target
from game.rules.eggzone.landing import can_land
from game.rules.eggzone.overlays.landings import can_ever_land
from game.rules.eggzone.passage import Passage
from game.rules.eggzone.reaction import Reaction, reacting_weapons
from game.rules.eggzone.roster import is_spent
from game.rules.eggzone.state import Going
from game.rules.eggzone.turn import at_start_of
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


def means_to_land(battle: Battle, aircraft: str) -> bool:
    return bool(can_ever_land(battle, aircraft) and battle.unit(aircraft).carries)


def airway(battle: Battle, aircraft: str) -> Passage:
    edges = () if battle.is_on_table(aircraft) else battle.entries(battle.side_of(aircraft))
    return Passage(battle.position, battle.body(aircraft, (0, 0), flying=True), edges=edges)


def fly(battle: Battle, aircraft: str, path: Path) -> Flight:
    """In full moves, then at most a half one to land. The enemy stays put, and reacts as best it can."""
    squad, unit, lands = battle.models[aircraft].squad, battle.unit(aircraft), means_to_land(battle, aircraft)
    is_late = is_spent(battle, squad) or not battle.may_come_on(squad)
    now = at_start_of(battle, battle.state.turn + 1) if is_late else battle
    hops, harm, marks, rest = [], [], list[Mark](), path
    while True:
        whole, last = (
            allowances(now, aircraft, Going.OPEN, half)[-1].inches - now.models[aircraft].moved
            for half in (False, lands)
        )
        is_last = within(length(rest), last) or now.state.turn > battle.setup.scenario.turns
        hop, rest = (rest, ()) if is_last else (stretch(rest, 0, whole), stretch(rest, whole))
        volley = []
        if weapons := reacting_weapons(now, squad):
            reaction = Reaction(now, [Route(aircraft, hop, heading(hop, 0))], weapons)
            volley = reaction.aims_for(reaction.opening())
            marks += [mark for mark in reaction.risk().marks if isinstance(mark, Stroke)]
        harm.append(damage_by_target(now, volley).get(aircraft, (1.0,)))
        hops.append(Hop(now.state.turn, hop, len({aim.weapon for aim in volley})))
        if is_last:
            break
        now = at_start_of(now.with_model(aircraft, at=hop[-1], flying=True), now.state.turn + 1)
    passage, end, mates = airway(battle, aircraft), path[-1], battle.squads[squad].models
    verdict = (
        passage.check_path(path)
        and passage.check_end(end, landing=lands)
        and (can_land(battle.position, end, unit.dp, battle.side_of(aircraft), mates) if lands else ALLOWED)
    )
    if verdict and hops[-1].turn > battle.setup.scenario.turns:
        verdict = refused("1.16", "The battle would be over before it got there")
    return Flight(tuple(hops), lands, verdict, capped(total(harm), battle.models[aircraft].dp), tuple(marks))
