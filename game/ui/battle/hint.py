"""Asking for a hint, and showing it over the table."""

from collections.abc import Callable, Hashable
from functools import partial

from pygame import FRect

from game.draw import palette
from game.draw.canvas import LEADING
from game.engine.answers import Answer
from game.engine.decisions import Offer, Option
from game.engine.marks import Mark, Tone
from game.engine.scene import Scene
from game.match.answer_preview import marks_of, offer_for, option_for
from game.match.hint import Hint
from game.match.match import Match
from game.match.orders.draft import Draft
from game.match.orders.order import Order
from game.match.orders.wishes import Wishes
from game.ui.battle.confirmations import confirm_losses
from game.ui.battle.tools.base import BattleTool, button_for
from game.ui.battle.tools.order import OrderTool
from game.ui.screen import Host
from game.ui.widgets import ENTER, Action, Ui, trimmed

_PAD, _TITLE_SIZE, _TEXT_SIZE = 12, 14, 12.5
_BUTTON_WIDTH, _BUTTON_HEIGHT = 124, 32
_PRIVACY_WARNING = "It may give away your cards. Have your opponent look away."


class HintPanel:
    """The box that shows one hint. It drafts the advice with the player's tool, where it can be changed."""

    def __init__(self, hint: Hint, scene: Scene, tool: BattleTool, show_hand: Callable[[bool], None]) -> None:
        self._hint, self._decision, self._scene = hint, hint.decision, scene
        self._tool, self._show_hand = tool, show_hand
        self._draft = tool.draft if isinstance(tool, OrderTool) else None
        self.is_shown = False
        self.answer: Answer | None = None  # the advised answer once it is on show, unless orders give it
        self.offer: Offer | None = None
        self._option: Option | None = None
        self._drafted: object = None  # the tool's draft, as the hint left it

    @property
    def is_thinking(self) -> bool:
        return self._hint.is_thinking

    @property
    def has_failed(self) -> bool:
        return bool(self._hint.error)

    @property
    def order(self) -> Order | None:
        return self._hint.order

    @property
    def is_drafted(self) -> bool:
        """Whether the draft on the table is still the advised one."""
        return self.is_shown and self._drafted == self._current_draft()

    @property
    def marks(self) -> tuple[Mark, ...]:
        return marks_of(self._option, self._scene, Tone.GOOD) if self._option and self.is_drafted else ()

    @property
    def widget_ids(self) -> list[str]:
        """The ids of all the widgets that might stand for the answer, to be highlighted."""
        if self.answer is None or not self.is_drafted:
            return []
        if (option := self._option) is None:
            return [button_for(self.answer)]
        if option.card:
            return [f"hand/{option.card[0]}/{option.card[1] if self._is_an_effect(option) else 'whole'}"]
        return [button_for(self.answer), f"choice/{option.id}", f"group/{option.id}", f"chip/{option.id}"]

    @property
    def redraw_key(self) -> Hashable:
        return self, self._title_and_text(), self.is_drafted

    def poll(self) -> None:
        """Check whether the hint is ready. If so, show it, unless it could give away hidden cards."""
        if self._hint.poll() and not self._hint.is_private:
            self.show()

    def show(self) -> None:
        """Draft the advised order or answer on the table, or turn up the card that it plays."""
        if (advice := self._hint.advice) is None:
            return
        if self.order and isinstance(self._tool, OrderTool):
            self._tool.adopt(self.order)
        elif self._draft is None or self._decision is self._draft.start.decision:
            self._draft_answer(advice.answer)
        self.is_shown, self._drafted = True, self._current_draft()
        self._show_hand(bool(self._option and self._option.card))

    def height(self, ui: Ui, width: float) -> float:
        (title, words), inner = self._title_and_text(), width - 2 * _PAD
        title_height = len(ui.lines(title, inner, _TITLE_SIZE, True)) * _TITLE_SIZE * LEADING
        words_height = len(ui.lines(words, inner, _TEXT_SIZE)) * _TEXT_SIZE * LEADING
        return title_height + words_height + _BUTTON_HEIGHT + 3 * _PAD

    def draw(self, ui: Ui, take: Action, dismiss: Action, box: FRect) -> None:
        title, words = self._title_and_text()
        colour = palette.BAD if self._hint.error else palette.GOOD
        ui.add("advice", box, label=f"{title}\n{words}")
        ui.box(box, palette.mix(palette.PANEL, colour, 0.08), colour, 9)
        row = FRect(box.x + _PAD, box.bottom - _PAD - _BUTTON_HEIGHT, box.w - 2 * _PAD, _BUTTON_HEIGHT)
        with ui.scrolling("advice/words", FRect(box.topleft, (box.w, row.y - box.y)), _PAD) as column:
            ui.paragraph(title, column, _TITLE_SIZE, colour, True)
            ui.paragraph(words, column, _TEXT_SIZE)
        button = trimmed(row, left=row.w - _BUTTON_WIDTH)
        if self.is_drafted:
            ui.button("advice/take", button, "Take it", take, accent=colour, keys=ENTER, size=13)
        elif self._hint.advice:
            ui.button(
                "advice/show", button, "Show it again" if self.is_shown else "Show it", self.show, size=13
            )
        ui.link("advice/close", trimmed(row, right=_BUTTON_WIDTH + 14), "Dismiss", dismiss, tip="Esc")

    def _draft_answer(self, answer: Answer) -> None:
        while self._tool.cancel() and self._draft:  # each cancel takes back one order
            pass
        self._tool.propose(answer)
        self.answer, self._option = answer, option_for(answer, self._decision)
        self.offer = offer_for(answer, self._tool.offers)

    def _title_and_text(self) -> tuple[str, str]:
        if self._hint.error:
            return "No hint", f"The computer could not decide. {self._hint.error}"
        if (advice := self._hint.advice) is None:
            return "Hint", "Thinking…"
        if not self.is_shown:
            return "Your hint is ready", _PRIVACY_WARNING
        return f"Hint: {self._describe_answer()}", advice.reason

    def _describe_answer(self) -> str:
        if self._draft and self.answer is None:
            return _title_of(self.order, self._draft) if self.order else "give no more orders"
        if (option := self._option) is None:
            return self.offer.label if self.offer else "as drawn on the table"
        if option.card is None:
            return option.label
        card = (self._scene.sides[self._decision.prompt.side].hand or ())[option.card[0]]
        effect = f" ({card.uses[option.card[1]][0]})" if self._is_an_effect(option) else ""
        return f"{option.label} {card.name}{effect}"

    def _is_an_effect(self, option: Option) -> bool:
        """Return whether an option plays one of a card's effects, and not, say, discards the whole card."""
        hand = self._scene.sides[self._decision.prompt.side].hand or ()
        return option.card is not None and option.card[1] < len(hand[option.card[0]].uses)

    def _current_draft(self) -> object:
        if self._draft:
            return [(order.piece, order.wishes) for order in self._draft.orders if not order.is_idle]
        return [offer.answer for offer in self._tool.offers]


