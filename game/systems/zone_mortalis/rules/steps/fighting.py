"""The Fight phase (Z7.1 to Z7.3), and forcing an airlock by hand (Z3.6)."""

from game.engine.answers import Moves, Pick, Shots
from game.engine.decisions import BACK, Option, Prompt
from game.engine.events import Event
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.steps import activation
from game.systems.skirmish.rules.steps.movement import make_move
from game.systems.zone_mortalis.rules.decisions.attacks import AttackDecision
from game.systems.zone_mortalis.rules.decisions.movement import PileInDecision
from game.systems.zone_mortalis.rules.queries import airlocks
from game.systems.zone_mortalis.rules.queries.fighting import FightingUnit
from game.systems.zone_mortalis.rules.queries.movement import PileIn
from game.systems.zone_mortalis.rules.state.battle import Battle, Play
from game.systems.zone_mortalis.rules.state.prompts import PromptKind
from game.systems.zone_mortalis.rules.state.state import Phase
from game.systems.zone_mortalis.rules.steps.attacks import resolve_attacks
from game.words import with_verb

PILING_IN = "pile in"

_HINT = "Accept the blows, or click another target. To choose a weapon, pick it on the left first."


async def fight_phase(play: Play) -> None:
    """Play one step of the Fight phase. Once all have fought, other units may strike airlocks."""
    battle = play.now
    if (side := next_to_pick(battle)) is None:
        await _force_airlocks(play)
        return
    options = activation.unit_options(battle, battle.units_on_board(side), _check_may_fight)
    if unit := activation.active_unit(play, options):
        await _fight(play, unit)
    else:
        await activation.pick_unit(
            play,
            Prompt(PromptKind.UNIT_TO_FIGHT, side, "pick a unit to fight", activation.PICK_HINT),
            options,
        )


def next_to_pick(battle: Battle) -> int | None:
    """Return the side that picks the next unit to fight, or None if no unit is left to (Z7.1)."""
    first = 1 - battle.state.side if battle.turn.is_defenders_pick else battle.state.side
    for side in (first, 1 - first):
        if any(
            _check_may_fight(battle, unit)
            for unit in battle.units_on_board(side)
            if unit not in battle.turn.acted
        ):
            return side
    return None


def _check_may_fight(battle: Battle, unit: UnitId) -> Verdict:
    turn = battle.turn
    if unit in turn.charged:
        return ALLOWED
    if not battle.engaged_with(unit):
        return refused("Z7.1", with_verb(battle.name(unit), "is not engaged"))
    if any(charger not in turn.acted and battle.members(charger) for charger in turn.charged):
        return refused("Z7.1", "Units that charged fight first")
    return ALLOWED


async def _fight(play: Play, unit: UnitId) -> None:
    side, name = play.now.units[unit].side, play.now.name(unit)
    play.log(Event(with_verb(name, "fights"), "Z7.1", side))
    await _pile_in(play, unit, PromptKind.PILE_IN, "Pile in", "piles in")
    if (fighter := FightingUnit(play.now, unit)).can_attack_anything():
        answer = await AttackDecision(
            fighter,
            Prompt(PromptKind.FIGHT, side, f"strike with {name}", _HINT, subject=unit),
            "Do not strike",
        )
        if isinstance(answer, Shots):
            await resolve_attacks(play, fighter, answer)
    await _pile_in(play, unit, PromptKind.CONSOLIDATE, "Consolidate", "consolidates")
    if unit not in play.now.turn.charged:
        play.now = play.now.replace_turn(is_defenders_pick=side == play.now.state.side)
    activation.finish_activation(play, unit)


async def _pile_in(play: Play, unit: UnitId, kind: PromptKind, label: str, verb: str) -> None:
    """Let a unit pile in or consolidate, which are the same move (Z7.2)."""
    move = PileIn(play.now, unit, label)
    title = f"{label.lower()} with {play.now.name(unit)}"
    hint = "Each model may move 3″, if it ends closer to the nearest enemy."
    prompt = Prompt(kind, move.side, title, hint, PILING_IN, subject=unit)
    if isinstance(
        answer := await PileInDecision(move, prompt, [Option("stay", "Stay", is_pass=True)]), Moves
    ):
        make_move(play, unit, answer.routes, verb, "Z7.2")


async def _force_airlocks(play: Play) -> None:
    """Play one step in which units that did not fight may strike an airlock (Z3.6)."""
    battle, side = play.now, play.now.state.side
    options = activation.unit_options(battle, battle.units_on_board(side), _check_at_an_airlock)
    prompt = Prompt(
        PromptKind.UNIT_TO_FORCE_AIRLOCK,
        side,
        "units at an airlock may strike it",
        activation.PICK_HINT,
        airlocks.TOPIC,
    )
    if not await activation.act_or_pick(
        play, options, _strike_airlock, prompt, activation.Ending("End the turn")
    ):
        play.now = play.now.in_phase(Phase.MORALE)


async def _strike_airlock(play: Play, unit: UnitId, back_options: list[Option]) -> None:
    battle, side = play.now, play.now.state.side
    fighter, title = FightingUnit(battle, unit), f"{battle.name(unit)} may strike an airlock"
    prompt = Prompt(
        PromptKind.FORCE_AIRLOCK,
        side,
        title,
        "Click the airlock.",
        airlocks.TOPIC,
        referee_may_edit=True,
        subject=unit,
    )
    answer = await AttackDecision(fighter, prompt, "Leave it", *back_options)
    if isinstance(answer, Shots):
        await resolve_attacks(play, fighter, answer)
    if answer == Pick(BACK):
        activation.cancel_activation(play)
    else:
        activation.finish_activation(play, unit)


def _check_at_an_airlock(battle: Battle, unit: UnitId) -> Verdict:
    if FightingUnit(battle, unit).can_attack_anything():
        return ALLOWED
    return refused("Z3.6", with_verb(battle.name(unit), "is not within 1″ of an airlock"))
