"""The book that the goals are entered in, and the tape measure that they share."""

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Label, Mark, Stroke, Tone, Zone
from game.engine.verdict import Verdict
from game.table.measure import between, distance, inches
from game.teach.phrases import Phrasebook

GOALS = Phrasebook[Verdict]("a goal")


def tape(first: Shape, second: Shape, limit: float | None = None) -> tuple[Mark, ...]:
    """The shortest line between two things, with its length, and the limit drawn round the second."""
    start, end = ((x, y) for x, y in shapely.shortest_line(first, second).coords)
    reach = [Zone(second.buffer(limit), Tone.OWN, filled=False)] if limit else []
    length = Label(between(start, end, 0.5), inches(distance(start, end), limit), Tone.PLAIN, 0.2)
    return *reach, Stroke((start, end), Tone.PLAIN, dashed=True), length
