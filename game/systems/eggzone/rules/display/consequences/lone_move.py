"""What a squad gets by a move that is no part of an order, such as bailing out (4.5)."""

from collections.abc import Iterator

from game.engine.marks import Preview, Report, Row, Section, Tone
from game.systems.eggzone.rules.display.consequences.mission import focal_point_findings
from game.systems.eggzone.rules.display.consequences.plan import Finding, Plan, risk
from game.systems.eggzone.rules.display.consequences.shelter import shelter_findings
from game.systems.eggzone.rules.proposals.goals import is_manned
from game.systems.eggzone.rules.queries.missions.focal_points import are_claimed_this_turn, point_name
from game.systems.eggzone.rules.queries.transports import carriers_of
from game.systems.eggzone.rules.state.battle import Battle, MissionSite
from game.systems.eggzone.rules.state.ids import SquadId
from game.table.measure import distance, within


def outcome_of(before: Battle, after: Battle, squad: SquadId) -> Preview:
    """Return the focal points and the cover that a squad wins or loses. It is quick enough for a drag."""
    plan = Plan(before, after, (squad,))
    findings = [*focal_point_findings(plan), *_points_passed_up(plan), *shelter_findings(plan)]
    if not findings:
        return Preview()
    gains = Section("You get", Tone.GOOD, tuple(each.row for each in findings if each.is_gain))
    risks = Section("You risk", Tone.BAD, tuple(each.row for each in findings if not each.is_gain))
    marks = tuple(mark for each in findings for mark in each.marks)
    sections = tuple(section for section in (gains, risks) if section.rows)
    return Preview(marks, Report("If you move here", sections=sections))


def _points_passed_up(plan: Plan) -> Iterator[Finding]:
    """Yield each focal point that a squad comes out of a transport on, and leaves with no friend on it."""
    before, after = plan.before, plan.after
    starts = [before.at(carrier) for carrier in carriers_of(before, plan.squads[0])]
    for index, at in enumerate(after.focal_points):
        site = MissionSite(point_name(index), at, after.rules.claim_range)
        was_there = any(within(distance(start, at), site.reach) for start in starts)
        if was_there and are_claimed_this_turn(after) and not is_manned(after, plan.side, site):
            yield risk(Row(f"Leaves point {index + 1}", rule="9.4.3", note="with nobody on it"))
