"""Rolling dice in the open, so that each reaches the log."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from game.engine.announcements import end_roll
from game.engine.events import Event, RollTitle, Stakes
from game.engine.ruleset import Play, PositionT
from game.engine.sides import leading_side
from game.records import replace
from game.words import possessive_of, with_verb

T = TypeVar("T")


def roll_for(
    play: Play[PositionT],
    count: int,
    needed: int,
    text: str,
    rule: str,
    *also: str,
    stakes: Stakes | None = None,
    is_assumed_to_pass: bool = False,
) -> int:
    """Roll and log some dice, and return how many reach a number.

    A forecast takes them to fail, unless `is_assumed_to_pass`.
    """
    dice = play.roll(count, f"for this: {text}", play.die_faces if is_assumed_to_pass else 1)
    play.log(dice_row(text, rule, dice, needed, also, stakes, play.die_faces))
    return sum(face >= needed for face in dice)


def at_random(play: Play[PositionT], items: Sequence[T], name: Callable[[T], str], rule: str) -> T:
    """Pick one of some items with equal chances, by dice that are read as the digits of a number.

    A number that is left over is rolled again.
    """
    count = 1
    while 6**count < len(items):
        count += 1
    share: int = 6**count // len(items)
    while len(items) > 1:
        dice = play.roll(count, f"to pick one of {len(items)} at random")
        index = int("".join(str(face - 1) for face in dice), 6) // share
        is_picked = index < len(items)
        text = f"At random: {name(items[index])}" if is_picked else "Rolled again"
        successes = (int(is_picked),) * count
        play.log(Event(text, rule, detail=True, dice=dice, successes=successes, label="At random"))
        if is_picked:
            return items[index]
    return items[0]


def roll_off(play: Play[PositionT], bonuses: tuple[int, int], prize: str, rule: str) -> int:
    """Roll a die for each side and add its bonus, until one side is higher. Return that side."""
    first, second = (possessive_of(play.now.side_name(side)) for side in (0, 1))
    while True:
        dice = play.roll(2, f"for {prize}: {first}, then {second}")
        totals = [face + bonus for face, bonus in zip(dice, bonuses, strict=True)]
        winner = leading_side((totals[0], totals[1]))
        text = (
            "A tie, so both roll again"
            if winner is None
            else with_verb(play.now.side_name(winner), f"wins {prize}, {max(totals)} to {min(totals)}")
        )
        play.log(Event(text, rule, winner, title=RollTitle("Roll-off", f"for {prize}")))
        for side, (face, bonus) in enumerate(zip(dice, bonuses, strict=True)):
            label = play.now.side_name(side) + (f", adding {bonus}" if bonus else "")
            won, stakes = (int(side == winner),), Stakes(side, "Roll-offs")
            play.log(Event(label, detail=True, dice=(face,), successes=won, stakes=stakes))
        end_roll(play, text)
        if winner is not None:
            return winner


def dice_row(
    text: str,
    rule: str,
    dice: tuple[int, ...],
    needed: int,
    also: tuple[str, ...],
    stakes: Stakes | None,
    sides: int = 6,
) -> Event:
    """Return the event that logs some dice, each of which succeeds if it reaches a number."""
    successes = tuple(int(face >= needed) for face in dice)
    stakes = stakes and replace(stakes, ways=sum(face >= needed for face in range(1, sides + 1)))
    return Event(text, rule, detail=True, dice=dice, successes=successes, also=also, stakes=stakes)
