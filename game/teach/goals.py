"""The goals that work in every game, and how a goal is read.

A goal is a sentence that a lesson asks the learner to make true, or that a diagram watches. Judging it gives
a `Verdict`, which includes what was measured.
"""

import re
from dataclasses import dataclass, replace
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves
from game.engine.marks import Label, Mark, Stroke, Tone, Zone
from game.engine.placement import PLACE
from game.engine.verdict import Verdict, refused
from game.table.measure import distance, inches, length, point_between, within
from game.teach.moment import ENEMY, LEARNER, Moment, NotApplicable
from game.teach.phrases import NamedPlaces, Phrasebook, Place, Sentence

COMMON_GOALS = Phrasebook[Verdict]("a goal")

_RULER_TOLERANCE = 0.5  # inches, for an end of the ruler that has nothing to snap to


@dataclass(frozen=True)
class Goal:
    """A goal sentence that has been read, perhaps with a "not". Call it with a `Moment` to judge it.

    In a lesson in an army builder, it is called with the army instead.
    """

    sentence: Sentence[Verdict]
    is_negated: bool

    def __call__(self, context: Any) -> Verdict:
        """Judge the goal. One that has no meaning just now is not met, with or without a "not"."""
        try:
            fact = self.sentence(context)
        except NotApplicable as error:
            return refused("", str(error))
        return replace(
            fact, allowed=fact.allowed != self.is_negated, text=fact.text[:1].upper() + fact.text[1:]
        )


def read_goal(text: str, places: NamedPlaces, book: Phrasebook[Verdict]) -> Goal:
    """Read a goal from its text, which may have one "not" or "cannot" to negate it."""
    affirmative, negations = re.subn(r"(?<=\bcan)not\b|\snot\b", "", text, count=1, flags=re.IGNORECASE)
    return Goal(book.read(affirmative, places), bool(negations))


def distance_marks(first: Shape, second: Shape, limit: float | None = None) -> tuple[Mark, ...]:
    """Return marks for the shortest line between two shapes, its label, and a limit round the second."""
    start, end = ((x, y) for x, y in shapely.shortest_line(first, second).coords)
    reach = [Zone(second.buffer(limit), Tone.OWN, filled=False)] if limit else []
    label = Label(point_between(start, end, 0.5), inches(distance(start, end), limit), Tone.PLAIN, 0.2)
    return *reach, Stroke((start, end), Tone.PLAIN, dashed=True), label


@COMMON_GOALS.phrase("{place} is within {number} of {place}")
def _is_within(moment: Moment[Any], first: Place, limit: float, second: Place) -> Verdict:
    here, there = moment.shape(first), moment.shape(second)
    gap = here.distance(there)
    side = "within" if within(gap, limit) else "over"
    text = f"From {first.name} to {second.name} is {inches(gap, limit)}, {side} {inches(limit)}"
    return Verdict(
        within(gap, limit), moment.cites.measuring, text, gap, limit, distance_marks(here, there, limit)
    )


@COMMON_GOALS.phrase("it is turn {number}")
def _is_turn(moment: Moment[Any], turn: float) -> Verdict:
    now = moment.scene.turn
    return Verdict(now >= turn, moment.cites.score, f"It is {moment.scene.turn_word.lower()} {now}")


@COMMON_GOALS.phrase("the game is won")
def _is_won(moment: Moment[Any]) -> Verdict:
    if (outcome := moment.ruleset.outcome(moment.battle)) is None:
        return Verdict(False, moment.cites.score, "The game is not over")
    return Verdict(
        outcome.winner == LEARNER, moment.cites.score, f"{outcome.headline}. {outcome.reason.rstrip('.')}"
    )


@COMMON_GOALS.phrase("you are ahead on VP")
def _is_ahead(moment: Moment[Any]) -> Verdict:
    yours, theirs = (scene := moment.scene).vp
    text = f"The score is {scene.sides[LEARNER].score}, to the enemy's {scene.sides[ENEMY].score}"
    return Verdict(yours > theirs, moment.cites.score, text)


@COMMON_GOALS.phrase("{who} is moved")
def _is_moved(moment: Moment[Any], who: Place) -> Verdict:
    longest = max((length(route.path) for move in moment.moves(who) for route in move.routes), default=0)
    return Verdict(
        longest > 0,
        moment.cites.moving,
        f"{who.name}: " + (f"moved {inches(longest)}" if longest else "never moved"),
        longest,
    )


@COMMON_GOALS.phrase("something is placed")
def _is_placed(moment: Moment[Any]) -> Verdict:
    answers = (given.answer for given in moment.answers if given.side == LEARNER)
    is_placed = any(isinstance(answer, Moves) and answer.finish == PLACE for answer in answers)
    return Verdict(is_placed, "", f"You have placed {'it' if is_placed else 'nothing yourself'}")


@COMMON_GOALS.phrase("you pick {words}")
def _picks(moment: Moment[Any], words: str) -> Verdict:
    labels = [given.label for given in moment.answers if given.side == LEARNER and given.label]
    wanted = [label for label in labels if label.casefold().startswith(words.casefold())]
    text = f"You picked “{(wanted or labels)[-1]}”" if labels else f"You have not picked “{words}”"
    return Verdict(bool(wanted), "", text)


@COMMON_GOALS.phrase("rule {words} applies")
def _applies(moment: Moment[Any], number: str) -> Verdict:
    cited = [event for event in moment.events if number.upper() in (event.rule, *event.also)]
    if cited:
        text = next((event.text for event in cited if event.text), f"Rule {number} came into it")
        return Verdict(True, number.upper(), text)
    text = f"Rule {number} did not come into it"
    latest = next((event.text for event in reversed(moment.events) if event.text and not event.detail), "")
    return Verdict(False, number.upper(), f"{latest}. {text}" if latest else text)


@COMMON_GOALS.phrase("{place} is measured from {place}")
def _is_measured(moment: Moment[Any], end: Place, start: Place) -> Verdict:
    is_done = _tool_joins(moment, start, end, is_ruler=True) or _tool_joins(moment, end, start, is_ruler=True)
    return Verdict(
        is_done,
        moment.cites.measuring,
        f"The ruler {'runs' if is_done else 'must run'} from {start.name} to {end.name}",
    )


@COMMON_GOALS.phrase("{place} is sighted from {place}")
def _is_sighted(moment: Moment[Any], target: Place, viewer: Place) -> Verdict:
    is_done = _tool_joins(moment, viewer, target, is_ruler=False)
    verb = "looks" if is_done else "must look"
    return Verdict(is_done, moment.cites.sight, f"The sight tool {verb} from {viewer.name} to {target.name}")


def _tool_joins(moment: Moment[Any], start: Place, end: Place, *, is_ruler: bool) -> bool:
    """Return whether the learner has just used the ruler, or the sight tool, from `start` to `end`."""
    if (tool_use := moment.tool_use) is None or tool_use.is_ruler != is_ruler:
        return False
    return all(
        within(moment.shape(place).distance(shapely.Point(at)), _RULER_TOLERANCE)
        for place, at in ((start, tool_use.start), (end, tool_use.end))
    )
