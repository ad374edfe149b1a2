"""What the player is doing with their hand: the discards that are marked, and the card that is held."""

from collections.abc import Callable, Hashable
from functools import partial

from game.engine.answers import Answer
from game.engine.cards import CardReach, CardStage, CardTarget, HandCard
from game.engine.events import Headline
from game.engine.verdict import Verdict, refused
from game.match.answer_preview import option_for
from game.match.cards.order import CardOrder, CardPlay, Ending
from game.match.match import Match
from game.ui.battle.animation.animator import Animator
from game.ui.battle.cards.aim import CardAim
from game.ui.battle.cards.cover import HandCover
from game.ui.widgets import Action, Widget

NOT_NOW = refused("", "Cards are played as a turn opens, and before you activate a battlegroup")


class CardController:
    """Turns clicks and drags on the hand into `CardOrder`s. It draws nothing."""

    def __init__(
        self,
        match: Match,
        animator: Animator,
        cover: HandCover,
        apply: Callable[[Action], None],
        notify: Callable[[Verdict | None], None],
    ) -> None:
        """`apply` makes a change to the match, and `notify` shows a refusal or takes it away."""
        self._match, self._animator, self._cover = match, animator, cover
        self._apply, self._notify = apply, notify
        self.discards = frozenset[int]()  # the places in the hand that are marked
        self._aim: CardAim | None = None
        self._missed: list[Headline] = []
        self._reaches: dict[tuple[int, int], CardReach] = {}

    # What there is to show

    @property
    def aim(self) -> CardAim | None:
        """The card that is held, if one is."""
        return self._aim if self._cover.is_open else None

    @property
    def drafted(self) -> tuple[CardPlay, ...]:
        """The plays that wait for the other person to draw. Their cards have left the view's hand."""
        side = self._match.cards.drafting_side
        return () if side is None else self._match.cards.drafted(side)

    @property
    def count(self) -> int:
        """How many cards the viewer holds, drafted or not, which the other person may know."""
        return len(self._match.view.hand or ()) + len(self.drafted)

    @property
    def may_discard(self) -> bool:
        time = self._match.card_time
        return time is not None and time.stage is CardStage.DISCARD and self._match.view.decision is not None

    @property
    def may_play(self) -> bool:
        """Whether a card can be played, or drafted to be played as soon as the rules allow."""
        return self._match.card_time is not None or any(option.card for option in self._match.view.options)

    @property
    def has_draft(self) -> bool:
        return self._cover.is_open and bool(self._aim or self.discards or self.drafted)

    @property
    def redraw_key(self) -> Hashable:
        aim = self.aim
        return self._cover.is_open, self.discards, aim and (aim, aim.is_dragged, aim.draft and aim.draft.id)

    def reach(self, slot: int, use: int) -> CardReach:
        if (slot, use) not in self._reaches:
            view = self._match.view
            self._reaches[slot, use] = view.ruleset.card_reach(view.now, self._side, slot, use)
        return self._reaches[slot, use]

    def start_decision(self) -> None:
        self._aim, self.discards, self._reaches = None, frozenset(), {}

    # The whole hand

    def turn_up(self) -> None:
        """Turn the hand face up. With no cards, there is nothing to discard, so it is drawn at once."""
        self._aim = None
        self._cover.show(True)
        if self.may_discard and not self._match.view.hand:
            self.draw()

    def toggle(self) -> None:
        if self._cover.is_open:
            self._cover.hide()
        else:
            self.turn_up()

    def mark(self, slot: int) -> None:
        """Mark a card to be discarded, or take the mark off."""
        self._aim, self.discards = None, self.discards ^ {slot}
        self._notify(None)

    def draw(self) -> None:
        """Discard the marked cards and draw, with the hand face up."""
        self._cover.show(True)
        self._give(CardOrder(self.discards))

    def finish(self, ending: Ending) -> None:
        """Play no further cards for the present. Marks on a hand that is face down count for nothing."""
        self._give(CardOrder(self.discards if self._cover.is_open else frozenset(), ending=ending))

    def withdraw(self, play: CardPlay) -> None:
        self._apply(partial(self._match.withdraw_card, play))

    def cancel(self) -> bool:
        """Put down the card that is held, or else take back the marks or the last drafted play."""
        if not self.has_draft:
            return False
        if self._aim:
            self._aim = None
        elif self.discards:
            self.discards = frozenset()
        else:
            self.withdraw(self.drafted[-1])
        self._notify(None)
        return True

    def take_advice(self, answer: Answer) -> bool:
        """Act on a hint that plays a card or draws, and return whether it was one of those."""
        decision = self._match.view.decision
        if decision is None or (option := option_for(answer, decision)) is None:
            return False
        if option.is_pass and self.may_discard:
            self.discards = frozenset()
            self.draw()
        elif option.is_pass and self._match.card_time:
            self.finish(Ending.DONE)
        elif option.card and not self.may_discard:
            self._aim = None
            self._cover.show(True)
            self.click(*option.card)
        else:
            return False
        return True

    # One card

    def click(self, slot: int, use: int) -> None:
        """Play a use that needs no target. Hold any other, on its likeliest target, and play it next time."""
        held = self._aim
        if held and (held.slot, held.use) == (slot, use) and held.draft:
            self.confirm()
        elif aim := self._take(slot, use):
            if aim.reach.targets:
                aim.choose(self._match.likeliest_target(slot, use))
            else:
                self._play(aim, None)

    def drag(self, slot: int, use: int) -> None:
        """Note that a use is being dragged, away from its card."""
        is_held = self._aim and self._aim.is_dragged
        if not is_held and (aim := self._take(slot, use)):
            aim.is_dragged = True

    def drop(self, widget: Widget | None) -> None:
        """End a drag on a widget. The card is played if that is, or shows, one of its targets."""
        if (aim := self.aim) is None or not aim.is_dragged:
            return
        self._aim = None
        if play := aim.play_at(widget):
            self._play(aim, play.target)
        elif widget and aim.piece:
            self._notify(aim.why_not(aim.piece))

    def click_target(self, target: CardTarget) -> None:
        """Draft a target from the list, or at a second click, play the card on it."""
        if aim := self.aim:
            self._notify(None)
            if aim.click(target):
                self.confirm()

    def confirm(self) -> None:
        """Play the card that is held, on its drafted target."""
        if (aim := self.aim) and aim.draft:
            self._play(aim, aim.draft)

    @property
    def _side(self) -> int:
        return self._match.view.side or 0

    def _take(self, slot: int, use: int) -> CardAim | None:
        """Hold one use of a card, or else say why it cannot be played."""
        self._animator.skip()
        self._animator.commentary.banners.dismiss()
        self._animator.clear_dice()
        view, reach = self._match.view, self.reach(slot, use)
        card = (view.hand or ())[slot]
        verdict = reach.verdict if self.may_play else NOT_NOW
        if verdict and self._is_on_its_way(card):
            verdict = refused("", f"{card.name} will be played in a moment")
        self._aim = CardAim(card, slot, use, reach, view.scene) if verdict else None
        self._notify(None if verdict else verdict)
        return self._aim

    def _is_on_its_way(self, card: HandCard) -> bool:
        """Return whether a card is still in the hand only because the computer has yet to finish."""
        waiting = () if self.drafted else self._match.cards.drafted(self._side)
        return any(play.card == card for play in waiting)

    def _play(self, aim: CardAim, target: CardTarget | None) -> None:
        self._give(CardOrder(self.discards - {aim.slot}, aim.play_on(target)))

    def _give(self, order: CardOrder) -> None:
        self._aim = None
        first = len(self._match.view.events)
        self._apply(partial(self._match.give_cards, order))
        if self._match.is_hotseat and not self._match.is_practice:
            self._retell_missed_plays(first)

    def _retell_missed_plays(self, first: int) -> None:
        """Note the news that comes while one person must look away, and tell it again once both may look."""
        if self._cover.is_screen_up:
            self._missed += filter(None, (event.headline for event in self._match.view.events[first:]))
        elif self._match.card_time is None:
            told = [event.headline for event in self._match.view.events]
            for headline in filter(told.__contains__, self._missed):  # an undo may have taken some back
                self._animator.commentary.banners.add(headline)
            self._missed = []
