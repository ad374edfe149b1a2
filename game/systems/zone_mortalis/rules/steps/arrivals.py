"""The end of the Movement phase: deep strikes, and then the fire (Z4.4, Z8.2)."""

from game.engine.answers import Moves, Pick
from game.engine.decisions import BACK, Option, Prompt
from game.engine.events import Event, Stakes
from game.engine.rolls import roll_for
from game.engine.verdict import ALLOWED
from game.systems.skirmish.rules.decisions.placement import HINT
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.steps import activation
from game.systems.skirmish.rules.steps.casualties import destroy_unit
from game.systems.skirmish.rules.steps.deployment import place_unit
from game.systems.zone_mortalis.rules.decisions.placement import DeepStrike
from game.systems.zone_mortalis.rules.state.battle import Battle, Play
from game.systems.zone_mortalis.rules.state.prompts import PromptKind
from game.systems.zone_mortalis.rules.state.state import Phase
from game.systems.zone_mortalis.rules.steps import casualties, catastrophes
from game.words import with_verb

WAIT = "wait"


async def arrivals_phase(play: Play) -> None:
    """Play one step of the arrivals. After the last, lose any overdue reserves and burn units in a fire."""
    battle, side = play.now, play.now.state.side
    options = activation.unit_options(battle, _reserves(battle), lambda *_: ALLOWED)
    prompt = Prompt(PromptKind.UNIT_TO_ARRIVE, side, "pick a unit to deep strike", "Pick it in the roster.")
    if not await activation.act_or_pick(play, options, _arrive, prompt, _waiting(battle)):
        if _is_last_chance(battle):
            for unit in _reserves(battle):
                play.log(Event(f"{battle.name(unit)} never arrives", "Z4.4", side))
                destroy_unit(play, unit)
        await catastrophes.burn_units(play, side)
        play.now = play.now.in_phase(Phase.SHOOTING)


def _reserves(battle: Battle) -> list[UnitId]:
    return [unit for unit in battle.living_units(battle.state.side) if unit in battle.state.reserves]


def _is_last_chance(battle: Battle) -> bool:
    return battle.state.round >= battle.setup.mission.reserves_by


def _waiting(battle: Battle) -> activation.Ending:
    if _is_last_chance(battle):
        return activation.Ending("Never arrive", "will be lost, since this is the last round for reserves")
    return activation.Ending("Wait in reserve")


async def _arrive(play: Play, unit: UnitId, back_options: list[Option]) -> None:
    battle, side, name = play.now, play.now.units[unit].side, play.now.name(unit)
    hint = f"It must arrive by round {battle.setup.mission.reserves_by}. {HINT}"
    prompt = Prompt(
        PromptKind.ARRIVE, side, f"{name} may deep strike", hint, referee_may_edit=True, subject=unit
    )
    waiting = _waiting(battle)
    options = [Option(WAIT, waiting.label, is_pass=True, forfeits=waiting.forfeits([name])), *back_options]
    answer = await DeepStrike(battle, unit, prompt, "Deep strike", options)
    if answer == Pick(BACK):
        activation.cancel_activation(play)
        return
    if isinstance(answer, Moves):
        place_unit(play, unit, answer.routes, "arrives by deep strike", "Z4.4")
        left = tuple(other for other in play.now.state.reserves if other != unit)
        play.now = play.now.with_moved(unit).replace(reserves=left)
        if not roll_for(play, 1, 2, "Arrive safely on 2+", "Z4.4", stakes=Stakes(side, "Deep strikes")):
            play.log(Event(with_verb(name, "has a mishap"), "Z4.4", side))
            await casualties.BoardingCasualties(play, unit).take_d3_mortal_wounds("Z4.4")
    activation.finish_activation(play, unit)
