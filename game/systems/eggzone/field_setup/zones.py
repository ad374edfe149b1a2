"""Choosing deployment zones, and the initiative that they give (F5.2, F5.3, F5.5)."""

from collections.abc import Sequence
from itertools import product
from statistics import fmean

import shapely

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Mark, Report, Row, Tone, Zone, percent
from game.engine.rolls import roll_off
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.field_setup import areas
from game.systems.eggzone.field_setup.field import FINISH, Field, Play, plain
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.state import Stage

COUNT = 3
HOME = 1, 2, 3
ROLLS = [set(dice) for dice in product(areas.ZONES, repeat=COUNT)]
RANDOM = Option(
    "random",
    "Roll 3 dice instead",
    report=Report(
        "Random zones",
        "Each die gives a zone, and a repeat is lost. It is the only way to two or three forward zones.",
        (
            Row("Three different zones", percent(fmean(len(own) == COUNT for own in ROLLS)), "F5.3"),
            Row(
                "Two or more forward zones",
                percent(fmean(len(own & {*areas.FORWARD}) > 1 for own in ROLLS)),
                "F5.3",
            ),
            Row("No table edge at all", f"{ROLLS.count({5})} in {len(ROLLS)}", "F5.4"),
        ),
    ),
)


def is_standard(numbers: Sequence[int]) -> Verdict:
    """For as many as have been picked so far."""
    if sum(number in areas.FORWARD for number in numbers) > 1:
        return refused("F5.2", "Two of the three must be on your table edge")
    return ALLOWED


async def choose_zones(play: Play) -> None:
    """Nothing is logged or rolled until both have chosen, so that neither learns the other's choice."""
    picks: list[tuple[int, ...]] = []
    while len(picks) < 2:
        picked = await _pick(play.now, len(picks))
        picks += [HOME] * (2 - len(picks)) if picked is None else [picked]
    first, second = (_reveal(play, side, picked) for side, picked in enumerate(picks))
    if sum(first) == sum(second):
        winner = roll_off(plain(play), (0, 0), "the initiative", "F5.5")
    else:
        winner, (low, high) = int(sum(second) < sum(first)), sorted([sum(first), sum(second)])
        play.log(Event(f"{play.now.side_name(winner)} has the initiative, {low} to {high}", "F5.5", winner))
    play.now = play.now.replace(
        zones=(first, second), initiative=winner, to_play=1 - winner, stage=Stage.DEPLOYMENT
    )


async def _pick(field: Field, side: int) -> tuple[int, ...] | None:
    """Empty for a roll, and None if it is left to the game."""
    shapes = {number: shapely.box(*areas.zone(field, side, number)) for number in areas.ZONES}
    by_id = {str(number): number for number in areas.ZONES}
    picked: list[int] = []
    while len(picked) < COUNT:
        options = [
            Option(
                option_id,
                f"Zone {number}",
                is_standard([*picked, number]),
                marks=(Zone(shapes[number], Tone.GOOD),),
                area=shapes[number],
                report=_report([*picked, number]),
            )
            for option_id, number in by_id.items()
            if number not in picked
        ]
        guides: list[Mark] = [Zone(shapes[number], Tone.OWN, hatched=True) for number in picked]
        title = f"pick zone {len(picked) + 1} of {COUNT}, in secret"
        hint = "Click a zone, unseen by the other player. The lower total has the initiative."
        prompt = Prompt(FieldPromptKind.ZONE, side, title, hint, is_listed=True)
        chosen = (await Choose(prompt, [*options, *[RANDOM] * (not picked), FINISH], guides)).option
        if chosen in (RANDOM.id, FINISH.id):
            return () if chosen == RANDOM.id else None
        picked.append(by_id[chosen])
    return tuple(picked)


def _report(numbers: list[int]) -> Report:
    summary = "You deploy in your zones, and come on by every table edge that they touch."
    total = Row(" + ".join(map(str, numbers)) + ", for the initiative", str(sum(numbers)), "F5.5", True)
    return Report(f"With zone {numbers[-1]}", summary, (total,))


def _reveal(play: Play, side: int, picked: tuple[int, ...]) -> tuple[int, ...]:
    name = play.now.side_name(side)
    dice = () if picked else play.roll(COUNT, f"for {name}'s zones")
    numbers = tuple(sorted({*picked, *dice}))
    text = (
        f"{name} {'rolls' if dice else 'takes'} zone{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
    )
    rule = "F5.3" if dice else "F5.2"
    secret = "The deployment zones have been revealed since."
    play.log(
        Event(text, rule, side, dice=dice, successes=(1,) * len(dice), also=("F5.1", "F5.4"), reveals=secret)
    )
    return numbers
