"""Standard and random deployment zones (F5.2, F5.3), and the initiative that they give (F5.5)."""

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
from game.systems.eggzone.field_setup.field import FINISH, FieldPosition, Play, as_battle_play
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.state import Stage

COUNT = 3  # how many zones a side picks, or dice it rolls
HOME = 1, 2, 3  # the zones along a side's edge, which it takes if the choice is left to the game
ROLLS = [set(dice) for dice in product(areas.ZONES, repeat=COUNT)]  # the zones from every possible roll
RANDOM = Option(
    "random",
    "Roll 3 dice instead",
    report=Report(
        "Random zones",
        "Each die gives a zone, and a repeat is lost. It is the only way to two or three forward zones.",
        (
            Row("Three different zones", percent(fmean(len(zones) == COUNT for zones in ROLLS)), "F5.3"),
            Row(
                "Two or more forward zones",
                percent(fmean(len(zones & {*areas.FORWARD}) > 1 for zones in ROLLS)),
                "F5.3",
            ),
            Row("No table edge at all", f"{ROLLS.count({5})} in {len(ROLLS)}", "F5.4"),
        ),
    ),
)


def check_standard_zones(numbers: Sequence[int]) -> Verdict:
    """Check the zones picked so far against standard deployment, which allows one forward zone (F5.2)."""
    if sum(number in areas.FORWARD for number in numbers) > 1:
        return refused("F5.2", "Two of the three must be on your table edge")
    return ALLOWED


async def choose_zones(play: Play) -> None:
    """Ask both sides for their zones, and settle the initiative.

    Nothing is logged or rolled until both have chosen, so that neither learns the other's choice.
    """
    picks: list[tuple[int, ...]] = []
    while len(picks) < 2:
        picked = await _pick_zones(play.now, len(picks))
        if picked is None:
            picks += [HOME] * (2 - len(picks))
        else:
            picks.append(picked)
    first, second = (_reveal_zones(play, side, picked) for side, picked in enumerate(picks))
    if sum(first) == sum(second):
        winner = roll_off(as_battle_play(play), (0, 0), "the initiative", "F5.5")
    else:
        winner = 0 if sum(first) < sum(second) else 1
        low, high = sorted([sum(first), sum(second)])
        play.log(Event(f"{play.now.side_name(winner)} has the initiative, {low} to {high}", "F5.5", winner))
    play.now = play.now.replace(
        zones=(first, second), initiative=winner, to_play=1 - winner, stage=Stage.DEPLOYMENT
    )


async def _pick_zones(field: FieldPosition, side: int) -> tuple[int, ...] | None:
    """Ask a side for its zones. Return () if it will roll for them, or None if it leaves them to the game."""
    shapes = {number: shapely.box(*areas.zone(field, side, number)) for number in areas.ZONES}
    by_id = {str(number): number for number in areas.ZONES}
    picked: list[int] = []
    while len(picked) < COUNT:
        options = [
            Option(
                option_id,
                f"Zone {number}",
                check_standard_zones([*picked, number]),
                marks=(Zone(shapes[number], Tone.GOOD),),
                area=shapes[number],
                report=_initiative_report([*picked, number]),
            )
            for option_id, number in by_id.items()
            if number not in picked
        ]
        guides: list[Mark] = [Zone(shapes[number], Tone.OWN, hatched=True) for number in picked]
        title = f"pick zone {len(picked) + 1} of {COUNT}, in secret"
        hint = "Click a zone, unseen by the other player. The lower total has the initiative."
        prompt = Prompt(FieldPromptKind.ZONE, side, title, hint, is_listed=True)
        if not picked:
            options.append(RANDOM)
        chosen = (await Choose(prompt, [*options, FINISH], guides)).option
        if chosen in (RANDOM.id, FINISH.id):
            return () if chosen == RANDOM.id else None
        picked.append(by_id[chosen])
    return tuple(picked)


def _initiative_report(numbers: list[int]) -> Report:
    summary = "You deploy in your zones, and come on by every table edge that they touch."
    total = Row(" + ".join(map(str, numbers)) + ", for the initiative", str(sum(numbers)), "F5.5", True)
    return Report(f"With zone {numbers[-1]}", summary, (total,))


def _reveal_zones(play: Play, side: int, picked: tuple[int, ...]) -> tuple[int, ...]:
    """Log a side's zones, rolling for them if it picked none, and return their numbers."""
    name = play.now.side_name(side)
    dice = () if picked else play.roll(COUNT, f"for {name}'s zones")
    numbers = tuple(sorted({*picked, *dice}))
    noun = "zones" if len(numbers) > 1 else "zone"
    text = f"{name} {'rolls' if dice else 'takes'} {noun} {', '.join(map(str, numbers))}"
    rule = "F5.3" if dice else "F5.2"
    secret = "The deployment zones have been revealed since."
    play.log(
        Event(text, rule, side, dice=dice, successes=(1,) * len(dice), also=("F5.1", "F5.4"), reveals=secret)
    )
    return numbers
