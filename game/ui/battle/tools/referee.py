"""The referee's tool and panel, with which the players overrule the rules."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.engine.answers import Route
from game.engine.edits import Award, Edit, LooseDice, Relocate, Remove, Wound
from game.engine.marks import Label, Preview, Ring, Stroke, Tone
from game.engine.verdict import Verdict
from game.match.view import SideView
from game.table.measure import distance, inches
from game.ui.battle.tools.base import TableCursor
from game.ui.battle.tools.instruments import Instrument
from game.ui.widgets import Action, Column, Ui, split, trimmed

_DRAG_THRESHOLD = 6  # interface units
PANEL_HEIGHT = 214  # of all that `draw_panel` draws
_LOOSE_DICE_COUNTS = 1, 2, 3, 5, 10

_EditButton = tuple[str, str, Edit]  # an id, a label, and the edit that it makes


class Referee(Instrument):
    """The referee's instrument, which picks and drags any model, and draws a panel of the other edits."""

    hint = "Referee: click a model to pick it, or drag it anywhere. Esc puts the tools away."

    def __init__(
        self,
        view: SideView,
        check_edit: Callable[[Edit], Verdict],
        edit: Callable[[Edit], None],
        piece: str | None = None,
    ) -> None:
        super().__init__(view)
        self._view, self._check_edit, self._edit = view, check_edit, edit
        self._relocation: Relocate | None = None
        self._is_holding = False
        self.pick(piece)

    def pick(self, piece: str | None) -> None:
        token = self._scene.tokens.get(piece or "")
        self.piece = token.id if token else None
        self.preview = Preview((Ring(token.at, token.reach + 0.4, Tone.WARN),) if token and token.at else ())

    def press(self, cursor: TableCursor) -> Verdict | None:
        self.pick(cursor.piece)
        self._is_holding = cursor.piece is not None
        return None

    def drag(self, cursor: TableCursor) -> None:
        token = self._scene.tokens.get(self.piece or "")
        if (
            self._is_holding
            and token
            and token.at
            and (
                self._relocation
                or distance(token.at, cursor.at) > token.reach + _DRAG_THRESHOLD * cursor.unit
            )
        ):
            self._relocation = Relocate(token.id, cursor.at)
            verdict = self._check_edit(self._relocation)
            tone = Tone.WARN if verdict else Tone.BAD
            text = inches(round(distance(token.at, cursor.at), 1)) if verdict else verdict.text
            self.ghosts = (Route(token.id, (cursor.at,), token.facing),)
            self.preview = Preview(
                (Stroke((token.at, cursor.at), tone, dashed=True), Label(cursor.at, text, tone, token.radius))
            )

    def release(self) -> bool:
        relocation, self._relocation, self._is_holding, self.ghosts = self._relocation, None, False, ()
        self.pick(self.piece)
        if relocation:
            self._edit(relocation)
        return False

    def draw_panel(self, ui: Ui, column: Column, done: Action) -> None:
        heading = trimmed(column.take(26, 2), left=4)
        ui.text("Referee", heading, 14, palette.WARN, True)
        ui.link("referee/done", trimmed(heading, right=4), "Done", done)
        name = self._view.ruleset.card(self._view.now, self.piece).title if self.piece else ""
        ui.text(
            name or "Click a model, here or on the table.",
            trimmed(column.take(20, 4), left=4),
            12,
            palette.TEXT if name else palette.DIM,
        )
        # The rows for a model keep their room while none is picked, so that the roster below never moves.
        picker, buttons = column.take(22, 4), column.take(28, 8)
        if piece := self.piece:
            self._draw_model_picker(ui, picker, piece)
            edits: list[_EditButton] = [
                ("damage", "Damage", Wound(piece, 1)),
                ("heal", "Heal", Wound(piece, -1)),
                ("remove", "Remove", Remove(piece)),
            ]
            self._draw_edit_buttons(ui, buttons, edits)
        else:
            ui.box(room := picker.union(buttons), palette.PANEL, palette.BORDER, 7)
            ui.text("Then damage, heal or remove it here.", room, 11.5, palette.FAINT, align="centre")
        for side, info in enumerate(self._scene.sides):
            row = column.take(26, 4)
            ui.text(
                with_symbol(side, info.name),
                trimmed(row, left=4, right=126),
                12.5,
                ui.sides[side],
            )
            edits = [(f"{side} −1 vp", "−1 VP", Award(side, -1)), (f"{side} +1 vp", "+1 VP", Award(side, 1))]
            self._draw_edit_buttons(ui, trimmed(row, left=row.w - 122), edits)
        row = column.take(26, 14)
        ui.text("Roll", trimmed(row, left=4), 12.5, palette.DIM)
        edits = [(f"roll {count}", str(count), LooseDice(count)) for count in _LOOSE_DICE_COUNTS]
        self._draw_edit_buttons(ui, trimmed(row, left=40), edits)

    def _draw_model_picker(self, ui: Ui, rect: FRect, piece: str) -> None:
        """Draw a button for each model of a squad, since a model inside something cannot be clicked."""
        mates = self._scene.row_mates(piece)
        if len(mates) > 1:
            ui.choice(
                "referee/model",
                rect,
                [(mate, str(i)) for i, mate in enumerate(mates, 1)],
                piece,
                self.pick,
                11,
                palette.WARN,
            )

    def _draw_edit_buttons(self, ui: Ui, row: FRect, edits: list[_EditButton]) -> None:
        for (name, label, edit), cell in zip(edits, split(row, len(edits), 4), strict=True):
            verdict = self._check_edit(edit)
            ui.button(
                f"referee/{name}",
                cell,
                label,
                partial(self._edit, edit),
                tip=verdict.text,
                size=12,
                dimmed=not verdict,
            )
