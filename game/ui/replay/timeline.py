"""The strip along which a replay is scrubbed: a block for each activation, under a mark for each turn."""

from pygame import FRect

from game.draw import palette
from game.engine.replay import Chapter, Replay
from game.table.measure import Point
from game.ui.replay.reading import draw_progress
from game.ui.screen import TABLE
from game.ui.widgets import Ui

HEIGHT = 46
_LABEL_HEIGHT = 18


class Timeline:
    """Draws the strip, and converts between places on it and positions of the replay."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self.rect = FRect()
        self.is_dragged = False

    def position_at(self, at: Point, is_fine: bool) -> int:
        """Return the nearest end of an activation, or if `is_fine`, the nearest checkpoint."""
        exact = (at[0] - self.rect.x) / self.rect.w * self._replay.last
        stops = (
            range(self._replay.last + 1)
            if is_fine
            else [0, *(chapter.end for chapter in self._replay.chapters)]
        )
        return min(stops, key=lambda stop: abs(stop - exact))

    def x_of(self, position: int) -> float:
        return self.rect.x + self.rect.w * position / max(self._replay.last, 1)

    def draw(self, ui: Ui, rect: FRect, position: int) -> None:
        self.rect, replay = rect, self._replay
        track = FRect(rect.x, rect.y + _LABEL_HEIGHT + 3, rect.w, rect.h - _LABEL_HEIGHT - 8)
        if not replay.is_read:
            draw_progress(ui, track, replay)
            return
        pointed = replay.chapter_at(self.position_at(ui.mouse, False)) if self.contains(ui.mouse) else None
        # Only the table's id has its drags passed to the screen, so the strip shares it.
        ui.add(TABLE, rect.inflate(20, 0))
        for chapter in replay.chapters:
            self._draw_chapter(ui, track, chapter, position, chapter is pointed)
        for turn in replay.turns:
            left, right = self.x_of(turn.start), self.x_of(turn.end)
            ui.fill(FRect(left - 0.5, rect.y + 2, 1, rect.h - 4), palette.DIM)
            label = FRect(left + 5, rect.y, right - left - 6, _LABEL_HEIGHT)
            is_current = turn.start < position <= turn.end
            if ui.width_of(turn.title, 11.5, True) <= label.w:
                ui.text(turn.title, label, 11.5, palette.TEXT if is_current else palette.DIM, is_current)
        handle = FRect(0, 0, 10, track.h + 10).move_to(center=(self.x_of(position), track.centery))
        ui.box(handle, palette.WHITE, palette.INK, 4)
        if pointed and not self.is_dragged:
            tag = FRect(0, rect.y - 2, ui.width_of(pointed.title, 12) + 16, _LABEL_HEIGHT + 2)
            tag = tag.move_to(centerx=self.x_of(pointed.end)).clamp(rect.inflate(20, 8))
            ui.box(tag, palette.INK, palette.FAINT, 5)
            ui.text(pointed.title, tag, 12, align="centre")

    def contains(self, at: Point) -> bool:
        return self.rect.inflate(20, 0).collidepoint(at)

    def _draw_chapter(self, ui: Ui, track: FRect, chapter: Chapter, position: int, is_pointed: bool) -> None:
        """Draw a chapter's block: at the top for the first side, and at the bottom for the second."""
        left, right = self.x_of(chapter.start), self.x_of(chapter.end)
        height = track.h * (0.3 if chapter.side is None else 0.7)
        top = track.y + (track.h - height) * (0.5 if chapter.side is None else chapter.side)
        colour = palette.FAINT if chapter.side is None else ui.sides[chapter.side]
        if chapter.start >= position:  # it is still to come
            colour = palette.mix(colour, palette.PANEL, 0.62)
        block = FRect(left + 1, top, max(right - left - 2, 1), height)
        ui.box(block, palette.mix(colour, palette.WHITE, 0.35 if is_pointed else 0), None, 2)
