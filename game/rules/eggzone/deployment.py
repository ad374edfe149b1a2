"""Before turn 1: the edges, the players' barricades, and the squads that infiltrate (2.1, 8.6.1)."""

import shapely

from game.engine.answers import Moves, Pick
from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Stroke, Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.rules.eggzone import doors, garrisons, placement
from game.rules.eggzone.barricades import SIZES, BarricadeOrder
from game.rules.eggzone.battle import Battle, Play
from game.rules.eggzone.placement import Ground, Placement
from game.rules.eggzone.position import garrison_at
from game.rules.eggzone.rolls import roll_off
from game.rules.eggzone.scenarios import on_table
from game.rules.eggzone.setup import Setup
from game.rules.eggzone.state import Model, Objective, Phase, State
from game.table.measure import Point, chains, inches
from game.table.terrain import terrain_of


def begin(setup: Setup) -> Battle:
    """2.1: everyone starts off the table, and a squad with a transport starts inside it."""
    gates = {model for squad in setup.squads.values() if squad.unit.traits.is_gate for model in squad.models}
    models = {
        model: Model(key, squad.unit.dp, in_holding=True)
        if carrier in gates
        else Model(key, squad.unit.dp, aboard=carrier)
        for key, squad in setup.squads.items()
        for model, carrier in zip(squad.models, squad.aboard or [None] * len(squad.models), strict=True)
    }
    table, scenario = setup.table, setup.scenario
    buildings = [garrison_at(terrain_of(table), at) for at in on_table(table, scenario.intel_sites)]
    state = State(
        models,
        loyalty=(None,) * len(scenario.focal_points),
        objectives=tuple(map(Objective, on_table(table, scenario.objectives))),
        intel_markers=tuple(
            (i, side) for i in dict.fromkeys(buildings) if i is not None for side in (0, 1)
        ),  # 9.3.1
    )
    return Battle(setup, state)


async def choose_edges(play: Play) -> None:
    winner, table = roll_off(play, (0, 0), "the choice of edge", "2.1"), play.now.setup.table
    options = [
        Option(name, f"Take the {name} edge", marks=(Stroke(((0, y), (table.width, y)), Tone.OWN, width=8),))
        for name, y in (("south", table.height), ("north", 0))
    ]
    hint = "Your army enters from it, and the other from the edge opposite."
    edge = (await Choose(Prompt("edge", winner, "choose your table edge", hint), options)).option
    play.now = play.now.but(
        north=winner if edge == "north" else 1 - winner, to_play=1 - winner, phase=Phase.DEPLOY
    )
    play.log(Event(f"{play.now.side_name(winner)} takes the {edge} edge", "2.1", winner))


async def deploy(play: Play) -> None:
    """The side that did not choose the edges goes first."""
    sides, most = [play.now.state.to_play, 1 - play.now.state.to_play], play.now.setup.scenario.barricades
    placing = list(sides)
    for left in range(most, 0, -1):
        placing = [side for side in placing if await _lay_barricade(play, side, left)]
    for side in sides:
        for squad in play.now.squads_of(play.now.of_side(side)):
            info = play.now.squads[squad]
            if info.unit.traits.infiltrates and not info.aboard:
                await _infiltrate(play, squad, info.unit.traits.infiltrates)
    play.now = play.now.but(phase=Phase.PRIORITY)


async def _lay_barricade(play: Play, side: int, left: int) -> bool:
    size = 0
    while (answer := await (order := BarricadeOrder(play.now, side, size, left))) == Pick("resize"):
        size = (size + 1) % len(SIZES)
    if not isinstance(answer, Moves):
        return False
    play.now = play.now.but(laid=(*play.now.state.laid, order.piece_at(answer.routes[0])))
    play.log(Event(f"{play.now.side_name(side)} places a barricade", "8.6.1", side, also=("8.6.2",)))
    return True


async def _infiltrate(play: Play, squad: str, depth: float) -> None:
    battle, info, models = play.now, play.now.squads[squad], play.now.members(squad)
    edge, name, link = battle.edge(info.side), battle.squad_name(squad), info.unit.traits.link
    zone = shapely.LineString([edge.start, edge.end]).buffer(depth, cap_style="flat")
    nests = [
        i
        for i in garrisons.near(battle, zone, 0)
        if info.unit.is_infantry and doors.has_room(battle, squad, i)
    ]
    # Infantry in an area are in its garrison, which is a choice of its own.
    areas = shapely.union_all(
        [battle.terrain.shapes[i] for i in garrisons.every(battle) if info.unit.is_infantry]
    )

    def together(places: list[Point]) -> Verdict:
        return (
            ALLOWED
            if len(chains(places, link)) == 1
            else refused("1.8", "The squad must be set up in coherency")
        )

    refusal = refused("2.1", f"Each base must be on clear ground within {inches(depth)} of its own edge")
    ground = Ground(
        placement.standing_room(battle, models[0], zone).difference(areas), refusal, together=together
    )
    options = [
        *[Option("garrison", "Set up in a garrison")] * bool(nests),
        Option("stay", "Walk on later", is_pass=True),
    ]
    prompt = Prompt(f"infiltrate {squad}", info.side, f"infiltrate with {name}", placement.HINT)
    middle = battle.setup.table.width / 2, battle.setup.table.height / 2
    answer = await (order := Placement(battle, prompt, models, ground, "Set up here", options, middle))
    if answer == Pick("stay"):
        return
    play.log(Event(f"{name}: infiltrating", "2.1", info.side))
    if isinstance(answer, Moves):
        placement.set_down(play, order.snapped(answer))
        return
    shapes = battle.terrain.shapes
    choices = [
        Option(str(i), garrisons.title(battle, i), marks=(Zone(shapes[i], Tone.GOOD),), area=shapes[i])
        for i in nests
    ]
    prompt = Prompt(
        f"nest {squad}", info.side, f"choose a garrison for {name}", "Click it on the table.", is_listed=True
    )
    nest = await Choose(prompt, choices, [Zone(shapes[i], Tone.OWN, filled=False) for i in nests])
    await doors.take_up(play, squad, int(nest.option))
