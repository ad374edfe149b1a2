"""Finding what to show for an answer before it is given, as the computer, a hint and a lesson all do."""

from collections.abc import Iterable
from typing import Any

from game.engine.answers import Answer, Moves, Pick, Shots
from game.engine.decisions import FIRE, Decision, Offer, Option, Routes
from game.engine.marks import Mark, Ring, Tone, Zone
from game.engine.scene import Scene


def option_for(answer: Answer, decision: Decision[Any]) -> Option | None:
    """Return the option that an answer picks, if it picks one."""
    return next((option for option in decision.options if Pick(option.id) == answer), None)


def offer_for(answer: Answer, offers: Iterable[Offer]) -> Offer | None:
    """Return the offer that gives a move or a volley, once that is drafted."""
    return next((offer for offer in offers if offer.id == offer_id_of(answer)), None)


def offer_id_of(answer: Answer) -> str:
    """Return the id of the offer that gives a move or a volley, or "" for any other answer."""
    if isinstance(answer, Moves):
        return answer.finish
    return FIRE if isinstance(answer, Shots) else ""


def changed_routes(routes: Routes, scene: Scene) -> Routes:
    """Return the routes that move or turn their piece."""
    standing = {
        route.piece: (token.at, token.facing) for route in routes if (token := scene.tokens.get(route.piece))
    }
    return tuple(route for route in routes if (route.path[-1], route.facing) != standing.get(route.piece))


def marks_of(option: Option, scene: Scene, tone: Tone) -> tuple[Mark, ...]:
    """Return the marks that point out an option: its marks or else its area, and a ring round each piece."""
    marks = list(option.marks)
    if option.area and not marks:
        marks.append(Zone(option.area, tone))
    for token in filter(None, map(scene.tokens.get, option.pieces)):
        if token.at:
            marks.append(Ring(token.at, token.reach + 0.45, tone))
    return tuple(marks)
