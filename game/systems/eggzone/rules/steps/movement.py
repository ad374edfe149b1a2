"""Carrying out moves: legs, reaction fire on the way, a transport's stop, and bailing out (2, 4.4, 5.5)."""

from collections.abc import Sequence

from game.engine.answers import Moves, Route
from game.engine.decisions import Choose, Option, Prompt, Routes
from game.engine.events import Event, Moved
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.decisions.movement import MoveOrder
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import gates, transports
from game.systems.eggzone.rules.queries.infantry.doors import can_enter
from game.systems.eggzone.rules.queries.landing import can_land
from game.systems.eggzone.rules.queries.movement.endings import (
    Drop,
    Embark,
    Ending,
    Enter,
    LeaveTable,
    Load,
    PlainMove,
    Unload,
    ending_of,
)
from game.systems.eggzone.rules.queries.movement.leg import (
    Leg,
    Trip,
)
from game.systems.eggzone.rules.state.changes import including
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, model_of
from game.systems.eggzone.rules.state.state import Going
from game.systems.eggzone.rules.steps.coherency import lose_stragglers
from game.systems.eggzone.rules.steps.damage import aftermath
from game.systems.eggzone.rules.steps.infantry import doors
from game.systems.eggzone.rules.steps.missions import objectives
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.reaction_fire import Gauntlet
from game.systems.eggzone.rules.steps.transports import embark
from game.table.measure import inches, length, stretch

_STEERING = "Drag or click to move. Shift-click adds a leg; Q and E change facing."
_FORMING = "Accept the formation, click to send it elsewhere, or drag single models."


def order_for(leg: Leg, options: Sequence[Option], title: str = "", can_pause: bool = False) -> MoveOrder:
    if leg.leaves is not None:
        kind, verb = PromptKind.BRING_OUT, "bring out"
    elif leg.disembarks:
        kind, verb = PromptKind.DISEMBARK, "disembark"
    elif leg.enters:
        kind, verb = PromptKind.BRING_ON, "bring on"
    elif leg.unit.is_aircraft:
        kind, verb = PromptKind.FLY, "fly"
    else:
        kind, verb = PromptKind.MOVE, "move"
    if leg.unit.carries and not leg.may_stop:
        kind = PromptKind.MOVE_ON
    title = title or f"{verb} {leg.battle.squad_name(leg.squad)}"
    hint = _FORMING if leg.disembarks else _STEERING
    return MoveOrder(
        leg, Prompt(kind, leg.side, title, hint, can_pause=can_pause, subject=leg.squad), options
    )


def standing_still(leg: Leg) -> Option:
    if leg.arrives:
        return Option("stay", "Stay aboard" if leg.disembarks else "Stay off the table", is_pass=True)
    return Option("stay", "Stay landed" if leg.is_landed else "Hold position", is_pass=True)


async def travel(play: Play, leg: Leg, moves: Moves) -> Ending:
    """Carry out one leg, and return how it really ended."""
    squad, ending = leg.squad, ending_of(moves.finish)
    assert ending is not None, "the leg has checked the answer"
    if leg.disembarks:
        _open_the_doors(play, leg, is_straight_aboard=isinstance(ending, Embark))
    if moves.routes:
        ending = await _follow(play, leg, moves.routes, ending)
    battle = play.now
    # Reaction fire may have taken the one base that was near enough.
    match ending:
        case Embark(carrier) if battle.on_table(squad) and transports.can_embark(battle, squad, carrier):
            embark(play, squad, carrier)
        case Enter(garrison) if not moves.routes or can_enter(battle, squad, garrison):
            await doors.enter(play, squad, garrison)
        case LeaveTable() if battle.on_table(squad):
            objectives.extract_objectives(play, squad)
    if battle.state.fallen and not all(map(battle.is_alive, leg.movers)):
        await settle_losses(play)
    return ending if play.now.on_table(squad) else PlainMove()


async def disembark(
    play: Play, squad: SquadId, gate: ModelId | None = None, must: bool = False
) -> Ending | None:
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
    play.now = battle.replace(activated=(*battle.state.activated, squad))
    ending = await travel(play, leg, answer)
    if not isinstance(ending, Enter):
        await objectives.offer_to_pass_objective(play, squad)
    return ending


async def make_stop(play: Play, endings: dict[SquadId, Ending]) -> None:
    """4.4.2: what is loaded or unloaded moves at once, and then the transports finish their moves.

    `endings` says how the first leg of each squad ended.
    """
    stopped = [squad for squad, ending in endings.items() if isinstance(ending, (Unload, Drop, Load))]
    carriers = {model: endings[squad] for squad in stopped for model in play.now.on_table(squad)}
    riders = [
        rider
        for model, ending in carriers.items()
        for rider in play.now.passengers(model)
        if isinstance(ending, Unload)
        or (isinstance(ending, Drop) and play.now.unit(rider).traits.drops_from is not None)
    ]
    for squad in play.now.squads_of(riders):
        await _unload(play, squad)
    for model, ending in carriers.items():
        if isinstance(ending, Load) and play.now.is_on_table(model):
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


async def _unload(play: Play, squad: SquadId) -> None:
    if not (verdict := transports.can_disembark(play.now, squad)):
        play.log(
            Event(f"{play.now.squad_name(squad)} cannot disembark: {verdict.text}", verdict.rule, detail=True)
        )
        return
    if ending := await disembark(play, squad):
        play.log(Event("", "4.4.2", also=("4.4.1",)))
        await make_stop(play, {squad: ending})


