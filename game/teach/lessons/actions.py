"""The actions that a lesson's solution, or its enemy's script, can name, such as "move to the ring".

Each action yields the gestures that a player would make in the window.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

from game.engine.answers import Answer, Pick, Shots
from game.engine.decisions import Assign, Decision, Move, Offer, Routes
from game.engine.edits import Relocate
from game.engine.game import AnyGame
from game.engine.verdict import Verdict
from game.records import replace
from game.table.measure import Point
from game.teach.moment import Moment, NotApplicable, ToolUse
from game.teach.phrases import Phrasebook, Place
from game.teach.subjects import subject_name, subjects

D = TypeVar("D")
Gesture = Answer | ToolUse | Relocate
"""One thing that a learner does: an answer, a use of the ruler or the sight tool, or a referee's move."""
Gestures = Iterator[Gesture]
"""The gestures of one action. Each is worked out only after the one before has been made."""

ACTIONS = Phrasebook[Gestures]("an action")
SHOOT_FIRST = Pick("shoot")  # the answer that puts off a move to shoot first, where that is offered


@ACTIONS.phrase("activate {who}")
def _activate(game: AnyGame, who: Place) -> Gestures:
    side = _pending_decision(game).prompt.side
    while (decision := game.decision) and decision.prompt.picks_who_acts and decision.prompt.side == side:
        option = next((option for option in decision.options if {*option.pieces} & {*who.models}), None)
        if option is None:
            raise NotApplicable(f"{who.name} cannot be activated now")
        yield Pick(option.id)


@ACTIONS.phrase("move to {place}[ via {points}][ facing {number}][ and {words}]")
def _move(
    game: AnyGame, place: Place, waypoints: tuple[Point, ...] | None, facing: float | None, finish: str | None
) -> Gestures:
    decision, draft = _expect_decision(game, Move, "a move"), Routes()  # type: ignore[type-abstract]
    for goal in (*(waypoints or ()), _moment(game).point(place)):
        draft = decision.steer(decision.lead(), goal, draft)
    turned = draft if facing is None else tuple(replace(route, facing=facing) for route in draft)
    yield _choose_offer(decision.offers(turned), finish)


@ACTIONS.phrase("spread to {points}[ and {words}]")
def _spread(game: AnyGame, places: tuple[Point, ...], finish: str | None) -> Gestures:
    decision = _expect_decision(game, Move, "a move")  # type: ignore[type-abstract]
    draft = decision.opening()
    for piece, at in zip(decision.pieces, places, strict=False):
        draft = decision.adjust(draft, piece, at)
    yield _choose_offer(decision.offers(draft), finish)


@ACTIONS.phrase("confirm[ {words}]")
def _confirm(game: AnyGame, finish: str | None) -> Gestures:
    """Accept whatever the game proposes."""
    match decision := _pending_decision(game):
        case Move():
            yield _choose_offer(decision.offers(decision.opening()), finish)
        case Assign():
            yield _choose_offer(decision.offers(decision.opening()), finish)
        case _:
            yield decision.default()


@ACTIONS.phrase("fire at {place}[ with {words}]")
def _fire(game: AnyGame, target: Place, name: str | None) -> Gestures:
    if isinstance(game.decision, Move) and game.decision.check(SHOOT_FIRST):
        yield SHOOT_FIRST
    decision, moment = _expect_decision(game, Assign, "shots"), _moment(game)  # type: ignore[type-abstract]
    clicked = moment.living_models(target)[0] if target.models else moment.point(target)
    shots = Shots(())
    rows = [row for row in decision.weapons(shots) if name and name.casefold() in row.label.casefold()]
    for weapon in [row.id for row in rows] if name else [None]:
        if isinstance(aimed := decision.aim(shots, clicked, weapon), Verdict):
            raise NotApplicable(str(aimed))
        shots = aimed
    yield shots


@ACTIONS.phrase("pick {words}")
def _pick(game: AnyGame, words: str) -> Gestures:
    options = _pending_decision(game).options
    if not (
        matching := [option for option in options if option.label.casefold().startswith(words.casefold())]
    ):
        raise NotApplicable(
            f"the choices are {', '.join(f'“{option.label}”' for option in options) or 'none'}"
        )
    yield Pick(matching[0].id)


@ACTIONS.phrase("play {words} for its {words} effect")
def _play(game: AnyGame, name: str, effect: str) -> Gestures:
    decision = _pending_decision(game)
    for option in decision.options:
        if option.card and (hand := game.scene.sides[decision.prompt.side].hand):
            card_index, use_index = option.card
            card = hand[card_index]
            uses = [heading.casefold() for heading, _ in card.uses[use_index:][:1]]
            if card.name.casefold() == name.casefold() and effect.casefold() in uses:
                yield Pick(option.id)
                return
    raise NotApplicable(f"{name} cannot be played that way now")


@ACTIONS.phrase("pass")
def _pass(game: AnyGame) -> Gestures:
    if not (passes := _pending_decision(game).passes()):
        raise NotApplicable(f"there is no passing “{_pending_decision(game).prompt.title}”")
    yield passes[0]


@ACTIONS.phrase("measure from {place} to {place}")
def _measure(game: AnyGame, start: Place, end: Place) -> Gestures:
    yield ToolUse(True, *map(_moment(game).point, (start, end)))


@ACTIONS.phrase("look from {place} at {place}")
def _look(game: AnyGame, viewer: Place, target: Place) -> Gestures:
    yield ToolUse(False, *map(_moment(game).point, (viewer, target)))


@ACTIONS.phrase("have the referee move {who} to {place}")
def _referee_move(game: AnyGame, who: Place, place: Place) -> Gestures:
    moment = _moment(game)
    yield Relocate(moment.models_on_table(who)[0], moment.point(place))


def _moment(game: AnyGame) -> Moment[Any]:
    return subjects()[subject_name(game.ruleset)].moment(game.ruleset, game.now)


def _pending_decision(game: AnyGame) -> Decision[Any]:
    if game.decision is None:
        raise NotApplicable("the game is over")
    return game.decision


def _expect_decision(game: AnyGame, kind: type[D], noun: str) -> D:
    """Return the pending decision, or raise `NotApplicable` if it is not of this kind."""
    if not isinstance(decision := _pending_decision(game), kind):
        raise NotApplicable(f"the game asks “{decision.prompt.title}”, not for {noun}")
    return decision


def _choose_offer(offers: list[Offer], words: str | None) -> Answer:
    """Return the answer of the button that has these words, or with no words the one that Enter presses."""
    if words:
        matching = [offer for offer in offers if words.casefold() in offer.label.casefold()]
    else:
        matching = [offer for offer in offers if offer.is_likely]
    if not matching:
        raise NotApplicable(f"the buttons are {', '.join(f'“{offer.label}”' for offer in offers) or 'none'}")
    return next((offer for offer in matching if offer.verdict), matching[0]).answer
