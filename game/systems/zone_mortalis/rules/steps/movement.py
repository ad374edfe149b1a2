"""The Movement phase: moving, advancing, falling back and working airlocks (Z3.3, Z4.1 to Z4.3)."""

from game.engine.answers import Moves, Pick
from game.engine.decisions import BACK, Option, Prompt
from game.engine.events import Event, Stakes
from game.engine.marks import Report, Row, Tone
from game.engine.verdict import ALLOWED, refused
from game.systems.skirmish.rules.display.news import title_of
from game.systems.skirmish.rules.queries.movement import paths_of
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.steps import activation
from game.systems.skirmish.rules.steps.movement import make_move
from game.systems.zone_mortalis.rules.decisions.movement import WalkDecision
from game.systems.zone_mortalis.rules.queries.movement import (
    QUAKE_PENALTY,
    FallBack,
    Walk,
    closed_airlocks_crossed,
    distance_after_quake,
)
from game.systems.zone_mortalis.rules.state.battle import Battle, Play
from game.systems.zone_mortalis.rules.state.prompts import PromptKind
from game.systems.zone_mortalis.rules.state.state import Phase
from game.systems.zone_mortalis.rules.steps.airlocks import operate_airlock
from game.table.measure import inches, length
from game.words import and_list, with_verb

ADVANCE, STAY = "advance", "stay"

_HINT = "Click where it should go, or an airlock to work. Then drag single models, if you like."


async def movement_phase(play: Play) -> None:
    """Play one step of the Movement phase: pick a unit, or let the picked one move."""
    battle, side = play.now, play.now.state.side
    options = activation.unit_options(battle, battle.units_on_board(side), lambda *_: ALLOWED)
    prompt = Prompt(PromptKind.UNIT_TO_MOVE, side, "pick a unit to move", activation.PICK_HINT)
    if not await activation.act_or_pick(
        play, options, _move, prompt, activation.Ending("End movement", "will not move this turn")
    ):
        play.now = play.now.in_phase(Phase.ARRIVALS)


def first_walk(battle: Battle, unit: UnitId) -> Walk:
    """Return the first stretch of a unit's move, which is a fall back if it is engaged."""
    left = dict.fromkeys(battle.places_of(unit), distance_after_quake(battle, battle.profile(unit).move))
    return (FallBack if battle.engaged_with(unit) else Walk)(battle, unit, left)


async def _move(play: Play, unit: UnitId, back_options: list[Option]) -> None:
    """Move a unit in stretches. Each but the last ends at an airlock, or with the roll to advance."""
    walk: Walk | None = first_walk(play.now, unit)
    is_first = True
    while walk is not None:
        match await _walk_decision(walk, is_first, back_options if is_first else []):
            case Pick(option) if option == BACK:
                activation.cancel_activation(play)
                return
            case Pick(option) if option == ADVANCE:
                walk = _advance(play, walk)
            case Moves() as moves:
                walk = _make_stretch(play, walk, moves)
            case _:
                walk = None
        is_first = False
    activation.finish_activation(play, unit)


def _walk_decision(walk: Walk, is_first: bool, back_options: list[Option]) -> WalkDecision:
    battle, unit, name = walk.battle, walk.unit, walk.battle.name(walk.unit)
    if isinstance(walk, FallBack):
        title, stay_label = with_verb(name, "is engaged: stay, or fall back"), "Stay and fight"
    elif is_first:
        title, stay_label = f"move {name}", "Stay"
    else:
        title = f"move {name} on, by up to {inches(round(max(walk.left.values()), 1))}"
        stay_label = "End the move"
    options = [Option(STAY, stay_label, is_pass=True)]
    if unit not in battle.turn.advanced:
        options.append(_advance_option(walk))
    prompt = Prompt(PromptKind.MOVE, walk.side, title, _HINT, referee_may_edit=is_first, subject=unit)
    return WalkDecision(walk, prompt, options + back_options)


def _advance_option(walk: Walk) -> Option:
    battle = walk.battle
    rows = [Row("Added to the move", "D6″", "Z4.2", True)]
    if battle.state.is_quaking:
        rows.append(Row("Hull quake", f"−{QUAKE_PENALTY}″", "Z8.3", tone=Tone.WARN))
    rows.append(Row("No charge this turn", rule="Z4.2", tone=Tone.WARN))
    rows.append(Row("Only Assault weapons may fire", "−1 to hit", "Z5.2", tone=Tone.WARN))
    is_falling_back = isinstance(walk, FallBack) or walk.unit in battle.turn.fell_back
    verdict = refused("Z4.3", "A unit that falls back cannot advance") if is_falling_back else ALLOWED
    report = Report("Advance", "The die is rolled at once.", tuple(rows))
    return Option(ADVANCE, "Advance", verdict, report=report)


def _advance(play: Play, walk: Walk) -> Walk:
    battle, name = play.now, play.now.name(walk.unit)
    dice = play.roll(1, f"for {name} to advance")
    extra = distance_after_quake(battle, dice[0])
    text = with_verb(name, f"advances: {inches(extra)} more")
    if battle.state.is_quaking:
        text += ", in the quake"
    play.log(
        Event(
            text,
            "Z4.2",
            walk.side,
            dice=dice,
            successes=(1,),
            also=("Z8.3",) if battle.state.is_quaking else (),
            stakes=Stakes(walk.side, "Advances"),
            title=title_of(battle, walk.unit, "advances"),
            label="Extra inches",
        )
    )
    play.now = battle.with_advanced(walk.unit)
    left = {model: inches_left + extra for model, inches_left in walk.left.items()}
    return Walk(play.now, walk.unit, left, walk.opened, walk.passed, walk.walked)


def _make_stretch(play: Play, walk: Walk, moves: Moves) -> Walk | None:
    """Carry out one stretch of a move. Return the next stretch, or None if the move is over."""
    unit, is_falling_back = walk.unit, isinstance(walk, FallBack)
    verb = "falls back" if is_falling_back else "moves"
    if make_move(play, unit, moves.routes, verb, walk.rule, walk.walked):
        play.now = play.now.with_moved(unit)
        if is_falling_back:
            play.now = play.now.with_fallen_back(unit)
    for passed in closed_airlocks_crossed(walk.battle, walk.side, paths_of(moves.routes).values()):
        text = f"{walk.battle.deck.label(passed)} lets {walk.battle.name(unit)} through, and shuts again"
        play.log(Event(text, "Z3.5", walk.side, detail=True))
    if (airlock := walk.airlock_operated_by(moves.finish)) is None:
        return None
    operate_airlock(play, unit, airlock)
    battle = play.now
    if enemies := battle.engaged_with(unit):
        play.log(
            Event(
                with_verb(battle.name(unit), f"is face to face with {and_list(map(battle.name, enemies))}"),
                "Z4.1",
                detail=True,
            )
        )
        return None
    paths = paths_of(moves.routes)
    left = {model: max(walk.left[model] - length(path), 0) for model, path in paths.items()}
    opened = walk.opened | {airlock} if airlock in battle.state.opened else walk.opened
    walked = {model: walk.walked.get(model, 0) + length(path) for model, path in paths.items()}
    return Walk(battle, unit, left, opened, walk.airlocks_passed(moves.routes), walked)
