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
from game.ui.terrain.cached_layer import CachedLayer


class TablePicture:
    """A cached picture of a scene: the terrain, the guides and the models."""

    def __init__(self, backdrop: Backdrop | None = None) -> None:
        self.backdrop = backdrop or Backdrop()
        self.labels = LabelLayer()  # the words that go over the picture
        self._ground, self._whole = (CachedLayer(self.backdrop.draw_again_at_rest) for _ in range(2))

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
        fittings, edges = fittings_of(scene), [side.edges for side in scene.sides]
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

        def paint_all(surface: pygame.Surface, part: Viewport) -> None:
            if part is view:
                surface.blit(self._ground.showing(view, ground_key, paint_ground))
            else:
                paint_ground(surface, part)
            draw_marks(surface, part, (*overlay, *guides), side)
            if with_tokens:
                draw_tokens(surface, part, scene.tokens.values())
                draw_markers(surface, part, scene.table, scene.markers, scene.tokens.values())

        if with_tokens or overlay or guides:
            return self._whole.showing(view, key, paint_all)
        return self._ground.showing(view, ground_key, paint_ground)
