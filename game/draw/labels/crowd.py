"""Which squads stand so close to others that their name tags would hide the fight."""

from collections.abc import Iterable

from pygame import FRect

from game.draw.viewport import Viewport
from game.engine.scene import Scene
from game.engine.scene_squads import SceneSquad

_NEAR = 180  # interface units between two squads, within which their tags compete for room
_LEAST_NEIGHBOURS = 3  # the other squads that must be near one, for it to be in a crowd


def pieces_in_a_crowd(view: Viewport, scene: Scene, squads: Iterable[SceneSquad]) -> frozenset[str]:
    """Return the pieces of the squads that have several others near them.

    It goes by the scene, and not by an animation, so that no tag blinks as a model passes by.
    """
    on_table, boxes = [], []
    for squad in squads:
        places = (scene.tokens[piece].at for piece in squad.pieces if piece in scene.tokens)
        if points := [FRect(at, (0, 0)) for at in places if at]:
            on_table.append(squad)
            boxes.append(points[0].unionall(points))
    near = _NEAR * view.scale / view.ppi
    boxes = [box.inflate(near, near) for box in boxes]
    return frozenset(
        piece
        for squad, box in zip(on_table, boxes, strict=True)
        if len(box.collidelistall(boxes)) > _LEAST_NEIGHBOURS  # its own box is one of them
        for piece in squad.pieces
    )
