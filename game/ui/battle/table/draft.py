"""What is drawn over the table's cached picture while a player decides."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Surface

from game.draw.collage import Cutout
from game.draw.labels.label import square_round
from game.draw.markers import PlacedMarker, marker_cutout
from game.draw.overlays import HANDLE_REACH, areas_of_marks, draw_handle, draw_marks
from game.draw.tokens import area_of_token, draw_token, fade_token
from game.draw.viewport import Viewport
from game.engine.marks import Mark
from game.engine.scene import Scene, Token
from game.table.measure import Point


@dataclass(frozen=True)
class DraftPicture:
    """A side's marks, the ghosts of the models that it plans to move, a dot to drag, and the markers."""

    view: Viewport
    scene: Scene
    side: int
    marks: Sequence[Mark]
    ghosts: Sequence[Token]
    handle: Point | None
    markers: Sequence[PlacedMarker]

    def cutouts(self) -> list[Cutout]:
        """Return the cutouts, with the markers over the ghosts and the dot over everything."""
        view = self.view
        cutouts = [*self._plan(), *(marker_cutout(view, placed) for placed in self.markers)]
        if self.handle:
            area = square_round(view, self.handle, 0, HANDLE_REACH)
            cutouts.append(Cutout(area, partial(draw_handle, view=view, at=self.handle), has_lines=True))
        return cutouts

    def _plan(self) -> list[Cutout]:
        """Return one cutout for the marks and the ghosts, or none if there are none."""
        view = self.view
        leaving = [self.scene.tokens[ghost.id] for ghost in self.ghosts]
        areas = [*areas_of_marks(view, self.marks)]
        areas += [area_of_token(view, token) for token in (*leaving, *self.ghosts) if token.at]

        def draw(surface: Surface) -> None:
            for token in leaving:
                fade_token(surface, view, token)
            draw_marks(surface, view, self.marks, self.side)
            for ghost in self.ghosts:
                draw_token(surface, view, ghost, opacity=225)

        return [Cutout(areas[0].unionall(areas), draw, has_lines=True)] if areas else []
