"""The window's side of a match: the draft on the table, the animation and the dialogs. It draws nothing."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any

from game.engine.answers import Answer
from game.engine.decisions import Decision, Option
from game.engine.edits import Edit
from game.engine.game import AnyGame, StandingOrder
from game.engine.marks import Mark
from game.engine.players import Players
from game.engine.scene import Scene, Token, active_pieces
from game.engine.verdict import IllegalAnswer, Verdict
from game.match.answer_preview import offer_for, option_for
from game.match.autosave import Autosave
from game.match.match import Match
from game.match.orders.draft import Draft
from game.match.view import SideView
from game.sound.catalogue import Sound
from game.ui.battle import confirmations
from game.ui.battle.animation.animator import Animator
from game.ui.battle.animation.playback import Playback
from game.ui.battle.bars.coach_bar import CoachBar
from game.ui.battle.bars.overlay_bar import OverlayBar
from game.ui.battle.cards.controller import CardController
from game.ui.battle.cards.cover import HandCover
from game.ui.battle.computer import ComputerPacer
from game.ui.battle.hint import HintController
from game.ui.battle.instrument_picker import InstrumentPicker
from game.ui.battle.navigation import Navigator
from game.ui.battle.order_news import results_notice, stop_notice
from game.ui.battle.scheduler import Scheduler
from game.ui.battle.story import StoryController
from game.ui.battle.tools.base import BattleTool
from game.ui.battle.tools.dice import DiceTool
from game.ui.battle.tools.lookup import tool_for
from game.ui.battle.tools.order import OrderTool
from game.ui.players import PlayersDialog
from game.ui.screen import Host
from game.ui.widgets import Action


class BattleSession:
    """The state that the battle screen and all its panels share.

    They draw from `view`, and change the game only through the methods here. Each of those passes the change
    to the `Match`, starts its animation, and sets up the `tool` with which the next answer is drafted.
    Its parts do the other jobs, such as `animator`, `cards`, `computer`, `hints` and `scheduler`.
    """

    heading, exit_label = "REHEARSAL", "Back to the plan"  # shown only if there is an `on_exit`

    def __init__(self, host: Host, match: Match, on_exit: Action | None = None) -> None:
        """Set up the session. `on_exit` leaves a rehearsal or a lesson, and takes the place of the menu."""
        self.host, self.match, self.on_exit = host, match, on_exit
        self.navigator = Navigator(host, match, self._report)
        self.animator = Animator(host, self._after_animation)
        self.computer = ComputerPacer(host, match, partial(self._apply_change, match.play_computer_turn))
        self.overlay = OverlayBar(match.view.ruleset.overlays)
        self.sketch: tuple[Mark, ...] = ()  # the marks that a plan or a lesson draws on the table
        self.named_terrain: frozenset[int] = frozenset()  # the pieces that a lesson names
        self.hand = HandCover(match, self.animator, lambda: self.is_typing_dice)
        self.cards = CardController(match, self.animator, self.hand, self._submit_cards, self._notify)
        self.hints = HintController(
            host, match, self.hand.show_for_hint, self._take_advice, self.carry_out_orders
        )
        self.instruments = InstrumentPicker(host, match, self.animator, self.clear_moments, self.edit)
        self.story = StoryController(match, self.animator)
        self.scheduler = Scheduler(
            match,
            self.animator,
            self.computer,
            self.hints,
            self.instruments,
            self.hand,
            self.cards,
            self.story,
        )
        self.notice: Verdict | None = None  # the latest refusal, or else news, which is allowed
        self.primary_action: Callable[[], Action | None] = lambda: None  # the screen ties it to the bar
        self._coach = None if on_exit else CoachBar(host, match)
        self._refresh()

    @staticmethod
    def for_game(
        host: Host, game: AnyGame, autosave: Autosave | None = None, on_exit: Action | None = None
    ) -> "BattleSession":
        """Start a match of a game, and return its session. With `on_exit`, the match is only practice."""
        match = Match(game, host.thinker, host.new_seed(), autosave, is_practice=on_exit is not None)
        return BattleSession(host, match, on_exit)

    # What there is to show

    @property
    def view(self) -> SideView:
        return self.match.view

    @property
    def scene(self) -> Scene:
        return self.view.scene

    @property
    def shown_scene(self) -> Scene:
        """The scene on the table, which lags behind `scene` while an animation plays."""
        return self.playback.scene if self.playback else self.scene

    @property
    def shown_tokens(self) -> Mapping[str, Token]:
        """The models, where any animation has them."""
        return self.playback.tokens if self.playback else self.scene.tokens

    @property
    def draft(self) -> Draft | None:
        """The orders that are being drafted, if the decision is answered by orders."""
        return self.tool.draft if isinstance(self.tool, OrderTool) else None

    @property
    def has_drafted_orders(self) -> bool:
        return self.draft is not None and self.draft.is_touched

    @property
    def decision(self) -> Decision[Any] | None:
        """The decision that the player is working on: that of an order's part, or else the pending one."""
        focus = self.draft and self.draft.focus
        return focus.decision if focus else self.view.decision

    @property
    def roster_scene(self) -> Scene:
        """The scene for the roster, in which the squad that is being given an order is already acting."""
        acting = self.tool.acting_scene if isinstance(self.tool, OrderTool) and not self.playback else None
        return acting or self.shown_scene

    @property
    def acting_pieces(self) -> tuple[str, ...]:
        """The pieces that are acting, or that are being given an order."""
        draft = None if self.playback else self.draft
        if draft and draft.current and draft.current.actions:
            return draft.planner.acting_pieces(draft.current)
        return active_pieces(self.shown_scene.tokens)

    @property
    def refusal(self) -> Verdict | None:
        """Why the last input came to nothing, or why orders have stopped."""
        if self.notice is not None:
            return self.notice
        return self.draft.refusal if self.draft else self.tool.refusal

    @property
    def side(self) -> int:
        """The side that is being asked."""
        return self.view.deciding_side

    @property
    def playback(self) -> Playback | None:
        return self.animator.playback

    @property
    def options(self) -> tuple[Option, ...]:
        """The options that can be clicked at this moment."""
        return () if self.playback else self.view.options

    @property
    def marked_places(self) -> tuple[Mark, ...]:
        """The marks on places that the player is being told about, which the camera keeps in view."""
        return ()

    @property
    def coach(self) -> CoachBar | None:
        return self._coach if self.host.settings.coach else None

    @property
    def active_tool(self) -> BattleTool:
        return self.instruments.current or self.cards.aim or self.tool

    @property
    def is_typing_dice(self) -> bool:
        return isinstance(self.tool, DiceTool)

    @property
    def can_hint(self) -> bool:
        is_asked = self.view.decision is not None and not self.playback
        return self.match.gives_hints and is_asked and not self.is_typing_dice

    @property
    def redraw_key(self) -> Hashable:
        """A value that changes whenever the decision, the instrument or the event being shown does."""
        referee = self.instruments.referee
        picked = referee.piece if referee else None
        events_to_show = len(self.playback.waiting) if self.playback else None
        return self.tool, self.instruments.current, picked, events_to_show, self.cards.redraw_key

    # Changing the game

    def answer(self, answer: Answer) -> None:
        """Give an answer, after a warning from the coach or of what it forfeits. A hint needs neither."""
        submit, decision = partial(self._submit, answer), self.view.decision
        if decision is None or self.hints.advises(answer):
            submit()
        elif not (self.coach and self.coach.objects_to(answer, submit)):
            confirmations.confirm_forfeit(self.host, option_for(answer, decision), submit)

    def take_offer(self, offer_id: str) -> None:
        """Answer with the draft.

        The offer is found by id, since one button lasts through the many drafts of a drag.
        """
        offer = next(offer for offer in self.tool.offers if offer.id == offer_id)
        if offer.verdict:
            confirmations.confirm_losses(self.host, offer.warning, partial(self.answer, offer.answer))
        else:
            self.refuse(offer.verdict)

    def carry_out_orders(self) -> None:
        """Carry out the drafted orders, after a warning if they may cost models, or from the coach."""
        draft = self.draft
        assert draft is not None
        draft.finish()
        warning = " ".join(warning for order in draft.orders for warning in order.warnings)
        if draft.verdict:
            confirmations.confirm_losses(self.host, warning, partial(self._put_to_the_coach, draft))
        else:
            self.refuse(draft.verdict)

    def order_next_squad(self) -> None:
        """Keep the drafted orders, and take up the next squad."""
        if isinstance(tool := self.active_tool, OrderTool) and not self.playback:
            self.notice, tool.draft.refusal = None, tool.go_on()

    def order_other_squads(self) -> None:
        """Keep the drafted orders, and draft the proposed one for every squad that has none.

        If no group has been picked yet, it takes the one that Enter would.
        """
        prompt = self.view.prompt
        if self.draft and not self.draft.current and prompt and prompt.picks_who_acts:
            self.confirm()
        if isinstance(tool := self.active_tool, OrderTool):
            self.animator.skip()
            self.notice = None
            tool.go_on_to_the_end()

    def confirm(self) -> None:
        """Press the prompt bar's primary button, as Enter does."""
        if action := self.primary_action():
            action()

    def call(self, call: str) -> None:
        """Make a `Call`, such as conceding, by its id."""
        self._apply_change(partial(self.match.call, call))

    def edit(self, edit: Edit) -> None:
        """Make a referee's edit, and leave the referee's tools out, on the same piece."""
        referee = self.instruments.referee
        self._apply_change(partial(self.match.edit, edit))
        if referee:
            self.instruments.open_referee(referee.piece)

    def give_order(self, side: int, topic: str, order: StandingOrder) -> None:
        """Set a side's standing order on a topic."""
        self._apply_change(partial(self.match.give_order, side, topic, order))

    def undo(self) -> None:
        """Take back a drafted order, or else the last input, with the players' consent if need be."""
        if isinstance(self.tool, OrderTool):
            self.tool.catch_up()  # an input that is still being worked on is the one to take back
        if self.cards.has_draft:
            self.cards.cancel()
        elif self.has_drafted_orders:
            self.tool.cancel()
        elif objection := self.match.undo_objection():
            confirmations.confirm_undo(self.host, self.match, objection, self.take_back)
        elif self.match.can_undo:
            self.take_back()

    def take_back(self) -> None:
        """Take back the last input without asking."""
        self.animator.playback = None
        self.host.mixer.fade_out()
        words = self.match.undo_words()
        self.match.undo()
        self._refresh()
        self._report(f"Taken back: {words}.")

    def choose_players(self) -> None:
        names = [side.name for side in self.scene.sides]
        self.host.push(PlayersDialog(self.host, names, self.match.players, self.change_players))

    def change_players(self, players: Players) -> None:
        self.hand.hide()
        self.match.change_players(players)
        self._refresh()

    # Around a decision

    def refuse(self, verdict: Verdict) -> None:
        """Show why something may not be done."""
        self.notice = verdict
        self.host.mixer.play(Sound.REFUSAL)

    def ask_for_hint(self) -> None:
        self.instruments.put_away()
        self.notice = None
        self.hints.ask(self.tool)

    def clear_moments(self) -> None:
        """Clear away the dice and the banners that have been seen, unless more are on their way."""
        if not self.playback:
            self.animator.commentary.banners.dismiss()
        if not (self.playback or self.is_typing_dice):
            self.animator.clear_dice()

    def show_result(self) -> None:
        self.navigator.show_result()

    def _after_animation(self) -> None:
        if self.view.outcome:
            self.animator.soundtrack.announce(self.view.outcome, self.match.players)
            self.show_result()

    def _submit(self, answer: Answer) -> None:
        """Give an answer. If a move was broken off and is asked for again, draft the rest of it."""
        self.animator.commentary.banners.dismiss()
        prompt, offer = self.view.prompt, offer_for(answer, self.tool.offers)
        self._apply_change(partial(self.match.answer, answer))
        next_prompt = self.view.prompt
        if offer and offer.onward and prompt and next_prompt and next_prompt.key == prompt.key:
            self.tool.head_for(offer.onward)

    def _put_to_the_coach(self, draft: Draft) -> None:
        submit = partial(self._submit_orders, draft)
        own = [order for order in draft.orders if not self.hints.advises_order(order)]
        if not (self.coach and self.coach.objects_to_orders(own, submit)):
            submit()

    def _submit_orders(self, draft: Draft) -> None:
        self.animator.commentary.banners.dismiss()
        before = self.view
        self._apply_change(partial(self.match.carry_out, draft))
        if self.notice is None and self.draft and self.side == draft.start.side:  # there is no recap yet
            self.notice = results_notice(before, self.view)

    def _submit_cards(self, change: Action) -> None:
        self.animator.skip()
        self.animator.commentary.banners.dismiss()
        self._apply_change(change)

    def _take_advice(self, answer: Answer) -> None:
        if self.cards.take_advice(answer):
            self.hints.dismiss()
        else:
            self.answer(answer)

    def _report(self, news: str) -> None:
        self.notice = Verdict(True, text=news)

    def _notify(self, refusal: Verdict | None) -> None:
        self.notice = None
        if refusal is not None:
            self.refuse(refusal)

    def _apply_change(self, change: Action) -> None:
        """Make a change to the match and animate it, or else show why the rules refuse it."""
        before = self.view
        # The computer's turn leaves the rows of dice to be read, until it has something else to show.
        dice_from = self.animator.commentary.dice_from if self.match.computer_turn else len(before.events)
        try:
            change()
        except IllegalAnswer as error:
            self.refuse(error.verdict)
            return
        if self.view is not before:  # otherwise the draft on the table still stands
            self._refresh()
            self.animator.show_change(before.scene, self.scene, len(before.events), dice_from)
            if not (self.playback or self.view.outcome):
                self.animator.soundtrack.sum_up(self.view.events[len(before.events) :], before.scene)

    def _refresh(self) -> None:
        """Move on to the match's current decision, and drop everything that belonged to the last one."""
        view = self.view
        self.animator.reset(view.events)
        draft = self.match.start_draft()
        self.tool = OrderTool(draft) if draft else tool_for(view.decision, view.scene)
        self.computer.start_turn(self.tool)
        self.hand.start_decision()
        self.cards.start_decision()
        self.story.start_decision(self.tool)
        self.instruments.put_away()
        self.hints.dismiss()
        self.notice = stop_notice(self.match.interruption, self.side, draft is not None)
