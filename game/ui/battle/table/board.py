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


class _Layer:
    """A picture, and a key for what it shows. Its surface is used again, since a new one is slow to make."""

    def __init__(self) -> None:
        self.key: object = None
        self.surface = pygame.Surface((1, 1))

    def to_redraw(self, key: object, size: tuple[int, int]) -> pygame.Surface | None:
        """Return the surface if it must be drawn afresh to show what a key stands for, and otherwise None."""
        if key == self.key:
            return None
        self.key = key
        if self.surface.size != size:
            self.surface = pygame.Surface(size)
        return self.surface


class TablePicture:
    """A cached picture of a scene: the terrain, the guides and the models."""

    def __init__(self, backdrop: Backdrop | None = None) -> None:
        self.backdrop = backdrop or Backdrop()
        self.labels = LabelLayer()  # the words that go over the picture
        self._ground, self._whole = _Layer(), _Layer()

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
        ground, marks = self._ground_of(view, scene, grid, scars), (*overlay, *guides)
        if not (marks or with_tokens):
            return ground
        key = self._ground.key, side, with_tokens, ByIdentity(scene), ByIdentity(guides), ByIdentity(overlay)
        if surface := self._whole.to_redraw(key, view.size):
            surface.blit(ground)
            draw_marks(surface, view, marks, side)
            if with_tokens:
                draw_tokens(surface, view, scene.tokens.values())
                draw_markers(surface, view, scene.table, scene.markers, scene.tokens.values())
        return self._whole.surface

    def _ground_of(self, view: Viewport, scene: Scene, grid: bool, scars: tuple[Scar, ...]) -> pygame.Surface:
        """Return the terrain and all that is painted on it, which most decisions leave as it was."""
        fittings, edges = fittings_of(scene), [side.edges for side in scene.sides]
        self.backdrop.look(view, scene.table, scene.ruin, fittings)
        annotations = grid, scene.towers, scene.plots, edges, scene.markers, fittings
        if surface := self._ground.to_redraw((view, self.backdrop.version, scars, annotations), view.size):
            self.backdrop.draw(surface)
            draw_scars(surface, view, scars)
            draw_annotations(surface, view, scene, grid)
        return self._ground.surface
