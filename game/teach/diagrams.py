"""The reference's live diagrams: small positions whose pieces can be dragged while the engine judges them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import shapely
from msgspec.structs import replace

from game.engine.scene import Scene
from game.engine.verdict import Verdict
from game.errors import InputError
from game.files.reading import read_toml, shaped
from game.folders import bundled
from game.rules.eggzone import doors
from game.table.measure import Point, bearing, distance, step
from game.table.terrain import nearest_point
from game.teach.goals import read_goal
from game.teach.moment import Moment
from game.teach.positions import Position
from game.teach.profile import Profile, profile
from game.teach.staging import name_tags, staged

_SPOT = 0.7  # inches within which a spot is taken hold of
_HANDLE = 1.6  # from a model's centre to the dot that turns it


class Drawing(Position, frozen=True, forbid_unknown_fields=True):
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
    path = bundled("assets", "diagrams.toml")
    return shaped(path, read_toml(path)["diagrams"], tuple[Drawing, ...])


def drawings_for(rule: str) -> list[Drawing]:
    return [own for own in drawings() if rule in own.rules]


class Diagram:
    TURN = "turn"

    def __init__(self, drawing: Drawing) -> None:
        self._show(drawing)

    @property
    def grips(self) -> Iterator[Grip]:
        """The first that fits is the one to take."""
        drawing, battle = self.drawing, self._staged.battle
        if drawing.turning:
            token = self.scene.tokens[f"{drawing.turning}.1"]
            yield Grip(self.TURN, step(token.at or (0, 0), token.facing, _HANDLE), 0.4)
        yield from (Grip(name, at, _SPOT) for name, at in drawing.spots.items())
        for key, token in self.scene.tokens.items():
            if token.at and not token.indoors and not token.is_marker:
                yield Grip(key, token.at, max(token.radius, _SPOT))
        if drawing.loose:
            shape = battle.terrain.shapes[self._staged.cast[drawing.loose].piece or 0]
            yield Grip(drawing.loose, shape.centroid.coords[0], shapely.minimum_bounding_radius(shape))

    def grip_at(self, point: Point) -> Grip | None:
        return next((grip for grip in self.grips if distance(grip.at, point) <= grip.radius), None)

    def drag(self, name: str, to: Point) -> None:
        """What could not stand there slides along whatever is in its way, or stays put."""
        x, y = next(grip.at for grip in self.grips if grip.name == name)
        to = nearest_point(self._staged.battle.terrain.outline, to)
        for at in (to, (to[0], y), (x, to[1])):
            with suppress(InputError):
                self._show(self._with(name, at, (at[0] - x, at[1] - y)))
                break

    def _with(self, name: str, at: Point, by: Point) -> Drawing:
        drawing = self.drawing
        if name in drawing.spots:
            return replace(drawing, spots=drawing.spots | {name: at})
        if name == drawing.loose:
            pieces = list(drawing.terrain)
            index = self._staged.cast[name].piece or 0
            outline = tuple((x + by[0], y + by[1]) for x, y in self.scene.table.pieces[index].outline)
            pieces[index] = replace(pieces[index], box=None, outline=outline)
            return replace(drawing, terrain=tuple(pieces))
        squad, _, number = (f"{drawing.turning}.1" if name == self.TURN else name).partition(".")
        troops = next(own for own in drawing.squads if own.id == squad)
        if name == self.TURN:
            moved = replace(troops, facing=bearing(troops.at[0], at))
        else:
            if (body := self._staged.battle.body(name)).at_wall and body.inside is not None:
                at = nearest_point(doors.wall_line(self._staged.battle, body.inside), at)
            moved = replace(troops, at=(*troops.at[: int(number) - 1], at, *troops.at[int(number) :]))
        return replace(drawing, squads=tuple(moved if own is troops else own for own in drawing.squads))

    def _show(self, drawing: Drawing) -> None:
        self._staged, self.drawing = (now := staged(drawing)), drawing
        moment = Moment(now.battle, ruleset=now.ruleset)
        self.scene: Scene = now.ruleset.scene(now.battle)
        self.names = tuple(name_tags(now.battle, self.scene))
        self.verdicts: list[Verdict] = [read_goal(text, now.cast)(moment) for text in drawing.watch]
        ends = [moment.bodies(now.cast[name])[0] for name in drawing.side_view or ()]
        self.profile: Profile | None = profile(now.battle.position, *ends) if ends else None
