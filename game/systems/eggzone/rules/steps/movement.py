"""Movement (2), with disembarking and embarking (4.4) and escaping a destroyed transport (4.5, 5.6).

A leg is one stretch of a squad's move. A transport's move may have two, with a stop between them at which it
loads or unloads.
"""

from collections.abc import Sequence

from game.engine.answers import Moves, Route
from game.engine.decisions import Choose, Option, Prompt, Routes
from game.engine.events import Event, Landed, Moved
from game.records import append_unique
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.roll_titles import squad_does
from game.systems.eggzone.rules.queries import gates, transports
from game.systems.eggzone.rules.queries.infantry import crossing
from game.systems.eggzone.rules.queries.infantry.entering import can_enter, can_enter_from_transport
from game.systems.eggzone.rules.queries.landing import can_land
from game.systems.eggzone.rules.queries.missions.objectives import carried_by
from game.systems.eggzone.rules.queries.movement.endings import (
    Drop,
    Embark,
    Ending,
    Enter,
    Land,
    LeaveTable,
    Load,
    PlainMove,
    Unload,
    as_moves,
    ending_of,
    is_in_the_open,
)
from game.systems.eggzone.rules.queries.movement.leg import (
    Leg,
    Trip,
)
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, model_of
from game.systems.eggzone.rules.state.state import GroundType
from game.systems.eggzone.rules.steps.coherency import enforce_coherency
from game.systems.eggzone.rules.steps.damage import aftermath, survivors
from game.systems.eggzone.rules.steps.infantry import entering
from game.systems.eggzone.rules.steps.missions import objectives
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.reaction_fire import ReactionFire, cross_under_fire
from game.systems.eggzone.rules.steps.transports import embark
from game.table.measure import inches, length, subpath

_MOVE_HINT = "Drag or click to move. Shift-click adds a leg; Q and E change facing."
_DISEMBARK_HINT = "Accept the formation, click to send it elsewhere, or drag single models."


def move_decision(
    leg: Leg, options: Sequence[Option], title: str = "", referee_may_edit: bool = False
) -> SquadMoveDecision:
    """Return the decision of where to move on a leg. `options` are the choices other than moving."""
    if leg.garrison_left is not None:
        kind, verb = PromptKind.BRING_OUT, "bring out"
    elif leg.disembarks:
        kind, verb = PromptKind.DISEMBARK, "disembark"
    elif leg.enters_table:
        kind, verb = PromptKind.BRING_ON, "bring on"
    elif leg.unit.is_aircraft:
        kind, verb = PromptKind.FLY, "fly"
    else:
        kind, verb = PromptKind.MOVE, "move"
    if leg.unit.carries and not leg.may_stop:
        kind = PromptKind.MOVE_ON
    title = title or f"{verb} {leg.battle.squad_name(leg.squad)}"
    hint = _DISEMBARK_HINT if leg.disembarks else _MOVE_HINT
    return SquadMoveDecision(
        leg,
        Prompt(kind, leg.side, title, hint, referee_may_edit=referee_may_edit, subject=leg.squad),
        options,
    )


def stay_option(leg: Leg) -> Option:
    """Return the option of not moving, labelled to suit the leg."""
    if leg.arrives:
        return Option("stay", "Stay aboard" if leg.disembarks else "Stay off the table", is_pass=True)
    return Option("stay", "Stay landed" if leg.is_landed else "Hold position", is_pass=True)


async def move_along_leg(play: Play, leg: Leg, moves: Moves) -> Ending:
    """Move a squad along one leg, and then embark it, or take it into a garrison or off the table.

    Return how the leg ended. Reaction fire can make that differ from the ending that the player chose.
    """
    squad, ending = leg.squad, ending_of(moves.finish)
    assert ending is not None, "the leg has checked the answer"
    if leg.disembarks:
        _record_disembarking(play, leg, embarks_at_once=isinstance(ending, Embark))
    damage_before = play.now.state.unresolved_damage
    if moves.routes:
        ending = await _follow_routes(play, leg, moves.routes, ending)
    elif isinstance(ending, Embark) and leg.garrison_left is not None:
        await cross_under_fire(play, crossing.routes_aboard(play.now, leg.movers, ending.carrier))
    battle = play.now
    # Reaction fire may have destroyed the squad, its transport or the garrison.
    match ending:
        case Embark(carrier) if battle.on_table(squad) and transports.can_embark(battle, squad, carrier):
            embark(play, squad, carrier)
        case Enter(garrison) if not moves.routes or can_enter(battle, squad, garrison):
            await entering.enter_garrison(play, squad, garrison, leg.movers)
        case LeaveTable() if battle.on_table(squad):
            objectives.extract_objectives(play, squad)
    has_losses = play.now.state.unresolved_losses and not all(map(play.now.is_alive, leg.movers))
    if has_losses or play.now.state.unresolved_damage != damage_before:  # Flame burns garrisons too (12.6)
        await resolve_losses(play)
    return ending if play.now.on_table(squad) else PlainMove()


