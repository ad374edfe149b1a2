"""The table in the window, kept in layers so that a frame redraws only what moves."""

import pygame

from game.draw.effects.wrecks import Scar, draw_scars
from game.draw.ground import draw_annotations
from game.draw.interior import fittings_of
from game.draw.labels.layer import LabelLayer
from game.draw.markers import draw_markers
from game.draw.overlays import draw_marks
from game.draw.tokens import draw_tokens
from game.draw.viewport import Viewport
from game.engine.marks import Mark
from game.engine.scene import Scene
from game.ui.by_identity import ByIdentity
from game.ui.terrain.backdrop import Backdrop


class TablePicture:
    """A cached picture of a scene: the terrain, the guides and the models."""

    def __init__(self, backdrop: Backdrop | None = None) -> None:
        self.backdrop = backdrop or Backdrop()
        self.labels = LabelLayer()  # the words that go over the picture
        self._cached: tuple[tuple[object, ...], pygame.Surface] | None = None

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
    ) -> pygame.Surface:
        """Return a picture of all that stays put while the player drags."""
        self.backdrop.look(view, scene.table, scene.ruin, fittings_of(scene))
        key = (
            view,
            side,
            grid,
            with_tokens,
            self.backdrop.version,
            ByIdentity(scene),
            ByIdentity(guides),
            ByIdentity(overlay),
            scars,
        )
        if self._cached is None or self._cached[0] != key:
            is_same_size = self._cached is not None and self._cached[1].size == view.size
            surface = self._cached[1] if self._cached and is_same_size else pygame.Surface(view.size)
            self.backdrop.draw(surface)
            draw_scars(surface, view, scars)
            draw_marks(surface, view, (*overlay, *guides), side)
            draw_annotations(surface, view, scene, grid)
            if with_tokens:
                draw_tokens(surface, view, scene.tokens.values())
                draw_markers(surface, view, scene.table, scene.markers, scene.tokens.values())
            self._cached = key, surface
        return self._cached[1]
