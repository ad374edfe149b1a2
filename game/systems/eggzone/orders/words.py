"""How an order is put to the player: its title, its steps, its button, and the prompt's question."""

from functools import lru_cache
from typing import NamedTuple

from game.engine.answers import Moves, Shots
from game.match.orders.order import Order
from game.match.orders.planner import OrderWords
from game.match.orders.wishes import Part
from game.systems.eggzone.orders.deeds import Deeds, ending_in
from game.systems.eggzone.orders.garrisons import HAND_OVER, LEAVE, PLACING, deciding_part
from game.systems.eggzone.orders.steps import goes_anywhere, steps_of
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.display.consequences.figures import names_of, picture_of
from game.systems.eggzone.rules.display.shooting.targets import chance_words
from game.systems.eggzone.rules.proposals.shooting.losses import losses, squad_or_garrison_of
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions.objectives import carried_with_cargo
from game.systems.eggzone.rules.queries.movement.endings import Embark, Enter, Land, LeaveTable
from game.systems.eggzone.rules.state.ids import as_target_id, squad_or_garrison
from game.words import and_list, count_of

_MOVES = PromptKind.MOVE, PromptKind.FLY, PromptKind.BRING_ON, PromptKind.BRING_OUT
_MOST_TARGETS_NAMED = 2
_MOVE_HINT = "Click or drag to move, or click an enemy to fire. Shift-click adds a leg; Q and E turn."
_IMMOBILE_HINT = "Click an enemy to fire. With a Move of 0″, only a transport can take them anywhere."
_DROP_HINT = "Click where they should stand. Drag any ghost to adjust."
_GARRISON_HINT = "Click an enemy to fire at it, or click where they should go."
_CQB_HINT = "Click an enemy inside to fight it, or one outside to shoot out first."


class _Name(NamedTuple):
    """What an order is called: in full, and on its button."""

    title: str
    button: str
    summary: str = ""  # for a list of orders, if the title names the squad that acts


def words_for(order: Order, focus: Part) -> OrderWords:
    """Return the words for an order, with the question and the hint of the part in focus."""
    deeds = Deeds(order)
    name, (question, hint) = _name(deeds, focus), _question(deeds, focus)
    battle = deeds.before
    picture, actor = picture_of(battle, deeds.main_squad), battle.squad_name(deeds.actor)
    chance = next(filter(None, map(_chance_of, order.volleys)), "")
    summary = f"{name.summary or name.title} ({chance})" if chance and _targets(deeds) else name.summary
    return OrderWords(question, hint, name.button, name.title, actor, steps_of(deeds), picture, summary)


@lru_cache(maxsize=16)  # the list of orders asks in every frame
def _chance_of(volley: Part) -> str:
    """Return a volley's chance against the target that stands to lose most, such as "58% to kill", or ""."""
    decision = volley.decision
    if not (isinstance(decision, ShootingDecision) and isinstance(volley.answer, Shots) and volley.verdict):
        return ""
    by_target = losses(decision.battle, decision.aims_for(volley.answer))
    main = max(by_target, key=lambda target: by_target[target].damage, default=None)
    return "" if main is None else chance_words(decision.battle, main, by_target[main])


def _question(deeds: Deeds, focus: Part) -> tuple[str, str]:
    prompt, squad = focus.decision.prompt, deeds.subject_of(focus)
    name = deeds.before.squad_name(squad)
    does = "do" if len(deeds.before.squads[squad].models) > 1 else "does"
    garrison = focus.before.now.garrison_of(squad)
    is_inside = (
        prompt.kind in (PromptKind.GARRISON_ORDERS, *PLACING) and deciding_part(deeds.order) is not None
    )
    if is_inside and garrison is not None and squad not in deeds.entered:
        hint = _CQB_HINT if garrisons.enemies_with(deeds.before, squad) else _GARRISON_HINT
        return f"what {does} {name} do in {garrisons.title(deeds.before, garrison)}?", hint
    if prompt.kind is PromptKind.DISEMBARK:
        return f"where {does} {name} go?", _DROP_HINT
    if prompt.kind is PromptKind.MOVE and not deeds.before.squads[squad].unit.move:
        return f"what {does} {name} fire at?", _IMMOBILE_HINT
    if prompt.kind in _MOVES:
        return f"where {does} {name} go?", _MOVE_HINT if deeds.order.volleys else prompt.hint
    if prompt.kind is PromptKind.MOVE_ON:
        return f"where {does} {name} go next?", prompt.hint
    if prompt.kind is PromptKind.SHOOT:
        return f"what {does} {name} fire at?", prompt.hint
    return prompt.title, prompt.hint


def _name(deeds: Deeds, focus: Part) -> _Name:
    special = (
        _transport_name(deeds) or _ending_name(deeds) or _garrison_name(deeds) or _interception_name(deeds)
    )
    if name := special or _move_and_fire_name(deeds):
        return name
    main = next((part for part in deeds.order.moves if part.option), focus)
    choice = main.option or main.offer
    label = choice.label if choice and main not in deeds.order.volleys else "Hold fire"
    return _Name(label, label)


