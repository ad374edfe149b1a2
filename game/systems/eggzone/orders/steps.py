"""An order's steps in words, as in “Condor A flies, lands, unloads, lifts off”."""

from enum import StrEnum

from game.engine.answers import Moves, Pick, Shots
from game.engine.decisions import Move
from game.match.orders.planner import OrderStep
from game.match.orders.wishes import Part
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.orders.deeds import Deeds, ending_in
from game.systems.eggzone.rules.decisions.infantry import GarrisonOrder
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.proposals.shooting.losses import squad_or_garrison_of
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.movement.endings import (
    Embark,
    Enter,
    Land,
    LeaveTable,
    Load,
    PlainMove,
    Unload,
)
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.transports import carriers_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId, as_target_id, squad_or_garrison
from game.words import and_list, count_of, plural_verb

_MOST_TARGETS_NAMED = 2

# For each kind of question: the words for doing it, and for passing.
_WORDS: dict[StrEnum, tuple[str, str]] = {
    PromptKind.SHOOT: ("fires", "holds fire"),
    PromptKind.SEARCH: ("searches", "skips the search"),
    PromptKind.PASS_OBJECTIVE: ("passes the objective", "keeps the objective"),
    PromptKind.MAN_WALLS: ("mans the walls", "stays inside"),
    PromptKind.PLACE_IN_AREA: ("takes position", "stays put"),
    PromptKind.ATTACK_RUN: ("makes a run", "stays away"),
    PromptKind.FAST_MOVER_MARKERS: ("waits at the edge", "waits at the edge"),
    PromptKind.GATE: ("takes a gate", "stays in holding"),
    PromptKind.LET_OUT: ("opens", "closes"),
    PromptKind.LOAD: ("loads", "loads no more"),
    PromptKind.CQB: ("fights", "fights"),
    PromptKind.INTERCEPT: ("intercepts", "saves its run"),
    PromptKind.REACT: ("fires", "holds fire"),
    FieldPromptKind.PASS_MARKER: ("passes the marker", "keeps the marker"),
}
_GARRISON_WORDS = {
    GarrisonOrder.SHOOT_OUT: "shoots out",
    GarrisonOrder.LEAVE: "leaves",
    GarrisonOrder.HAND_OVER: "hands out",
    GarrisonOrder.STAY: "stays inside",
}


def steps_of(deeds: Deeds) -> tuple[OrderStep, ...]:
    """Return a step for each action. One that is done by another squad than the last starts with its name."""
    battle, speaking_of, steps = deeds.before, deeds.actor, list[OrderStep]()
    is_asked_whom_to_load = any(part.decision.prompt.kind is PromptKind.LOAD for part in deeds.order.actions)
    is_manning_walls = any(part.decision.prompt.kind is PromptKind.MAN_WALLS for part in deeds.order.actions)
    for part in deeds.order.actions:
        if steps and _has_nothing_to_shoot(part) and part is deeds.order.volleys[0]:  # it has a button
            continue
        if is_manning_walls and _is_shooting_out(part):  # the walls say as much
            continue
        squad = deeds.subject_of(part)
        if part.decision.prompt.kind is PromptKind.DISEMBARK and squad != deeds.actor:
            squad, phrases = _unloader(part, squad) or speaking_of, _unloading(deeds, part, squad)
        elif (deeds.unloaded or deeds.loaded) and (targets := _targets_of(part)):  # its title names none
            phrases = [f"fires at {targets}"]
        else:
            phrases = _phrases(part)
        if ending_in(part) == Load() and not is_asked_whom_to_load:
            phrases.append("loads")
        words = _agreeing(battle, squad, phrases)
        if squad != speaking_of:
            words, speaking_of = f"{battle.squad_name(squad)} {words}", squad
        steps.append(OrderStep(part.id, words))
    return tuple(steps)


def goes_anywhere(part: Part) -> bool:
    """Return whether a part's move does more than turn models on the spot."""
    decision, answer = part.decision, part.answer
    return isinstance(answer, Moves) and not (
        isinstance(decision, SquadMoveDecision) and decision.leg.stays(answer.routes)
    )


