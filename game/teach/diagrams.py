"""The reference's live diagrams: small positions whose pieces can be dragged while the engine judges them."""

import dataclasses
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import shapely
from msgspec import Struct

from game.engine.marks import Elevation, Label
from game.engine.scene import Scene
from game.engine.verdict import Verdict
from game.errors import InputError
from game.files.reading import read_toml, shaped
from game.records import replace
from game.table.measure import Point, bearing, distance, step
from game.table.terrain import nearest_point, terrain_of
from game.teach.goals import read_goal
from game.teach.positions import Position
from game.teach.profile import Profile
from game.teach.subject import name_tags
from game.teach.subjects import subjects

_SPOT = 0.7  # inches within which a spot is taken hold of
DOT_ROOM = 0.3  # the room that a spot's own name leaves round it
_HANDLE = 1.6  # from a model's centre to the dot that turns it


class Drawing(Struct, frozen=True):
    """In its file, the keys of its position stand beside these."""

    game: str
    position: Any
    title: str
    rules: tuple[str, ...]
    caption: str
    watch: tuple[str, ...]
    loose: str = ""  # a piece of terrain that can be dragged too
    turning: str = ""  # a squad with a dot to turn it by
    side_view: tuple[str, str] | None = None


class Grip(NamedTuple):
    """Something to drag: a model, a spot, the loose piece or the turning dot."""

    name: str
    at: Point
    radius: float


@cache
def drawings() -> tuple[Drawing, ...]:
    found = []
    for game, subject in subjects().items():
        path = subject.asset("diagrams")
        for data in read_toml(path)["diagrams"] if path else ():
            scene = {key: value for key, value in data.items() if key not in Drawing.__struct_fields__}
            position = shaped(f"{path}", scene, subject.position)
            found.append(shaped(f"{path}", data | {"game": game, "position": position}, Drawing))
    return tuple(found)


def drawings_for(rule: str) -> list[Drawing]:
    return [own for own in drawings() if rule in own.rules]


class Diagram:
    TURN = "turn"

    def __init__(self, drawing: Drawing) -> None:
        self._subject = subjects()[drawing.game]
        self._show(drawing)

    @property
    def grips(self) -> Iterator[Grip]:
        """The first that fits is the one to take."""
        drawing = self.drawing
        if drawing.turning:
            token = self.scene.tokens[self._staged.cast[drawing.turning].models[0]]
            yield Grip(self.TURN, step(token.at or (0, 0), token.facing, _HANDLE), 0.4)
        yield from (Grip(name, at, _SPOT) for name, at in drawing.position.spots.items())
        for key, token in self.scene.tokens.items():
            if token.at and not token.indoors and not token.is_marker:
                yield Grip(key, token.at, max(token.radius, _SPOT))
        if drawing.loose:
            shape = terrain_of(self.scene.table).shapes[self._staged.cast[drawing.loose].piece or 0]
            yield Grip(drawing.loose, shape.centroid.coords[0], shapely.minimum_bounding_radius(shape))

    def grip_at(self, point: Point) -> Grip | None:
        return next((grip for grip in self.grips if distance(grip.at, point) <= grip.radius), None)

    def drag(self, name: str, to: Point) -> None:
        """What could not stand there slides along whatever is in its way, or stays put."""
        x, y = next(grip.at for grip in self.grips if grip.name == name)
        to = nearest_point(terrain_of(self.scene.table).outline, to)
        for at in (to, (to[0], y), (x, to[1])):
            with suppress(InputError):
                self._show(replace(self.drawing, position=self._with(name, at, (at[0] - x, at[1] - y))))
                break

    def _with(self, name: str, at: Point, by: Point) -> Position:
        position: Position = self.drawing.position
        cast = self._staged.cast
        if name in position.spots:
            return replace(position, spots=position.spots | {name: at})
        if name == self.drawing.loose:
            pieces, index = list(position.terrain), cast[name].piece or 0
            outline = tuple((x + by[0], y + by[1]) for x, y in pieces[index].corners())
            pieces[index] = replace(pieces[index], box=None, outline=outline)
            return replace(position, terrain=tuple(pieces))
        model = cast[self.drawing.turning].models[0] if name == self.TURN else name
        troops = next(own for own in position.squads if model in cast[own.id].models)
        if name == self.TURN:
            moved = replace(troops, facing=bearing(troops.at[0], at))
        else:
            places = list(troops.at)
            places[cast[troops.id].models.index(model)] = self._subject.footing(
                self._staged.battle, model, at
            )
            moved = replace(troops, at=tuple(places))
        return replace(position, squads=tuple(moved if own is troops else own for own in position.squads))

    def _show(self, drawing: Drawing) -> None:
        subject = self._subject
        self._staged, self.drawing = (now := subject.stage(drawing.position)), drawing
        moment = subject.moment(now.ruleset, now.battle)
        self.scene: Scene = moment.scene
        self.names = tuple(name_tags(now.cast, self.scene))
        self.verdicts: list[Verdict] = [
            _close_to_spots(read_goal(text, now.cast, subject.goals)(moment), drawing.position)
            for text in drawing.watch
        ]
        ends = [now.cast[name] for name in drawing.side_view or ()]
        self.profile: Profile | Elevation | None = subject.side_view(now, *ends) if ends else None


def _close_to_spots(verdict: Verdict, position: Position) -> Verdict:
    """A label that left room for a model there would push the spot's name far away from it."""
    marks = (
        dataclasses.replace(own, clearance=DOT_ROOM)
        if isinstance(own, Label) and own.at in position.spots.values()
        else own
        for own in verdict.marks
    )
    return dataclasses.replace(verdict, marks=tuple(marks))
