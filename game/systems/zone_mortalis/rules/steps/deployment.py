"""Choosing ends, setting the units up, and who goes first (Z10.1)."""

from game.engine.answers import Moves, Pick
from game.engine.decisions import BACK, Option, Prompt
from game.engine.events import Event
from game.engine.rolls import roll_off
from game.engine.verdict import ALLOWED
from game.systems.skirmish.rules.decisions.placement import HINT
from game.systems.skirmish.rules.state.edges import Edge
from game.systems.skirmish.rules.state.ids import NO_UNIT, UnitId
from game.systems.skirmish.rules.state.state import ModelState
from game.systems.skirmish.rules.steps import activation, casualties
from game.systems.skirmish.rules.steps.deployment import pick_edge, place_unit
from game.systems.zone_mortalis.rules.decisions.placement import Deployment
from game.systems.zone_mortalis.rules.state.battle import Battle, Play
from game.systems.zone_mortalis.rules.state.prompts import PromptKind
from game.systems.zone_mortalis.rules.state.roster import roster_of
from game.systems.zone_mortalis.rules.state.setup import Setup
from game.systems.zone_mortalis.rules.state.state import Phase, State
from game.table.rooms import floor_plan
from game.words import with_verb

RESERVE = "reserve"


def begin(setup: Setup) -> Battle:
    """Return the position at the start of a game, with no model on the board."""
    soldiers = roster_of(setup.forces).models
    models = {model: ModelState(soldier.profile.wounds) for model, soldier in soldiers.items()}
    return Battle(setup, State(models, opened=tuple(sorted(floor_plan(setup.table).open_at_first))))


async def choose_ends(play: Play) -> None:
    """Roll off, and let the winner choose an end of the board."""
    winner = roll_off(play, (0, 0), "the choice of end", "Z10.1")
    prompt = Prompt(
        PromptKind.EDGE,
        winner,
        "pick your end of the board",
        "The other player sets up first.",
        picks_edge=True,
        third_person_title="pick its end of the board",
    )
    strips = [play.now.replace(west=west).deployment_zone(winner) for west in (winner, 1 - winner)]
    west = winner if await pick_edge(play, prompt, strips, "end") is Edge.WEST else 1 - winner
    play.now = play.now.replace(west=west, side=1 - winner, phase=Phase.DEPLOY)


async def deploy(play: Play) -> None:
    """Play one step of deployment, in which the sides take turns to set up a unit."""
    battle, side = play.now, play.now.state.side
    options = activation.unit_options(battle, _units_to_deploy(battle, side), lambda *_: ALLOWED)
    prompt = Prompt(PromptKind.UNIT_TO_DEPLOY, side, "pick a unit to set up", "Pick it in the roster.")
    if options:
        await activation.act_or_pick(play, options, _set_up, prompt)
    elif _units_to_deploy(battle, 1 - side):
        play.now = battle.replace(side=1 - side)
    else:
        await _choose_first(play)


def _units_to_deploy(battle: Battle, side: int) -> list[UnitId]:
    return [
        unit
        for unit in battle.living_units(side)
        if not battle.places_of(unit) and unit not in battle.state.reserves
    ]


async def _set_up(play: Play, unit: UnitId, back_options: list[Option]) -> None:
    battle, side, name = play.now, play.now.units[unit].side, play.now.name(unit)
    can_deep_strike = battle.profile(unit).deep_strike
    options = [Option(RESERVE, "Hold in reserve", is_pass=True)] if can_deep_strike else []
    prompt = Prompt(PromptKind.DEPLOY, side, f"set up {name}", HINT, referee_may_edit=True, subject=unit)
    placement = Deployment(battle, unit, battle.deployment_zone(side), prompt, options + back_options)
    answer = await placement if options or placement.has_room() else None
    match answer:
        case Pick(option) if option == BACK:
            activation.cancel_activation(play)
            return
        case Moves(routes):
            place_unit(play, unit, routes, "is set up", "Z10.1")
        case Pick():
            play.log(Event(with_verb(name, "waits in reserve"), "Z4.4", side))
            play.now = battle.replace(reserves=(*battle.state.reserves, unit))
        case None:
            play.log(Event(f"There is no room for {name}", "Z10.1", side))
            casualties.destroy_unit(play, unit)
    play.now = play.now.replace_turn(active=NO_UNIT).replace(side=1 - side)


async def _choose_first(play: Play) -> None:
    first = await activation.choose_first(play, "the choice of turn", "It holds for every round.", "Z10.1")
    play.now = play.now.in_phase(Phase.CATASTROPHE).replace(first=first, side=first)
