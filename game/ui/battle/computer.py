"""The computer at the table: it thinks, shows its plan for a moment, and then carries it out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from game.bot.advice import Strength
from game.bot.bot import Bot
from game.bot.thinker import Question
from game.engine.answers import Answer, Moves, Shots
from game.engine.decisions import Assign, Decision, Move, Option
from game.engine.game import Game
from game.engine.marks import Preview, Tone
from game.engine.scene import Scene
from game.table.measure import Point
from game.ui.battle.foreshowing import Pause, marks_of, offer_for, option_for, place_of
from game.ui.battle.tools import Tool, changed
from game.ui.screen import Host

# Seconds for which each is shown, at the normal speed.
_PLAN, _CHOICE, _TRIFLE = 1.0, 0.7, 0.2
_CARD = 1.5  # one that it has just played, since nothing on the table shows that


class Turn(Tool):
    """One decision of the computer's. It stands in for the player's tool, and ignores the mouse."""

    def __init__(self, question: Question, decision: Decision[Any], scene: Scene, news: str) -> None:
        self.question, self.news = question, news
        self.deed = ""  # what it is about to do, as far as its opponent may know
        self.is_plan = False  # a move or a volley
        self.place: Point | None = None
        self.pause = Pause(0)
        self._decision, self._scene = decision, scene

    def poll(self) -> None:
        if advice := self.question.poll():
            self.pause = Pause(self._show(advice.answer) + _CARD * bool(self.news))

    def _show(self, answer: Answer) -> float:
        """Gives how long it takes to see."""
        decision = self._decision
        if option := option_for(answer, decision):
            return self._show_option(option)
        if isinstance(decision, Move) and isinstance(answer, Moves):
            self.ghosts = tuple(
                route for route in changed(answer.routes, self._scene) if route.piece in self._scene.tokens
            )
            self.preview = Preview(decision.preview(answer.routes).marks)
            offers = decision.offers(answer.routes)
        else:
            assert isinstance(decision, Assign) and isinstance(answer, Shots)
            shown, offers = decision.preview(answer), decision.offers(answer)
            self.preview = Preview(shown.marks, shown.report and replace(shown.report, title="Its volley"))
        offer = offer_for(answer, offers)
        self.deed, self.is_plan = offer.label if offer else "As shown", True
        self.place = place_of(answer, decision, self._scene)
        return _PLAN

    def _show_option(self, option: Option) -> float:
        # Cards are secret, and so may be a choice of ground. The log tells as much as the rules allow.
        if option.card or any(own.area for own in self._decision.options):
            return _TRIFLE
        self.deed, self.preview = option.label, Preview(marks_of(option, self._scene, Tone.OWN))
        return _TRIFLE if option.is_pass or self._decision.prompt.picks_who_acts else _CHOICE


class Computer:
    """Plays whichever sides are seated for it."""

    def __init__(self, host: Host, game: Game[Any], give: Callable[[Answer], None]) -> None:
        self._host, self._game, self._give = host, game, give
        self._seed = host.new_seed()  # for the whole sitting, so that an undo gets the same reply
        self.turn: Turn | None = None
        self.is_paused = False
        self.last_seen: tuple[int, Point] | None = None  # a side, and where it has just acted
        self._is_hurried = False
        self._is_answering = False
        self._card_from: int | None = None  # the log's length when it picked a card

    @property
    def is_busy(self) -> bool:
        if self.turn is None or self.turn.question.trouble:
            return False
        return self.turn.question.is_open or self._is_hurried or not self.is_paused

    def ask(self, strength: Strength) -> Question:
        return Question(self._host.thinker, self._game, Bot(self._seed, strength))

    def take_up(self, scene: Scene) -> Turn | None:
        """The game has changed, so whatever it was thinking about is dropped."""
        decision, seat = self._game.decision, self._game.computer_to_answer
        if not self._is_answering:
            self.last_seen, self._card_from = None, None
        self.turn, self._is_hurried = None, False
        if decision and seat:
            self.turn = Turn(self.ask(Strength(seat.strength)), decision, scene, self._card_played())
        return self.turn

    def tick(self, seconds: float) -> None:
        if (turn := self.turn) is None:
            return
        turn.poll()
        if turn.place and self._game.decision:
            self.last_seen = self._game.decision.prompt.side, turn.place
        if (advice := turn.question.advice) and self._is_time(turn, seconds):
            self._answer(advice.answer)

    def hurry(self) -> None:
        """Even while it is paused, which makes this a single step."""
        self._is_hurried = True

    def toggle_pause(self) -> None:
        self.is_paused = not self.is_paused

    def fall_back(self) -> None:
        """For when it could not decide."""
        assert self._game.decision is not None
        self._answer(self._game.decision.default())

    def _is_time(self, turn: Turn, seconds: float) -> bool:
        speed = self._host.settings.animation
        return self._is_hurried or (not self.is_paused and turn.pause.tick(seconds, speed))

    def _answer(self, answer: Answer) -> None:
        assert self._game.decision is not None
        if (option := option_for(answer, self._game.decision)) and option.card:
            self._card_from = len(self._game.events)
        self._is_answering = True
        self._give(answer)
        self._is_answering = False

    def _card_played(self) -> str:
        """In the log's words, which come only once the card has its target."""
        if self._card_from is None or not (events := self._game.events[self._card_from :]):
            return ""
        self._card_from = None
        return ". ".join(event.text for event in events[:2] if event.text)
