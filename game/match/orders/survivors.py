"""Turning a confirmed volley on the rest of a squad, when the very model that it was aimed at is dead."""

from game.engine.answers import Shots
from game.engine.scene import Scene
from game.engine.scene_squads import squad_by_piece
from game.match.orders.wishes import Part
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
