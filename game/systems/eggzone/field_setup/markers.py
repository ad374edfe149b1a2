"""Placing the six numbered objective markers (F2.4)."""

from collections.abc import Collection, Mapping
from functools import cached_property
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Moves, Pick, Route
from game.engine.decisions import Prompt, Routes
from game.engine.events import Event
from game.engine.marks import Mark, Preview, Ring, Tone, Zone
from game.engine.rolls import roll_off
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.field_setup.field import FINISH, FieldPosition, Play, as_battle_play, automatic_rng
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.random_points import random_point_in
from game.systems.eggzone.field_setup.state import ObjectiveMarker, Stage
from game.systems.eggzone.rules.decisions.site import SiteDecision, snapped_to
from game.table.measure import Point, distance, inches, within
from game.table.terrain import TerrainKind

COUNT = 6  # one for each face of the die that picks among them
_MARGIN = 0.01  # the shaded ground keeps this far inside the legal ground


async def place_markers(play: Play) -> None:
    """Ask for the next marker, or place all the rest if the player leaves it to the game."""
    if not play.now.state.markers:
        play.now = play.now.replace(
            to_play=roll_off(as_battle_play(play), (0, 0), "the first marker", "F2.4")
        )
    if isinstance(answer := await MarkerDecision(play.now), Moves):
        _place(play, answer)
    else:
        rng = automatic_rng(play)
        while len(play.now.state.markers) < COUNT:
            _place(play, MarkerDecision(play.now).random_answer(rng))
    if len(play.now.state.markers) == COUNT:
        play.now = play.now.replace(stage=Stage.EDGES)


def gap_needed(field: FieldPosition, others: Collection[Point]) -> float:
    """Return how far a marker must be from the others. It is halved until there is room for the marker."""
    gap = field.rules.marker_gap
    while not _ground_clear_of(field, others, gap).area:
        gap /= 2
    return gap


def check_marker_place(field: FieldPosition, at: Point, others: Mapping[int, Point]) -> Verdict:
    """Check a place for a marker. `others` has the place of each other marker, by its number."""
    if not field.terrain.contains_disc(at, 0):
        return refused("F2.4", "The marker must be on the table")
    band, needed = field.rules.marker_band, gap_needed(field, others.values())
    if not within(offset := abs(at[1] - field.setup.table.height / 2), band):
        text = f"It is {inches(offset, band)} from the centre line, over {inches(band)}"
        return refused("F2.4", text, offset, band)
    for number, other in others.items():
        if within(gap := distance(at, other), needed):
            text = f"It is {inches(gap, needed)} from marker {number}, within {inches(needed)}"
            return refused("F2.4", text, gap, needed, Ring(other, needed, Tone.BAD))
    return ALLOWED


class MarkerDecision(SiteDecision):
    """The decision of where to place the next marker."""

    def __init__(self, field: FieldPosition) -> None:
        self._field, state = field, field.state
        self._others = {number: marker.at for number, marker in enumerate(state.markers, 1)}
        self._gap = gap_needed(field, self._others.values())
        hint = (
            "Click the shaded ground and confirm: "
            f"within {inches(field.rules.marker_band)} of the middle, over {inches(self._gap)} apart."
        )
        prompt = Prompt(
            FieldPromptKind.MARKER, state.to_play, f"place marker {len(state.markers) + 1} of {COUNT}", hint
        )
        super().__init__(prompt, [FINISH], "marker", "F2.4")

    def verdict(self, route: Route) -> Verdict:
        return check_marker_place(self._field, route.path[-1], self._others)

    @cached_property
    def legal_ground(self) -> Shape:
        """Return the ground on which the marker may go, which the window shades."""
        return _ground_clear_of(self._field, self._others.values(), self._gap)

    def snapped(self, goal: Point) -> Point:
        return snapped_to(self.legal_ground, goal)

    def opening(self) -> Routes:
        return self.random_answer(Random(len(self._field.state.markers))).routes

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        return (Zone(self.legal_ground, Tone.GOOD),)

    def sketch(self, route: Route, tone: Tone) -> Preview:
        at = route.path[-1]
        return Preview(
            (Zone(shapely.Point(at).buffer(0.6), Tone.PLAIN), Ring(at, self._gap, tone, dashed=True))
        )

    def default(self) -> Answer:
        return Pick(FINISH.id)

    def candidates(self, rng: Random) -> list[Answer]:
        return [self.random_answer(rng), self.default()]

    def random_answer(self, rng: Random) -> Moves:
        """Return a random legal place, if possible away from the table's edges and impassable terrain."""
        terrain = self._field.terrain
        impassable = terrain.shapes[list(terrain.of_kind(TerrainKind.IMPASSABLE, TerrainKind.WALL))]
        barred = shapely.union_all(impassable).buffer(1)
        preferred = (self.legal_ground & terrain.outline.buffer(-3)) - barred
        return self.answer_at(random_point_in(preferred if preferred.area else self.legal_ground, rng))


def _ground_clear_of(field: FieldPosition, others: Collection[Point], gap: float) -> Shape:
    """Return the ground that is near enough to the centre line, and over `gap` from some markers."""
    table = field.setup.table
    middle, reach = table.height / 2, min(field.rules.marker_band, table.height / 2)
    taken = [shapely.Point(at).buffer(gap + _MARGIN, 32) for at in others]
    return shapely.box(0, middle - reach, table.width, middle + reach) - shapely.union_all(taken)


def _place(play: Play, answer: Moves) -> None:
    state = play.now.state
    play.now = play.now.replace(
        markers=(*state.markers, ObjectiveMarker(answer.routes[0].path[-1])), to_play=1 - state.to_play
    )
    play.log(Event(f"Marker {len(state.markers) + 1} is placed", "F2.4", state.to_play))
