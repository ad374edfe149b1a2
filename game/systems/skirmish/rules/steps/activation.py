"""Picking the unit that acts next. The pick is one step and the act another, as the replay shows them."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from game.engine.decisions import BACK, Choose, Option, Prompt
from game.engine.events import Event
from game.engine.rolls import roll_off
from game.engine.ruleset import Play
from game.engine.verdict import Verdict, refused
from game.systems.skirmish.rules.state.battle import AnyPosition, P
from game.systems.skirmish.rules.state.ids import NO_UNIT, UnitId
from game.systems.skirmish.rules.state.prompts import SharedPromptKind
from game.words import says

END = "end"
GO_FIRST, GO_SECOND = "first", "second"
PICK_HINT = "Click one of its models, or pick it in the roster."

_MOST_BUTTONS = 5


def unit_options(
    battle: P, units: Sequence[UnitId], readiness: Callable[[P, UnitId], Verdict]
) -> list[Option]:
    """A unit that cannot act is there too, so that a click on it says why."""
    return [
        Option(
            unit,
            battle.name(unit),
            refused(battle.RULES.sequence, says(battle.name(unit), "has already acted"))
            if unit in battle.turn.acted
            else readiness(battle, unit),
            tuple(battle.members(unit)),
        )
        for unit in units
    ]


async def act_or_pick(
    play: Play[P],
    options: Sequence[Option],
    act: Callable[[Play[P], UnitId, list[Option]], Awaitable[None]],
    prompt: Prompt,
    ending: str = "",
) -> bool:
    """One step of a side's go, and False once that is over. `act` is given the unit and its `way_back`."""
    if unit := active_unit(play, options):
        await act(play, unit, way_back(play.now, options))
        return True
    return await pick_unit(play, prompt, options, ending)


async def pick_unit(play: Play[P], prompt: Prompt, options: Sequence[Option], ending: str = "") -> bool:
    """Gives whether one is now active. A lone unit is not asked for, since it can pass for itself."""
    able = [option for option in options if option.verdict]
    picked = able[0].id if able else END
    if len(able) > 1:
        end = [Option(END, ending, is_pass=True)] * bool(ending)
        prompt = replace(prompt, can_pause=True, picks_who_acts=True, is_listed=len(able) > _MOST_BUTTONS)
        rest = [option for option in options if not option.verdict]
        # A pick that takes a standing order is of little moment, so ending comes first.
        picked = (await Choose(prompt, [*end, *able, *rest] if prompt.topic else [*able, *rest, *end])).option
    play.now = play.now.this_turn(active=NO_UNIT if picked == END else UnitId(picked))
    return picked != END


def way_back(battle: AnyPosition, options: Sequence[Option]) -> list[Option]:
    """For a unit that has done nothing yet. A click on another that could act takes it."""
    others = [option for option in options if option.verdict and option.id != battle.turn.active]
    pieces = tuple(piece for option in others for piece in option.pieces)
    return [Option(BACK, "Another unit", pieces=pieces)] * bool(others)


def able_units(battle: AnyPosition, options: Sequence[Option]) -> list[UnitId]:
    """Return the units among some options that may be picked, in the options' order."""
    allowed = (UnitId(option.id) for option in options if option.verdict)
    return [unit for unit in allowed if unit in battle.units]


def active_unit(play: Play[P], options: Sequence[Option]) -> UnitId | None:
    """The referee may have left the one that was picked unable to act."""
    active = play.now.turn.active
    return active if any(option.id == active and option.verdict for option in options) else None


def stand_down(play: Play[P]) -> None:
    play.now = play.now.this_turn(active=NO_UNIT)


def finish(play: Play[P], unit: UnitId) -> None:
    play.now = play.now.with_acted(unit).this_turn(active=NO_UNIT)


async def choose_first(play: Play[P], prize: str, hint: str, rule: str) -> int:
    """The winner of a roll-off says which side goes first."""
    winner = roll_off(play, (0, 0), prize, rule)
    options = [
        Option(GO_FIRST, "Go first"),
        Option(GO_SECOND, f"Let {play.now.side_name(1 - winner)} go first"),
    ]
    prompt = Prompt(SharedPromptKind.FIRST_TURN, winner, "choose who goes first", hint)
    first = winner if (await Choose(prompt, options)).option == GO_FIRST else 1 - winner
    play.log(Event(f"{play.now.side_name(first)} will go first", rule, first))
    return first
