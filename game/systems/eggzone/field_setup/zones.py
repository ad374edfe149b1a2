"""Standard and random deployment zones (F5.2, F5.3), and the initiative that they give (F5.5)."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import product
from math import fsum

import shapely

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event, RollTitle
from game.engine.marks import Mark, Report, Row, Tone, Zone, percent
from game.engine.rolls import roll_off
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.field_setup import areas
from game.systems.eggzone.field_setup.field import FINISH, FieldPosition, Play, as_battle_play
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.state import Stage
from game.systems.eggzone.rules.house_rules import HouseRules
from game.words import count_of

_RANDOM = "random"  # the id of the option to roll


def lowest_zones(rules: HouseRules) -> tuple[int, ...]:
    """Return the zones that a side takes if the choice is left to the game, which start along its edge."""
    return areas.ZONES[: rules.zones_each]


@cache
def zone_odds(dice: int) -> Mapping[frozenset[int], float]:
    """Return the chance of each set of zones that some dice can give (F5.3)."""
    throws = Counter(map(frozenset, product(areas.ZONES, repeat=dice)))
    total = throws.total()
    return {zones: count / total for zones, count in throws.items()}


def random_zones_report(rules: HouseRules) -> Report:
    """Return the odds of rolling for zones (F5.3, F5.4)."""
    dice = rules.zones_each

    def chance(is_wanted: Callable[[frozenset[int]], bool]) -> str:
        return percent(fsum(odds for zones, odds in zone_odds(dice).items() if is_wanted(zones)))

    rows = [Row(count_of(dice, "different zone"), chance(lambda zones: len(zones) == dice), "F5.3")]
    summary = "Each die gives a zone, and a repeat is lost."
    if (most := _most_forward_zones(rules)) < min(dice, len(areas.FORWARD)):
        label = f"{most + 1} or more forward zones"
        rows.append(Row(label, chance(lambda zones: len(zones & {*areas.FORWARD}) > most), "F5.3"))
        summary += f" It is the only way to {label}."
    rows.append(Row("No table edge at all", f"1 in {len(areas.ZONES) ** dice}", "F5.4"))  # all 5s
    return Report("Random zones", summary, tuple(rows))


def check_standard_zones(rules: HouseRules, numbers: Sequence[int]) -> Verdict:
    """Check that the zones picked so far leave room for those that must be on the side's edge (F5.2)."""
    if sum(number in areas.FORWARD for number in numbers) > (most := _most_forward_zones(rules)):
        total = rules.zones_each
        return refused("F5.2", f"{total - most} of your {count_of(total, 'zone')} must be on your table edge")
    return ALLOWED


async def choose_zones(play: Play) -> None:
    """Ask both sides for their zones, and settle the initiative.

    Nothing is logged or rolled until both have chosen, so that neither learns the other's choice.
    """
    picks: list[tuple[int, ...]] = []
    while len(picks) < 2:
        picked = await _pick_zones(play.now, len(picks))
        if picked is None:
            picks += [lowest_zones(play.now.rules)] * (2 - len(picks))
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
    count, picked = field.rules.zones_each, list[int]()
    while len(picked) < count:
        options = [
            Option(
                option_id,
                f"Zone {number}",
                check_standard_zones(field.rules, [*picked, number]),
                marks=(Zone(shapes[number], Tone.GOOD),),
                area=shapes[number],
                report=_initiative_report([*picked, number]),
            )
            for option_id, number in by_id.items()
            if number not in picked
        ]
        guides: list[Mark] = [Zone(shapes[number], Tone.OWN, hatched=True) for number in picked]
        title = f"pick zone {len(picked) + 1} of {count}, in secret"
        hint = "Click a zone twice, unseen by the other player. The lower total has the initiative."
        prompt = Prompt(FieldPromptKind.ZONE, side, title, hint, is_listed=True)
        if not picked:
            label = f"Roll {count} dice instead" if count > 1 else "Roll a die instead"
            options.append(Option(_RANDOM, label, report=random_zones_report(field.rules)))
        chosen = (await Choose(prompt, [*options, FINISH], guides)).option
        if chosen in (_RANDOM, FINISH.id):
            return () if chosen == _RANDOM else None
        picked.append(by_id[chosen])
    return tuple(picked)


def _most_forward_zones(rules: HouseRules) -> int:
    """Return how many of the zones that a side picks may be forward ones (F5.2)."""
    return max(rules.zones_each - rules.zones_on_edge, 0)


def _initiative_report(numbers: list[int]) -> Report:
    summary = "You deploy in your zones, and come on by every table edge that they touch."
    total = Row(" + ".join(map(str, numbers)) + ", for the initiative", str(sum(numbers)), "F5.5", True)
    return Report(f"With zone {numbers[-1]}", summary, (total,))


def _reveal_zones(play: Play, side: int, picked: tuple[int, ...]) -> tuple[int, ...]:
    """Log a side's zones, rolling for them if it picked none, and return their numbers."""
    name = play.now.side_name(side)
    dice = () if picked else play.roll(play.now.rules.zones_each, f"for {name}'s zones")
    numbers = tuple(sorted({*picked, *dice}))
    noun = "zones" if len(numbers) > 1 else "zone"
    text = f"{name} {'rolls' if dice else 'takes'} {noun} {', '.join(map(str, numbers))}"
    rule = "F5.3" if dice else "F5.2"
    secret = "The deployment zones have been revealed since."
    title = RollTitle("Deployment zones", side=side) if dice else None
    play.log(
        Event(
            text,
            rule,
            side,
            dice=dice,
            successes=(1,) * len(dice),
            also=("F5.1", "F5.4"),
            reveals=secret,
            title=title,
        )
    )
    return numbers
