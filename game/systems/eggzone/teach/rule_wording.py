"""The wording of the reference and the coach that has to be worked out from the rules, such as their tables.

A text names one of these in braces, as it would a value. Each must read properly under any house rules.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from game.engine.dice import FACES
from game.systems.eggzone.rules.army.army_limits import battlegroup_share
from game.systems.eggzone.rules.army.attack import Attack, Target
from game.systems.eggzone.rules.house_rules import HouseRules
from game.table.measure import inches
from game.words import and_list, at_least, count_of

_LONGEST_VP_CHART = 6  # the most rows that are spelt out


@lru_cache(maxsize=8)
def rule_wording(rules: HouseRules) -> dict[str, str]:
    """Return each piece of wording, by the name that texts give it."""
    return {
        "battlegroup_share": battlegroup_share(rules),
        "medium_army_band": _span(rules.small_army_points + 1, rules.medium_army_points),
        "large_army_band": _span(rules.medium_army_points + 1, rules.large_army_points),
        "wreck_table": _wreck_table(rules),
        "landing_templates": _landing_templates(rules),
        "crash_table": _crash_table(rules),
        "garrison_room": _garrison_room(rules),
        "cqb_table": _cqb_table(rules),
        "bomb_dice": f"D{rules.bomb_damage}" if rules.bomb_damage > 1 else "1",
        "vp_chart": _vp_chart(rules),
        "move_cuts": _move_cuts(rules),
        "focus_reach": _focus_reach(rules),
        "terrain_table": _terrain_table(rules),
        "zones_at_home": _zones_at_home(rules),
    }


def _wreck_table(rules: HouseRules) -> str:
    """Write what becomes of a wreck's passengers (4.5)."""
    return _severity_table(
        rules.wreck_burns_roll,
        rules.wreck_implodes_roll,
        "they are unhurt",
        f"each {_loses_dp(rules.burning_damage_roll)}",
        f"each is destroyed on {at_least(rules.imploding_kill_roll)}",
    )


def _crash_table(rules: HouseRules) -> str:
    """Write what a destroyed aircraft does to its passengers, and to those below (5.6)."""
    hit = f"all under its template are hit on {at_least(rules.crash_hit_roll)}"
    return _severity_table(
        rules.crash_explodes_roll,
        rules.catastrophe_roll,
        "it is wrecked in an emergency landing, and its passengers are unhurt",
        f"it crashes: {hit} with energy {rules.crash_energy}, "
        f"and each passenger {_loses_dp(rules.crash_damage_roll)}",
        f"the crash is catastrophic: the hits have energy {rules.catastrophe_energy}, "
        f"and each passenger is destroyed on {at_least(rules.catastrophe_kill_roll)}",
    )


def _severity_table(worse_from: int, worst_from: int, mild: str, worse: str, worst: str) -> str:
    """Write a sentence for each result of a die, leaving out the mildest if no face gives it."""
    rows = (1, worse_from - 1, mild), (worse_from, worst_from - 1, worse), (worst_from, FACES[-1], worst)
    return " ".join(f"On {_numbers(first, last)} {result}." for first, last, result in rows if first <= last)


def _loses_dp(needed: int) -> str:
    return f"rolls a die for every DP that it has, and loses one for each {at_least(needed)}"


def _landing_templates(rules: HouseRules) -> str:
    """Write the radius of the template for each size of aircraft (5.2)."""
    medium, large = rules.medium_template_dp, rules.large_template_dp
    bands = (rules.small_template, 1, medium - 1), (rules.medium_template, medium, large - 1)
    sizes = [f"{inches(radius)} with {_numbers(least, most)} DP" for radius, least, most in bands if most]
    return and_list([*sizes, f"{inches(rules.large_template)} with {large} DP or more"])


def _garrison_room(rules: HouseRules) -> str:
    """Write how many bases fit in a garrison (7.2)."""
    bases, remainder = divmod(rules.garrison_capacity, 100)
    if remainder:
        return f"as many bases as {rules.garrison_capacity}% of its starting DP, rounded up"
    return f"{count_of(bases, 'base')} for each of its starting DP"


def _cqb_table(rules: HouseRules) -> str:
    """Write the roll that damages each Def in CQB (7.9.2), where a 6 always does (10.7.1)."""

    def needed(armour: int) -> int:
        return Attack(1, None, rules.cqb_energy, Target(armour), rules).damage_roll_needed(1) or FACES[-1]

    rows = _runs((armour, at_least(needed(armour))) for armour in range(1, rules.cqb_armour_limit + 1))
    return and_list(f"Def {armours} needs {roll}" for armours, roll in rows)


def _vp_chart(rules: HouseRules) -> str:
    """Write the VP that each lead is worth (9.4.8)."""
    step, most = rules.lead_per_vp, rules.most_vp_for_lead
    if most == 1:
        return f"A lead of {step} FP or more is 1 VP."
    if most > _LONGEST_VP_CHART:
        each = f"every full {step} FP" if step > 1 else "each FP"
        return f"A lead is worth 1 VP for {each}, up to {most} VP."
    first, *others = (_numbers(vp * step, (vp + 1) * step - 1) for vp in range(1, most))
    rows = [f"{first} FP is 1 VP", *(f"{leads} is {vp}" for vp, leads in enumerate(others, 2))]
    return f"A lead of {', '.join(rows)}, and {most * step} or more is {most}."


def _move_cuts(rules: HouseRules) -> str:
    """Write what a slow and a fast ground move each lose (10.1)."""

    def loses(cut: float) -> str:
        return f"loses {inches(cut)}" if cut else "is unchanged"

    slow, fast = inches(rules.slow_move), inches(rules.fast_move)
    if rules.slow_move > rules.fast_move:
        return f"A move of over {fast} {loses(rules.fast_move_cut)}."
    moves = slow if slow == fast else f"{slow} to {fast}"
    return f"A move of {moves} {loses(rules.slow_move_cut)}, and a longer one {loses(rules.fast_move_cut)}."


def _focus_reach(rules: HouseRules) -> str:
    """Write the multiple of a weapon's energy that Focus can reach (12.7)."""
    times = {1: "", 2: "twice "}.get(rules.focus_multiple, f"{rules.focus_multiple} times ")
    return f"{times}the weapon's own energy"


def _terrain_table(rules: HouseRules) -> str:
    """Write how many pieces each roll gives a quarter of the table (F2.1)."""
    counts = ((face, getattr(rules, f"terrain_on_{face}")) for face in FACES)
    rows = _runs((face, count_of(pieces, "piece") if pieces else "no terrain") for face, pieces in counts)
    return f"It gets {and_list(f'{pieces} on {faces}' for faces, pieces in rows)}."


def _zones_at_home(rules: HouseRules) -> str:
    """Write the end of a sentence, to say how many picked zones must be on a side's own edge (F5.2)."""
    if not rules.zones_on_edge:
        return ""
    if rules.zones_on_edge >= rules.zones_each:
        return " on your own edge"
    return f", at least {rules.zones_on_edge} of them on your own edge"


def _runs(results: Iterable[tuple[int, str]]) -> list[tuple[str, str]]:
    """Join the neighbouring numbers that share a result, as in ("3 or 4", "2 pieces")."""
    runs = ((result, [number for number, _ in run]) for result, run in groupby(results, lambda row: row[1]))
    return [(_numbers(numbers[0], numbers[-1]), result) for result, numbers in runs]


def _numbers(first: int, last: int) -> str:
    """Write a few whole numbers in a row: "1", "2 or 3", or "4 to 6"."""
    return f"{first} or {last}" if last == first + 1 else _span(first, last)


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first} to {last}"