def _has_nothing_to_shoot(part: Part) -> bool:
    decision = part.decision
    return (
        isinstance(decision, ShootingDecision) and part.option is not None and not decision.strongest_volley
    )


def _is_shooting_out(part: Part) -> bool:
    return part.decision.prompt.kind is PromptKind.GARRISON_ORDERS and part.answer == Pick(
        GarrisonOrder.SHOOT_OUT
    )


def _targets_of(part: Part) -> str:
    """Return the names of the squads and garrisons that a part fires at, or a count if many, or ""."""
    if not (isinstance(part.decision, ShootingDecision) and isinstance(shots := part.answer, Shots)):
        return ""
    battle = part.decision.battle
    targets = dict.fromkeys(squad_or_garrison_of(battle, as_target_id(shot.target)) for shot in shots.shots)
    names = [
        garrisons.title(battle, found) if isinstance(found, int) else battle.squad_name(found)
        for found in map(squad_or_garrison, targets)
    ]
    return and_list(names) if len(names) <= _MOST_TARGETS_NAMED else count_of(len(names), "target")


def _agreeing(battle: Battle, squad: SquadId, phrases: list[str]) -> str:
    is_plural = len(battle.squads[squad].models) > 1
    return ", ".join(map(plural_verb, phrases) if is_plural else phrases)


def _unloader(part: Part, squad: SquadId) -> SquadId | None:
    """Return the transport that a squad is getting out of, or None if it is in several, or in holding."""
    battle: Battle = part.before.now
    carriers = battle.squads_of(carriers_of(battle, squad))
    return carriers[0] if len(carriers) == 1 else None


def _unloading(deeds: Deeds, part: Part, squad: SquadId) -> list[str]:
    name = deeds.before.squad_name(squad)
    if not isinstance(part.answer, Moves):
        return [f"keeps {name} aboard"]
    return ["unloads" if deeds.unloaded == [squad] else f"unloads {name}"]


def _phrases(part: Part) -> list[str]:
    """Return what a part does, as verbs in the singular."""
    decision, answer = part.decision, part.answer
    is_pass = part.option is not None and part.option.is_pass
    if isinstance(decision, SquadMoveDecision):
        if isinstance(answer, Moves):
            return _move_phrases(part, decision.leg)
        return [_staying(decision.leg) if is_pass else "shoots first"]
    if decision.prompt.kind is PromptKind.GARRISON_ORDERS and isinstance(answer, Pick):
        return [_GARRISON_WORDS[GarrisonOrder(answer.option)]]
    if isinstance(decision, Move) and decision.prompt.kind is PromptKind.MAN_WALLS:
        manned, bases = len(part.routes), len(decision.pieces)
        if 0 < manned < bases:
            return [f"mans the walls with {manned} of {bases}"]
    done, passed = _WORDS.get(decision.prompt.kind, ("chooses", "passes"))
    return [passed if is_pass or answer == Shots(()) else done]


def _staying(leg: Leg) -> str:
    if leg.garrison_left is not None:
        return "stays inside"
    if leg.arrives:
        return "stays aboard" if leg.disembarks else "stays off the table"
    return "stays landed" if leg.is_landed else "holds position"


def _move_phrases(part: Part, leg: Leg) -> list[str]:
    ending = ending_in(part)
    if leg.disembarks:
        going = ["gets out" if leg.garrison_left is None else "comes out"]
    elif leg.is_landed and ending == PlainMove():
        going = ["lifts off", "flies on"] if goes_anywhere(part) else ["lifts off"]
    elif not goes_anywhere(part):
        going = ["turns"] if ending == PlainMove() else []
    else:
        going = ["flies" if leg.unit.is_aircraft else "moves"]
    match ending:
        case Land() | Unload() | Load() if not leg.is_airborne(ending) and leg.unit.is_aircraft:
            return [*going, "lands"] if going or not leg.is_landed else ["stays landed"]
        case Embark():
            return [*going, "boards"]
        case Enter():
            return [*going, "enters"]
        case LeaveTable():
            return [*going, "leaves the table"]
    return going or ["stops"]
