"""Where on the table the monkey clicks and drags, so that it drafts orders."""

from random import Random

from game.table.measure import Point
from game.ui.battle.session import BattleSession

_SPREADS = 1, 4, 9  # inches: for nudging a ghost, for a ground move and for a flight


def ordering_stroke(session: BattleSession, rng: Random) -> list[Point]:
    """Return the point of a click or the two ends of a drag, or no points if nothing is on the table.

    It moves a squad or a ghost, or clicks the ground near one, an enemy, a friend or a marker.
    """
    scene = session.roster_scene
    shown = [(token, token.at) for token in scene.tokens.values() if token.at]
    friends = [at for token, at in shown if token.side == session.side]
    enemies = [at for token, at in shown if token.side != session.side]
    acting = [at for token, at in shown if token.active]
    ghosts = [route.path[-1] for route in session.tool.ghosts]
    if not (movable := acting + ghosts or friends):
        return []
    start, spread = rng.choice(rng.choice([movable, movable, friends or movable])), rng.choice(_SPREADS)
    near = rng.gauss(start[0], spread), rng.gauss(start[1], spread)
    things = rng.choice([enemies, enemies, friends, [marker.at for marker in scene.markers]])
    thing = rng.choice(things or [near])
    return rng.choice([[start, near], [start, near], [near], [thing], [thing], [start, thing]])