async def _let_out(play: Play, gate: ModelId) -> None:
    declined: set[SquadId] = set()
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
            PromptKind.LET_OUT,
            battle.side_of(gate),
            f"choose who comes out of {battle.name(gate)}",
            can_pause=True,
            subject=gate,
        )
        if (chosen := (await Choose(prompt, options)).option) == "done":
            return
        squad = SquadId(chosen)
        declined.add(squad)
        if ending := await disembark(play, squad, gate):
            await make_stop(play, {squad: ending})


async def _load(play: Play, carrier: ModelId) -> None:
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
            PromptKind.LOAD,
            battle.squad_of(carrier).side,
            f"choose whom {battle.name(carrier)} loads",
            can_pause=True,
            subject=carrier,
        )
        if (chosen := (await Choose(prompt, options)).option) == "done":
            return
        squad = SquadId(chosen)
        embark(play, squad, carrier)
        is_first = False


async def _bail_out(play: Play, wreck: ModelId) -> None:
    """4.5, 5.6: a disembarking move, which is an extra one for a squad that has already activated."""
    for squad in play.now.squads_of(play.now.passengers(wreck)):
        movers = [model for model in play.now.members(squad) if play.now.models[model].aboard == wreck]
        if movers != play.now.members(squad):
            play.now = play.now.replace(split=including(play.now.state.split, squad))
        for model in movers:
            play.now = play.now.with_model(model, moved=0.0, going=Going.ROAD)
        rule, title = (
            "5.6" if play.now.models[wreck].flying else "4.5",
            f"bail out {play.now.squad_name(squad)}",
        )
        while movers:
            order = order_for(Leg(play.now, squad, movers), [], title)
            placed = [model_of(route) for route in order.opening()]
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
        play.now = play.now.replace(storming=including(play.now.state.storming, leg.squad))
    for model in leg.movers:
        carrier = play.now.models[model].aboard
        if carrier is None or not play.now.is_alive(carrier):
            continue
        now = play.now.models[carrier]
        leeway = (leg.unit.traits.drops_from or 0.0) * now.flying
        play.now = play.now.with_model(
            carrier, halved=True, leeway=min(leeway, now.leeway) if now.halved else leeway
        )
    play.now = play.now.replace(activated=including(play.now.state.activated, leg.squad))
    if not is_straight_aboard:
        play.now = play.now.replace(disembarked=including(play.now.state.disembarked, leg.squad))


async def _follow(play: Play, leg: Leg, routes: Routes, ending: Ending) -> Ending:
    """Take the models along their paths, under whatever fire, and give the ending that is left to them."""
    trips = leg.measure(routes)
    assert isinstance(trips, list)
    play.log(_announcement(leg, trips, ending))
    exposed = [
        trip.route for trip in trips if leg.flies(trip, ending) or (leg.unit.is_infantry and not trip.stays)
    ]
    gauntlet = Gauntlet(play, exposed, settle_losses)
    await gauntlet.declare(lands=any(leg.lands(trip, ending) for trip in trips))
    await gauntlet.run()

    living = [trip for trip in trips if play.now.is_alive(trip.model)]
    landing = [trip.route.path[-1] for trip in living if leg.lands(trip, ending)]
    if not all(can_land(play.now.position, at, leg.unit.dp, leg.side, leg.movers) for at in landing):
        play.log(Event("The landing zone is no longer clear, so it stays in the air", "5.2", detail=True))
        ending, living = PlainMove(), _short_of_other_aircraft(leg, living)
    play.now = leg.arrived(play.now, living, ending)
    if living:
        rest = tuple(
            Route(trip.model, stretch(trip.route.path, gauntlet.travelled), trip.route.facing)
            for trip in living
        )
        play.log(Event("", effect=Moved(rest, flying=any(leg.flies(trip, ending) for trip in living))))
    if landing and not isinstance(ending, PlainMove):
        play.log(Event(f"{play.now.squad_name(leg.squad)} lands", "5.2", leg.side, also=("5.3", "5.4")))
    if not all(trip.stays for trip in trips) and not isinstance(ending, LeaveTable):
        await lose_stragglers(play, leg.squad, {trip.model: trip.route.path[-1] for trip in trips})
    objectives.resolve_dropped_objectives(play)
    objectives.pick_up_objectives(play, leg.squad, {trip.model: trip.route.path for trip in living})
    return ending


def _short_of_other_aircraft(leg: Leg, trips: list[Trip]) -> list[Trip]:
    """5.1: flights that were to land beneath other aircraft, cut back until they end clear in the air."""
    while any(trip.length for trip in trips) and not all(
        leg.passage(trip.model, trip.route.path[0]).check_end(trip.route.path[-1]) for trip in trips
    ):
        paths = [stretch(trip.route.path, 0, max(trip.length - 0.25, 0)) for trip in trips]
        routes = [Route(trip.model, path, trip.route.facing) for trip, path in zip(trips, paths, strict=True)]
        trips = [Trip(route, length(route.path), Going.OPEN, stays=False) for route in routes]
    return trips


def _announcement(leg: Leg, trips: list[Trip], ending: Ending) -> Event:
    furthest = max(trips, key=lambda trip: trip.length)
    name, gauge = leg.battle.squad_name(leg.squad), leg.distance_verdict(furthest, ending)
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
    elif isinstance(ending, PlainMove) and leg.flies(furthest, ending):
        text, rule = f"{name} lifts off", "5.4"
    else:
        return Event("")
    return Event(text, rule, leg.side, also=(gauge.rule,))
