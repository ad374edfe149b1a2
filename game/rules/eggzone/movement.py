"""Carrying out moves: legs, reaction fire on the way, a transport's stop, and bailing out (2, 4.4, 5.5)."""

from collections.abc import Sequence

from game.engine.answers import Moves, Pick, Route, Shot
from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event, Moved
from game.rules.eggzone import transports
from game.rules.eggzone.battle import Play
from game.rules.eggzone.coherency import lose_stragglers
from game.rules.eggzone.damage import fire
from game.rules.eggzone.landing import can_land
from game.rules.eggzone.leg import EMBARK, LOAD, MOVE, UNLOAD, Leg, Trip
from game.rules.eggzone.move_order import MoveOrder
from game.rules.eggzone.reaction import Reaction, reacting_weapons
from game.rules.eggzone.state import Going
from game.rules.eggzone.targeting import aims
from game.rules.eggzone.units import UnitType
from game.rules.eggzone.wrecks import resolve_losses
from game.table.measure import heading, inches, length, stretch

_STEERING = "Drag or click to move. Shift-click adds a turn; Q and E change facing."
_FORMING = "Accept the formation, click to send it elsewhere, or drag single models."


def order_for(leg: Leg, options: Sequence[Option], title: str = "") -> MoveOrder:
    if leg.arrives:
        verb = "disembark" if leg.disembarks else "bring on"
    else:
        verb = "fly" if leg.unit.is_aircraft else "move"
    title = title or f"{verb} {leg.battle.squad_name(leg.squad)}"
    key = f"{verb if leg.may_stop or not leg.unit.carries else 'move on'} {leg.squad}"
    return MoveOrder(leg, Prompt(key, leg.side, title, _FORMING if leg.disembarks else _STEERING), options)


def standing_still(leg: Leg) -> Option:
    if leg.arrives:
        return Option("stay", "Stay aboard" if leg.disembarks else "Stay off the table", is_pass=True)
    return Option("stay", "Stay landed" if leg.is_landed else "Hold position", is_pass=True)


async def travel(play: Play, leg: Leg, moves: Moves) -> str:
    """Carry out one leg, and say how it really finished."""
    trips = leg.measure(moves.routes)
    assert isinstance(trips, list)
    finish = moves.finish
    if leg.disembarks:
        for carrier in (play.now.models[model].aboard for model in leg.movers):
            if carrier and play.now.is_alive(carrier):
                play.now = play.now.with_model(carrier, halved=True)
        play.now = play.now.including(disembarked=leg.squad, activated=leg.squad)
    play.log(_announcement(leg, trips, finish))
    flown = await _run_the_gauntlet(play, leg, trips, finish)

    living = [trip for trip in trips if play.now.is_alive(trip.route.piece)]
    landing = [trip for trip in living if leg.lands(trip, finish)]
    if not all(
        can_land(play.now.position, trip.route.path[-1], leg.unit.dp, leg.side, leg.movers)
        for trip in landing
    ):
        play.log(
            Event("Survivors have run onto the landing zone, so it stays in the air", "5.2", detail=True)
        )
        finish, living = MOVE, _short_of_other_aircraft(leg, living)
    play.now = leg.arrived(play.now, living, finish)
    rest = tuple(
        Route(trip.route.piece, stretch(trip.route.path, flown), trip.route.facing) for trip in living
    )
    if living:
        play.log(Event("", effect=Moved(rest, flying=any(leg.flies(trip, finish) for trip in living))))
    if landing and finish != MOVE:
        play.log(Event(f"{play.now.squad_name(leg.squad)} lands", "5.2", leg.side, also=("5.3", "5.4")))

    if not all(trip.stays for trip in trips):
        await lose_stragglers(play, leg.squad, {trip.route.piece: trip.route.path[-1] for trip in trips})
    if finish.startswith(EMBARK):
        transports.embark(play, leg.squad, finish.removeprefix(EMBARK))
    return finish if play.now.on_table(leg.squad) else MOVE


async def disembark(play: Play, squad: str) -> str | None:
    """Offer a squad its way out, and say how that move finished. None if it stays aboard."""
    leg = Leg(play.now, squad, play.now.members(squad))
    if not isinstance(answer := await order_for(leg, [standing_still(leg)]), Moves):
        return None
    play.now = play.now.adding(activated=squad)
    return await travel(play, leg, answer)


async def make_stop(play: Play, finishes: dict[str, str]) -> None:
    """4.4.2: what is loaded or unloaded moves at once, and then the transports finish their moves.

    `finishes` says how the first leg of each squad ended.
    """
    stopped = [squad for squad, finish in finishes.items() if finish in (UNLOAD, LOAD)]
    carriers = {model: finishes[squad] for squad in stopped for model in play.now.on_table(squad)}
    riders = [
        rider
        for model, finish in carriers.items()
        if finish == UNLOAD
        for rider in play.now.passengers(model)
    ]
    for squad in play.now.squads_of(riders):
        await _unload(play, squad)
    for model, finish in carriers.items():
        if finish == LOAD and play.now.is_on_table(model):
            await _load(play, model)
    for squad in stopped:
        if movers := play.now.on_table(squad):
            leg = Leg(play.now, squad, movers, may_stop=False)
            order = order_for(leg, [standing_still(leg)], f"finish the move of {play.now.squad_name(squad)}")
            if order.can_do_more() and isinstance(answer := await order, Moves):
                await travel(play, leg, answer)


async def settle_losses(play: Play) -> None:
    await resolve_losses(play, _bail_out)


