"""Fast movers: their edge markers, roll to arrive and attack runs (6.1 to 6.4), and interceptions."""

import math
from collections.abc import Awaitable, Callable
from functools import partial

from game.engine.announcements import end_roll
from game.engine.answers import Moves
from game.engine.decisions import Routes
from game.engine.events import Event, Removed, Stakes
from game.engine.rolls import roll_for
from game.systems.eggzone.rules.decisions.attack_run import AttackRunDecision, MarkerPlacement
from game.systems.eggzone.rules.decisions.interception import INTERCEPT, InterceptDecision
from game.systems.eggzone.rules.decisions.shooting import FiringMoment
from game.systems.eggzone.rules.display.roll_titles import squad_does
from game.systems.eggzone.rules.queries.attack_runs import RunLines, flights_along
from game.systems.eggzone.rules.queries.fast_movers import (
    interceptors_of,
    must_roll_to_arrive,
)
from game.systems.eggzone.rules.state.ids import SquadId, model_of
from game.systems.eggzone.rules.steps.movement import resolve_losses
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.reaction_fire import ReactionFire
from game.systems.eggzone.rules.steps.shooting.squad_fire import shoot
from game.table.measure import Point, distance, inches, point_between
from game.words import at_least


async def activate(play: Play, squad: SquadId) -> None:
    """Activate a squad of fast movers: place its markers if it has none, or else try an attack run.

    A squad whose every line is barred by high terrain moves its markers instead.
    """
    play.now = battle = play.now.replace(activated=(*play.now.state.activated, squad))
    name, side, first_turn = battle.squad_name(squad), battle.squads[squad].side, battle.rules.first_run_turn
    if not (markers := battle.fast_mover_markers(squad)):
        edge = battle.edge(side)
        await _place_markers(play, squad, point_between(edge.start, edge.end, 0.25), "6.1")
    elif battle.state.turn < first_turn:
        play.log(Event(f"{name}: no attack runs until turn {first_turn}", "6.2", side))
    elif RunLines(battle, squad).across() is None:
        text = (
            f"{name}: no run, since terrain over {inches(battle.rules.flight_ceiling)} high bars every line"
        )
        play.log(Event(text, "5.1", side))
        await _place_markers(play, squad, markers[0], "6.4")
    elif _roll_to_arrive(play, squad):
        await _make_attack_run(play, squad)


async def _make_attack_run(play: Play, squad: SquadId) -> None:
    flights = await _choose_run(play, squad)
    unfinished_interceptions = await _offer_interceptions(play, squad, flights)
    reaction_fire = await _fly_in(play, flights)
    if play.now.on_table(squad):
        play.log(Event("", "6.3"))
        await shoot(play, squad, FiringMoment.ATTACK_RUN)
    await _fly_out(play, squad, flights, reaction_fire)
    for finish in unfinished_interceptions:
        await finish()


def _roll_to_arrive(play: Play, squad: SquadId) -> bool:
    """Roll for a squad to arrive, unless it can fail no more, and return whether it does (6.2)."""
    if not must_roll_to_arrive(play.now, squad):
        return True
    side, needed = play.now.squads[squad].side, play.now.rules.arrival_roll
    play.log(Event(squad_does(play.now, squad, "is inbound"), "6.2", side, also=("12.2",)))
    text, stakes = f"Arrives on {at_least(needed)}", Stakes(side, "Arrivals")
    if roll_for(play, 1, needed, text, "6.2", stakes=stakes, is_assumed_to_pass=True):
        end_roll(play, "On time")
        return True
    play.now = play.now.replace(delayed=(*play.now.state.delayed, squad))
    text = "Delayed" if must_roll_to_arrive(play.now, squad) else "Delayed, but sure to come next time"
    play.log(Event(text, "6.2", detail=True, delayed=play.now.members(squad)[0]))
    return False


async def _choose_run(play: Play, squad: SquadId, enemy: Routes = ()) -> Routes:
    """Ask for a squad's run, and return each model's flight. `enemy` is the flights to intercept, if any."""
    answer = await AttackRunDecision(play.now, squad, enemy)
    assert isinstance(answer, Moves)
    text = squad_does(play.now, squad, "makes a run to intercept" if enemy else "makes an attack run")
    play.log(Event(text, "6.2", play.now.squads[squad].side))
    return flights_along(play.now, squad, answer.routes[0].path)


async def _fly_in(play: Play, flights: Routes) -> ReactionFire:
    """Fly a squad as far as its point of attack. Reaction fire at that very point comes before the attack."""
    reaction_fire, along = ReactionFire(play, flights, resolve_losses), distance(*flights[0].path[:2])
    await reaction_fire.declare()
    await reaction_fire.run(until=along)
    reaction_fire.advance(along)
    return reaction_fire


async def _fly_out(play: Play, squad: SquadId, flights: Routes, reaction_fire: ReactionFire) -> None:
    """Fly the rest of a run, and place the survivors' markers for the next one (6.4)."""
    await reaction_fire.run()
    if survivors := reaction_fire.advance(math.inf):
        play.log(Event("", effect=Removed(tuple(survivors))))
        for model in survivors:
            play.now = play.now.with_model(model, at=None, flying=False, marker=None)
        await _place_markers(play, squad, flights[0].path[-1], "6.4")


async def _offer_interceptions(
    play: Play, runner: SquadId, enemy: Routes
) -> list[Callable[[], Awaitable[None]]]:
    """Offer each fast mover that may intercept a squad's flights the chance to.

    Those that do fly to their point of attack, where they can react like any other AA. Return a function for
    each, which flies the rest of its run.
    """
    unfinished: list[Callable[[], Awaitable[None]]] = []
    for squad in interceptors_of(play.now, runner):
        if (await InterceptDecision(play.now, squad, enemy)).option != INTERCEPT:
            continue
        state = play.now.state
        play.now = play.now.replace(
            activated=(*state.activated, squad), active_squads=(*state.active_squads, squad)
        )
        if _roll_to_arrive(play, squad):
            flights = await _choose_run(play, squad, enemy)
            reaction_fire = await _fly_in(play, flights)
            unfinished.append(partial(_fly_out, play, squad, flights, reaction_fire))
    return unfinished


async def _place_markers(play: Play, squad: SquadId, toward: Point, rule: str) -> None:
    battle, side = play.now, play.now.squads[squad].side
    decision = MarkerPlacement(battle, squad, toward, rule)
    answer = await decision
    assert isinstance(answer, Moves)
    for route in decision.snapped(answer):
        play.now = play.now.with_model(model_of(route), marker=route.path[-1], facing=route.facing)
    play.log(Event(squad_does(battle, squad, "waits at a table edge"), rule, side))
