"""The Shooting phase (Z5.1)."""

import math

from game.engine.answers import Pick, Shots
from game.engine.decisions import BACK, Option, Prompt
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.steps import activation
from game.systems.zone_mortalis.rules.decisions.attacks import HINT, AttackDecision
from game.systems.zone_mortalis.rules.queries import airlocks
from game.systems.zone_mortalis.rules.queries.shooting import ShootingUnit
from game.systems.zone_mortalis.rules.state.battle import Play
from game.systems.zone_mortalis.rules.state.prompts import PromptKind
from game.systems.zone_mortalis.rules.state.state import Phase
from game.systems.zone_mortalis.rules.steps.attacks import resolve_attacks
from game.words import with_verb


async def shooting_phase(play: Play) -> None:
    """Play one step of the Shooting phase: pick a unit, or let the picked one shoot."""
    battle, side = play.now, play.now.state.side
    shooters = {unit: ShootingUnit(battle, unit) for unit in battle.units_on_board(side)}
    has_enemy = {
        unit: unit not in battle.turn.acted and shooters[unit].can_attack_enemy() for unit in shooters
    }
    units = sorted(shooters, key=lambda unit: not has_enemy[unit])
    options = activation.unit_options(battle, units, lambda _, unit: _check_has_target(shooters[unit]))
    if unit := activation.active_unit(play, options):
        await _shoot(play, shooters[unit], activation.back_options_for(battle, options))
        return
    prompt = Prompt(PromptKind.UNIT_TO_SHOOT, side, "pick a unit to shoot", activation.PICK_HINT)
    ending = activation.Ending("End shooting", "will not shoot this turn")
    if not any(has_enemy.values()):
        prompt = Prompt(
            PromptKind.UNIT_TO_SHOOT,
            side,
            "only airlocks can be shot at",
            activation.PICK_HINT,
            airlocks.TOPIC,
        )
        ending = activation.Ending("End shooting")
    if not await activation.pick_unit(play, prompt, options, ending):
        play.now = play.now.in_phase(Phase.CHARGE)


def _check_has_target(shooter: ShootingUnit) -> Verdict:
    if shooter.can_attack_anything():
        return ALLOWED
    refusal = shooter.closest_refusal(shooter.every_shot())
    if refusal.measured == math.inf:  # even the nearest miss is out of sight
        return refused("Z5.1", with_verb(shooter.battle.name(shooter.unit), "sees nothing to shoot at"))
    return refusal


async def _shoot(play: Play, shooter: ShootingUnit, back_options: list[Option]) -> None:
    unit, name = shooter.unit, play.now.name(shooter.unit)
    if shooter.can_attack_enemy():
        title, topic = f"shoot with {name}", ""
    else:
        title, topic = f"{name} can shoot only at airlocks", airlocks.TOPIC
    answer = await AttackDecision(
        shooter,
        Prompt(PromptKind.SHOOT, shooter.side, title, HINT, topic, referee_may_edit=True, subject=unit),
        "Hold fire",
        *back_options,
    )
    if answer == Pick(BACK):
        activation.cancel_activation(play)
        return
    if isinstance(answer, Shots):
        await resolve_attacks(play, shooter, answer)
    activation.finish_activation(play, unit)
