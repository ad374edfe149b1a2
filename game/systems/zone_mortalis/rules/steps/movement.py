"""The Movement phase: moving, advancing, falling back and working airlocks (Z3.3, Z4.1 to Z4.3)."""

from game.engine.answers import Moves, Pick
from game.engine.decisions import BACK, Option, Prompt
from game.engine.events import Event, Stakes
from game.engine.marks import Report, Row, Tone
from game.engine.verdict import ALLOWED, refused
from game.systems.skirmish.rules.queries.movement import paths_of
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.steps import activation
from game.systems.skirmish.rules.steps.movement import make_move
from game.systems.zone_mortalis.rules.decisions.movement import WalkOrder
from game.systems.zone_mortalis.rules.queries.movement import QUAKE, FallBack, Walk, shaken
from game.systems.zone_mortalis.rules.state.battle import Battle, Play
from game.systems.zone_mortalis.rules.state.prompts import PromptKind
from game.systems.zone_mortalis.rules.state.state import Phase
from game.systems.zone_mortalis.rules.steps.airlocks import work_airlock
from game.table.measure import inches, length
from game.words import listed, says

ADVANCE, STAY = "advance", "stay"

_HINT = "Click where it should go, or an airlock to work. Then drag single models, if you like."


async def movement_phase(play: Play) -> None:
    battle, side = play.now, play.now.state.side
    options = activation.unit_options(battle, battle.on_board(side), lambda *_: ALLOWED)
    prompt = Prompt(PromptKind.UNIT_TO_MOVE, side, "pick a unit to move", activation.PICK_HINT)
    if not await activation.act_or_pick(play, options, _move, prompt, "End movement"):
        play.now = play.now.in_phase(Phase.ARRIVALS)


def first_walk(battle: Battle, unit: UnitId) -> Walk:
    left = dict.fromkeys(battle.places_of(unit), shaken(battle, battle.profile(unit).move))
    return (FallBack if battle.engaged_with(unit) else Walk)(battle, unit, left)


async def _move(play: Play, unit: UnitId, way_back: list[Option]) -> None:
    """It goes by stretches. Each but the last ends with an airlock, or with the roll to advance."""
    walk: Walk | None = first_walk(play.now, unit)
    is_fresh = True
    while walk is not None:
        match await _order(walk, is_fresh, way_back * is_fresh):
            case Pick(option) if option == BACK:
                activation.stand_down(play)
                return
            case Pick(option) if option == ADVANCE:
                walk = _advance(play, walk)
            case Moves() as moves:
                walk = _go(play, walk, moves)
            case _:
                walk = None
        is_fresh = False
    activation.finish(play, unit)


def _order(walk: Walk, is_fresh: bool, way_back: list[Option]) -> WalkOrder:
    battle, unit, name = walk.battle, walk.unit, walk.battle.name(walk.unit)
    stay = Option(STAY, "Stay" if is_fresh else "End the move", is_pass=True)
    title = (
        f"move {name}"
        if is_fresh
        else f"move {name} on, by up to {inches(round(max(walk.left.values()), 1))}"
    )
    if isinstance(walk, FallBack):
        title, stay = (
            says(name, "is engaged: stay, or fall back"),
            Option(STAY, "Stay and fight", is_pass=True),
        )
    prompt = Prompt(PromptKind.MOVE, walk.side, title, _HINT, can_pause=is_fresh, subject=unit)
    return WalkOrder(
        walk, prompt, [stay, *[_advancing(walk)] * (unit not in battle.turn.advanced), *way_back]
    )


def _advancing(walk: Walk) -> Option:
    battle = walk.battle
    rows = (
        Row("Added to the move", "D6″", "Z4.2", True),
        *[Row("Hull quake", f"−{QUAKE}″", "Z8.3", tone=Tone.WARN)] * battle.state.is_quaking,
        Row("No charge this turn", rule="Z4.2", tone=Tone.WARN),
        Row("Only Assault weapons may fire", "−1 to hit", "Z5.2", tone=Tone.WARN),
    )
    is_falling_back = isinstance(walk, FallBack) or walk.unit in battle.turn.fell_back
    verdict = refused("Z4.3", "A unit that falls back cannot advance") if is_falling_back else ALLOWED
    return Option(ADVANCE, "Advance", verdict, report=Report("Advance", "The die is rolled at once.", rows))


def _advance(play: Play, walk: Walk) -> Walk:
    battle, name = play.now, play.now.name(walk.unit)
    dice = play.roll(1, f"for {name} to advance")
    extra, also = shaken(battle, dice[0]), ("Z8.3",) * battle.state.is_quaking
    text = says(name, f"advances: {inches(extra)} more") + ", in the quake" * battle.state.is_quaking
    play.log(
        Event(
            text,
            "Z4.2",
            walk.side,
            dice=dice,
            successes=(1,),
            also=also,
            stakes=Stakes(walk.side, "Advances"),
        )
    )
    play.now = battle.with_advanced(walk.unit)
    left = {model: own + extra for model, own in walk.left.items()}
    return Walk(play.now, walk.unit, left, walk.opened, walk.passed, walk.walked)


def _go(play: Play, walk: Walk, moves: Moves) -> Walk | None:
    """Gives the rest of the move, if there is any."""
    unit, is_falling_back = walk.unit, isinstance(walk, FallBack)
    if make_move(
        play, unit, moves.routes, "falls back" if is_falling_back else "moves", walk.rule, walk.walked
    ):
        play.now = play.now.with_moved(unit)
        play.now = play.now.with_fallen_back(unit) if is_falling_back else play.now
    if (airlock := walk.airlock_worked_by(moves.finish)) is None:
        return None
    work_airlock(play, unit, airlock)
    battle = play.now
    if foes := battle.engaged_with(unit):
        play.log(
            Event(
                says(battle.name(unit), f"is face to face with {listed(map(battle.name, foes))}"),
                "Z4.1",
                detail=True,
            )
        )
        return None
    paths = paths_of(moves.routes)
    left = {model: max(walk.left[model] - length(path), 0) for model, path in paths.items()}
    opened = walk.opened.union({airlock}.intersection(battle.state.opened))
    walked = {model: walk.walked.get(model, 0) + length(path) for model, path in paths.items()}
    return Walk(battle, unit, left, opened, walk.passes(moves.routes), walked)
