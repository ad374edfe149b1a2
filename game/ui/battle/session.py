"""The window's side of a match: the draft on the table, the animation and the dialogs. It draws nothing."""

from collections.abc import Hashable
from functools import partial

from game.engine.answers import Answer
from game.engine.decisions import Option
from game.engine.edits import Edit
from game.engine.game import AnyGame, Order
from game.engine.marks import Mark
from game.engine.players import Players
from game.engine.scene import Scene
from game.engine.verdict import IllegalAnswer, Verdict
from game.match.answer_preview import offer_for
from game.match.autosave import Autosave
from game.match.match import Match
from game.match.view import SideView
from game.ui.battle import confirmations
from game.ui.battle.animation.animator import Animator
from game.ui.battle.animation.playback import Playback
from game.ui.battle.bars.coach_bar import CoachBar
from game.ui.battle.bars.overlay_bar import OverlayBar
from game.ui.battle.computer import ComputerPacer
from game.ui.battle.hint import HintPanel
from game.ui.battle.navigation import Navigator
from game.ui.battle.tools.base import BattleTool
from game.ui.battle.tools.dice import DiceTool
from game.ui.battle.tools.instruments import Instrument
from game.ui.battle.tools.lookup import tool_for
from game.ui.battle.tools.referee import Referee
from game.ui.players import PlayersDialog
from game.ui.screen import Host
from game.ui.widgets import Action