def _transport_name(deeds: Deeds) -> _Name | None:
    """Return the name of an order that drops or fetches a squad, or takes an objective home."""
    battle = deeds.before
    if any(ending_in(part) == LeaveTable() for part in deeds.order.actions):
        cargo = [model for squad in deeds.squads for model in battle.members(squad)]
        return _Name(
            "Take the objective home" if carried_with_cargo(battle, cargo) else "Leave the table", "Extract"
        )
    if deeds.unloaded:
        verb = "Drop" if battle.squads[deeds.actor].unit.is_aircraft else "Unload"
        garrison = deeds.entered.get(deeds.main_squad)
        others = (squad for squad in deeds.unloaded if deeds.entered.get(squad) == garrison)
        name = names_of(battle, list(dict.fromkeys([deeds.main_squad, *others])))
        where = "here" if garrison is None else f"in {garrisons.title(battle, garrison)}"
        return _Name(f"{verb} {name} {where}", f"{verb} here")
    if deeds.loaded:
        return _Name(f"Fetch {and_list(map(battle.squad_name, deeds.loaded))}", "Fetch them")
    return None


def _ending_name(deeds: Deeds) -> _Name | None:
    """Return the name of an order whose squad goes aboard a transport, or into a garrison."""
    for part in deeds.order.actions:
        match ending_in(part):
            case Embark(carrier):
                return _Name(f"Board {deeds.before.name(carrier)}", "Go aboard")
            case Enter(garrison):
                return _Name(f"Enter {garrisons.title(deeds.before, garrison)}", "Go in")
    return None


def _garrison_name(deeds: Deeds) -> _Name | None:
    """Return the name of an order whose squad starts in a garrison, and does not go into anything else."""
    battle, deciding = deeds.before, deciding_part(deeds.order)
    if deciding is None or (garrison := battle.garrison_of(deeds.actor)) is None:
        return None
    done = {
        part.decision.prompt.kind: part
        for part in deeds.order.actions
        if not (part.option and part.option.is_pass)
    }
    if deciding.answer == LEAVE:
        return _Name(f"Leave {garrisons.title(battle, garrison)}, with no shot", "Come out here")
    if targets := _targets(deeds):
        return _Name(
            f"Fire at {targets}", "Man the walls and fire" if PromptKind.MAN_WALLS in done else "Fire"
        )
    if PromptKind.MAN_WALLS in done:
        return _Name("Man the walls", "Man the walls")
    if PromptKind.PLACE_IN_AREA in done:
        return _Name(f"Move within {garrisons.title(battle, garrison)}", "Move here")
    if any(part.answer == HAND_OVER for part in deeds.order.actions):
        return _Name("Hand the objective out", "Hand it out")
    if (fight := done.get(PromptKind.CQB)) and fight.option:
        return _Name(fight.option.label, "Fight")
    return _Name("Search, and lie low", "Search") if PromptKind.SEARCH in done else None


def _interception_name(deeds: Deeds) -> _Name | None:
    first = deeds.order.actions[0]
    if first.decision.prompt.kind is not PromptKind.INTERCEPT or first.option is None or first.option.is_pass:
        return None
    return _Name(f"Intercept {deeds.before.squad_name(deeds.before.state.active_squads[0])}", "Intercept")


def _move_and_fire_name(deeds: Deeds) -> _Name | None:
    battle, order, targets = deeds.before, deeds.order, _targets(deeds)
    moves = [part for part in order.moves if isinstance(part.answer, Moves)]
    kinds = {part.decision.prompt.kind for part in moves}
    if PromptKind.ATTACK_RUN in kinds:
        if not targets:
            return _Name("Attack run, with no target", "Run with no target")
        return _Name(f"Attack run on {targets}", "Make the run")
    moves = [part for part in moves if ending_in(part)]
    if targets and not moves:
        if order.is_open_ended:
            return _Name(f"Fire at {targets} first", "Fire first")
        is_holding = any(part.option for part in order.moves)
        return _Name(f"Fire at {targets}", "Hold and fire" if is_holding else "Fire")
    if not moves:
        return None
    verb = _verb(deeds, moves[0])
    earlier = order.parts[: order.parts.index(moves[0])]
    if any(isinstance(part.answer, Shots) for part in earlier):
        return _Name(f"Fire at {targets}, then {verb.lower()}", f"Fire, then {verb.lower()}")
    if targets:
        return _Name(f"{verb} and fire at {targets}", f"{verb} and fire")
    if not any(map(goes_anywhere, moves)):
        return _Name(f"{verb} on the spot", verb)
    return _Name(f"{verb} {battle.squad_name(deeds.actor)} here", f"{verb} here", f"{verb} here")


def _verb(deeds: Deeds, move: Part) -> str:
    if move.decision.prompt.kind is PromptKind.DISEMBARK:
        return "Disembark"
    if not deeds.before.squads[deeds.actor].unit.is_aircraft:
        return "Move" if goes_anywhere(move) else "Turn"
    lands = isinstance(ending_in(move), Land)
    was_landed = isinstance(move.decision, SquadMoveDecision) and move.decision.leg.is_landed
    if lands == was_landed and not goes_anywhere(move):
        return "Turn"
    return "Land" if lands else "Fly"


def _targets(deeds: Deeds) -> str:
    """Return the name of the squad or garrison that the actor fires at, or of two, or a count, or ""."""
    battle = deeds.before
    answers = (part.answer for part in deeds.order.volleys if deeds.subject_of(part) == deeds.actor)
    shots = (shot for answer in answers if isinstance(answer, Shots) for shot in answer.shots)
    targets = list(dict.fromkeys(squad_or_garrison_of(battle, as_target_id(shot.target)) for shot in shots))
    if len(targets) > _MOST_TARGETS_NAMED:
        return count_of(len(targets), "target")
    return " and ".join(
        garrisons.title(battle, found) if isinstance(found, int) else battle.squad_name(found)
        for found in map(squad_or_garrison, targets)
    )
