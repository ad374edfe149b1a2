"""The reference's live diagrams: small positions whose pieces can be dragged while the engine judges them."""

import dataclasses
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import shapely
from msgspec import Struct

from game.engine.marks import Elevation, Label
from game.engine.rule_values import RuleValues
from game.engine.scene import Scene
from game.engine.verdict import Verdict
from game.errors import InputError
from game.files.reading import read_toml, validate
from game.records import replace
from game.table.measure import Point, bearing, distance, step
from game.table.terrain import nearest_point, terrain_of
from game.teach.goals import read_goal
from game.teach.positions import WrittenPosition
from game.teach.profile import SideProfile
from game.teach.subjects import subjects

_GRAB_RADIUS = 0.7  # inches within which a click picks up a spot or a small model
SPOT_LABEL_GAP = 0.3  # inches between a spot and its label
_TURN_HANDLE_DISTANCE = 1.6  # inches from a model's centre to the dot that turns it


class DiagramDefinition(Struct, frozen=True):
    """The definition of one diagram, as read from a game's file in `assets/diagrams`.

    In the file, the keys of the position are written alongside these fields, and the game is not written.
    """

    game: str
    position: Any
    title: str
    rules: tuple[str, ...]  # the numbers of the rules that it is shown beside
    caption: str  # it and the goals may name values of the rules, for `Subject.fill`
    watch: tuple[str, ...]  # the goals whose verdicts it shows
    loose: str = ""  # a piece of terrain that can be dragged too
    turning: str = ""  # a squad with a dot to turn it by
    side_view: tuple[str, str] | None = None  # a viewer and a target, to be shown from the side as well


class DragHandle(NamedTuple):
    """A drag handle is something that can be dragged: a model, a spot, the loose piece or the turning dot."""

    name: str
    at: Point
    radius: float


@cache
def diagram_definitions() -> tuple[DiagramDefinition, ...]:
    """Return the definitions of every game's diagrams."""
    found = []
    for game, subject in subjects().items():
        path = subject.asset("diagrams")
        for data in read_toml(path)["diagrams"] if path else ():
            scene = {
                key: value for key, value in data.items() if key not in DiagramDefinition.__struct_fields__
            }
            position = validate(f"{path}", scene, subject.position)
            found.append(validate(f"{path}", data | {"game": game, "position": position}, DiagramDefinition))
    return tuple(found)


def diagrams_for(rule: str) -> list[DiagramDefinition]:
    return [definition for definition in diagram_definitions() if rule in definition.rules]


class Diagram:
    """A live diagram. The screen draws its `scene` and `verdicts`, and calls `drag` to change them."""

    TURN = "turn"  # the name of the handle that turns a squad

    def __init__(self, definition: DiagramDefinition, rules: RuleValues | None) -> None:
        """Raises `InputError` if the house rules in force make its position impossible."""
        self._subject, self._rules = subjects()[definition.game], rules
        self.caption = self._subject.fill(definition.caption, rules)
        self._goals = [self._subject.fill(goal, rules) for goal in definition.watch]
        self._show(definition)

    @property
    def handles(self) -> Iterator[DragHandle]:
        """All that can be dragged. Where two overlap, a click takes the earlier."""
        definition = self.definition
        if definition.turning:
            token = self.scene.tokens[self._staged.places[definition.turning].models[0]]
            yield DragHandle(self.TURN, step(token.at or (0, 0), token.facing, _TURN_HANDLE_DISTANCE), 0.4)
        yield from (DragHandle(name, at, _GRAB_RADIUS) for name, at in definition.position.spots.items())
        for key, token in self.scene.tokens.items():
            if token.at and not token.indoors and not token.is_marker:
                yield DragHandle(key, token.at, max(token.radius, _GRAB_RADIUS))
        if definition.loose:
            shape = terrain_of(self.scene.table).shapes[self._staged.places[definition.loose].piece or 0]
            yield DragHandle(
                definition.loose, shape.centroid.coords[0], shapely.minimum_bounding_radius(shape)
            )

    def handle_at(self, point: Point) -> DragHandle | None:
        return next((handle for handle in self.handles if distance(handle.at, point) <= handle.radius), None)

    def drag(self, name: str, to: Point) -> None:
        """Drag a handle to a point. If it cannot stand there, it slides along the obstacle or stays put."""
        x, y = next(handle.at for handle in self.handles if handle.name == name)
        to = nearest_point(terrain_of(self.scene.table).outline, to)
        for at in (to, (to[0], y), (x, to[1])):
            with suppress(InputError):
                position = self._position_after_drag(name, at, (at[0] - x, at[1] - y))
                self._show(replace(self.definition, position=position))
                break

    def _position_after_drag(self, name: str, at: Point, offset: Point) -> WrittenPosition:
        position: WrittenPosition = self.definition.position
        places = self._staged.places
        if name in position.spots:
            return replace(position, spots=position.spots | {name: at})
        if name == self.definition.loose:
            pieces, index = list(position.terrain), places[name].piece or 0
            outline = tuple((x + offset[0], y + offset[1]) for x, y in pieces[index].corners())
            pieces[index] = replace(pieces[index], box=None, outline=outline)
            return replace(position, terrain=tuple(pieces))
        model = places[self.definition.turning].models[0] if name == self.TURN else name
        dragged = next(squad for squad in position.squads if model in places[squad.id].models)
        if name == self.TURN:
            moved = replace(dragged, facing=bearing(dragged.at[0], at))
        else:
            points = list(dragged.at)
            points[places[dragged.id].models.index(model)] = self._subject.standing_point(
                self._staged.battle, model, at
            )
            moved = replace(dragged, at=tuple(points))
        return replace(
            position, squads=tuple(moved if squad is dragged else squad for squad in position.squads)
        )

    def _show(self, definition: DiagramDefinition) -> None:
        """Stage a diagram and judge its goals. Raises `InputError` if the position is impossible."""
        subject = self._subject
        staged = subject.stage_under(definition.position, self._rules)
        self._staged, self.definition = staged, definition
        moment = subject.moment(staged.ruleset, staged.battle)
        self.scene: Scene = moment.scene
        self.verdicts: list[Verdict] = [
            _with_labels_close_to_spots(
                read_goal(text, staged.places, subject.goals)(moment), definition.position
            )
            for text in self._goals
        ]
        ends = [staged.places[name] for name in definition.side_view or ()]
        self.profile: SideProfile | Elevation | None = subject.side_view(staged, *ends) if ends else None


def _with_labels_close_to_spots(verdict: Verdict, position: WrittenPosition) -> Verdict:
    """Move a verdict's labels up to the spots that they are on.

    A label leaves room for a model, which on a spot would push the spot's name far away.
    """
    marks = (
        dataclasses.replace(mark, clearance=SPOT_LABEL_GAP)
        if isinstance(mark, Label) and mark.at in position.spots.values()
        else mark
        for mark in verdict.marks
    )
    return dataclasses.replace(verdict, marks=tuple(marks))
