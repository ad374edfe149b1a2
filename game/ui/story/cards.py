"""Putting the recap's card or the turn's card over the table, clear of what the player needs to see."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pygame import FRect

from game.engine.scene import Scene
from game.engine.story.recap import Recap
from game.engine.story.trails import Trails
from game.engine.story.turn_report import TurnReport
from game.table.measure import Point
from game.ui.battle.table.focus import SPOT_RADIUS, Disc, Focus, discs_of_pieces, focus_on
from game.ui.battle.table.free_place import free_place
from game.ui.camera import Camera
from game.ui.story.recap_card import draw_recap_card, recap_card_size
from game.ui.story.turn_card import draw_turn_card, turn_card_size
from game.ui.widgets import Action, Ui


class TableBelow(NamedTuple):
    """The table that a card goes over: how it is seen, what is on it, and what matters most there."""

    camera: Camera
    scene: Scene
    focus: Focus

    def rects_of(self, discs: Iterable[Disc]) -> list[FRect]:
        """Return where some discs will be once the camera has stopped. Mere points are left out."""
        return [self.camera.rect_at_rest(disc) for disc in discs if disc.radius]


class StoryCards:
    """Draws a card after the docked panels. Once it has a place, it moves only if it is in the way."""

    def __init__(self) -> None:
        self._placed: tuple[object, FRect] = None, FRect()  # what the place was found for, and the place

    def draw_turn(self, ui: Ui, below: TableBelow, report: TurnReport, close: Action) -> None:
        """Draw a turn's card, as near the top of the middle as there is room."""
        size = turn_card_size(ui, report)
        draw_turn_card(ui, self._place(ui, below, size, (ui.rect.centerx, 0)), report, close)

    def draw_recap(self, ui: Ui, below: TableBelow, recap: Recap, close: Action) -> None:
        """Draw a recap's card, as near the top right corner as there is room."""
        size = recap_card_size(ui, recap)
        draw_recap_card(ui, self._place(ui, below, size, ui.rect.topright), recap, close)

    def _place(self, ui: Ui, below: TableBelow, size: Point, near: Point) -> FRect:
        """Return a place clear of the panels and the focus, and if it can be, of models and markers."""
        focus, tokens = below.focus, below.scene.tokens
        essential = below.rects_of(focus.essential)
        taken, key = [*ui.floating_rects.values(), *essential], (size, near, ui.rect.size, focus.wanted)
        if self._placed[0] != key or self._placed[1].collidelist(taken) >= 0:
            markers = (Disc(marker.at, SPOT_RADIUS) for marker in below.scene.markers)
            wanted = below.rects_of(focus.wanted)
            for spared in (wanted + below.rects_of([*discs_of_pieces(tokens, tokens), *markers]), wanted, []):
                self._placed = key, free_place(ui, size, near, essential + spared)
                if self._placed[1].collidelist(taken + spared) < 0:
                    break
        return self._placed[1]


def focus_of_trails(trails: Trails) -> Focus:
    """Return a focus that wants the ends of some trails in view."""
    return focus_on(wanted=(Disc(at, SPOT_RADIUS) for at in _ends(trails)))


def _ends(trails: Trails) -> Iterator[Point]:
    yield from (move.path[-1] for move in trails.moves)
    yield from (at for shot in trails.shots for at in (shot.start, shot.end))
    yield from (at for fall in trails.falls for at in fall.places)
