"""The table in the window, kept in layers so that a frame redraws only what moves."""

from functools import partial

import pygame

from game.draw.collage import Collage, Cutout
from game.draw.effects.wrecks import Scar, draw_scars
from game.draw.ground import draw_annotations
from game.draw.interior import fittings_of
from game.draw.labels.layer import LabelLayer
from game.draw.markers import draw_markers, marker_cutout, place_markers
from game.draw.overlays import areas_of_marks, draw_marks
from game.draw.tokens import TokenCutouts, draw_tokens
from game.draw.viewport import Viewport
from game.engine.marks import Mark
from game.engine.scene import Scene
from game.engine.slow_work import Slowly
from game.ui.by_identity import ByIdentity
from game.ui.terrain.backdrop import Backdrop
from game.ui.terrain.cached_layer import CachedLayer


class TablePicture:
    """A cached picture of a scene: the terrain, the guides and the models."""

    def __init__(self, backdrop: Backdrop | None = None, has_markers: bool = True) -> None:
        """Without `has_markers`, the screen draws the markers itself, over whatever it adds."""
        self._has_markers = has_markers
        self.backdrop = backdrop or Backdrop()
        self.labels = LabelLayer()  # the words that go over the picture
        self._ground, self._whole = (CachedLayer(self.backdrop.draw_again_at_rest) for _ in range(2))
        self._collage, self._tokens = Collage(), TokenCutouts()  # most decisions change only a few models
        self._ppi: float | None = None  # of the last picture
        self._sheet = pygame.Surface((1, 1))  # the ground with some marks on it, painted ahead of need
        self._sheet_key: object = None
        self._plain_ground: tuple[pygame.Surface, Viewport] | None = None  # under the last picture

    @property
    def version(self) -> int:
        """A number that goes up whenever a surface that `picture` returns is painted on."""
        return self._ground.version + self._whole.version

    def picture(
        self,
        view: Viewport,
        scene: Scene,
        guides: tuple[Mark, ...],
        side: int,
        grid: bool,
        with_tokens: bool,
        overlay: tuple[Mark, ...] = (),
        scars: tuple[Scar, ...] = (),
        onto: pygame.Surface | None = None,
    ) -> pygame.Surface:
        """Return a picture of all that stays put while the player drags.

        A view that will not come again is painted straight `onto` a surface, which saves a copy.
        """
        fittings, edges = fittings_of(scene), [side.edges for side in scene.sides]
        is_zooming = self._ppi not in (None, view.ppi)  # then the ground is not worth keeping
        self._ppi = view.ppi
        self.backdrop.look(view, scene.table, scene.ruin, fittings)
        # Most decisions leave the ground as it was, so it is a layer of its own.
        ground_key = (
            self.backdrop.version,
            scars,
            grid,
            scene.towers,
            scene.plots,
            edges,
            scene.markers,
            fittings,
        )
        key = ground_key, side, with_tokens, ByIdentity(scene), ByIdentity(guides), ByIdentity(overlay)

        def paint_ground(surface: pygame.Surface, part: Viewport) -> None:
            self.backdrop.draw(surface, part)
            draw_scars(surface, part, scars)
            draw_annotations(surface, part, scene, grid)

        marks, tokens = (*overlay, *guides), scene.tokens.values()
        markers = scene.markers if self._has_markers else ()

        def paint_all(surface: pygame.Surface, part: Viewport) -> None:
            if part is view and not (is_zooming or onto):
                ground = self._ground.showing(view, ground_key, paint_ground)
                self._plain_ground = ground, view
                self._collage.start(ground, self._ground.version)
                cutouts = _mark_cutouts(view, marks, side)
                if cutouts and self._sheet_key == (view, self._ground.version, marks, side):
                    area = cutouts[0].area.clip(view.rect)
                    cutouts = [Cutout(area, self._sheet.subsurface(area))] if area else []
                self._collage.add(surface, cutouts)
                if with_tokens:
                    self._collage.add(surface, self._tokens.of(view, tokens))
                    placed = place_markers(view, scene.table, markers, tokens)
                    self._collage.add(surface, [marker_cutout(view, each) for each in placed])
                self._collage.finish(surface)
                return
            self._collage.forget()
            paint_ground(surface, part)
            draw_marks(surface, part, marks, side)
            if with_tokens:
                draw_tokens(surface, part, tokens)
                draw_markers(surface, part, scene.table, markers, tokens)

        if onto:
            paint_all(onto, view)
            return onto
        if with_tokens or overlay or guides:
            return self._whole.showing(view, key, paint_all)
        return self._ground.showing(view, ground_key, paint_ground)

    def prepare(self, view: Viewport, marks: tuple[Mark, ...], side: int) -> Slowly[None]:
        """Paint some overlay and guides on the last picture's ground, so that the next is quick to paint."""
        if self._plain_ground is None or self._plain_ground[1] != view:
            return
        key, self._sheet_key = (view, self._ground.version, marks, side), None
        if self._sheet.size != view.size:
            self._sheet = pygame.Surface(view.size)
        self._sheet.blit(self._plain_ground[0])
        for mark in marks:
            yield
            draw_marks(self._sheet, view, (mark,), side)
        self._sheet_key = key


def _mark_cutouts(view: Viewport, marks: tuple[Mark, ...], side: int) -> list[Cutout]:
    areas, draw = list(areas_of_marks(view, marks)), partial(draw_marks, view=view, marks=marks, side=side)
    return [Cutout(areas[0].unionall(areas), draw, has_lines=True)] if areas else []
