"""What a squad gets by a move that is no part of an order, such as bailing out (4.5)."""

from game.engine.marks import Preview, Report, Section, Tone
from game.systems.eggzone.rules.display.consequences.mission import focal_point_findings
from game.systems.eggzone.rules.display.consequences.plan import Plan
from game.systems.eggzone.rules.display.consequences.shelter import shelter_findings
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId


def outcome_of(before: Battle, after: Battle, squad: SquadId) -> Preview:
    """Return the focal points and the cover that a squad wins or loses. It is quick enough for a drag."""
    plan = Plan(before, after, (squad,))
    findings = [*focal_point_findings(plan), *shelter_findings(plan)]
    if not findings:
        return Preview()
    gains = Section("You get", Tone.GOOD, tuple(each.row for each in findings if each.is_gain))
    risks = Section("You risk", Tone.BAD, tuple(each.row for each in findings if not each.is_gain))
    marks = tuple(mark for each in findings for mark in each.marks)
    sections = tuple(section for section in (gains, risks) if section.rows)
    return Preview(marks, Report("If you move here", sections=sections))
