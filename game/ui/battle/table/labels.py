"""Decides what is named on a battle's table, from the decision and the mouse."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import pygame
from shapely.geometry.base import BaseGeometry as Shape

from game.draw.labels.label import PlacedLabel, square_round
from game.draw.labels.layer import LabelLayer, Labelling
from game.draw.markers import PlacedMarker, place_markers
from game.draw.viewport import Viewport
from game.engine.decisions import Option
from game.engine.events import Fired, Removed
from game.engine.marks import Mark, Ring, Zone
from game.engine.scene import Scene, Token
from game.table.measure import Point, distance
from game.table.terrain import Terrain, per_terrain, terrain_of
from game.ui.battle.animation.playback import Playback
from game.ui.battle.following.focus import Disc, Focus
from game.ui.battle.tools.base import BattleTool
from game.ui.by_identity import ByIdentity
from game.ui.camera import Camera
from game.ui.widgets import Ui

_PLANNED_MARGIN = 4  # interface units that labels keep from a ghost or a handle, where they can


class TableLabels:
    """The words on a table. Say what is shown as the table is drawn, and `draw` them after the panels."""

    def __init__(self, may_lag: bool = False) -> None:
        """If they `may_lag`, the screen must draw another frame while they are `is_behind`."""
        self._may_lag, self.is_behind = may_lag, False
        self._last_subject: object = None  # the scene, and the view at which the camera was to rest
        self._last_view: Viewport | None = None
        self._layer = LabelLayer()
        self._labelling: Labelling | None = None
        self._marks: Sequence[Mark] = ()
        self._side = 0
        self._planned: Sequence[Disc] = ()

    @property
    def placed(self) -> list[PlacedLabel]:
        """The labels that were last drawn, each with its text and its pixels."""
        return self._layer.placed

    def show_animation(self, playback: Playback) -> None:
        """Name the scene of an animation. A squad keeps its tag while its last model is destroyed."""
        effect, falling = playback.event.effect if playback.event else None, list[tuple[str, Point]]()
        if isinstance(effect, Removed) and effect.at and effect.blast:
            falling = [(piece, effect.at) for piece in effect.pieces]
        shots = playback.volley.effect if playback.volley else None
        involved = frozenset((*shots.shooters, *shots.targets) if isinstance(shots, Fired) else ())
        self._labelling = Labelling(
            playback.scene,
            playback.tokens,
            tuple(falling),
            involved,
            terrain=frozenset(),
            dims_bystanders=bool(involved),
        )
        self._marks, self._planned = (), ()

    def show_position(
        self,
        view: Viewport,
        scene: Scene,
        pointed: tuple[str, ...] = (),
        mouse: Point | None = None,
        marks: Sequence[Mark] = (),
        side: int = 0,
        terrain: Iterable[int] = (),
        planned: Sequence[Disc] = (),
        markers: tuple[PlacedMarker, ...] = (),
    ) -> None:
        """Name a scene at rest, with the pieces that are pointed at and the marks of a side's draft.

        Terrain is named if it is in `terrain`, is marked, or is under the mouse. Labels keep off what is
        `planned`, and off the `markers`, which need be given only if they have made way for ghosts.
        """
        named, marker = {*terrain, *_marked_terrain(scene, marks)}, None
        if mouse:
            named.update(terrain_of(scene.table).at(mouse))
            pixel = view.to_pixels(mouse)
            shown = markers or place_markers(view, scene.table, scene.markers, scene.tokens.values())
            under = (placed.marker for placed in shown if placed.square.collidepoint(pixel))
            marker = next(under, None)
        centres = {mark.at for mark in marks if isinstance(mark, Ring)}
        ringed = frozenset(piece for piece, token in scene.tokens.items() if token.at in centres)
        self._labelling = Labelling(
            scene,
            ringed=ringed.difference(pointed),
            pointed=pointed,
            pointed_marker=marker,
            terrain=frozenset(named),
            markers=markers,
        )
        self._marks, self._side, self._planned = marks, side, planned

    def draw(self, ui: Ui, camera: Camera, focus: Focus) -> None:
        """Draw the words, clear of the panels drawn so far and of what is essential to the focus."""
        if (labelling := self._labelling) is None:
            return
        tokens, view = labelling.tokens or labelling.scene.tokens, camera.view_at_rest
        panels = [ui.pixels(rect) for rect in ui.floating_rects.values()]
        # A decision's first frame has new models and panels to draw, so its labels wait for the second.
        subject = ByIdentity(labelling.scene), view
        self.is_behind = self._may_lag and subject != self._last_subject and camera.view == self._last_view
        self._last_subject, self._last_view = subject, camera.view
        if self.is_behind:
            ui.painter.lay(
                self._layer.last_cutouts(view.scale, [*panels, *_squares(camera.view, focus.essential, 0)])
            )
            return
        cutouts = self._layer.cutouts(
            view,
            replace(
                labelling,
                foremost=labelling.foremost.union(_pieces_in(focus, tokens), dict(labelling.falling)),
                markers=labelling.markers if camera.view == view else (),  # they were placed in that view
            ),
            self._marks,
            self._side,
            panels,
            _squares(view, focus.essential, 0),
            _squares(view, self._planned, _PLANNED_MARGIN),
            camera.view,
        )
        ui.painter.lay(cutouts)


def terrain_on_offer(scene: Scene, options: Iterable[Option], tool: BattleTool) -> Iterator[int]:
    """Yield the pieces of terrain that a decision's options, guides and buttons are about."""
    yield from _marked_terrain(scene, [*tool.guides, *(mark for option in options for mark in option.marks)])
    yield from (offer.terrain for offer in tool.offers if offer.terrain is not None)


def _squares(view: Viewport, discs: Iterable[Disc], margin: float) -> list[pygame.Rect]:
    return [square_round(view, disc.at, disc.radius, margin) for disc in discs]


def _pieces_in(focus: Focus, tokens: Mapping[str, Token]) -> Iterator[str]:
    """Yield the pieces that a focus is essentially about."""
    squares = [pygame.FRect(disc.at, (0, 0)).inflate(disc.radius, disc.radius) for disc in focus.essential]
    around = squares[0].unionall(squares) if squares else pygame.FRect()
    for piece, token in tokens.items():
        is_near = token.at is not None and around.collidepoint(token.at)  # which rules most out cheaply
        if (
            is_near
            and token.at
            and any(distance(token.at, disc.at) < token.radius / 2 for disc in focus.essential)
        ):
            yield piece


def _marked_terrain(scene: Scene, marks: Iterable[Mark]) -> Iterator[int]:
    """Yield the pieces of terrain that some marks outline."""
    pieces = _pieces_by_shape(terrain_of(scene.table))
    shapes = (mark.shape for mark in marks if isinstance(mark, Zone))
    return (pieces[shape] for shape in shapes if shape in pieces)


@per_terrain
def _pieces_by_shape(terrain: Terrain) -> dict[Shape, int]:
    return {shape: index for index, shape in enumerate(terrain.shapes)}
