"""Showing an answer before it is given, as a lesson's solution, the computer and a hint all do."""

from collections.abc import Iterable
from statistics import fmean
from typing import Any

from game.engine.answers import Answer, Moves, Pick, Shots
from game.engine.decisions import FIRE, Decision, Offer, Option
from game.engine.marks import Mark, Ring, Tone, Zone
from game.engine.scene import Scene
from game.table.measure import Point
from game.ui.battle.playback import SPEEDS


class Pause:
    """Time in which to see something coming. The animation setting stretches it, or cuts it out."""

    def __init__(self, seconds: float) -> None:
        self._left = seconds

    def tick(self, seconds: float, speed: str) -> bool:
        """Gives whether it is over."""
        self._left -= seconds * SPEEDS[speed] if speed in SPEEDS else self._left
        return self._left <= 0


def button_for(answer: Answer) -> str:
    """The id of the widget that gives an answer, once that is drafted."""
    return f"option/{answer.option}" if isinstance(answer, Pick) else f"offer/{_offer_id(answer)}"


def option_for(answer: Answer, decision: Decision[Any]) -> Option | None:
    return next((option for option in decision.options if Pick(option.id) == answer), None)


def offer_for(answer: Answer, offers: Iterable[Offer]) -> Offer | None:
    return next((offer for offer in offers if offer.id == _offer_id(answer)), None)


def marks_of(option: Option, scene: Scene, tone: Tone) -> tuple[Mark, ...]:
    tokens = filter(None, map(scene.tokens.get, option.pieces))
    area = [Zone(option.area, tone)] if option.area and not option.marks else []
    return (*option.marks, *area, *(Ring(token.at, token.reach + 0.45, tone) for token in tokens if token.at))


def place_of(answer: Answer, decision: Decision[Any], scene: Scene) -> Point | None:
    """Where on the table to look for it."""
    if isinstance(answer, Moves):
        points = [route.path[-1] for route in answer.routes]
    else:
        option = option_for(answer, decision)
        shots = answer.shots if isinstance(answer, Shots) else ()
        pieces = option.pieces if option else [piece for shot in shots for piece in (shot.piece, shot.target)]
        points = [token.at for token in filter(None, map(scene.tokens.get, pieces)) if token.at]
        points += [(option.area.centroid.x, option.area.centroid.y)] if option and option.area else []
    return (fmean(x for x, _ in points), fmean(y for _, y in points)) if points else None


def _offer_id(answer: Answer) -> str:
    return answer.finish if isinstance(answer, Moves) else FIRE if isinstance(answer, Shots) else ""
