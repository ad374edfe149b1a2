"""Who may embark and disembark (4.1 to 4.4)."""

from game.engine.events import Event, Removed
from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.rules.eggzone.allowance import within_half
from game.rules.eggzone.armies import hold_for, stow
from game.rules.eggzone.battle import Battle, Play
from game.rules.eggzone.coherency import is_coherent
from game.rules.eggzone.landing import template_radius
from game.rules.eggzone.position import roof_under
from game.table.measure import distance, inches, within

_DISEMBARK = 1  # 4.4.3
_EMBARK = 2


def disembark_reach(battle: Battle, carrier: str, passenger: str) -> float:
    """How far from the carrier's centre a passenger may start: base to base from a large ground transport."""
    unit = battle.unit(carrier)
    return (
        unit.radius + battle.unit(passenger).radius if unit.is_large and not unit.is_aircraft else _DISEMBARK
    )


def embark_reach(battle: Battle, carrier: str, passenger: str) -> float:
    """How near to the carrier's centre a passenger's must be."""
    unit = battle.unit(carrier)
    rim = template_radius(unit.dp) if unit.is_aircraft else unit.radius if unit.is_large else 0
    return max(rim + _EMBARK, unit.radius + battle.unit(passenger).radius)


def room_in(battle: Battle, carrier: str) -> dict[str, int]:
    room = dict(battle.unit(carrier).carries)
    for passenger in battle.passengers(carrier):
        stow(battle.unit(passenger), room)
    return room


def carriers_of(battle: Battle, squad: str) -> list[str]:
    return list(
        dict.fromkeys(aboard for model in battle.members(squad) if (aboard := battle.models[model].aboard))
    )


def sharing(battle: Battle, squad: str) -> list[str]:
    """A squad, and the transports that share a squad with it and so activate with it."""
    party = [squad]
    for member in party:
        riders = battle.squads_of(
            rider for model in battle.members(member) for rider in battle.passengers(model)
        )
        carriers = [model for rider in riders for model in carriers_of(battle, rider)]
        free = [model for model in carriers if battle.models[model].aboard is None]
        party += [other for other in battle.squads_of(free) if other not in (*party, *battle.state.activated)]
    return party


def is_open(battle: Battle, carrier: str) -> Verdict:
    """Whether passengers can get in or out of a transport where it stands."""
    name = battle.name(carrier)
    if not battle.is_on_table(carrier):
        return refused("4.4.1", f"{name} is not on the table")
    if battle.models[carrier].flying:
        return refused("5.2", f"{name} has not landed")
    return within_half(battle, carrier)


def once_a_turn(battle: Battle, squad: str) -> Verdict:
    if squad in battle.state.embarked or squad in battle.state.disembarked:
        return refused("4.4.1", f"{battle.squad_name(squad)} may embark or disembark only once a turn")
    return ALLOWED


def may_be_unloaded(battle: Battle, squad: str) -> Verdict:
    """The squad's own part in `can_disembark`."""
    if battle.has_fired(squad):  # by a part that was already out
        return refused("4.2", f"{battle.squad_name(squad)} fired this turn, so cannot disembark")
    if squad in battle.state.activated:
        return once_a_turn(battle, squad) and refused(
            "1.9", f"{battle.squad_name(squad)}: already activated this turn"
        )
    return once_a_turn(battle, squad)


def can_disembark(battle: Battle, squad: str) -> Verdict:
    doors = (is_open(battle, carrier) for carrier in carriers_of(battle, squad))
    return may_be_unloaded(battle, squad) and first_refusal(doors)


def could_ride(battle: Battle, squad: str, carrier: str) -> bool:
    """4.1: any squad of the right class from its own battlegroup, whoever it was bought for."""
    rider, transport = battle.squads[squad], battle.squad_of(carrier)
    is_right_class = hold_for(rider.unit, transport.unit.carries) is not None
    return (
        is_right_class
        and rider.battlegroup == transport.battlegroup
        and battle.models[carrier].squad != squad
    )


def transports_for(battle: Battle, squad: str) -> list[str]:
    """The transports on the table that have room for at least one of a squad's models."""
    return [
        carrier
        for other in battle.squads_in(battle.squads[squad].battlegroup)
        for carrier in battle.on_table(other)
        if could_ride(battle, squad, carrier)
        and hold_for(battle.squads[squad].unit, room_in(battle, carrier))
    ]


def riders_for(battle: Battle, carrier: str) -> list[str]:
    """The squads on the table that a transport has room for, at least in part."""
    squads = battle.squads_in(battle.squad_of(carrier).battlegroup)
    return [squad for squad in squads if battle.on_table(squad) and carrier in transports_for(battle, squad)]


def can_embark(battle: Battle, squad: str, carrier: str) -> Verdict:
    name, models = battle.squad_name(squad), battle.on_table(squad)
    if not could_ride(battle, squad, carrier):
        return refused(
            "4.1", f"{battle.name(carrier)} carries only its own class of squad, from its own battlegroup"
        )
    if battle.has_fired(squad):
        return refused("4.2", f"{name} fired this turn, so cannot embark")
    halves = (within_half(battle, model) for model in models)
    if not (
        verdict := once_a_turn(battle, squad) and _can_board(battle, squad, carrier) and first_refusal(halves)
    ):
        return verdict
    if not is_coherent(battle, squad):
        return refused("1.8", f"{name} must be coherent to embark")
    if (seated := len(_seats(battle, squad, carrier))) < len(models):
        return refused(
            "4.1",
            f"The transports in reach have room for {seated} of {len(models)} models",
            len(models),
            seated,
        )
    return Verdict(True, "4.4.1")


def embark(play: Play, squad: str, carrier: str) -> None:
    battle = play.now
    seats = _seats(battle, squad, carrier)
    for model, seat in seats.items():
        battle = battle.with_model(model, at=None, aboard=seat).with_model(seat, halved=True)
    play.now = battle.adding(embarked=squad).including(activated=squad)
    names = " and ".join(map(battle.name, dict.fromkeys(seats.values())))
    text = f"{battle.squad_name(squad)}: embarked in {names}"
    play.log(
        Event(
            text,
            "4.4.1",
            battle.squads[squad].side,
            also=("4.1", "4.3", "4.4.3"),
            effect=Removed(tuple(seats)),
        )
    )


def _can_board(battle: Battle, squad: str, carrier: str) -> Verdict:
    if not (verdict := is_open(battle, carrier)):
        return verdict
    at, name = battle.at(carrier), battle.name(carrier)
    nearest = min(battle.on_table(squad), key=lambda model: distance(battle.at(model), at))
    far, reach = distance(battle.at(nearest), at), embark_reach(battle, carrier, nearest)
    if not within(far, reach):
        text = (
            f"{battle.name(nearest)} is {inches(far, reach)} from the centre of {name}, over {inches(reach)}"
        )
        return refused("4.4.3", text, far, reach)
    if roof_under(battle.terrain, at) != roof_under(battle.terrain, battle.at(nearest)):
        return refused("2.2.1", f"{name} and the squad are not on the same level")
    return ALLOWED


def _seats(battle: Battle, squad: str, first: str) -> dict[str, str]:
    """A transport for each model. Others in reach help only if the first cannot hold the squad."""
    others = [
        other
        for other in transports_for(battle, squad)
        if other != first and _can_board(battle, squad, other)
    ]
    rooms = {carrier: room_in(battle, carrier) for carrier in (first, *others)}
    seats = {}
    for model in battle.on_table(squad):
        if seat := next((carrier for carrier, room in rooms.items() if stow(battle.unit(model), room)), None):
            seats[model] = seat
    return seats
