"""What an order does for air cover, which scores when the game ends (9.4.7)."""

from collections.abc import Iterator

from game.engine.marks import Report, Ring, Row, Tone
from game.systems.eggzone.rules.display.consequences.plan import Finding, Plan, gain, risk
from game.systems.eggzone.rules.display.markers import is_air_cover_shown
from game.systems.eggzone.rules.queries.missions.focal_points import air_cover_by_point
from game.table.measure import inches


def air_cover_findings(plan: Plan) -> Iterator[Finding]:
    """Yield each focal point over which an order changes who has air cover, once the end is near."""
    after, side = plan.after, plan.side
    reach, vp = after.rules.air_cover_range, after.rules.air_cover_vp
    is_flight = any(after.squads[squad].unit.is_aircraft for squad in plan.squads)
    if not (is_flight and is_air_cover_shown(after)):
        return
    text = (
        f"A point is covered by the side with more aircraft DP within {inches(reach)} of it. "
        f"When the game ends, the side that covers more points gains {vp} VP."
    )
    changes = zip(
        after.focal_points, air_cover_by_point(plan.before), air_cover_by_point(after), strict=False
    )
    for number, (at, was, now) in enumerate(changes, 1):
        if was == now:
            continue
        is_gain = now == side or (now is None and was != side)
        verb = "Wins" if now == side else "Ties"
        label = f"{verb if is_gain else 'Gives up'} air cover of point {number}"
        row = Row(label, rule="9.4.7", note="at the end", working=Report("Air cover", text))
        ring = Ring(at, reach, Tone.GOOD if is_gain else Tone.BAD, dashed=True)
        yield gain(row, [ring]) if is_gain else risk(row, [ring])