async def disembark(
    play: Play, squad: SquadId, gate: ModelId | None = None, must_leave: bool = False
) -> Ending | None:
    """Ask a squad to move out of its transport, or out of holding by `gate` (4.4.3).

    Return how the move ended, or None if the squad stays. With `must_leave`, it may stay only if it has no
    legal move.
    """
    battle = gates.with_squad_in_gate(play.now, squad, gate) if gate else play.now
    leg = Leg(battle, squad, battle.members(squad))
    stay = Option("stay", "Stay in holding", is_pass=True) if gate else stay_option(leg)
    options = [] if must_leave and move_decision(leg, []).has_legal_move() else [stay]
    answer = await move_decision(leg, options, referee_may_edit=True)
    if not isinstance(answer, Moves):
        return None
    play.now = battle.replace(activated=(*battle.state.activated, squad))
    ending = await move_along_leg(play, leg, answer)
    if not isinstance(ending, Enter):
        await objectives.offer_to_pass_objective(play, squad)
    return ending


async def resolve_transport_stop(play: Play, endings: dict[SquadId, Ending]) -> None:
    """Load or unload the transports that have stopped, and then let them finish their moves (4.4.2).

    `endings` says how the first leg of each squad ended. A squad that is unloaded moves at once.
    """
    stopped = [squad for squad, ending in endings.items() if isinstance(ending, (Unload, Drop, Load))]
    carriers = {model: endings[squad] for squad in stopped for model in play.now.on_table(squad)}
    passengers = [
        passenger
        for model, ending in carriers.items()
        for passenger in play.now.passengers(model)
        if isinstance(ending, Unload)
        or (isinstance(ending, Drop) and play.now.unit(passenger).traits.rapid_insertion_leeway is not None)
    ]
    for squad in play.now.squads_of(passengers):
        await _unload(play, squad)
    for model, ending in carriers.items():
        if isinstance(ending, Load) and play.now.is_on_table(model):
            await _load(play, model)
        elif play.now.is_on_table(model) and play.now.unit(model).traits.is_gate:
            await _unload_gate(play, model)
    # An aircraft that has landed for an objective may fly off with it (5.2, 9.2.3).
    landed = [squad for squad, ending in endings.items() if ending == Land() and carried_by(play.now, squad)]
    for squad in (*stopped, *landed):
        if movers := play.now.on_table(squad):
            leg = Leg(play.now, squad, movers, may_stop=False)
            decision = move_decision(
                leg,
                [stay_option(leg)],
                f"finish the move of {play.now.squad_name(squad)}",
                referee_may_edit=True,
            )
            if decision.can_do_more() and isinstance(answer := await decision, Moves):
                await move_along_leg(play, leg, answer)


async def resolve_losses(play: Play) -> None:
    """Resolve the destroyed models and damaged garrisons that are queued in the state."""
    await aftermath.resolve(play, _bail_out)


async def _unload(play: Play, squad: SquadId) -> None:
    """Offer to disembark a squad. If part of it holds a garrison, the rest can only go straight in to it."""
    verdict, garrison = transports.can_disembark(play.now, squad), play.now.garrison_of(squad)
    aboard = [model for model in play.now.members(squad) if play.now.models[model].aboard]
    if verdict and garrison is not None:
        verdict = can_enter_from_transport(play.now, aboard, garrison)
    if not verdict:
        play.log(
            Event(f"{play.now.squad_name(squad)} cannot disembark: {verdict.text}", verdict.rule, detail=True)
        )
    elif garrison is not None:
        await move_along_leg(play, Leg(play.now, squad, aboard), as_moves((), Enter(garrison)))
    elif ending := await disembark(play, squad):
        play.log(Event("", "4.4.2", also=("4.4.1",)))
        await resolve_transport_stop(play, {squad: ending})


