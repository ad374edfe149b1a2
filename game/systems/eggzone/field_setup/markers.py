"""Placing the six numbered markers (F2.4)."""

from collections.abc import Iterable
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
from game.systems.eggzone.field_setup.field import FINISH, Field, Play, chance, plain
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.spots import spot_in
from game.systems.eggzone.field_setup.state import Marker, Stage
from game.systems.eggzone.rules.decisions.site import Siting, snapped_to
from game.table.measure import Point, distance, inches, within
from game.table.terrain import Kind, Terrain

COUNT = 6
_BAND = 12
_APART = 8
_SHY = 0.01  # the shaded ground keeps this far inside the legal ground


async def place_markers(play: Play) -> None:
    if not play.now.state.markers:
        play.now = play.now.replace(to_play=roll_off(plain(play), (0, 0), "the first marker", "F2.4"))
    if isinstance(answer := await MarkerOrder(play.now), Moves):
        _place(play, answer)
    else:
        rng = chance(play)
        while len(play.now.state.markers) < COUNT:
            _place(play, MarkerOrder(play.now).by_chance(rng))
    if len(play.now.state.markers) == COUNT:
        play.now = play.now.replace(stage=Stage.EDGES)


def can_lie(terrain: Terrain, at: Point, others: Iterable[tuple[int, Point]]) -> Verdict:
    if not terrain.holds(at, 0):
        return refused("F2.4", "The marker must be on the table")
    if not within(far := abs(at[1] - terrain.table.height / 2), _BAND):
        return refused("F2.4", f"It is {inches(far, _BAND)} from the centre line, over {_BAND}″", far, _BAND)
    for number, other in others:
        if within(gap := distance(at, other), _APART):
            text = f"It is {inches(gap, _APART)} from marker {number}, within {_APART}″"
            return refused("F2.4", text, gap, _APART, Ring(other, _APART, Tone.BAD))
    return ALLOWED


class MarkerOrder(Siting):
    def __init__(self, field: Field) -> None:
        self._field, state = field, field.state
        hint = f"Click the shaded ground and confirm: within {_BAND}″ of the middle, over {_APART}″ apart."
        prompt = Prompt(
            FieldPromptKind.MARKER, state.to_play, f"place marker {len(state.markers) + 1} of {COUNT}", hint
        )
        super().__init__(prompt, [FINISH], "marker", "F2.4")

    def verdict(self, route: Route) -> Verdict:
        others = enumerate((own.at for own in self._field.state.markers), 1)
        return can_lie(self._field.terrain, route.path[-1], others)

    @cached_property
    def legal_ground(self) -> Shape:
        table = self._field.setup.table
        band = shapely.box(0, table.height / 2 - _BAND, table.width, table.height / 2 + _BAND)
        taken = [shapely.Point(own.at).buffer(_APART + _SHY, 32) for own in self._field.state.markers]
        return band - shapely.union_all(taken)

    def snapped(self, goal: Point) -> Point:
        return snapped_to(self.legal_ground, goal)

    def opening(self) -> Routes:
        return self.by_chance(Random(len(self._field.state.markers))).routes

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        return (Zone(self.legal_ground, Tone.GOOD),)

    def sketch(self, route: Route, tone: Tone) -> Preview:
        at = route.path[-1]
        return Preview((Zone(shapely.Point(at).buffer(0.6), Tone.PLAIN), Ring(at, _APART, tone, dashed=True)))

    def default(self) -> Answer:
        return Pick(FINISH.id)

    def candidates(self, rng: Random) -> list[Answer]:
        return [self.by_chance(rng), self.default()]

    def by_chance(self, rng: Random) -> Moves:
        """Away from the table's sides, and from wherever nobody could get to it."""
        terrain = self._field.terrain
        barred = shapely.union_all(terrain.shapes[list(terrain.of_kind(Kind.IMPASSABLE, Kind.WALL))]).buffer(
            1
        )
        better = (self.legal_ground & terrain.outline.buffer(-3)) - barred
        return self.answer_at(spot_in(better if better.area else self.legal_ground, rng))


def _place(play: Play, answer: Moves) -> None:
    state = play.now.state
    play.now = play.now.replace(
        markers=(*state.markers, Marker(answer.routes[0].path[-1])), to_play=1 - state.to_play
    )
    play.log(Event(f"Marker {len(state.markers) + 1} is placed", "F2.4", state.to_play))
