"""What an order does for the mission: focal points (9.4), objectives (9.2) and intel (9.3).

It also finds what a commander's move does to their sphere of influence (11.3).
"""

from collections.abc import Iterator

from game.engine.dice import FACES
from game.engine.marks import Label, Report, Row, Tone, percent
from game.systems.eggzone.rules.display.consequences.plan import Finding, Plan, gain, risk
from game.systems.eggzone.rules.display.searching import search_report
from game.systems.eggzone.rules.queries import commanders
from game.systems.eggzone.rules.queries.missions import searching
from game.systems.eggzone.rules.queries.missions.focal_points import are_claimed_this_turn, loyalty_after
from game.systems.eggzone.rules.queries.missions.measuring import marker_shape, model_shape
from game.systems.eggzone.rules.queries.missions.objectives import objective_name
from game.systems.eggzone.rules.queries.missions.victory import objective_worth
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from game.table.measure import TOLERANCE, Point, inches
from game.words import and_list, count_of

_NEAR_MISS = 1  # inches: a base that is this little out of range looks as if it were in


def focal_point_findings(plan: Plan) -> Iterator[Finding]:
    """Yield each focal point that the order takes, contests, holds or gives up."""
    for index in range(len(plan.before.focal_points)):
        finding = _focal_point_finding(plan, index)
        if finding and (finding.is_gain or are_claimed_this_turn(plan.after)):
            yield finding


def _focal_point_finding(plan: Plan, index: int) -> Finding | None:
    after, side, name = plan.after, plan.side, f"point {index + 1}"
    at, holder = after.focal_points[index], after.state.loyalty[index]
    was, rule_before = loyalty_after(plan.before, at, holder)
    will_be, rule = loyalty_after(after, at, holder)
    reach, first_turn = after.rules.claim_range, after.rules.first_scoring_turn
    text = (
        f"At the end of each turn from turn {first_turn}, a focal point goes to the only side with ground "
        f"units within {inches(reach)}. With both sides there it turns neutral. Left alone, it stays as is."
    )
    working = Report(f"Focal {name}", text)
    later = "" if are_claimed_this_turn(after) else f"from turn {first_turn}"

    def found(words: str, note: str, tone: Tone) -> Finding:
        row = Row(words, rule=rule, note=note, working=working)
        label = Label(at, f"{words} {later}".strip(), tone, reach)
        return gain(row, [label]) if tone is Tone.GOOD else risk(row, [label])

    if will_be == side != was:
        return found(f"Takes {name}", later or "if still alone", Tone.GOOD)
    if will_be is None and was == 1 - side:
        return found(f"Contests {name}", later or "nobody scores it", Tone.GOOD)
    if will_be != was:
        return found(
            f"Gives up {name}", "" if will_be is None else f"to {after.side_name(will_be)}", Tone.BAD
        )
    if (rule_before, rule) == ("9.4.3", "9.4.2"):
        return found(f"Leaves {name} unguarded", "", Tone.WARN)
    if (will_be, rule) != loyalty_after(after.without(plan.models), at, holder):
        words = f"Holds {name}" if will_be == side else f"Contests {name}"
        return gain(Row(words, rule=rule, note=later, working=working))
    if gap := _near_miss(plan, at):
        return risk(
            Row(f"{inches(gap)} short of {name}", rule="9.4.3", note="by its centre", working=working)
        )
    return None


def _near_miss(plan: Plan, point: Point) -> float:
    """Return by how much an order's ground units just fail to be in range of a focal point, or else 0."""
    after = plan.after
    site = marker_shape(after, point)
    models = [
        model for model in plan.models if after.is_on_table(model) and not after.unit(model).is_aircraft
    ]
    gap = (
        min((site.distance(model_shape(after, model)) for model in models), default=0)
        - after.rules.claim_range
    )
    return gap if TOLERANCE < gap <= _NEAR_MISS else 0.0


def objective_findings(plan: Plan) -> Iterator[Finding]:
    """Yield each objective that the order picks up, takes aboard or extracts."""
    before, after = plan.before, plan.after
    for index, (was, now) in enumerate(zip(before.state.objectives, after.state.objectives, strict=False)):
        name = objective_name(index)
        if now.status is ObjectiveStatus.EXTRACTED and was.status is not now.status:
            worth = objective_worth(after.rules, now.is_intel, is_extracted=True)
            yield gain(Row(f"Extracts {name}", f"{worth} {'intel' if now.is_intel else 'VP'}", "2.3"))
        elif now.carrier and not was.carrier:
            words = f"Picks up {name}"
            yield gain(Row(words, rule="9.2.3"), [Label(was.at, words, Tone.GOOD, 1)])
        elif now.carrier and was.carrier:
            holder = after.outermost_carrier(now.carrier)
            if holder != before.outermost_carrier(was.carrier) and holder in plan.models:
                yield gain(Row(f"{after.name(holder)} carries {name}", rule="9.2.3"))