async def _unload_gate(play: Play, gate: ModelId) -> None:
    """Bring squads out of holding through a gate, one at a time, offering each only once."""
    offered: set[SquadId] = set()
    while play.now.is_on_table(gate):
        battle = play.now
        squads = [
            squad
            for squad in gates.waiting_for(battle, gate)
            if squad not in offered and gate in gates.exit_gates(battle, squad)
        ]
        options = [Option(squad, f"Bring out {battle.squad_name(squad)}") for squad in squads]
        if len(squads) != 1:  # a lone squad is picked without asking, and may still stay in holding
            options.append(Option("done", "Bring out no more", is_pass=True))
        prompt = Prompt(
            PromptKind.LET_OUT,
            battle.side_of(gate),
            f"choose who comes out of {battle.name(gate)}",
            referee_may_edit=True,
            subject=gate,
        )
        if (chosen := (await Choose(prompt, options)).option) == "done":
            return
        squad = SquadId(chosen)
        offered.add(squad)
        if ending := await disembark(play, squad, gate):
            await resolve_transport_stop(play, {squad: ending})


async def _load(play: Play, carrier: ModelId) -> None:
    """Embark squads in a stopped transport, one at a time. It must take at least one if it can."""
    is_first = True
    while True:
        battle = play.now
        options = [
            Option(squad, f"Load {battle.squad_name(squad)}", verdict, tuple(battle.on_table(squad)))
            for squad in transports.squads_to_load(battle, carrier)
            if (verdict := transports.can_load(battle, squad, carrier))
        ]
        if not (is_first and options):
            options.append(Option("done", "Load no more", is_pass=True))
        prompt = Prompt(
            PromptKind.LOAD,
            battle.squad_of(carrier).side,
            f"choose whom {battle.name(carrier)} loads",
            referee_may_edit=True,
            subject=carrier,
        )
        if (chosen := (await Choose(prompt, options)).option) == "done":
            return
        squad = SquadId(chosen)
        embark(play, squad, carrier)
        is_first = False


async def _bail_out(play: Play, wreck: ModelId) -> None:
    """Disembark the survivors of a destroyed transport (4.5, 5.6).

    For a squad that has already activated, this is an extra move.
    """
    for squad in play.now.squads_of(play.now.passengers(wreck)):
        movers = [model for model in play.now.members(squad) if play.now.models[model].aboard == wreck]
        if movers != play.now.members(squad):
            play.now = play.now.replace(split=append_unique(play.now.state.split, squad))
        for model in movers:
            play.now = play.now.with_model(model, moved=0.0, ground_type=GroundType.ROAD)
        while movers := [model for model in movers if model in play.now.passengers(wreck)]:
            await _bail_out_some(play, squad, movers, wreck)


async def _bail_out_some(play: Play, squad: SquadId, movers: list[ModelId], wreck: ModelId) -> None:
    """Get as many of a squad's survivors out of a wreck as have room to move, or else set them all down.

    A squad is never partly in a garrison and partly in the open. So the survivors join any squadmates in one
    if they can, and otherwise those come out.
    """
    rule = "5.6" if play.now.models[wreck].flying else "4.5"
    if (garrison := play.now.garrison_of(squad)) is not None:
        if can_enter_from_transport(play.now, movers, garrison):
            await move_along_leg(play, Leg(play.now, squad, movers), as_moves((), Enter(garrison)))
            return
        survivors.come_out_to_meet(play, squad, garrison, wreck, rule)
    title = f"bail out {play.now.squad_name(squad)}"
    decision = move_decision(Leg(play.now, squad, movers), [], title)
    if not decision.has_legal_move() and (placed := [model_of(route) for route in decision.opening()]):
        decision = move_decision(Leg(play.now, squad, placed), [], title)
    if decision.has_legal_move():
        answer = await decision
        assert isinstance(answer, Moves)
        await resolve_transport_stop(play, {squad: await move_along_leg(play, decision.leg, answer)})
    else:
        _record_disembarking(play, decision.leg, embarks_at_once=False)
        survivors.set_down(play, movers, play.now.at(wreck), "Nowhere to stand", rule)


def _record_disembarking(play: Play, leg: Leg, embarks_at_once: bool) -> None:
    """Record that a squad is disembarking, which bars its shooting and halves moves (4.2, 4.3)."""
    if transports.may_shoot_after_disembarking(play.now, leg.squad):
        play.now = play.now.replace(left_hovercraft=append_unique(play.now.state.left_hovercraft, leg.squad))
    for model in leg.movers:
        carrier = play.now.models[model].aboard
        if carrier is None or not play.now.is_alive(carrier):
            continue
        transport = play.now.models[carrier]
        # An aircraft that drops a squad without landing may go some way past its half move.
        leeway = leg.unit.traits.rapid_insertion_leeway or 0.0
        if leeway and not transport.flying:
            leeway = 0
        play.now = play.now.with_model(
            carrier, halved=True, leeway=min(leeway, transport.leeway) if transport.halved else leeway
        )
    play.now = play.now.replace(activated=append_unique(play.now.state.activated, leg.squad))
    if not embarks_at_once:
        play.now = play.now.replace(disembarked=append_unique(play.now.state.disembarked, leg.squad))


