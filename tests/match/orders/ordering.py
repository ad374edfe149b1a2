"""Giving orders with no window: to staged squads, and at random."""

from game.bot.thinker import Thinker
from game.engine.decisions import Move
from game.match.match import Match
from game.match.orders.planner import Gesture
from game.table.measure import step


def match_of(game):
    return Match(game, Thinker(), 0)


def send(draft, piece, to):
    """Drag a squad somewhere."""
    assert draft.pick(piece) is None
    draft.point(Gesture(to, held=piece, is_drag=True))
    draft.finish()


def aim(draft, target):
    """Click an enemy, and return any refusal."""
    refusal = draft.point(Gesture(draft.start.scene.tokens[target].at, target))
    draft.finish()
    return refusal


def draft_at_random(draft, rng):
    """Make a few random gestures, and take back any order that the rules refuse."""
    tokens = draft.start.scene.tokens
    own = [piece for piece, token in tokens.items() if token.side == draft.start.side]
    for _ in range(rng.randint(1, 3)):
        for piece in rng.sample(own, len(own)):
            if draft.pick(piece) is None:
                break
        for _ in range(rng.randint(0, 3)):
            if draft.focus:
                _gesture_at_random(draft, rng)
        draft.finish()
        while not draft.verdict:
            assert draft.cancel()
            draft.finish()


def _gesture_at_random(draft, rng):
    draft.finish()
    order, scene = draft.current, draft.start.scene
    if rng.random() < 0.3:
        draft.select(order, part_id=rng.choice(order.actions).id)
    focus = draft.focus
    on_table = [token for token in scene.tokens.values() if token.at]
    choices = [choice for choice in (*focus.offers, *focus.decision.options) if choice.verdict]
    kind = rng.choice(["click", "drag", "drag", "model", "button"])
    here = focus.routes[0].path[0] if focus.routes else scene.tokens[order.piece].at or (24, 24)
    inward = (here[0] + 24) / 2, (here[1] + 24) / 2
    x, y = step(inward, rng.uniform(0, 360), rng.uniform(0, 8))
    if kind == "button" and choices:
        draft.choose(focus, rng.choice(choices))
    elif kind == "model" and on_table:
        token = rng.choice(on_table)
        if token.side != draft.start.side or draft.planner.is_about(order, token.id):
            draft.point(Gesture(token.at, token.id))
    elif kind == "drag" and isinstance(focus.decision, Move):
        draft.point(Gesture((x, y), held=rng.choice(focus.decision.pieces), is_drag=True))
    else:
        draft.point(Gesture((x, y)))
