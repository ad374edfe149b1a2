"""Carrying out moves: legs, reaction fire on the way, a transport's stop, and bailing out (2, 4.4, 5.5)."""

from collections.abc import Sequence

from game.engine.answers import Moves, Route
from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event, Moved
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.decisions.movement import MoveOrder
from game.systems.eggzone.rules.queries import gates, objectives, transports
from game.systems.eggzone.rules.queries.landing import can_land
from game.systems.eggzone.rules.queries.movement.coherency import lose_stragglers
from game.systems.eggzone.rules.queries.movement.leg import (
    DROP,
    EMBARK,
    LEAVE,
    LOAD,
    MOVE,
    UNLOAD,
    Leg,
    Trip,
    entered_by,
)
from game.systems.eggzone.rules.state.battle import Play
from game.systems.eggzone.rules.state.state import Going
from game.systems.eggzone.rules.steps.damage import aftermath
from game.systems.eggzone.rules.steps.garrisons import doors
from game.systems.eggzone.rules.steps.reaction_fire import Gauntlet
from game.table.measure import inches, length, stretch

_STEERING = "Drag or click to move. Shift-click adds a leg; Q and E change facing."
_FORMING = "Accept the formation, click to send it elsewhere, or drag single models."


def order_for(leg: Leg, options: Sequence[Option], title: str = "", can_pause: bool = False) -> MoveOrder:
    if leg.arrives:
        verb = "bring out" if leg.leaves is not None else "disembark" if leg.disembarks else "bring on"
    else:
        verb = "fly" if leg.unit.is_aircraft else "move"
    title = title or f"{verb} {leg.battle.squad_name(leg.squad)}"
    key = f"{verb if leg.may_stop or not leg.unit.carries else 'move on'} {leg.squad}"
    return MoveOrder(
        leg,
        Prompt(key, leg.side, title, _FORMING if leg.disembarks else _STEERING, can_pause=can_pause),
        options,
    )


def standing_still(leg: Leg) -> Option:
    if leg.arrives:
        return Option("stay", "Stay aboard" if leg.disembarks else "Stay off the table", is_pass=True)
    return Option("stay", "Stay landed" if leg.is_landed else "Hold position", is_pass=True)


async def travel(play: Play, leg: Leg, moves: Moves) -> str:
    """Carry out one leg, and say how it really finished."""
    squad, finish = leg.squad, moves.finish
    if leg.disembarks:
        _open_the_doors(play, leg, is_straight_aboard=finish.startswith(EMBARK))
    if moves.routes:
        finish = await _follow(play, leg, moves)
    battle, garrison = play.now, entered_by(finish)
    # Reaction fire may have taken the one base that was near enough.
    if finish.startswith(EMBARK) and battle.on_table(squad):
        if transports.can_embark(battle, squad, carrier := finish.removeprefix(EMBARK)):
            transports.embark(play, squad, carrier)
    elif garrison is not None and (not moves.routes or doors.can_enter(battle, squad, garrison)):
        await doors.enter(play, squad, garrison)
    elif finish == LEAVE and battle.on_table(squad):
        objectives.extract(play, squad)
    if battle.state.fallen and not all(map(battle.is_alive, leg.movers)):
        await settle_losses(play)
    return finish if play.now.on_table(squad) else MOVE


async def disembark(play: Play, squad: str, gate: str | None = None, must: bool = False) -> str | None:
    """Offer a squad its way out, and say how that move finished. None if it stays where it is."""
    battle = gates.through(play.now, squad, gate) if gate else play.now
    leg = Leg(battle, squad, battle.members(squad))
    stay = Option("stay", "Stay in holding", is_pass=True) if gate else standing_still(leg)
    if not isinstance(
        answer := await order_for(
            leg, [] if must and order_for(leg, []).ways_on() else [stay], can_pause=True
        ),
        Moves,
    ):
        return None
    play.now = battle.adding(activated=squad)
    finish = await travel(play, leg, answer)
    if entered_by(finish) is None:
        await objectives.offer_to_pass(play, squad)
    return finish


async def make_stop(play: Play, finishes: dict[str, str]) -> None:
    """4.4.2: what is loaded or unloaded moves at once, and then the transports finish their moves.

    `finishes` says how the first leg of each squad ended.
    """
    stopped = [squad for squad, finish in finishes.items() if finish in (UNLOAD, DROP, LOAD)]
    carriers = {model: finishes[squad] for squad in stopped for model in play.now.on_table(squad)}
    riders = [
        rider
        for model, finish in carriers.items()
        for rider in play.now.passengers(model)
        if finish == UNLOAD or (finish == DROP and play.now.unit(rider).traits.drops_from is not None)
    ]
    for squad in play.now.squads_of(riders):
        await _unload(play, squad)
    for model, finish in carriers.items():
        if finish == LOAD and play.now.is_on_table(model):
            await _load(play, model)
        elif play.now.is_on_table(model) and play.now.unit(model).traits.is_gate:
            await _let_out(play, model)
    for squad in stopped:
        if movers := play.now.on_table(squad):
            leg = Leg(play.now, squad, movers, may_stop=False)
            order = order_for(
                leg, [standing_still(leg)], f"finish the move of {play.now.squad_name(squad)}", can_pause=True
            )
            if order.can_do_more() and isinstance(answer := await order, Moves):
                await travel(play, leg, answer)


