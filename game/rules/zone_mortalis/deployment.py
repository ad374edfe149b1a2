"""Choosing ends, setting the units up, and who goes first (Z10.1)."""

import shapely

from game.engine.answers import Moves, Pick
from game.engine.decisions import BACK, Choose, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Tone, Zone
from game.engine.rolls import roll_off
from game.engine.verdict import ALLOWED
from game.rules.skirmish import activation
from game.rules.skirmish.placement import HINT, set_down
from game.rules.skirmish.state import Figure
from game.rules.zone_mortalis import casualties
from game.rules.zone_mortalis.battle import Battle, Play
from game.rules.zone_mortalis.muster import muster_of
from game.rules.zone_mortalis.placement import Deployment, zone
from game.rules.zone_mortalis.setup import Setup
from game.rules.zone_mortalis.state import Phase, State
from game.table.rooms import floor_plan
from game.words import says

RESERVE = "reserve"


def begin(setup: Setup) -> Battle:
    soldiers = muster_of(setup.forces).models
    models = {model: Figure(soldier.profile.wounds) for model, soldier in soldiers.items()}
    return Battle(setup, State(models, opened=tuple(sorted(floor_plan(setup.table).open_at_first))))


async def choose_ends(play: Play) -> None:
    winner = roll_off(play, (0, 0), "the choice of end", "Z10.1")
    wests, options = {"west": winner, "east": 1 - winner}, []
    for end, west in wests.items():
        area = shapely.box(*zone(play.now.but(west=west), winner))
        options.append(Option(end, f"The {end} end", marks=(Zone(area, Tone.OWN),), area=area))
    prompt = Prompt("edge", winner, "pick your end of the board", "The other player sets up first.")
    end = (await Choose(prompt, options)).option
    play.log(Event(says(play.now.side_name(winner), f"takes the {end} end"), "Z10.1", winner))
    play.now = play.now.but(west=wests[end], side=1 - winner, phase=Phase.DEPLOY)


async def deploy(play: Play) -> None:
    battle, side = play.now, play.now.state.side
    options = activation.unit_options(battle, _waiting(battle, side), lambda *_: ALLOWED)
    if unit := activation.active_unit(play, options):
        await _set_up(play, unit, activation.way_back(battle, options))
    elif options:
        await activation.pick_unit(
            play, Prompt("unit deploy", side, "pick a unit to set up", "Pick it in the roster."), options
        )
    elif _waiting(battle, 1 - side):
        play.now = battle.but(side=1 - side)
    else:
        await _choose_first(play)


def _waiting(battle: Battle, side: int) -> list[str]:
    return [
        unit
        for unit in battle.living(side)
        if not battle.places_of(unit) and unit not in battle.state.reserves
    ]


async def _set_up(play: Play, unit: str, way_back: list[Option]) -> None:
    battle, side, name = play.now, play.now.units[unit].side, play.now.name(unit)
    options = [Option(RESERVE, "Hold in reserve", is_pass=True)] * battle.profile(unit).deep_strike
    prompt = Prompt(f"deploy {unit}", side, f"set up {name}", HINT, can_pause=True)
    placement = Deployment(battle, unit, prompt, "Set up", options + way_back)
    match await placement if options or placement.has_room() else None:
        case Pick(option) if option == BACK:
            activation.stand_down(play)
            return
        case Moves(routes):
            set_down(play, unit, routes, "is set up", "Z10.1")
        case Pick():
            play.log(Event(says(name, "waits in reserve"), "Z4.4", side))
            play.now = battle.but(reserves=(*battle.state.reserves, unit))
        case None:
            play.log(Event(f"There is no room for {name}", "Z10.1", side))
            casualties.lose(play, unit)
    play.now = play.now.this_turn(active="").but(side=1 - side)


async def _choose_first(play: Play) -> None:
    winner = roll_off(play, (0, 0), "the choice of turn", "Z10.1")
    options = [
        Option("first", "Go first"),
        Option("second", f"Let {play.now.side_name(1 - winner)} go first"),
    ]
    prompt = Prompt("first turn", winner, "choose who goes first", "It holds for every round.")
    first = winner if (await Choose(prompt, options)).option == "first" else 1 - winner
    play.log(Event(f"{play.now.side_name(first)} will go first", "Z10.1", first))
    play.now = play.now.in_phase(Phase.CATASTROPHE).but(first=first, side=first)
