"""The Charge phase, with Overwatch and reaction fire (Z6.1 to Z6.3)."""

from collections.abc import Sequence

from game.engine.answers import Moves, Shots
from game.engine.decisions import BACK, Choose, Option, Prompt
from game.engine.events import Event, Stakes
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.display.news import title_of
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.steps import activation
from game.systems.skirmish.rules.steps.movement import make_move
from game.systems.zone_mortalis.rules.decisions.attacks import AttackDecision
from game.systems.zone_mortalis.rules.decisions.movement import ChargeMoveDecision
from game.systems.zone_mortalis.rules.display.charging import charge_marks, charge_report
from game.systems.zone_mortalis.rules.queries.charging import (
    ChargeOdds,
    may_be_charged,
    may_charge,
    overwatch_of,
)
from game.systems.zone_mortalis.rules.queries.movement import Charge, distance_after_quake
from game.systems.zone_mortalis.rules.queries.shooting import Overwatch
from game.systems.zone_mortalis.rules.state.battle import Battle, Play
from game.systems.zone_mortalis.rules.state.prompts import MoreTargetsPrompt, PromptKind
from game.systems.zone_mortalis.rules.state.state import Phase
from game.systems.zone_mortalis.rules.steps.attacks import resolve_attacks
from game.table.measure import inches
from game.words import and_list, with_verb

OVERWATCH = "overwatch"
DECLARE, STAY = "declare", "stay"


async def charge_phase(play: Play) -> None:
    """Play one step of the Charge phase: pick a unit, or let the picked one charge."""
    battle, side = play.now, play.now.state.side
    options = activation.unit_options(battle, battle.units_on_board(side), _check_has_target)
    prompt = Prompt(PromptKind.UNIT_TO_CHARGE, side, "pick a unit to charge with", activation.PICK_HINT)
    if not await activation.act_or_pick(
        play, options, _declare, prompt, activation.Ending("End charges", "will not charge this turn")
    ):
        play.now = play.now.in_phase(Phase.FIGHT)


def _check_has_target(battle: Battle, unit: UnitId) -> Verdict:
    if not (verdict := may_charge(battle, unit)):
        return verdict
    if any(
        may_be_charged(battle, unit, target) for target in battle.units_on_board(1 - battle.units[unit].side)
    ):
        return ALLOWED
    return refused("Z6.1", f"No enemy is within 12″ of {battle.name(unit)} on foot")


def _target_options(battle: Battle, unit: UnitId, named: Sequence[UnitId]) -> list[Option]:
    """Return an option for each enemy unit that is not yet a target, the easiest to reach first."""
    allowed, out_of_reach = [], []
    for target in battle.units_on_board(1 - battle.units[unit].side):
        if target in named:
            continue
        label = f"{'Also' if named else 'Charge'} {battle.name(target)}"
        pieces = tuple(battle.members(target))
        if verdict := may_be_charged(battle, unit, target):
            odds = ChargeOdds(battle, unit, [*named, target])
            option = Option(target, label, verdict, pieces, charge_marks(odds), report=charge_report(odds))
            allowed.append((odds.needed, option))
        else:
            out_of_reach.append(Option(target, label, verdict, pieces))
    allowed.sort(key=lambda pair: pair[0])
    return [option for _, option in allowed] + out_of_reach


async def _declare(play: Play, unit: UnitId, back_options: list[Option]) -> None:
    battle, side, name = play.now, play.now.units[unit].side, play.now.name(unit)
    stay = Option(STAY, "Do not charge", is_pass=True)
    prompt = Prompt(
        PromptKind.CHARGE_TARGET,
        side,
        f"charge with {name}",
        "Click an enemy for the odds, and again to name it.",
        referee_may_edit=True,
        subject=unit,
    )
    picked = (await Choose(prompt, [*_target_options(battle, unit, ()), stay, *back_options])).option
    if picked == BACK:
        activation.cancel_activation(play)
        return
    targets: list[UnitId] = []
    while picked not in (DECLARE, STAY):
        targets.append(UnitId(picked))
        more = _target_options(battle, unit, targets)
        if not any(option.verdict for option in more):
            break
        odds = ChargeOdds(battle, unit, targets)
        declare = Option(DECLARE, "Declare the charge", marks=charge_marks(odds), report=charge_report(odds))
        hint = "Each unit that is named fires Overwatch. You may come within 1″ only of those."
        prompt = MoreTargetsPrompt(
            PromptKind.MORE_CHARGE_TARGETS,
            side,
            f"{name} may name more targets",
            hint,
            referee_may_edit=True,
            subject=unit,
        )
        picked = (await Choose(prompt, [declare, *more, stay])).option
    if picked != STAY:
        await _charge(play, unit, targets)
    activation.finish_activation(play, unit)


