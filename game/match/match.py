"""A game being played by people and computers, with no window."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from game import registry
from game.bot.advice import Strength
from game.bot.bot import Bot
from game.bot.snapshot import take_snapshot
from game.bot.thinker import Question, Thinker
from game.disk import why_not_written
from game.engine.answers import Answer
from game.engine.cards import CardTarget, CardTime
from game.engine.decisions import Throw
from game.engine.edits import Edit
from game.engine.game import AnyGame, StandingOrder
from game.engine.players import Computer, Person, Players
from game.engine.ruleset import Topic
from game.engine.story.chronicle import Chronicle
from game.engine.verdict import IllegalAnswer, Verdict, refused
from game.match.answer_preview import option_for
from game.match.autosave import Autosave
from game.match.cards import imagining
from game.match.cards.order import CardOrder, CardPlay
from game.match.cards.run import CardRun
from game.match.computer import ComputerTurn
from game.match.hint import Hint, OrderHint
from game.match.orders.dictation import Dictation
from game.match.orders.draft import Draft
from game.match.orders.forecast import Forecast
from game.match.orders.order import Order
from game.match.orders.planner import AnyPlanner
from game.match.orders.run import Interruption, OrderRun
from game.match.orders.running import RunningOrders, declines_to_react
from game.match.players import replace_unknown_players, viewing_side
from game.match.undo import undo_by_agreement, undo_objection, undo_words
from game.match.view import SideView, view_for


class Match:
    """A `Game` together with those who play it: the computer's turns, hints, undo and the autosave.

    Read `view`, which holds only what the person at the window may know. If `view.decision` is set, that
    person is to `answer`. If `computer_turn` is set, poll it and then call `play_computer_turn`. Each change
    is autosaved, and replaces the view. One that the rules refuse raises `IllegalAnswer` instead.
    """

    view: SideView
    computer_turn: ComputerTurn | None  # set while the pending decision is a computer's
    card_time: CardTime | None  # how far the viewer has got on their card screen, if they are at it
    gives_hints = True

    def __init__(
        self,
        game: AnyGame,
        thinker: Thinker,
        seed: int,
        autosave: Autosave | None = None,
        is_practice: bool = False,
    ) -> None:
        """Start playing a game, and autosave it unless it is over.

        `seed` is the computer's, and lasts the whole match, so that an undo gets the same reply. With
        `is_practice`, as in a rehearsal or a lesson, anything can be undone without consent.
        """
        game.players = replace_unknown_players(game.players)
        self._game, self._thinker, self._seed = game, thinker, seed
        self.autosave, self.is_practice = autosave, is_practice
        self.save_error = ""  # why the last autosave failed, if it did
        self._card_picked_at: int | None = None  # the log's length when the computer picked a card
        self.chronicle = Chronicle(game)
        self._running = RunningOrders()
        self.cards = CardRun(self.whole_game, self._give_card_answer)
        self._refresh()
        if game.decision:  # a look at a finished game must not take Continue from the one in progress
            self.save()

    def whole_game(self) -> AnyGame:
        """Return the game with both sides' secrets and the dice to come, to save, replay or rehearse it.

        Nothing that is shown during the battle may come from this.
        """
        return self._game

    # Playing

    def answer(self, answer: Answer) -> None:
        """Give a person's answer to the pending decision."""
        if self.computer_turn:
            raise IllegalAnswer(refused("", "It is the computer's decision"))
        if self.cards.drafting_side is not None:
            raise IllegalAnswer(refused("", "First finish drafting your cards"))
        self._game.answer(answer, continues_order=declines_to_react(self._game, self._planner(), answer))
        self._after_change()

    def start_draft(self) -> Draft | None:
        """Return a new draft of orders for the pending decision, or None if that is answered by itself."""
        view, planner = self.view, self._planner()
        if not (planner and view.decision) or isinstance(view.decision, Throw):
            return None
        if not planner.takes_orders(view.decision, view.now):
            return None
        stop = self.interruption
        left_over = stop.left_over if stop and stop.side == view.decision.prompt.side else ()
        return Draft(planner, Forecast.of(self._game, planner.is_activating, view.scene), left_over)

    def carry_out(self, draft: Draft) -> None:
        """Give the answers of a draft's orders, for as long as the game goes as they foresaw."""
        draft.finish()
        if not draft.verdict:
            raise IllegalAnswer(draft.verdict)
        self.run_orders(draft.orders)

    def run_orders(self, orders: Sequence[Order]) -> None:
        """Start on some orders that are finished, and that the rules allow."""
        planner = self._planner()
        continues_order = declines_to_react(self._game, planner, orders[0].parts[0].answer)
        run = OrderRun(self._game, orders, planner, continues_order)
        if planner and planner.is_out_of_turn(orders[0]):
            self._running.start_reply(run)
        else:
            self._running.start(run)
        self._after_change()

    @property
    def interruption(self) -> Interruption | None:
        """Why orders stopped, until their go goes on or ends. That of a reply comes first."""
        return self._running.reply_interruption or self._running.interruption

    def call(self, call: str) -> None:
        """Make one of the view's `calls`, such as conceding."""
        self._game.call(call)
        self._drop_orders()
        self._after_change()

    def check_edit(self, edit: Edit) -> Verdict:
        return self._game.check_edit(edit)

    def edit(self, edit: Edit) -> None:
        """Overrule the rules, as the referee."""
        self._game.edit(edit)
        self._drop_orders()
        self._after_change()

    # Cards

    def give_cards(self, order: CardOrder) -> None:
        """Take the viewer's card order. What the game is not ready for waits until it is."""
        assert self.view.side is not None
        self.cards.give(self.view.side, order)
        self._after_change()

    def withdraw_card(self, play: CardPlay) -> None:
        """Take back a play that the viewer has only drafted."""
        assert self.view.side is not None
        self.cards.withdraw(self.view.side, play)
        self._refresh()

    def likeliest_target(self, slot: int, use: int) -> CardTarget | None:
        """Return a sensible target for one use of one of the viewer's cards, if it has one."""
        assert self.view.side is not None
        return imagining.likeliest_target(self._asking_game, self.view.side, slot, use, self._seed)

    def _give_card_answer(self, answer: Answer, continues_order: bool) -> None:
        self._game.answer(answer, continues_order)

    # The players

    @property
    def players(self) -> Players:
        return self._game.players

    @property
    def is_hotseat(self) -> bool:
        return self._game.is_hotseat

    def change_players(self, players: Players) -> None:
        """Hand a side to the computer, or take one over. The pending decision is then asked afresh."""
        for before, after, side in zip(self.players, players, self.view.scene.sides, strict=True):
            if isinstance(before, Computer) and isinstance(after, Person):  # who now sees its secrets
                self._game.note(f"A person took over {side.name} from the computer.")
        self._game.players = players
        self._drop_orders()
        self._after_change()

    # The computer

    def play_computer_turn(self) -> None:
        """Give the answer that the computer decided on, or the decision's default if it has none."""
        decision = self._game.decision
        assert decision is not None and self._question is not None
        answer = self._question.advice.answer if self._question.advice else decision.default()
        if (option := option_for(answer, decision)) and option.card:
            self._card_picked_at = len(self._game.events)
        self._game.answer(answer)
        self._after_change(by_computer=True)

    def ask_for_hint(self) -> Hint:
        """Start the computer thinking, at its hardest, about the decision that a person has to make."""
        assert self.view.decision is not None
        return Hint(self._ask(Strength.HARD), self.view.decision, self.is_hotseat)

    def ask_for_order(self, draft: Draft, start: Forecast, piece: str | None = None) -> Hint | None:
        """Start the computer thinking about a piece's order, or else the next, from some point of a draft.

        Returns None if there is nothing to decide.
        """
        dictation = Dictation(draft.planner, start, piece)
        return OrderHint(dictation, self._ask_ahead, self.is_hotseat) if dictation.asked else None

    # Standing orders

    def topics_for(self, side: int) -> tuple[Topic, ...]:
        """Return the topics on which a side can give a standing order. A computer gives none."""
        return () if isinstance(self.players[side], Computer) else self._game.ruleset.order_topics

    @property
    def orders(self) -> Mapping[tuple[int, str], StandingOrder]:
        """The standing orders that have been given, by side and topic."""
        return self._game.orders

    def give_order(self, side: int, topic: str, order: StandingOrder) -> None:
        """Give a standing order. The view is replaced only if the pending decision is on that topic."""
        prompt = self.view.prompt
        self._game.give_order(side, topic, order)
        if prompt and (prompt.side, prompt.topic) == (side, topic):
            self._after_change()
        else:
            self.save()

    # Undo

    @property
    def can_undo(self) -> bool:
        return self._game.can_undo()

    @property
    def has_typed_dice(self) -> bool:
        """Whether the players roll real dice, so that an undo does not bring the same faces again."""
        return self._game.has_typed_dice

    def undo_words(self) -> str:
        """Return what an undo would take back, such as "Sabres move and fire"."""
        return undo_words(self._game)

    def undo_objection(self) -> str:
        """Return why the players should be asked before an undo, or "" if there is no need."""
        return "" if self.is_practice else undo_objection(self._game, self.cards.drafting_side)

    def undo(self) -> None:
        """Take back a person's last input. If there was an objection to that, the log says so.

        Orders that were waiting for that input, such as for dice or a reaction, wait for it again.
        """
        if (place := self._game.find_undo_point()) is None:
            return
        if self.is_practice:
            self._game.undo()
        else:
            undo_by_agreement(self._game, self.cards.drafting_side)
        self.cards.clear()
        self._running.go_back_to(place)
        self._after_change()

    # Saving

    def save(self) -> None:
        """Write the autosave, if there is one. `save_error` then says why that failed, or is empty."""
        if self.autosave is None:
            return
        try:
            self.autosave.write(self._game)
            self.save_error = ""
        except OSError as error:
            self.save_error = f"{self.autosave.folder}: {why_not_written(error)}"

    def _after_change(self, by_computer: bool = False) -> None:
        if not by_computer:
            self._card_picked_at = None
        self._running.advance(self._game)
        self._running.forget_old_interruption(self._game, self._planner())
        self.cards.advance()
        self.save()
        self._refresh()

    def _planner(self) -> AnyPlanner | None:
        return registry.system_of(self._game.ruleset.name).planner

    def _drop_orders(self) -> None:
        self.cards.clear()
        self._running.clear()

    def _refresh(self) -> None:
        """Make a new view, and start the computer thinking if the pending decision is its to make."""
        game, decision = self._game, self._game.decision
        self._asking_game = game  # the game whose decision the view shows
        if (side := self.cards.drafting_side) is None:
            self.view = view_for(game, viewing_side(game.players, decision.prompt.side if decision else 0))
        else:
            self._asking_game = imagining.at_card_play(game, side, self.cards.drafted(side))
            self.view = replace(view_for(self._asking_game, side), events=game.events)
        self.card_time = self._find_card_time()
        if not self.chronicle.is_of(game):
            self.chronicle = Chronicle(game)
        self.computer_turn = None
        self._question: Question | None = None
        if decision and (computer := game.computer_to_answer):
            self._question = self._ask(Strength(computer.strength))
            self.computer_turn = ComputerTurn(self._question, decision, self.view, self._take_card_news())

    def _find_card_time(self) -> CardTime | None:
        side, decision = self.view.side, self.view.decision
        if side is None or (decision and not decision.prompt.is_about_cards):
            return None
        return self._game.ruleset.card_time(self._game.now, side)

    def _ask(self, strength: Strength) -> Question:
        game = self._asking_game
        assert game.decision is not None
        return Question(self._thinker, game.decision, take_snapshot(game), Bot(self._seed, strength))

    def _ask_ahead(self, forecast: Forecast) -> Question:
        assert forecast.decision is not None
        return Question(self._thinker, forecast.decision, forecast.snapshot, Bot(self._seed, Strength.HARD))

    def _take_card_news(self) -> str:
        """Return the log's words for the computer's card, once. They come only when it has its target."""
        if self._card_picked_at is None or not (events := self.view.events[self._card_picked_at :]):
            return ""
        self._card_picked_at = None
        return ". ".join(event.text for event in events[:2] if event.text)
