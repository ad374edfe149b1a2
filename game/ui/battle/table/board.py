"""The table in the window, kept in layers so that a frame redraws only what moves."""

import pygame

from game.draw.ground import draw_annotations
from game.draw.interior import fittings_of
from game.draw.overlays import draw_marks, rect_around
from game.draw.tokens import draw_tokens
from game.draw.viewport import Viewport
from game.engine.marks import Mark
from game.engine.scene import Scene
from game.ui.backdrop import Backdrop
from game.ui.by_identity import ByIdentity


class TablePicture:
    """A cached picture of a scene: the terrain, the guides and the models."""

    def __init__(self) -> None:
        self.backdrop = Backdrop()
        self._cached: tuple[tuple[object, ...], pygame.Surface] | None = None
        self.occupied: list[pygame.Rect] = []  # where models and markers are, for labels to keep off

    def picture(
        self,
        view: Viewport,
        scene: Scene,
        guides: tuple[Mark, ...],
        side: int,
        grid: bool,
        with_tokens: bool,
        overlay: tuple[Mark, ...] = (),
    ) -> pygame.Surface:
        """Return a picture of all that stays put while the player drags."""
        self.backdrop.look(view)
        key = (
            view,
            side,
            grid,
            with_tokens,
            self.backdrop.is_settling,
            ByIdentity(scene),
            ByIdentity(guides),
            ByIdentity(overlay),
        )
        if self._cached is None or self._cached[0] != key:
            surface = self.backdrop.picture(view, scene.table, scene.ruin, fittings_of(scene))
            draw_marks(surface, view, (*overlay, *guides), side)
            draw_annotations(surface, view, scene, grid)
            if with_tokens:
                draw_tokens(surface, view, scene.tokens.values())
            self._cached = key, surface
            self.occupied = [
                rect_around(view, token.at, token.reach) for token in scene.tokens.values() if token.at
            ]
            self.occupied += [rect_around(view, marker.at, 0.5) for marker in scene.markers]
        return self._cached[1]