async def _follow_routes(play: Play, leg: Leg, routes: Routes, ending: Ending) -> Ending:
    """Move the models along their routes under reaction fire, and return the ending that still applies."""
    trips = leg.measure(routes)
    assert isinstance(trips, list)
    play.log(_move_event(leg, trips, ending))
    if leg.is_landed and (rising := tuple(trip.model for trip in trips if leg.flies(trip, ending))):
        play.log(Event("", effect=Landed(rising, is_take_off=True)))
    reaction_fire = ReactionFire(play, leg.exposed_routes(trips, ending), resolve_losses)
    await reaction_fire.declare(lands=any(leg.lands(trip, ending) for trip in trips))
    await reaction_fire.run()

    living = [trip for trip in trips if play.now.is_alive(trip.model)]
    landing_points = [trip.route.path[-1] for trip in living if leg.lands(trip, ending)]
    if not all(can_land(play.now.position, at, leg.unit, leg.side, leg.movers) for at in landing_points):
        play.log(Event("The landing zone is no longer clear, so it stays in the air", "5.2", detail=True))
        ending, living = PlainMove(), _stop_short_of_aircraft(leg, living)
    play.now = leg.after_arrival(play.now, living, ending)
    if living:
        remaining_routes = tuple(
            Route(trip.model, subpath(trip.route.path, reaction_fire.travelled), trip.route.facing)
            for trip in living
        )
        play.log(
            Event("", effect=Moved(remaining_routes, flying=any(leg.flies(trip, ending) for trip in living)))
        )
    if landing_points and not isinstance(ending, PlainMove):
        landed = Landed(tuple(trip.model for trip in living if leg.lands(trip, ending)))
        text = squad_does(play.now, leg.squad, "lands")
        play.log(Event(text, "5.2", leg.side, also=("5.3", "5.4"), effect=landed))
    if not all(trip.stays for trip in trips) and is_in_the_open(ending):
        await enforce_coherency(play, leg.squad, {trip.model: trip.route.path[-1] for trip in trips})
    objectives.resolve_dropped_objectives(play)
    objectives.pick_up_objectives(play, leg.squad, {trip.model: trip.route.path for trip in living})
    return ending


def _stop_short_of_aircraft(leg: Leg, trips: list[Trip]) -> list[Trip]:
    """Shorten flights that were to land beneath other aircraft, until they end clear in the air (5.1)."""
    while any(trip.length for trip in trips) and not all(
        leg.obstacles_for(trip.model, trip.route.path[0]).check_end(trip.route.path[-1]) for trip in trips
    ):
        paths = [subpath(trip.route.path, 0, max(trip.length - 0.25, 0)) for trip in trips]
        routes = [Route(trip.model, path, trip.route.facing) for trip, path in zip(trips, paths, strict=True)]
        trips = [Trip(route, length(route.path), GroundType.OPEN, stays=False) for route in routes]
    return trips


def _move_event(leg: Leg, trips: list[Trip], ending: Ending) -> Event:
    """Return the log's line for a leg. It is blank if nothing has moved or lifted off."""
    furthest = max(trips, key=lambda trip: trip.length)
    verdict = leg.distance_verdict(furthest, ending)
    distance = inches(furthest.length, verdict.limit)
    if leg.garrison_left is not None:
        garrison = leg.battle.terrain.pieces[leg.garrison_left].title
        text, rule = f"moves {distance} out of {garrison}", "7.4.2"
    elif leg.disembarks:
        text, rule = f"disembarks, moving {distance}", "4.4.3"
    elif leg.enters_table:
        text, rule = f"arrives, moving {distance}", "2.1"
    elif not furthest.stays and leg.unit.is_aircraft:
        text, rule = f"flies {distance}", "5.1"
    elif not furthest.stays:
        text, rule = f"moves {distance}", "2.2"
    elif isinstance(ending, PlainMove) and leg.flies(furthest, ending):
        text, rule = "lifts off", "5.4"
    else:
        return Event("")
    return Event(squad_does(leg.battle, leg.squad, text), rule, leg.side, also=(verdict.rule,))