async def _charge(play: Play, unit: UnitId, targets: Sequence[UnitId]) -> None:
    side, name = play.now.units[unit].side, play.now.name(unit)
    play.log(Event(with_verb(name, f"charges {and_list(map(play.now.name, targets))}"), "Z6.1", side))
    for target in targets:
        await _overwatch(play, target, unit)
        if not play.now.members(unit):
            return
    battle, needed = play.now, ChargeOdds(play.now, unit, targets).needed
    dice = play.roll(2, f"for {name} to charge")
    charge, is_enough = (
        Charge(battle, unit, targets, distance_after_quake(battle, sum(dice))),
        sum(dice) >= needed,
    )
    text = f"Charge on {needed}+" if needed <= 12 else "No roll can get there"
    also = ("Z8.3",) if battle.state.is_quaking else ()
    play.log(
        Event(
            text,
            "Z6.1",
            detail=True,
            dice=dice,
            successes=(int(is_enough),) * 2,
            also=also,
            stakes=Stakes(side, "Charges"),
            title=title_of(battle, unit, "charges", f"at {and_list(map(battle.name, targets))}"),
            result=f"{sum(dice)}: {'far enough' if is_enough else 'too short'}",
        )
    )
    title = f"move {name} in, by up to {inches(max(charge.left.values()))}"
    prompt = Prompt(
        PromptKind.CHARGE_MOVE,
        side,
        title,
        "Accept the places, click where to strike, or drag single models.",
        subject=unit,
    )
    answer = (
        await ChargeMoveDecision(charge, prompt, [Option(STAY, "Break off", is_pass=True)])
        if is_enough
        else None
    )
    if isinstance(answer, Moves):
        make_move(play, unit, answer.routes, "charges", "Z6.1")
        play.now = play.now.with_charger(unit)
    else:
        play.log(Event("The charge is broken off" if is_enough else "The charge fails", "Z6.1", detail=True))


async def _overwatch(play: Play, target: UnitId, charger: UnitId) -> None:
    shooter, name = overwatch_of(play.now, target, charger), play.now.name(target)
    play.now = play.now.with_charge_target(target)
    if not shooter.can_attack_enemy():
        return
    hint = "Accept the shots, or pick a weapon on the left and click the chargers."
    prompt = Prompt(
        PromptKind.OVERWATCH,
        shooter.side,
        with_verb(name, "is charged, and may fire"),
        hint,
        OVERWATCH,
        subject=target,
    )
    if isinstance(answer := await AttackDecision(shooter, prompt), Shots):
        await resolve_attacks(
            play,
            shooter.reacting if shooter.may_react and _test_initiative(play, shooter) else shooter,
            answer,
        )


def _test_initiative(play: Play, shooter: Overwatch) -> bool:
    """Roll a unit's initiative test, and return whether it may make reaction fire (Z6.3)."""
    name = play.now.name(shooter.unit)
    dice = play.roll(1, f"for {name} to react, with {shooter.initiative} or less")
    is_quick = dice[0] <= shooter.initiative
    verb = "reacts in time" if is_quick else "is too slow to react"
    text = with_verb(name, f"{verb}, needing {shooter.initiative} or less")
    stakes = Stakes(shooter.side, "Reaction fire", shooter.initiative)
    play.log(
        Event(
            text,
            "Z6.3",
            shooter.side,
            dice=dice,
            successes=(int(is_quick),),
            stakes=stakes,
            title=title_of(play.now, shooter.unit, "tests initiative"),
            label=f"React on {shooter.initiative} or less",
            result="In time" if is_quick else "Too slow",
        )
    )
    return is_quick
