"""Picking the unit that acts next.

The pick is one step and the unit's action is another, so that a replay shows them separately.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from game.engine.decisions import BACK, Choose, Option, Prompt
from game.engine.events import Event
from game.engine.rolls import roll_off
from game.engine.ruleset import Play
from game.engine.verdict import Verdict, refused
from game.systems.skirmish.rules.state.battle import AnyPosition, P
from game.systems.skirmish.rules.state.ids import NO_UNIT, UnitId
from game.systems.skirmish.rules.state.prompts import SharedPromptKind
from game.words import short_list, with_verb

END = "end"
GO_FIRST, GO_SECOND = "first", "second"
PICK_HINT = "Click one of its models, or pick it in the roster."

_MAX_BUTTONS = 5  # with more units than this, they are offered as a list


@dataclass(frozen=True)
class Ending:
    """The choice of picking no more units."""

    label: str
    fate: str = ""  # what that costs those that are left, if it matters: "will not shoot this turn"

    def forfeits(self, names: Sequence[str]) -> str:
        """Return what it costs some units that could still act, or "" if that does not matter."""
        return f"{short_list(names)} {self.fate}" if self.fate else ""


def unit_options(
    battle: P, units: Sequence[UnitId], check_can_act: Callable[[P, UnitId], Verdict]
) -> list[Option]:
    """Return an option for each unit. One that cannot act is included, so that a click on it says why."""
    return [
        Option(
            unit,
            battle.name(unit),
            refused(battle.RULES.sequence, with_verb(battle.name(unit), "has already acted"))
            if unit in battle.turn.acted
            else check_can_act(battle, unit),
            tuple(battle.members(unit)),
        )
        for unit in units
    ]


async def act_or_pick(
    play: Play[P],
    options: Sequence[Option],
    act: Callable[[Play[P], UnitId, list[Option]], Awaitable[None]],
    prompt: Prompt,
    ending: Ending | None = None,
) -> bool:
    """Let the active unit act, or else ask for one to be picked. Return False once the side has finished.

    `act` is given the unit and the options from `back_options_for`. `ending` is as for `pick_unit`.
    """
    if unit := active_unit(play, options):
        await act(play, unit, back_options_for(play.now, options))
        return True
    return await pick_unit(play, prompt, options, ending)


async def pick_unit(
    play: Play[P], prompt: Prompt, options: Sequence[Option], ending: Ending | None = None
) -> bool:
    """Ask which unit acts next, and return whether one is now active.

    If only one can act it is picked without asking, since its next prompt lets it pass. With an `ending`,
    the player is also offered a button to pick none.
    """
    able = [option for option in options if option.verdict]
    picked = able[0].id if able else END
    if len(able) > 1:
        names = [option.label for option in able]
        end = [Option(END, ending.label, is_pass=True, forfeits=ending.forfeits(names))] if ending else []
        prompt = replace(
            prompt,
            referee_may_edit=True,
            picks_who_acts=True,
            is_listed=len(able) > _MAX_BUTTONS,
            rule=play.now.RULES.sequence,
        )
        unable = [option for option in options if not option.verdict]
        # A pick that a standing order can answer (it has a topic) matters little, so ending is listed first.
        ordered = [*end, *able, *unable] if prompt.topic else [*able, *unable, *end]
        picked = (await Choose(prompt, ordered)).option
    play.now = play.now.replace_turn(active=NO_UNIT if picked == END else UnitId(picked))
    return picked != END


def back_options_for(battle: AnyPosition, options: Sequence[Option]) -> list[Option]:
    """Return the option to pick another unit instead, or an empty list if no other can act.

    It is offered while the active unit has done nothing. A click on another unit that could act chooses it.
    """
    others = [option for option in options if option.verdict and option.id != battle.turn.active]
    pieces = tuple(piece for option in others for piece in option.pieces)
    return [Option(BACK, "Another unit", pieces=pieces)] if others else []


def able_units(battle: AnyPosition, options: Sequence[Option]) -> list[UnitId]:
    """Return the units among some options that may be picked, in the options' order."""
    allowed = (UnitId(option.id) for option in options if option.verdict)
    return [unit for unit in allowed if unit in battle.units]


def active_unit(play: Play[P], options: Sequence[Option]) -> UnitId | None:
    """Return the unit that was picked, if it can still act. The referee may have changed that."""
    active = play.now.turn.active
    return active if any(option.id == active and option.verdict for option in options) else None


def cancel_activation(play: Play[P]) -> None:
    """Unpick the active unit, which may be picked again."""
    play.now = play.now.replace_turn(active=NO_UNIT)


def finish_activation(play: Play[P], unit: UnitId) -> None:
    """Mark a unit as having acted, so that the next can be picked."""
    play.now = play.now.with_acted(unit).replace_turn(active=NO_UNIT)


async def choose_first(play: Play[P], prize: str, hint: str, rule: str) -> int:
    """Roll off, let the winner choose which side goes first, and return that side."""
    winner = roll_off(play, (0, 0), prize, rule)
    options = [
        Option(GO_FIRST, "Go first"),
        Option(GO_SECOND, f"Let {play.now.side_name(1 - winner)} go first"),
    ]
    prompt = Prompt(SharedPromptKind.FIRST_TURN, winner, "choose who goes first", hint)
    first = winner if (await Choose(prompt, options)).option == GO_FIRST else 1 - winner
    play.log(Event(f"{play.now.side_name(first)} will go first", rule, first))
    return first