class Session:
    """The state that the battle screen and all its panels share.

    They draw from `view`, and change the game only through the methods here. Each of those passes the change
    to the `Match`, starts its animation, and sets up the `tool` with which the next answer is drafted.
    """

    heading, way_back_label = "REHEARSAL", "Back to the plan"  # shown only where there is a way back

    def __init__(self, host: Host, match: Match, way_back: Action | None = None) -> None:
        """`way_back` leaves a rehearsal or a lesson. It takes the place of the menu."""
        self.host, self.match, self.way_back = host, match, way_back
        self.navigator = Navigator(host, match)
        self.animator = Animator(host, self._after_animation)
        self.computer = ComputerPacer(host, match, partial(self._change, match.play_computer_turn))
        self.overlay = OverlayBar(match.view.ruleset.overlays)
        self.sketch: tuple[Mark, ...] = ()  # a plan's drawings, or a lesson's, to play by
        self.hint: HintPanel | None = None
        self.instrument: Instrument | None = None  # while there is one, it has the mouse in place of the tool
        self.notice: Verdict | None = None  # the latest refusal
        self.face_up_side: int | None = None  # the side that is looking at its cards
        self._coach = None if way_back else CoachBar(host, match)
        self._refresh()

    @staticmethod
    def for_game(
        host: Host, game: AnyGame, autosave: Autosave | None = None, way_back: Action | None = None
    ) -> "Session":
        """Start a match of a game, and return its session. With a way back, the match is only practice."""
        match = Match(game, host.thinker, host.new_seed(), autosave, is_practice=way_back is not None)
        return Session(host, match, way_back)

    # What there is to show

    @property
    def view(self) -> SideView:
        return self.match.view

    @property
    def scene(self) -> Scene:
        return self.view.scene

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
    def coach(self) -> CoachBar | None:
        return self._coach if self.host.settings.coach else None

    @property
    def active_tool(self) -> BattleTool:
        return self.instrument or self.tool

    @property
    def is_typing_dice(self) -> bool:
        return isinstance(self.tool, DiceTool)

    @property
    def is_hand_open(self) -> bool:
        return self.face_up_side is not None and bool(self.view.hand) and not self.playback

    @property
    def can_hint(self) -> bool:
        is_asked = self.view.decision is not None and not self.playback
        return self.match.gives_hints and is_asked and not self.is_typing_dice

    @property
    def redraw_key(self) -> Hashable:
        """A value that changes whenever the decision, the instrument or the event being shown does."""
        picked = self.instrument.piece if isinstance(self.instrument, Referee) else None
        return self.tool, self.instrument, picked, len(self.playback.waiting) if self.playback else None

    # Changing the game

    def answer(self, answer: Answer) -> None:
        """Give an answer, unless the coach first has a word against it. It never argues with a hint."""
        is_advised = self.hint is not None and self.hint.answer == answer
        if is_advised or not (self.coach and self.coach.objects_to(answer, partial(self._give, answer))):
            self._give(answer)

    def take_offer(self, offer_id: str) -> None:
        """Answer with the draft. The offer is found by id, as a button outlasts the many drafts of a drag."""
        offer = next(offer for offer in self.tool.offers if offer.id == offer_id)
        if offer.verdict:
            confirmations.confirm_losses(self.host, offer.warning, partial(self.answer, offer.answer))
        else:
            self.notice = offer.verdict

    def call(self, call: str) -> None:
        self._change(partial(self.match.call, call))

    def edit(self, edit: Edit) -> None:
        """Make a referee's edit, and leave the referee's tools out, on the same piece."""
        referee = self.instrument
        self._change(partial(self.match.edit, edit))
        if isinstance(referee, Referee):
            self._open_referee(referee.piece)

    def give_order(self, side: int, topic: str, order: Order) -> None:
        self._change(partial(self.match.give_order, side, topic, order))

    def undo(self) -> None:
        """Take back the last input, after asking the players if that needs their consent."""
        if objection := self.match.undo_objection():
            confirmations.confirm_undo(self.host, self.match, objection, self.take_back)
        elif self.match.can_undo:
            self.take_back()

    def take_back(self) -> None:
        """Take back the last input without asking."""
        self.animator.playback = None
        self.match.undo()
        self._refresh()

    def choose_players(self) -> None:
        names = [side.name for side in self.scene.sides]
        self.host.push(PlayersDialog(self.host, names, self.match.players, self.change_players))

    def change_players(self, players: Players) -> None:
        self.face_up_side = None
        self.match.change_players(players)
        self._refresh()

    # Hints, cards and instruments

    def ask_for_hint(self) -> None:
        self.instrument, self.notice = None, None
        if self.hint and not self.hint.has_failed:
            self.hint.show()
        elif self.view.decision:
            self.hint = HintPanel(self.match.ask_for_hint(), self.scene, self.tool, self.show_hand)

    def take_hint(self) -> None:
        if (hint := self.hint) and hint.answer:
            warning = hint.offer.warning if hint.offer else ""
            confirmations.confirm_losses(self.host, warning, partial(self.answer, hint.answer))

    def dismiss_hint(self) -> None:
        self.hint = None

    def show_hand(self, is_face_up: bool) -> None:
        self.face_up_side = self.view.side if is_face_up and not self.is_typing_dice else None

    def toggle_hand(self) -> None:
        self.show_hand(self.face_up_side is None)

    def toggle_instrument(self, kind: type[Instrument]) -> None:
        self.animator.skip()
        self.clear_dice()
        self.instrument = None if isinstance(self.instrument, kind) else kind(self.view)

    def toggle_referee(self) -> None:
        self.animator.skip()
        if isinstance(self.instrument, Referee):
            self.instrument = None
        elif self.view.prompt:
            confirmations.confirm_referee(self.host, self.match, self._open_referee)

    # The passing of time

    @property
    def is_busy(self) -> bool:
        """Whether something is going on that needs frames without any input."""
        is_hinting = self.hint is not None and self.hint.is_thinking
        return self.playback is not None or is_hinting or (self.computer.is_busy and not self._is_holding_up)

    def tick(self, seconds: float) -> None:
        if self.playback:
            self.animator.tick(seconds)
        elif self.hint:
            self.hint.poll()
        elif not self.animator.linger(seconds) and not self._is_holding_up:
            self.computer.tick(seconds)

    def skip_ahead(self) -> None:
        """Skip the animation, or else stop the computer from waiting to be watched."""
        if self.playback:
            self.animator.skip()
        elif self.match.computer_turn:
            self.instrument, self.face_up_side = None, None
            self.animator.stop_lingering()
            self.computer.hurry()

    def clear_dice(self) -> None:
        """Clear the rows of dice away, unless more are on their way."""
        if not (self.playback or self.is_typing_dice):
            self.animator.clear_dice()

    def show_result(self) -> None:
        self.navigator.show_result()

    @property
    def _is_holding_up(self) -> bool:
        """Whether a person is measuring, refereeing or reading their cards, for which the computer waits."""
        return self.instrument is not None or self.is_hand_open

    def _after_animation(self) -> None:
        if self.view.outcome:
            self.show_result()

    def _open_referee(self, piece: str | None = None) -> None:
        self.instrument = Referee(self.view, self.match.check_edit, self.edit, piece)

    def _give(self, answer: Answer) -> None:
        """Give an answer. If a move was broken off and is asked for again, draft the rest of it."""
        asked, offer = self.view.prompt, offer_for(answer, self.tool.offers)
        self._change(partial(self.match.answer, answer))
        next_asked = self.view.prompt
        if offer and offer.onward and asked and next_asked and next_asked.key == asked.key:
            self.tool.head_for(offer.onward)

    def _change(self, change: Action) -> None:
        """Make a change to the match and animate it, or else show why the rules refuse it."""
        before = self.view
        # The computer's turn leaves the rows of dice to be read, until it has something else to show.
        dice_from = self.animator.dice_from if self.match.computer_turn else len(before.events)
        try:
            change()
        except IllegalAnswer as error:
            self.notice = error.verdict
            return
        if self.view is not before:  # otherwise the draft on the table still stands
            self._refresh()
            self.animator.show_change(before.scene, len(before.events), dice_from)

    def _refresh(self) -> None:
        """Take up the match's new view, and drop all that belonged to the last decision."""
        view = self.view
        self.animator.reset(view.events)
        self.tool = tool_for(view.decision, view.scene)
        self.computer.start_turn(self.tool)
        # A hand stays face up only while the same side is asked about its cards again.
        self.show_hand(self.face_up_side == self.side and any(option.card for option in view.options))
        self.instrument, self.notice, self.hint = None, None, None
