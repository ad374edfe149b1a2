"""The sight tool, with the lights on or off (Z5.1, Z8.5)."""

from game.engine.marks import Mark, Preview, Ring, Row, Tone
from game.systems.skirmish.rules.display import sight_tool
from game.systems.zone_mortalis.rules.queries.shooting import NIGHT_RANGE
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import Point, within


def field_of_view(battle: Battle, viewer: str | Point) -> tuple[Mark, ...]:
    base = sight_tool.base_of(battle, viewer)
    marks = sight_tool.field_of_view(battle, viewer)
    if not battle.state.is_dark:
        return marks
    return *marks, Ring(base.at, NIGHT_RANGE + base.radius, Tone.WARN, dashed=True)


def sightline(battle: Battle, viewer: str | Point, target: str | Point) -> Preview:
    line = sight_tool.Sightline(battle, viewer, target)
    if not battle.state.is_dark:
        return line.preview()
    hindrance = "" if within(line.gap, NIGHT_RANGE) else "too far to shoot at in the dark"
    return line.preview(Row("Night fighting", "12″ at most", "Z8.5", tone=Tone.WARN), hindrance=hindrance)
