"""What a solution, or the enemy's script, can say. Each act is done as a player would do it in the window."""

from collections.abc import Iterator
from typing import Any, TypeVar

from game.engine.answers import Answer, Pick, Shots
from game.engine.decisions import Assign, Decision, Move, Offer, Routes
from game.engine.edits import Shift
from game.engine.game import AnyGame
from game.engine.verdict import Verdict
from game.records import replace
from game.table.measure import Point
from game.teach.moment import Moment, Sighting, Unfit
from game.teach.phrases import Phrasebook, Place
from game.teach.subjects import subject_name, subjects

D = TypeVar("D")
Gesture = Answer | Sighting | Shift
Gestures = Iterator[Gesture]
"""Each is worked out only once the one before has been made."""

ACTS = Phrasebook[Gestures]("an action")
SHOOT_FIRST = Pick("shoot")  # in a game whose moves offer it


@ACTS.phrase("activate {who}")
def _activate(game: AnyGame, who: Place) -> Gestures:
    side = _pending(game).prompt.side
    while (decision := game.decision) and decision.prompt.picks_who_acts and decision.prompt.side == side:
        option = next((own for own in decision.options if {*own.pieces} & {*who.models}), None)
        if option is None:
            raise Unfit(f"{who.name} cannot be activated now")
        yield Pick(option.id)


@ACTS.phrase("move to {place}[ via {points}][ facing {number}][ and {words}]")
def _move(
    game: AnyGame, place: Place, bends: tuple[Point, ...] | None, facing: float | None, finish: str | None
) -> Gestures:
    decision, draft = _asked(game, Move, "a move"), Routes()  # type: ignore[type-abstract]
    for goal in (*(bends or ()), _moment(game).point(place)):
        draft = decision.steer(decision.lead(), goal, draft)
    turned = draft if facing is None else tuple(replace(route, facing=facing) for route in draft)
    yield _finished(decision.offers(turned), finish)


@ACTS.phrase("spread to {points}[ and {words}]")
def _spread(game: AnyGame, places: tuple[Point, ...], finish: str | None) -> Gestures:
    decision = _asked(game, Move, "a move")  # type: ignore[type-abstract]
    draft = decision.opening()
    for piece, at in zip(decision.pieces, places, strict=False):
        draft = decision.adjust(draft, piece, at)
    yield _finished(decision.offers(draft), finish)


@ACTS.phrase("confirm[ {words}]")
def _confirm(game: AnyGame, finish: str | None) -> Gestures:
    """Whatever the game proposes."""
    match decision := _pending(game):
        case Move():
            yield _finished(decision.offers(decision.opening()), finish)
        case Assign():
            yield _finished(decision.offers(decision.opening()), finish)
        case _:
            yield decision.default()


@ACTS.phrase("fire at {place}[ with {words}]")
def _fire(game: AnyGame, target: Place, name: str | None) -> Gestures:
    if isinstance(game.decision, Move) and game.decision.check(SHOOT_FIRST):
        yield SHOOT_FIRST
    decision, moment = _asked(game, Assign, "shots"), _moment(game)  # type: ignore[type-abstract]
    clicked, shots = moment.living(target)[0] if target.models else moment.point(target), Shots(())
    rows = [row for row in decision.weapons(shots) if name and name.casefold() in row.label.casefold()]
    for weapon in [row.id for row in rows] if name else [None]:
        if isinstance(aimed := decision.aim(shots, clicked, weapon), Verdict):
            raise Unfit(str(aimed))
        shots = aimed
    yield shots


@ACTS.phrase("pick {words}")
def _pick(game: AnyGame, words: str) -> Gestures:
    options = _pending(game).options
    if not (fitting := [own for own in options if own.label.casefold().startswith(words.casefold())]):
        raise Unfit(f"the choices are {', '.join(f'“{own.label}”' for own in options) or 'none'}")
    yield Pick(fitting[0].id)


@ACTS.phrase("play {words} for its {words} effect")
def _play(game: AnyGame, name: str, effect: str) -> Gestures:
    decision = _pending(game)
    for option in decision.options:
        if option.card and (hand := game.scene.sides[decision.prompt.side].hand):
            card = hand[option.card[0]]
            uses = [heading.casefold() for heading, _ in card.uses[option.card[1] :][:1]]
            if card.name.casefold() == name.casefold() and effect.casefold() in uses:
                yield Pick(option.id)
                return
    raise Unfit(f"{name} cannot be played that way now")


@ACTS.phrase("pass")
def _pass(game: AnyGame) -> Gestures:
    if not (passes := _pending(game).passes()):
        raise Unfit(f"there is no passing “{_pending(game).prompt.title}”")
    yield passes[0]


@ACTS.phrase("measure from {place} to {place}")
def _measure(game: AnyGame, start: Place, end: Place) -> Gestures:
    yield Sighting(True, *map(_moment(game).point, (start, end)))


@ACTS.phrase("look from {place} at {place}")
def _look(game: AnyGame, viewer: Place, target: Place) -> Gestures:
    yield Sighting(False, *map(_moment(game).point, (viewer, target)))


@ACTS.phrase("have the referee move {who} to {place}")
def _overrule(game: AnyGame, who: Place, place: Place) -> Gestures:
    moment = _moment(game)
    yield Shift(moment.present(who)[0], moment.point(place))


def _moment(game: AnyGame) -> Moment[Any]:
    return subjects()[subject_name(game.ruleset)].moment(game.ruleset, game.now)


def _pending(game: AnyGame) -> Decision[Any]:
    if game.decision is None:
        raise Unfit("the game is over")
    return game.decision


def _asked(game: AnyGame, kind: type[D], noun: str) -> D:
    if not isinstance(decision := _pending(game), kind):
        raise Unfit(f"the game asks “{decision.prompt.title}”, not for {noun}")
    return decision


def _finished(offers: list[Offer], words: str | None) -> Answer:
    """By the words on its button, or else the one that Enter takes."""
    fitting = [
        own for own in offers if (words.casefold() in own.label.casefold() if words else own.is_likely)
    ]
    if not fitting:
        raise Unfit(f"the buttons are {', '.join(f'“{own.label}”' for own in offers) or 'none'}")
    return next((own for own in fitting if own.verdict), fitting[0]).answer
