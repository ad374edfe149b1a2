"""What a place means for a unit: its cover, the centre, and the fire that it could give and take."""

from collections.abc import Iterator

from game.engine.marks import Mark, Row, Stroke, Tone
from game.engine.odds import mean
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.volley import best_volley, threats
from game.systems.skirmish.rules.state.ids import UnitId
from game.words import count_of


def cover_and_centre_rows(battle: Battle, unit: UnitId) -> Iterator[Row]:
    """Yield rows on a unit's cover, and on whether it is at the centre."""
    cover = battle.cover(unit)
    dice = cover.dice(battle.mission)
    yield Row(
        cover.capitalize(), f"+{dice} Defence" if dice else "", "X4.3", tone=Tone.GOOD if dice else Tone.PLAIN
    )
    if unit in battle.units_at_centre(battle.units[unit].side):
        is_held = battle.holder is not None
        reward = f"{battle.mission.centre_vp} VP a turn" if is_held else "contested"
        yield Row("At the centre", reward, "X6.1", tone=Tone.GOOD if is_held else Tone.WARN)


def place_consequences(battle: Battle, unit: UnitId) -> tuple[list[Mark], list[Row]]:
    """Return marks and rows for a unit's cover, best shot and worst threat, if the enemy stays put."""
    marks, rows = list[Mark](), list(cover_and_centre_rows(battle, unit))
    if shot := best_volley(battle, unit):
        marks.append(Stroke(shot.lines[0], Tone.GOOD, dashed=True, width=1))
        rows.append(Row(f"Best shot: {battle.name(shot.target)}", f"{mean(shot.odds):.1f} wounds", "X4.2"))
    else:
        rows.append(Row("No shot", rule="X4.2"))
    incoming = threats(battle, unit)
    rows.append(Row("Open to fire from", count_of(len(incoming), "unit"), "X4.2"))
    if worst := max(incoming, key=lambda volley: volley.damage_fraction, default=None):
        marks.append(Stroke(worst.lines[0], Tone.BAD, dashed=True, width=1))
        words = f"Worst: {battle.name(worst.unit)}"
        rows.append(Row(words, f"{mean(worst.odds):.1f} wounds", "X4.3", tone=Tone.WARN))
    return marks, rows
