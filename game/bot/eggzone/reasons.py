"""Why a move was chosen, in words, from the same figures that chose it."""

from collections.abc import Iterator

from game.bot.eggzone.lifts import is_about_to_be_fetched
from game.bot.eggzone.outlook import Outlook
from game.bot.eggzone.places import Places
from game.bot.eggzone.prospects import Prospects
from game.engine.answers import Moves
from game.rules.eggzone import garrisons
from game.rules.eggzone.leg import DROP, EMBARK, LEAVE, LOAD, UNLOAD, Leg, entered_by
from game.table.measure import Point

_WORTH_A_WORD = 3  # points


def for_staying(outlook: Outlook, leg: Leg, places: Places) -> str:
    own = places.prospects
    if leg.arrives:
        return f"Stay aboard: a later stop is a better place to {_aim(own)}."
    if is_about_to_be_fetched(outlook, leg.squad):
        return "Keep still: its transport can load it later this turn, unless it runs or shoots."
    ends, flying = (
        [outlook.battle.at(model) for model in leg.movers],
        leg.unit.is_aircraft and not leg.is_landed,
    )
    if own.posting and own.is_there(ends, flying):
        return f"Stay: it is in place to {own.posting.errand.deed}.{_shot(outlook, places, ends[0])}"
    return f"Stay: no place in reach would gain more than it risks.{_shot(outlook, places, ends[0])}"


def for_lying_low(outlook: Outlook, squad: str, garrison: int) -> str:
    own = Prospects(outlook, squad)
    if own.serves_from(garrison):
        return f"Stay inside, to {_aim(own)}."
    if outlook.postings.wants_a_lift(squad):
        return f"Wait inside for a transport, to {_aim(own)}."
    return "Stay inside: neither leaving nor a shot would gain more than it risks."


def for_moving(outlook: Outlook, leg: Leg, places: Places, moves: Moves) -> str:
    battle, own, finish = outlook.battle, places.prospects, moves.finish
    if finish == LEAVE:
        return "Leave the table: the objective then counts double, and cannot be lost."
    if finish.startswith(EMBARK):
        return f"{battle.name(finish.removeprefix(EMBARK))} is its quickest way to {_aim(own)}."
    if (garrison := entered_by(finish)) is not None:
        return _for_entering(outlook, own, garrison)
    ends = [route.path[-1] for route in moves.routes]
    if finish == LOAD:
        purpose = f"Stop here to {_aim(own)}."
    elif own.riders and not own.posting:
        rider = max(_everyone_aboard(own), key=lambda rider: rider.posting.worth(1) if rider.posting else 0)
        how = "Unload here" if finish in (UNLOAD, DROP) else "Stay loaded, and stop on a later turn"
        purpose = f"{how}, for {battle.squad_name(rider.squad)} to {_aim(rider)}."
    else:
        purpose = _for_itself(outlook, leg, places, ends, leg.is_airborne(finish))
    return purpose + (_gauntlet(leg, places, moves) or _shot(outlook, places, ends[0]))


def _for_itself(outlook: Outlook, leg: Leg, places: Places, ends: list[Point], flying: bool) -> str:
    """The part of the worth that grows most by the move."""
    own, chart, was_flying = places.prospects, outlook.chart, leg.unit.is_aircraft and not leg.is_landed
    if own.posting and own.is_there(ends, flying):
        return f"From here it is in place to {own.posting.errand.deed}."
    on_the_way = f"This is a step on its way to {_aim(own)}."
    if leg.arrives:
        return on_the_way if own.posting else "From here it should have targets in the turns to come."
    starts = [outlook.battle.at(model) for model in leg.movers]
    here, there = chart.cell(starts[0]), chart.cell(ends[0])
    gains = {
        "Of the places in reach, there is little to choose between this and the rest.": 0.5,
        on_the_way: own.mission_at(ends, flying) - own.mission_at(starts, was_flying),
        "This is its best place to shoot from.": places.shots[there] - places.shots[here],
        "From here it should have targets in the turns to come.": own.shots_later[there]
        - own.shots_later[here],
        "Fewer of the enemy's weapons bear on this place.": own.worth
        * (own.peril(was_flying)[here] - own.peril(flying)[there]),
    }
    return max(gains, key=gains.__getitem__)


def _for_entering(outlook: Outlook, own: Prospects, garrison: int) -> str:
    battle = outlook.battle
    title = garrisons.title(battle, garrison)
    if own.serves_from(garrison):
        return f"Enter {title}, to {_aim(own)}."
    if garrisons.squads_in(battle, garrison, 1 - outlook.side):
        return f"Enter {title}, to fight the enemies in it."
    return f"Enter {title}, for shelter{f' on its way to {_aim(own)}' if own.posting else ''}."


def _gauntlet(leg: Leg, places: Places, moves: Moves) -> str:
    path, fire = moves.routes[0].path, "AA" if leg.unit.is_aircraft else "flame"
    risk = places.flight.risk(path)
    if places.flight.risk((path[0], path[-1])) > risk + _WORTH_A_WORD:
        return f" The path bends to avoid {fire}."
    return f" It risks {fire} on the way, for a gain that is worth it." * (risk > _WORTH_A_WORD)


def _shot(outlook: Outlook, places: Places, at: Point) -> str:
    foe = places.target_from(at)
    return f" It should have a shot at {outlook.battle.squad_name(foe.squad)}." if foe else ""


def _aim(own: Prospects) -> str:
    return own.posting.errand.deed if own.posting else "join the fight"


def _everyone_aboard(own: Prospects) -> Iterator[Prospects]:
    for rider in own.riders:
        yield rider
        yield from _everyone_aboard(rider)