async def _unload(play: Play, squad: str) -> None:
    if not (verdict := transports.can_disembark(play.now, squad)):
        play.log(
            Event(f"{play.now.squad_name(squad)} cannot disembark: {verdict.text}", verdict.rule, detail=True)
        )
        return
    if finish := await disembark(play, squad):
        play.log(Event("", "4.4.2", also=("4.4.1",)))
        await make_stop(play, {squad: finish})


async def _load(play: Play, carrier: str) -> None:
    is_first = True
    while True:
        battle = play.now
        options = [
            Option(squad, f"Load {battle.squad_name(squad)}", verdict, tuple(battle.on_table(squad)))
            for squad in transports.riders_for(battle, carrier)
            if (verdict := transports.can_embark(battle, squad, carrier))
        ]
        if not (is_first and options):
            options.append(Option("done", "Load no more", is_pass=True))
        prompt = Prompt(
            f"load {carrier}", battle.squad_of(carrier).side, f"choose whom {battle.name(carrier)} loads"
        )
        if (squad := (await Choose(prompt, options)).option) == "done":
            return
        transports.embark(play, squad, carrier)
        is_first = False


async def _bail_out(play: Play, wreck: str) -> None:
    """4.5, 5.6: a disembarking move, which is an extra one for a squad that has already activated."""
    for squad in play.now.squads_of(play.now.passengers(wreck)):
        movers = [model for model in play.now.members(squad) if play.now.models[model].aboard == wreck]
        if movers != play.now.members(squad):
            play.now = play.now.including(split=squad)
        for model in movers:
            play.now = play.now.with_model(model, moved=0.0, going=Going.ROAD)
        rule, title = (
            "5.6" if play.now.models[wreck].flying else "4.5",
            f"bail out {play.now.squad_name(squad)}",
        )
        while movers:
            order = order_for(Leg(play.now, squad, movers), [], title)
            placed = [route.piece for route in order.opening()]
            if placed == movers:
                answer = await order
                assert isinstance(answer, Moves)
                await make_stop(play, {squad: await travel(play, order.leg, answer)})
                break
            for model in (model for model in movers if model not in placed):
                lost = play.now.names_with_cargo(model)
                is_skimmer = play.now.unit(model).type is UnitType.SKIMMER
                why = " clear of difficult ground, walls and models" * is_skimmer
                play.log(Event(f"Destroyed, with nowhere to stand{why}: {lost}", rule, detail=True))
                play.now = play.now.without([model])
            movers = placed


async def _run_the_gauntlet(play: Play, leg: Leg, trips: list[Trip], finish: str) -> float:
    """5.5: offer the defender its shots, and take each at its point. Gives how far the flight has got."""
    routes = [trip.route for trip in trips if leg.flies(trip, finish)]
    if not routes:
        return 0.0
    reaction = Reaction(play.now, routes, reacting_weapons(play.now, 1 - leg.side), lands=finish != MOVE)
    if not reaction.has_shot() or isinstance(answer := await reaction, Pick):
        return 0.0
    flown = 0.0
    for along in sorted({shot.along for shot in answer.shots}):
        parts = [
            (route, stretch(route.path, flown, along)) for route in routes if play.now.is_alive(route.piece)
        ]
        if not parts:
            break
        steps = tuple(Route(route.piece, part, heading(part, route.facing)) for route, part in parts)
        for route in steps:
            play.now = play.now.with_model(
                route.piece, at=route.path[-1], facing=route.facing, flying=True, aboard=None
            )
        play.log(Event("", effect=Moved(steps, flying=True)))
        _take_shots(play, [shot for shot in answer.shots if shot.along == along])
        await settle_losses(play)
        flown = along
    return flown


def _short_of_other_aircraft(leg: Leg, trips: list[Trip]) -> list[Trip]:
    """5.1: flights that were to land beneath other aircraft, cut back until they end clear in the air."""
    while any(trip.length for trip in trips) and not all(
        leg.passage(trip.route.piece, trip.route.path[0]).check_end(trip.route.path[-1]) for trip in trips
    ):
        paths = [stretch(trip.route.path, 0, max(trip.length - 0.25, 0)) for trip in trips]
        routes = [
            Route(trip.route.piece, path, trip.route.facing) for trip, path in zip(trips, paths, strict=True)
        ]
        trips = [Trip(route, length(route.path), Going.OPEN, stays=False) for route in routes]
    return trips


def _take_shots(play: Play, shots: list[Shot]) -> None:
    """A weapon whose target is already down, or that a crash has silenced, keeps its shot."""
    battle = play.now
    possible = [shot for shot in shots if battle.is_on_table(shot.piece) and battle.is_on_table(shot.target)]
    aimed = [
        aim
        for shot in possible
        for aim in aims(battle, (shot.piece, shot.weapon), [battle.body(shot.target)], reaction=True)
    ]
    fire(play, [aim for aim in aimed if aim.verdict])


def _announcement(leg: Leg, trips: list[Trip], finish: str) -> Event:
    furthest = max(trips, key=lambda trip: trip.length)
    name, gauge = leg.battle.squad_name(leg.squad), leg.distance_verdict(furthest, finish)
    far = inches(furthest.length, gauge.limit)
    if leg.disembarks:
        text, rule = f"{name}: disembarked, and moved {far}", "4.4.3"
    elif leg.enters:
        text, rule = f"{name}: onto the table, {far}", "2.1"
    elif not furthest.stays:
        text, rule = (
            (f"{name}: a flight of {far}", "5.1") if leg.unit.is_aircraft else (f"{name}: moved {far}", "2.2")
        )
    elif finish == MOVE and leg.flies(furthest, finish):
        text, rule = f"{name} lifts off", "5.4"
    else:
        return Event("")
    return Event(text, rule, leg.side, also=(gauge.rule,))
