"""The Shooting phase (Z5.1)."""

import math

from game.engine.answers import Pick, Shots
from game.engine.decisions import BACK, Option, Prompt
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.steps import activation
from game.systems.zone_mortalis.rules.decisions.attacks import HINT, Volley
from game.systems.zone_mortalis.rules.queries import airlocks
from game.systems.zone_mortalis.rules.queries.shooting import Guns
from game.systems.zone_mortalis.rules.state.battle import Play
from game.systems.zone_mortalis.rules.state.prompts import PromptKind
from game.systems.zone_mortalis.rules.state.state import Phase
from game.systems.zone_mortalis.rules.steps.attacks import resolve
from game.words import says


async def shooting_phase(play: Play) -> None:
    battle, side = play.now, play.now.state.side
    guns = {unit: Guns(battle, unit) for unit in battle.on_board(side)}
    has_enemy = {unit: unit not in battle.turn.acted and own.has_enemy() for unit, own in guns.items()}
    units = sorted(guns, key=lambda unit: not has_enemy[unit])
    options = activation.unit_options(battle, units, lambda _, unit: _readiness(guns[unit]))
    if unit := activation.active_unit(play, options):
        await _shoot(play, guns[unit], activation.way_back(battle, options))
        return
    prompt = Prompt(PromptKind.UNIT_TO_SHOOT, side, "pick a unit to shoot", activation.PICK_HINT)
    if not any(has_enemy.values()):
        prompt = Prompt(
            PromptKind.UNIT_TO_SHOOT,
            side,
            "only airlocks can be shot at",
            activation.PICK_HINT,
            airlocks.TOPIC,
        )
    if not await activation.pick_unit(play, prompt, options, "End shooting"):
        play.now = play.now.in_phase(Phase.CHARGE)


def _readiness(guns: Guns) -> Verdict:
    if guns.has_target():
        return ALLOWED
    nearest = guns.why_not(guns.every_shot())
    return (
        nearest
        if nearest.measured != math.inf
        else refused("Z5.1", says(guns.battle.name(guns.unit), "sees nothing to shoot at"))
    )


async def _shoot(play: Play, guns: Guns, way_back: list[Option]) -> None:
    unit, name = guns.unit, play.now.name(guns.unit)
    title, topic = (
        (f"shoot with {name}", "")
        if guns.has_enemy()
        else (f"{name} can shoot only at airlocks", airlocks.TOPIC)
    )
    answer = await Volley(
        guns,
        Prompt(PromptKind.SHOOT, guns.side, title, HINT, topic, can_pause=True, subject=unit),
        "Hold fire",
        *way_back,
    )
    if answer == Pick(BACK):
        activation.stand_down(play)
        return
    if isinstance(answer, Shots):
        await resolve(play, guns, answer)
    activation.finish(play, unit)