def _title_of(order: Order, draft: Draft) -> str:
    part = draft.planner.main_part(order)
    return draft.planner.words(order, part).title if part else "activate this squad"


class HintController:
    """Asks the match for a hint, and holds its `panel` until the hint is taken or dismissed."""

    def __init__(
        self,
        host: Host,
        match: Match,
        show_hand: Callable[[bool], None],
        answer: Callable[[Answer], None],
        carry_out_orders: Action,
    ) -> None:
        self._host, self._match = host, match
        self._show_hand, self._answer, self._carry_out_orders = show_hand, answer, carry_out_orders
        self.panel: HintPanel | None = None
        self._advised_before: list[Wishes] = []  # the orders of earlier hints on the same draft

    @property
    def is_thinking(self) -> bool:
        return self.panel is not None and self.panel.is_thinking

    def advises(self, answer: Answer) -> bool:
        return self.panel is not None and self.panel.answer == answer

    def advises_order(self, order: Order) -> bool:
        """Return whether an order is a hint's, with nothing changed."""
        latest = [self.panel.order.wishes] if self.panel and self.panel.order else []
        return order.is_touched and order.wishes in (*self._advised_before, *latest)

    def ask(self, tool: BattleTool) -> None:
        """Ask for a hint, to be drafted with a tool. If that hint has been given already, show it again."""
        panel, view = self.panel, self._match.view
        hint: Hint | None = None
        if isinstance(tool, OrderTool) and (panel is None or panel.has_failed or panel.is_shown):
            hint = self._ask_for_an_order(tool.draft)
        elif view.decision and (panel is None or panel.has_failed):
            hint = self._match.ask_for_hint()
        if hint:
            self._advised_before += [panel.order.wishes] if panel and panel.order else []
            self.panel = HintPanel(hint, view.scene, tool, self._show_hand)
        elif panel:
            panel.show()

    def take(self) -> None:
        """Give the advised answer or orders, after a warning if they may cost models."""
        if (panel := self.panel) and panel.answer:
            warning = panel.offer.warning if panel.offer else ""
            confirm_losses(self._host, warning, partial(self._answer, panel.answer))
        elif panel:
            self._carry_out_orders()

    def dismiss(self) -> None:
        self.panel, self._advised_before = None, []

    def _ask_for_an_order(self, draft: Draft) -> Hint | None:
        """Ask about the squad that the player has taken up, or else the next. None means no new hint."""
        draft.finish()
        panel, order = self.panel, draft.current
        advised = panel.order if panel else None
        if (
            order
            and order.actions
            and (draft.has_picked or order.is_touched)
            and not self.advises_order(order)
        ):
            is_the_same_squad = advised is not None and draft.order_of(advised.piece) is order
            return None if is_the_same_squad else self._match.ask_for_order(draft, order.start, order.piece)
        if (panel and panel.is_drafted and advised is None) or (start := draft.next_start) is None:
            return None
        return self._match.ask_for_order(draft, start)
