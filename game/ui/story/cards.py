"""Putting the recap's card or the turn's card over the table, clear of what the player needs to see."""

from collections.abc import Iterator

from game.engine.story.recap import Recap
from game.engine.story.trails import Trails
from game.engine.story.turn_report import TurnReport
from game.table.measure import Point
from game.ui.battle.following.focus import SPOT_RADIUS, Disc, Focus, focus_on
from game.ui.battle.table.table_below import Perch, TableBelow
from game.ui.story.recap_card import draw_recap_card, recap_card_size
from game.ui.story.turn_card import draw_turn_card, turn_card_size
from game.ui.widgets import Action, Ui


class StoryCards:
    """Draws a card after the docked panels. Once it has a place, it moves only if it is in the way."""

    def __init__(self) -> None:
        self._turn, self._recap = Perch(), Perch()
        self._recap_shown: Recap | None = None

    def draw_turn(self, ui: Ui, below: TableBelow, report: TurnReport, close: Action) -> None:
        """Draw a turn's card in the top right corner. Only panels and what is essential can move it."""
        below = TableBelow(below.camera, {}, focus_on(below.focus.essential))
        rect = self._turn.place(ui, below, turn_card_size(ui, report), ui.rect.topright)
        draw_turn_card(ui, rect, report, close)

    def draw_recap(self, ui: Ui, below: TableBelow, recap: Recap, close: Action) -> None:
        """Draw a recap's card, as near the top right corner as there is room."""
        if recap != self._recap_shown:  # whatever pushed the last one out of the corner may have gone
            self._recap, self._recap_shown = Perch(), recap
        size = recap_card_size(ui, recap)
        draw_recap_card(ui, self._recap.place(ui, below, size, ui.rect.topright), recap, close)


def focus_of_trails(trails: Trails) -> Focus:
    """Return a focus that wants the ends of some trails in view."""
    return focus_on(wanted=(Disc(at, SPOT_RADIUS) for at in _ends(trails)))


def _ends(trails: Trails) -> Iterator[Point]:
    yield from (move.path[-1] for move in trails.moves)
    yield from (at for shot in trails.shots for at in (shot.start, shot.end))
    yield from (at for fall in trails.falls for at in fall.places)