def search_findings(plan: Plan) -> Iterator[Finding]:
    """Yield the searches that the order makes, sets up for next turn, or gives up."""
    for squad in plan.squads:
        for index in range(len(plan.before.state.objectives)):
            yield from _objective_searches(plan, squad, index)
        yield from _intel_searches(plan, squad)


def _objective_searches(plan: Plan, squad: SquadId, index: int) -> Iterator[Finding]:
    before, after, name = plan.before, plan.after, objective_name(index)
    could, can = (searching.can_search(battle, squad, index) for battle in (before, after))
    if len(after.state.objectives[index].searched_by) > len(before.state.objectives[index].searched_by):
        if could:
            yield gain(_search_row(before, squad, index, f"Searches for {name}", ""))
    elif could and squad not in before.state.searched and squad in after.state.searched:
        yield risk(_search_row(before, squad, index, f"No search for {name}", ""))
    if can and not could and plan.has_next_turn:
        yield gain(_search_row(after, squad, index, f"Search for {name}", "next turn"))
    elif could and not can and plan.has_next_turn:
        yield risk(Row("Gives up next turn’s search", rule=searching.search_rule(before, index)))


def _search_row(battle: Battle, squad: SquadId, index: int, label: str, note: str) -> Row:
    modifiers = searching.search_modifiers(battle, squad, index)
    needed = searching.search_roll_needed(battle.rules, sum(modifier.value for modifier in modifiers))
    chance = sum(face >= needed for face in FACES) / len(FACES)
    working = search_report(battle.rules, modifiers, searching.search_rule(battle, index))
    return Row(label, percent(chance), note=note, working=working)


def _intel_searches(plan: Plan, squad: SquadId) -> Iterator[Finding]:
    before, after = plan.before, plan.after
    start, end = ((battle.garrison_of(squad), plan.side) for battle in (before, after))
    worth = f"{after.rules.intel_per_search} intel"
    if start in before.state.intel_markers and start not in after.state.intel_markers:
        yield gain(Row("Searches the building", worth, "9.3.2"))
    elif start in after.state.intel_markers and squad in after.state.searched:
        yield risk(Row("No search of the building", worth, "9.3.2"))
    if end != start and end in after.state.intel_markers and plan.has_next_turn:
        yield gain(Row("Search the building", worth, "9.3.2", note="next turn"))


def sphere_findings(plan: Plan) -> Iterator[Finding]:
    """Yield the friends that a commander's move brings into their sphere, or leaves out of it."""
    if not (plan.after.setup.deck and plan.has_next_turn):
        return
    for commander in filter(plan.after.is_commander, plan.models):
        was, now = (_squads_in_sphere(battle, commander, plan) for battle in (plan.before, plan.after))
        if len(now) == len(was):
            continue
        more, fewer = (now, was) if len(now) > len(was) else (was, now)
        changed = [squad for squad in more if squad not in fewer]
        radius = inches(commanders.sphere_radius(plan.after, commander))
        text = f"A card’s Sphere effect reaches {radius} from {plan.after.name(commander)}. "
        names = and_list(map(plan.after.squad_name, changed))
        if len(now) > len(was):
            words = f"{count_of(len(now) - len(was), 'more squad')} in its sphere"
            yield gain(Row(words, rule="11.3", working=Report(words, f"{text}This brings in {names}.")))
        else:
            words = f"{count_of(len(was) - len(now), 'fewer squad')} in its sphere"
            yield risk(Row(words, rule="11.3", working=Report(words, f"{text}This leaves out {names}.")))


def _squads_in_sphere(battle: Battle, commander: ModelId, plan: Plan) -> list[SquadId]:
    """Return the friendly squads in a commander's sphere, other than the order's own."""
    spheres = commanders.spheres(battle, [commander])
    friends = (model for model in battle.models_on_table(plan.side) if model not in plan.models)
    return battle.squads_of(
        model for model in friends if commanders.is_in_spheres(spheres, battle.origin(model))
    )
