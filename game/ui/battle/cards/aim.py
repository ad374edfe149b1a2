"""Choosing the target of a card, by dragging the card or by clicking."""

import shapely

from game.engine.cards import CardReach, CardTarget, HandCard
from game.engine.marks import Preview
from game.engine.scene import Scene
from game.engine.scene_squads import squad_by_piece
from game.engine.verdict import Verdict, refused
from game.match.cards.order import CardPlay
from game.table.measure import distance
from game.ui.battle.tools.base import BattleTool, TableCursor
from game.ui.screen import TABLE
from game.ui.widgets import Widget
from game.words import short_list

_SNAP = 16  # interface units beyond a model's edge within which the mouse counts as on it


class CardAim(BattleTool):
    """The tool for one use of a card that is held. It marks the legal targets, and previews one."""

    def __init__(self, card: HandCard, slot: int, use: int, reach: CardReach, scene: Scene) -> None:
        self.card, self.slot, self.use, self.reach, self._scene = card, slot, use, reach, scene
        self.guides = reach.marks
        self.is_dragged = False
        self.draft: CardTarget | None = None  # the target that Enter takes
        self.pointed: CardTarget | None = None
        self.piece: str | None = None  # the piece under the mouse, whether or not it is a target
        self._clicked = ""  # the id of the target that was last clicked
        self._is_second_click = False

    @property
    def targets(self) -> list[CardTarget]:
        """The legal targets, with the doubtful ones last."""
        return sorted(self.reach.targets, key=lambda target: bool(target.doubt))

    def play_on(self, target: CardTarget | None) -> CardPlay:
        return CardPlay(self.card, self.use, target, self.reach.draws_cards)

    def play_at(self, widget: Widget | None) -> CardPlay | None:
        """Return the play that letting go of the card on a widget would make, if any."""
        if widget and isinstance(widget.subject, CardTarget):
            return self.play_on(widget.subject)
        if widget and widget.id == TABLE and (self.pointed or not self.reach.targets):
            return self.play_on(self.pointed)
        return None

    def choose(self, target: CardTarget | None) -> None:
        self.draft = target
        self._show()

    def click(self, target: CardTarget) -> bool:
        """Draft a target that is clicked, and return whether that is its second click.

        The first never confirms, even on the proposed target, or the Enter that follows would end the screen.
        """
        is_second, self._clicked = target.id == self._clicked, target.id
        self.choose(target)
        return is_second

    def hover(self, cursor: TableCursor | None) -> None:
        self.pointed = self._target_under(cursor) if cursor else None
        self.piece = cursor.piece if cursor else None
        self._show()

    def press(self, cursor: TableCursor) -> Verdict | None:
        if (target := self._target_under(cursor)) is None:
            return self.why_not(cursor.piece) if cursor.piece else None
        self._is_second_click = self.click(target)
        return None

    def release(self) -> bool:
        was_second_click, self._is_second_click = self._is_second_click, False
        return was_second_click

    def why_not(self, piece: str) -> Verdict:
        """Return the refusal of a piece that is not one of the targets."""
        squad, (_, words) = squad_by_piece(self._scene).get(piece), self.card.uses[self.use]
        names = short_list((target.label for target in self.targets), "or")
        return refused(self.reach.rule, f"Not on {squad.name if squad else 'that'}. {words} Pick {names}")

    def _show(self) -> None:
        target = self.pointed or self.draft
        self.preview = Preview(target.marks, target.report) if target else Preview()

    def _target_under(self, cursor: TableCursor) -> CardTarget | None:
        """Return the target that the mouse is on, or else one that it carries, or else one that is close."""
        targets, spot = self.targets, shapely.Point(cursor.at)
        if area := next((target for target in targets if target.area and target.area.covers(spot)), None):
            return area
        piece = cursor.piece or self._piece_near(cursor)
        itself = (target for target in targets if piece in target.pieces)
        carried = (target for target in (self.draft, *targets) if target and piece in target.carriers)
        return next(itself, None) or next(carried, None)

    def _piece_near(self, cursor: TableCursor) -> str | None:
        pieces = (piece for target in self.reach.targets for piece in (*target.pieces, *target.carriers))
        tokens = filter(None, map(self._scene.tokens.get, pieces))
        gaps = [(distance(token.at, cursor.at) - token.reach, token.id) for token in tokens if token.at]
        gap, piece = min(gaps, default=(0, None))
        return piece if gap <= _SNAP * cursor.unit else None
