"""Turning a confirmed volley on the rest of a squad, when the very model that it was aimed at is dead."""

import dataclasses

from game.engine.answers import Shots
from game.engine.scene import Scene
from game.engine.scene_squads import squad_by_piece
from game.match.orders.order import Order
from game.match.orders.wishes import Part, ShotsWish
from game.records import replace


def aimed_at_survivors(part: Part, actual: Scene) -> Shots:
    """Return a part's volley, with each shot at a dead model turned on one of its squad, if the rules allow.

    A model that nothing is aimed at yet comes first. The shots are checked from where the order fires them.
    """
    squads, shots = squad_by_piece(part.before.scene), list(part.shots.shots)
    for dead in dict.fromkeys(shot.target for shot in shots):
        if dead in actual.tokens or dead not in squads:
            continue
        taken = {shot.target for shot in shots}
        survivors = (piece for piece in squads[dead].pieces if piece in actual.tokens)
        for survivor in sorted(survivors, key=lambda piece: piece in taken):
            turned = [replace(shot, target=survivor) if shot.target == dead else shot for shot in shots]
            if part.decision.check(Shots(tuple(turned))):
                shots = turned
                break
    return Shots(tuple(shots))


def with_living_targets(order: Order, actual: Scene) -> Order:
    """Return an order to be drafted again, aimed at a survivor in place of each model that is dead."""
    squads, wishes = squad_by_piece(order.start.scene), dict(order.wishes)
    for key, wish in order.wishes.items():
        dead = wish.target if isinstance(wish, ShotsWish) else None
        if isinstance(dead, str) and dead in squads and dead not in actual.tokens:
            survivors = [piece for piece in squads[dead].pieces if piece in actual.tokens]
            wishes[key] = ShotsWish(target=survivors[0]) if survivors else wish
    return dataclasses.replace(order, wishes=wishes)
