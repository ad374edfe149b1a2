"""What happens before turn 1: edges, barricades, infiltrating, and filling the transports (2.1, 8.6.1).

A barricade is the rulebook's scattered area garrison.
"""

import shapely

from game.engine.answers import Moves, Pick
from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Stroke, Tone
from game.engine.rolls import roll_off
from game.engine.verdict import refused
from game.systems.eggzone.rules.decisions import placement
from game.systems.eggzone.rules.decisions.barricades import BarricadeDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.roll_titles import squad_does
from game.systems.eggzone.rules.queries import garrisons, spare_room
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.position import garrison_at
from game.systems.eggzone.rules.state.scenarios import to_inches
from game.systems.eggzone.rules.state.setup import Setup
from game.systems.eggzone.rules.state.state import Model, Objective, Phase, State
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.starting_positions import StartingPlaces
from game.table.measure import inches
from game.table.terrain import terrain_of


def begin(setup: Setup) -> Battle:
    """Return the starting position: each model is off the table, in its transport if it has one (2.1)."""
    gates = {model for squad in setup.squads.values() if squad.unit.traits.is_gate for model in squad.models}
    models = {}
    for squad_id, squad in setup.squads.items():
        carriers = squad.aboard or [None] * len(squad.models)
        for model, carrier in zip(squad.models, carriers, strict=True):
            if carrier in gates:
                models[model] = Model(squad_id, squad.unit.dp, in_holding=True)
            else:
                models[model] = Model(squad_id, squad.unit.dp, aboard=carrier)
    table, scenario = setup.table, setup.scenario
    buildings = [garrison_at(terrain_of(table), at) for at in to_inches(table, scenario.intel_sites)]
    state = State(
        models,
        loyalty=(None,) * len(scenario.focal_points),
        objectives=tuple(map(Objective, to_inches(table, scenario.objectives))),
        # Each building with intel has a marker for each side (9.3.1).
        intel_markers=tuple((i, side) for i in dict.fromkeys(buildings) if i is not None for side in (0, 1)),
    )
    return Battle(setup, state)


async def choose_edges(play: Play) -> None:
    """Roll off, and ask the winner which table edge to take (2.1)."""
    winner, table = roll_off(play, (0, 0), "the choice of edge", "2.1"), play.now.setup.table
    options = [
        Option(name, f"Take the {name} edge", marks=(Stroke(((0, y), (table.width, y)), Tone.OWN, width=8),))
        for name, y in (("south", table.height), ("north", 0))
    ]
    hint = "Your army enters from it, and the other from the edge opposite."
    prompt = Prompt(
        PromptKind.EDGE,
        winner,
        "choose your table edge",
        hint,
        picks_edge=True,
        third_person_title="choose its table edge",
    )
    edge = (await Choose(prompt, options)).option
    play.now = play.now.replace(
        north=winner if edge == "north" else 1 - winner, to_play=1 - winner, phase=Phase.DEPLOY
    )
    play.log(Event(f"{play.now.side_name(winner)} takes the {edge} edge", "2.1", winner))


async def deploy(play: Play) -> None:
    """Place the barricades in turns, and then set up the squads that infiltrate.

    The side that did not choose the edges goes first.
    """
    sides = [play.now.state.to_play, 1 - play.now.state.to_play]
    barricades_each = play.now.setup.scenario.barricades
    placing = list(sides)
    for left in range(barricades_each, 0, -1):
        placing = [side for side in placing if await _place_barricade(play, side, left)]
    for side in sides:
        for squad in play.now.squads_of(play.now.living_models(side)):
            details = play.now.squads[squad]
            if details.unit.traits.infiltrate_distance and not details.aboard:
                await _infiltrate(play, squad, details.unit.traits.infiltrate_distance)
    await fill_spare_room(play)
    play.now = play.now.replace(phase=Phase.PRIORITY)


async def fill_spare_room(play: Play) -> None:
    """Put each squad that would walk on into a transport of its battlegroup that has room for it (2.1).

    The owner chooses if squads compete for the room, or if a squad has a choice of transports.
    """
    for group, info in play.now.setup.battlegroups.items():
        while lifts := spare_room.lifts_for(play.now, play.now.squads_in(group)):
            battle = play.now
            lift = await _choose_lift(battle, lifts) if spare_room.is_a_choice(battle, lifts) else lifts[0]
            play.now = spare_room.with_lift_taken(battle, lift)
            text = (
                f"{battle.squad_name(lift.squad)}: to arrive by {battle.name(lift.carrier)}, which has room"
            )
            play.log(Event(text, "2.1", info.side))


async def _choose_lift(battle: Battle, lifts: list[spare_room.Lift]) -> spare_room.Lift:
    by_id = {f"{lift.squad} in {lift.carrier}": lift for lift in lifts}
    options = [
        Option(
            option_id,
            f"{battle.squad_name(lift.squad)} in {battle.name(lift.carrier)}",
            pieces=tuple(battle.members(lift.squad)),
        )
        for option_id, lift in by_id.items()
    ]
    squad = battle.squads[lifts[0].squad]
    prompt = Prompt(
        PromptKind.SPARE_ROOM,
        squad.side,
        f"fill the spare room in {battle.setup.battlegroups[squad.battlegroup].name}",
        "A squad must arrive in a transport that has room for it. Those left over walk on (2.1).",
        is_listed=True,
    )
    return by_id[(await Choose(prompt, options)).option]


async def _place_barricade(play: Play, side: int, left: int) -> bool:
    """Ask a side to place one of the `left` barricades that it still has. Return whether it did."""
    size = 0
    while True:
        decision = BarricadeDecision(play.now, side, size, left)
        answer = await decision
        if answer != Pick("resize"):
            break
        size = decision.next_size
    if not isinstance(answer, Moves):
        return False
    play.now = play.now.replace(
        placed_pieces=(*play.now.state.placed_pieces, decision.piece_at(answer.routes[0]))
    )
    play.log(Event(f"{play.now.side_name(side)} places a barricade", "8.6.1", side, also=("8.6.2",)))
    return True


async def _infiltrate(play: Play, squad: SquadId, depth: float) -> None:
    side, name = play.now.squads[squad].side, play.now.squad_name(squad)
    zone = shapely.LineString(play.now.edge(side).path).buffer(depth, cap_style="flat")
    refusal = refused("2.1", f"Each base must be on clear ground within {inches(depth)} of its own edge")
    places = StartingPlaces(play.now, squad, zone, garrisons.near(play.now, zone, 0), refusal)
    prompt = Prompt(PromptKind.INFILTRATE, side, f"infiltrate with {name}", placement.HINT, subject=squad)
    later = "Arrive by transport" if spare_room.lifts_for(play.now, [squad]) else "Walk on later"
    answer = await places.decision(prompt, [Option("stay", later, is_pass=True)])
    if answer != Pick("stay"):
        play.log(Event(squad_does(play.now, squad, "infiltrates"), "2.1", side))
        await places.carry_out(play, answer)
