"""One decision of the computer's, as its opponent may see it."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from game.bot.advice import Advice
from game.bot.thinker import Question
from game.engine.answers import Moves, Shots
from game.engine.decisions import Assign, Decision, Move, Option, Routes
from game.engine.marks import Mark, Preview, Stroke, Tone
from game.engine.scene import Scene
from game.engine.scene_squads import squad_by_piece
from game.match.answer_preview import changed_routes, marks_of, offer_for, option_for
from game.match.view import SideView


class Importance(Enum):
    """How much there is to see in an answer, and so how long a window should show it."""

    MINOR = auto()  # a pass, a pick of who acts, or a secret
    CHOICE = auto()
    PLAN = auto()  # a move or a volley


@dataclass(frozen=True)
class Intention:
    """What the computer is about to do, as far as its opponent may know."""

    importance: Importance
    label: str = ""  # a sentence about it: "It will land and unload."
    preview: Preview = field(default_factory=Preview)
    routes: Routes = ()  # of the models that it is about to move
    reason: str | None = None  # why, which is given only where there is no opponent to keep it from


class ComputerTurn:
    """The computer thinking about the pending decision, in another process.

    Call `poll` until there is an `intention` or an `error`, and then `Match.play_computer_turn`.
    """

    def __init__(self, question: Question, decision: Decision[Any], view: SideView, news: str) -> None:
        self.news = news  # the log's words for a card that it has just played, if it has
        self.activity = _activity_of(decision, view.scene)  # such as "moving Condor A", or "" if none fits
        self.intention: Intention | None = None
        self._question, self._decision, self._view = question, decision, view

    @property
    def is_thinking(self) -> bool:
        return self._question.is_open

    @property
    def error(self) -> str:
        """Why it could not decide, or "" if nothing has gone wrong."""
        return self._question.error

    def poll(self) -> Intention | None:
        """Return the intention once, when it comes. This never waits."""
        if (advice := self._question.poll()) is None:
            return None
        option = option_for(advice.answer, self._decision)
        self.intention = self._describe_option(option) if option else self._describe_plan(advice)
        return self.intention

    def _describe_option(self, option: Option) -> Intention:
        # Cards are secret, and so may be a choice of ground. The log tells as much as the rules allow.
        if option.card or any(other.area for other in self._decision.options):
            return Intention(Importance.MINOR)
        is_minor = option.is_pass or self._decision.prompt.picks_who_acts
        marks = marks_of(option, self._view.scene, Tone.OWN)
        importance = Importance.MINOR if is_minor else Importance.CHOICE
        return Intention(importance, f"It chooses “{option.label}”.", Preview(marks))

    def _describe_plan(self, advice: Advice) -> Intention:
        decision, scene, answer = self._decision, self._view.scene, advice.answer
        routes: Routes = ()
        if isinstance(decision, Move) and isinstance(answer, Moves):
            routes = tuple(
                route for route in changed_routes(answer.routes, scene) if route.piece in scene.tokens
            )
            preview = Preview(
                tuple(mark for mark in decision.preview(answer.routes).marks if not _is_refusal(mark))
            )
            offer = offer_for(answer, decision.offers(answer.routes))
        else:
            assert isinstance(decision, Assign) and isinstance(answer, Shots)
            volley = decision.preview(answer)
            preview = Preview(volley.marks, volley.report and replace(volley.report, title="Its volley"))
            offer = offer_for(answer, decision.offers(answer))
        return Intention(
            Importance.PLAN,
            f"It will {offer.label[0].lower()}{offer.label[1:]}." if offer else "Its plan is on the table.",
            preview,
            routes,
            advice.reason if self._view.side is None else None,
        )


def _activity_of(decision: Decision[Any], scene: Scene) -> str:
    """Return words for what a side is doing while it makes a decision, unless the prompt has its own."""
    if decision.prompt.third_person_title:
        return ""
    if isinstance(decision, Move) and (squad := squad_by_piece(scene).get(decision.pieces[0])):
        return f"{'setting up' if scene.is_setting_up else 'moving'} {squad.name}"
    if isinstance(decision, Assign):
        return "attacking"
    return "choosing who acts next" if decision.prompt.picks_who_acts else ""


def _is_refusal(mark: Mark) -> bool:
    """Return whether a mark of a legal move warns against another ending. A red line is enemy fire."""
    return not isinstance(mark, Stroke) and mark.tone is Tone.BAD
