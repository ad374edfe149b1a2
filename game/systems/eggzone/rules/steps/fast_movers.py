"""Fast movers: their edge markers, roll to arrive and attack runs (6.1 to 6.4), and interceptions."""

import math
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import combinations

from game.engine.answers import Moves
from game.engine.decisions import Choose, Option, Prompt, Routes
from game.engine.events import Event, Removed, Stakes
from game.engine.marks import Stroke, Tone
from game.engine.rolls import roll_for
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.decisions.attack_run import AttackRunDecision
from game.systems.eggzone.rules.decisions.placement import PlacementDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import FiringMoment
from game.systems.eggzone.rules.queries.movement.placement import PlacementArea
from game.systems.eggzone.rules.state.ids import SquadId, model_of
from game.systems.eggzone.rules.steps.movement import resolve_losses
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.reaction_fire import ReactionFire
from game.systems.eggzone.rules.steps.shooting.squad_fire import shoot
from game.table.measure import Path, Point, distance, inches, point_between, within

_MARKER_SPREAD = 6  # 6.1: the most inches between a squad's markers
ARRIVES = 2  # 6.2: the roll needed to arrive


async def activate(play: Play, squad: SquadId) -> None:
    """Activate a squad of fast movers: place its markers if it has none, or else try an attack run."""
    play.now = play.now.replace(activated=(*play.now.state.activated, squad))
    if not play.now.fast_mover_markers(squad):
        edge = play.now.edge(play.now.squads[squad].side)
        await _place_markers(play, squad, point_between(edge.start, edge.end, 0.25), "6.1")
    elif _roll_to_arrive(play, squad):
        flights = await _choose_run(play, squad)
        unfinished_interceptions = await _offer_interceptions(
            play, 1 - play.now.squads[squad].side, flights[0].path
        )
        reaction_fire = await _fly_in(play, flights)
        if play.now.on_table(squad):
            play.log(Event("", "6.3"))
            await shoot(play, squad, FiringMoment.ATTACK_RUN)
        await _fly_out(play, squad, flights, reaction_fire)
        for finish in unfinished_interceptions:
            await finish()


def _roll_to_arrive(play: Play, squad: SquadId) -> bool:
    """Roll for a squad to arrive, and return whether it does. The roll can fail only once a game (6.2)."""
    if squad in play.now.state.delayed:
        return True
    name = play.now.squad_name(squad)
    play.log(Event(f"{name}: inbound", "6.2", play.now.squads[squad].side, also=("12.2",)))
    stakes = Stakes(play.now.squads[squad].side, "Arrivals")
    if roll_for(play, 1, ARRIVES, f"Arrives on {ARRIVES}+", "6.2", stakes=stakes):
        return True
    play.log(Event("Delayed, but sure to come next time", "6.2", detail=True))
    play.now = play.now.replace(delayed=(*play.now.state.delayed, squad))
    return False


async def _choose_run(play: Play, squad: SquadId, enemy_path: Path = ()) -> Routes:
    """Ask for a squad's run, and return each model's flight. `enemy_path` is a run to intercept, if any."""
    decision = AttackRunDecision(play.now, squad, enemy_path)
    answer = await decision
    assert isinstance(answer, Moves)
    text = f"{play.now.squad_name(squad)}: {'a run to intercept' if enemy_path else 'an attack run'}"
    play.log(Event(text, "6.2", play.now.squads[squad].side))
    return decision.flights(answer.routes[0])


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
    play: Play, side: int, enemy_path: Path
) -> list[Callable[[], Awaitable[None]]]:
    """Offer each of a side's fast movers the chance to intercept an enemy's run.

    Those that do fly to their point of attack, where they can react like any other AA. Return a function for
    each, which flies the rest of its run.
    """
    unfinished: list[Callable[[], Awaitable[None]]] = []
    for squad in play.now.squads_of(play.now.living_models(side)):
        battle, weapons = play.now, play.now.squads[squad].unit.weapons
        can_react = any(weapon.traits.hits_aircraft and not weapon.traits.is_indirect for weapon in weapons)
        if not (battle.fast_mover_markers(squad) and can_react and squad not in battle.state.activated):
            continue
        options = [Option("intercept", "Intercept"), Option("no", "Save its run", is_pass=True)]
        prompt = Prompt(
            PromptKind.INTERCEPT,
            side,
            f"intercept with {battle.squad_name(squad)}?",
            "It spends its own run for this turn on reaction fire.",
            subject=squad,
        )
        if (await Choose(prompt, options, [Stroke(enemy_path, Tone.BAD, width=3)])).option == "intercept":
            play.now = battle.replace(
                activated=(*battle.state.activated, squad), active_squads=(*battle.state.active_squads, squad)
            )
            if _roll_to_arrive(play, squad):
                flights = await _choose_run(play, squad, enemy_path)
                reaction_fire = await _fly_in(play, flights)
                unfinished.append(partial(_fly_out, play, squad, flights, reaction_fire))
    return unfinished


async def _place_markers(play: Play, squad: SquadId, toward: Point, rule: str) -> None:
    battle, side = play.now, play.now.squads[squad].side
    ground = PlacementArea(
        battle.terrain.outline.exterior,
        refused(rule, "A marker goes on a table edge"),
        together=_check_marker_spread,
    )
    hint = "Click by any table edge. The next run starts within 3″ of a marker."
    prompt = Prompt(
        PromptKind.FAST_MOVER_MARKERS,
        side,
        f"mark where {battle.squad_name(squad)} will come from",
        hint,
        subject=squad,
    )
    decision = PlacementDecision(battle, prompt, battle.members(squad), ground, "Wait here", toward=toward)
    answer = await decision
    assert isinstance(answer, Moves)
    for route in decision.snapped(answer):
        play.now = play.now.with_model(model_of(route), marker=route.path[-1], facing=route.facing)
    play.log(Event(f"{battle.squad_name(squad)}: waiting at a table edge", rule, side))


def _check_marker_spread(places: list[Point]) -> Verdict:
    spread = max((distance(a, b) for a, b in combinations(places, 2)), default=0)
    if within(spread, _MARKER_SPREAD):
        return ALLOWED
    return refused(
        "6.1",
        f"The markers are {inches(spread, _MARKER_SPREAD)} apart, over {_MARKER_SPREAD}″",
        spread,
        _MARKER_SPREAD,
    )
