"""What is drawn over the table's cached picture while a player decides."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Surface

from game.draw.collage import Cutout
from game.draw.labels.label import square_round
from game.draw.markers import area_of_marker, draw_markers
from game.draw.overlays import HANDLE_REACH, areas_of_marks, draw_handle, draw_marks
from game.draw.tokens import area_of_token, draw_token, fade_token
from game.draw.viewport import Viewport
from game.engine.marks import Mark
from game.engine.scene import Marker, Scene, Token
from game.table.measure import Point, distance


@dataclass(frozen=True)
class DraftPicture:
    """A side's marks, the ghosts of the models that it plans to move, and a dot that can be dragged."""

    view: Viewport
    scene: Scene
    side: int
    marks: Sequence[Mark]
    ghosts: Sequence[Token]
    handle: Point | None

    def cutouts(self) -> list[Cutout]:
        """Return one cutout for all of it, or none if there is nothing to draw."""
        view, table = self.view, self.scene.table
        leaving = [self.scene.tokens[ghost.id] for ghost in self.ghosts]
        covered = [marker for marker in self.scene.markers if self._is_under_a_ghost(marker)]
        areas = [*areas_of_marks(view, self.marks)]
        areas += [area_of_token(view, token) for token in (*leaving, *self.ghosts) if token.at]
        areas += [area_of_marker(view, table, marker) for marker in covered]
        if self.handle:
            areas.append(square_round(view, self.handle, 0, HANDLE_REACH))

        def draw(surface: Surface) -> None:
            for token in leaving:
                fade_token(surface, view, token)
            draw_marks(surface, view, self.marks, self.side)
            for ghost in self.ghosts:
                draw_token(surface, view, ghost, opacity=225)
            draw_markers(surface, view, table, covered, self.ghosts)
            if self.handle:
                draw_handle(surface, view, self.handle)

        return [Cutout(areas[0].unionall(areas), draw, has_lines=True)] if areas else []

    def _is_under_a_ghost(self, marker: Marker) -> bool:
        return any(ghost.at and distance(marker.at, ghost.at) < ghost.reach for ghost in self.ghosts)
