"""All the consequences of an order as one preview, which fills up as the slower figures are worked out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum

from game.engine.marks import Preview, Report, Row, Section, Tone
from game.engine.slow_work import Slowly
from game.systems.eggzone.rules.display.consequences import mission, threats, weapons
from game.systems.eggzone.rules.display.consequences.air_cover import air_cover_findings
from game.systems.eggzone.rules.display.consequences.plan import Finding, Plan, Reaction, Volley, gain, risk
from game.systems.eggzone.rules.display.consequences.reactions import reaction_findings
from game.systems.eggzone.rules.display.consequences.shelter import shelter_findings
from game.systems.eggzone.rules.state.ids import model_of


class Topic(StrEnum):
    """What some rows are about. They are listed in this order, so the weightiest come first."""

    LOSSES = "losses"
    REACTIONS = "reactions"
    MISSION = "mission"
    GAMBLES = "gambles"
    VOLLEYS = "volleys"
    OTHER_TARGETS = "other targets"
    THREATS = "threats"
    SHELTER = "shelter"
    COVER = "cover"
    LOST_SHOTS = "lost shots"
    NOTES = "notes"


_GAINS_TO_COME = Topic.VOLLEYS, Topic.OTHER_TARGETS, Topic.THREATS, Topic.COVER
_RISKS_TO_COME = Topic.REACTIONS, Topic.THREATS, Topic.COVER
_GAINS_OF_SAFETY = Topic.THREATS, Topic.COVER

_Found = dict[Topic, list[Finding]]


def previews(
    plan: Plan, title: str, reactions: Iterable[Reaction | None], elsewhere: Iterable[Volley | None]
) -> Iterator[Preview]:
    """Yield ever fuller previews of a plan. One is repeated until there is more to show.

    `reactions` gives the reaction fire on each stretch in turn, and None wherever it pauses in its work.
    `elsewhere` gives likewise the volleys that a squad in a garrison could have from other places in it.
    """
    found: _Found = {}
    shown, known = Preview(), 0
    for _ in _find(plan, reactions, elsewhere, found):
        if len(found) > known:
            shown, known = _preview(title, found), len(found)
        yield shown


def _find(
    plan: Plan, reactions: Iterable[Reaction | None], elsewhere: Iterable[Volley | None], found: _Found
) -> Slowly[None]:
    """Add the findings on every topic, the quick ones first."""
    found[Topic.LOSSES] = [risk(row) for row in plan.notes if row.tone is Tone.BAD]
    found[Topic.MISSION] = [
        *mission.objective_findings(plan),
        *mission.focal_point_findings(plan),
        *air_cover_findings(plan),
        *mission.search_findings(plan),
    ]
    found[Topic.GAMBLES] = list(plan.gambles)
    found[Topic.SHELTER] = list(shelter_findings(plan))
    found[Topic.LOST_SHOTS] = list(weapons.lost_shot_findings(plan))
    found[Topic.NOTES] = [*_note_findings(plan), *mission.sphere_findings(plan)]
    yield
    found[Topic.VOLLEYS] = list(weapons.volley_findings(plan))
    yield
    found[Topic.REACTIONS] = yield from _reaction_findings(reactions)
    yield
    found[Topic.OTHER_TARGETS] = yield from weapons.other_target_findings(plan, elsewhere)
    yield
    dangers = yield from threats.find_threats(plan)
    fire = yield from threats.threat_findings(plan, dangers)
    found[Topic.THREATS] = [*fire, *threats.blast_findings(plan, dangers)]
    yield
    found[Topic.COVER] = yield from threats.cover_findings(plan, dangers)
    yield


def _note_findings(plan: Plan) -> Iterator[Finding]:
    for row in plan.notes:
        if row.tone is not Tone.BAD:
            yield (risk if row.tone is Tone.WARN else gain)(replace(row, tone=Tone.PLAIN))


def _reaction_findings(reactions: Iterable[Reaction | None]) -> Slowly[list[Finding]]:
    findings, have_flown = list[Finding](), set[str]()
    for reaction in reactions:
        if reaction:
            mover = model_of(reaction.routes[0])
            findings += reaction_findings(reaction, "as it leaves" if mover in have_flown else "on the way")
            have_flown |= {mover} if reaction.battle.unit(mover).is_aircraft else set()
        yield
    return findings


def _preview(title: str, found: _Found) -> Preview:
    gains, risks = list[Row](), list[Row]()
    for topic in Topic:
        for finding in found.get(topic, ()):
            is_assurance = finding.is_gain and topic in _GAINS_OF_SAFETY
            row = replace(finding.row, topic=topic, is_assurance=is_assurance)
            (gains if finding.is_gain else risks).append(row)
        if topic not in found:
            gains += [Row("", topic=topic, is_pending=True)] if topic in _GAINS_TO_COME else []
            note = "Working out the enemy’s fire…" if topic is Topic.THREATS else ""
            risks += [Row("", note=note, topic=topic, is_pending=True)] if topic in _RISKS_TO_COME else []
    sections = Section("You get", Tone.GOOD, tuple(gains)), Section("You risk", Tone.BAD, tuple(risks))
    marks = (mark for findings in found.values() for finding in findings for mark in finding.marks)
    return Preview(tuple(dict.fromkeys(marks)), Report(title, sections=sections))
