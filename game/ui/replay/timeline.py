"""The strip along which a replay is scrubbed: a block for each activation, turn by turn."""

from pygame import FRect

from game.draw import palette
from game.engine.replay import Chapter, Replay, ReplayTurn
from game.table.measure import Point
from game.ui.replay import pips
from game.ui.replay.reading import draw_progress
from game.ui.screen import TABLE
from game.ui.widgets import Ui

_PIPS_HEIGHT, _TRACK_HEIGHT, _LABEL_HEIGHT = pips.SIZE + 5, 16, 16
_GRIP = 8  # how far beyond each end the strip can be taken hold of


class Timeline:
    """Draws the strip, and converts between places on it and positions of the replay."""

    def __init__(self, replay: Replay, watch: pips.Watch) -> None:
        self._replay, self._watch, self._pips = replay, watch, pips.pips_of(replay)
        self.rect = FRect()  # the part that can be dragged along
        self.is_dragged = False

    @property
    def height(self) -> float:
        """The strip's height. A game with no headlines keeps no room for their pips."""
        return _TRACK_HEIGHT + _LABEL_HEIGHT + (_PIPS_HEIGHT if self._pips else 4)

    def position_at(self, at: Point, is_fine: bool) -> int:
        """Return the nearest end of an activation, or if `is_fine`, the nearest checkpoint."""
        exact = (at[0] - self.rect.x) / self.rect.w * self._replay.last
        stops = (
            range(self._replay.last + 1)
            if is_fine
            else [0, *(chapter.end for chapter in self._replay.chapters)]
        )
        return min(stops, key=lambda stop: abs(stop - exact))

    def x_of(self, position: float) -> float:
        return self.rect.x + self.rect.w * position / max(self._replay.last, 1)

    def pointed_chapter(self, mouse: Point) -> Chapter | None:
        """Return the chapter at whose end a click would stop."""
        if self.is_dragged or not (self._replay.is_read and self.contains(mouse)):
            return None
        return self._replay.chapter_at(self.position_at(mouse, False))

    def draw(self, ui: Ui, rect: FRect, position: int) -> None:
        height, replay = _TRACK_HEIGHT + _LABEL_HEIGHT, self._replay
        self.rect = FRect(rect.x, rect.bottom - height, rect.w, height)
        track = FRect(self.rect.topleft, (rect.w, _TRACK_HEIGHT))
        if not replay.is_read:
            draw_progress(ui, self.rect.inflate(0, -10), replay)
            return
        pointed = self.pointed_chapter(ui.mouse)
        # Only the table's id has its drags and the wheel passed to the screen, so the strip shares it.
        ui.add(TABLE, self.rect.inflate(2 * _GRIP, 0))
        for chapter in replay.chapters:
            self._draw_chapter(ui, track, chapter, position, chapter is pointed)
        for turn in replay.turns:
            self._draw_turn(ui, turn, position)
        feet = [self.x_of(pip.position + 0.5) for pip in self._pips]
        above = FRect(rect.x - _GRIP, rect.y, rect.w + 2 * _GRIP, track.top - rect.y)
        pips.draw_pips(ui, above, self._pips, feet, position, self._watch)
        handle = FRect(0, 0, 8, track.h + 6).move_to(center=(self.x_of(position), track.centery))
        ui.box(handle, palette.WHITE, palette.INK, 4)
        if pointed:
            tag = FRect(0, track.bottom + 1, ui.width_of(pointed.title, 12) + 16, _LABEL_HEIGHT + 3)
            tag = tag.move_to(centerx=self.x_of(pointed.end)).clamp(rect.inflate(2 * _GRIP, 8))
            ui.box(tag, palette.INK, palette.FAINT, 5)
            ui.text(pointed.title, tag, 12, align="centre")

    def contains(self, at: Point) -> bool:
        return self._replay.is_read and self.rect.inflate(2 * _GRIP, 0).collidepoint(at)

    def _draw_turn(self, ui: Ui, turn: ReplayTurn, position: int) -> None:
        left, right = self.x_of(turn.start), self.x_of(turn.end)
        ui.fill(FRect(left - 0.5, self.rect.y, 1, self.rect.h - 2), palette.FAINT)
        label = FRect(left + 5, self.rect.bottom - _LABEL_HEIGHT + 1, right - left - 6, _LABEL_HEIGHT)
        is_current = turn.start < position <= turn.end
        if ui.width_of(turn.title, 11, True) <= label.w:
            ui.text(turn.title, label, 11, palette.TEXT if is_current else palette.DIM, is_current)

    def _draw_chapter(self, ui: Ui, track: FRect, chapter: Chapter, position: int, is_pointed: bool) -> None:
        """Draw a chapter's block: at the top for the first side, and at the bottom for the second."""
        left, right = self.x_of(chapter.start), self.x_of(chapter.end)
        height = track.h * (0.3 if chapter.side is None else 0.7)
        top = track.y + (track.h - height) * (0.5 if chapter.side is None else chapter.side)
        colour = ui.side_colour(chapter.side, palette.FAINT)
        if chapter.start >= position:  # it is still to come
            colour = palette.mix(colour, palette.PANEL, 0.62)
        block = FRect(left + 1, top, max(right - left - 1.5, 1), height)
        ui.box(block, palette.mix(colour, palette.WHITE, 0.35 if is_pointed else 0), None, 2)