async def settle_losses(play: Play) -> None:
    await aftermath.resolve(play, _bail_out)


async def _unload(play: Play, squad: str) -> None:
    if not (verdict := transports.can_disembark(play.now, squad)):
        play.log(
            Event(f"{play.now.squad_name(squad)} cannot disembark: {verdict.text}", verdict.rule, detail=True)
        )
        return
    if finish := await disembark(play, squad):
        play.log(Event("", "4.4.2", also=("4.4.1",)))
        await make_stop(play, {squad: finish})


async def _let_out(play: Play, gate: str) -> None:
    declined: set[str] = set()
    while play.now.is_on_table(gate):
        battle = play.now
        squads = [
            squad
            for squad in gates.waiting_for(battle, gate)
            if squad not in declined and gate in gates.ways_out(battle, squad)
        ]
        options = [Option(squad, f"Bring out {battle.squad_name(squad)}") for squad in squads]
        options += [Option("done", "Bring out no more", is_pass=True)] * (len(squads) != 1)
        prompt = Prompt(
            f"let out {gate}",
            battle.side_of(gate),
            f"choose who comes out of {battle.name(gate)}",
            can_pause=True,
        )
        if (squad := (await Choose(prompt, options)).option) == "done":
            return
        declined.add(squad)
        if finish := await disembark(play, squad, gate):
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
            f"load {carrier}",
            battle.squad_of(carrier).side,
            f"choose whom {battle.name(carrier)} loads",
            can_pause=True,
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
            if placed == movers or order.ways_on():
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


def _open_the_doors(play: Play, leg: Leg, is_straight_aboard: bool) -> None:
    """4.2, 4.3: what a disembarking costs the squad and its transports."""
    if transports.is_storming(play.now, leg.squad):
        play.now = play.now.including(storming=leg.squad)
    for carrier in filter(play.now.is_alive, (play.now.models[model].aboard or "" for model in leg.movers)):
        now = play.now.models[carrier]
        leeway = (leg.unit.traits.drops_from or 0.0) * now.flying
        play.now = play.now.with_model(
            carrier, halved=True, leeway=min(leeway, now.leeway) if now.halved else leeway
        )
    play.now = play.now.including(activated=leg.squad)
    if not is_straight_aboard:
        play.now = play.now.including(disembarked=leg.squad)


async def _follow(play: Play, leg: Leg, moves: Moves) -> str:
    """Take the models along their paths, under whatever fire, and give the finish that is left to them."""
    trips, finish = leg.measure(moves.routes), moves.finish
    assert isinstance(trips, list)
    play.log(_announcement(leg, trips, finish))
    exposed = [
        trip.route for trip in trips if leg.flies(trip, finish) or (leg.unit.is_infantry and not trip.stays)
    ]
    gauntlet = Gauntlet(play, exposed, settle_losses)
    await gauntlet.declare(lands=any(leg.lands(trip, finish) for trip in trips))
    await gauntlet.run()

    living = [trip for trip in trips if play.now.is_alive(trip.route.piece)]
    landing = [trip.route.path[-1] for trip in living if leg.lands(trip, finish)]
    if not all(can_land(play.now.position, at, leg.unit.dp, leg.side, leg.movers) for at in landing):
        play.log(Event("The landing zone is no longer clear, so it stays in the air", "5.2", detail=True))
        finish, living = MOVE, _short_of_other_aircraft(leg, living)
    play.now = leg.arrived(play.now, living, finish)
    if living:
        rest = tuple(
            Route(trip.route.piece, stretch(trip.route.path, gauntlet.travelled), trip.route.facing)
            for trip in living
        )
        play.log(Event("", effect=Moved(rest, flying=any(leg.flies(trip, finish) for trip in living))))
    if landing and finish != MOVE:
        play.log(Event(f"{play.now.squad_name(leg.squad)} lands", "5.2", leg.side, also=("5.3", "5.4")))
    if not all(trip.stays for trip in trips) and finish != LEAVE:
        await lose_stragglers(play, leg.squad, {trip.route.piece: trip.route.path[-1] for trip in trips})
    objectives.tidy(play)
    objectives.pick_up(play, leg.squad, {trip.route.piece: trip.route.path for trip in living})
    return finish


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


def _announcement(leg: Leg, trips: list[Trip], finish: str) -> Event:
    furthest = max(trips, key=lambda trip: trip.length)
    name, gauge = leg.battle.squad_name(leg.squad), leg.distance_verdict(furthest, finish)
    far = inches(furthest.length, gauge.limit)
    if leg.leaves is not None:
        text, rule = f"{name}: out of {leg.battle.terrain.pieces[leg.leaves].title}, and {far} on", "7.4.2"
    elif leg.disembarks:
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
