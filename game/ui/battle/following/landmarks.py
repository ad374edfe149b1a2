"""What a player steers by, whatever the decision: the mission's markers and the nearest enemies."""

from game.engine.scene import Scene
from game.table.measure import distance, middle_of
from game.ui.battle.following.focus import Disc, Focus

_MARKER_RADIUS = 1.2  # inches round a marker's point that hold its picture
_MOST_ENEMIES = 5


def discs_of_markers(scene: Scene) -> tuple[Disc, ...]:
    return tuple(Disc(marker.at, _MARKER_RADIUS) for marker in scene.markers)


def landmarks_for(focus: Focus, scene: Scene, side: int) -> tuple[Disc, ...]:
    """Return all the markers, and those of a side's enemies that are nearest to a focus."""
    if not focus or focus.is_overview:
        return discs_of_markers(scene)
    middle = middle_of([disc.at for disc in focus.essential or focus.wanted])
    tokens = (token for token in scene.tokens.values() if token.side != side and not token.is_marker)
    enemies = [Disc(token.at, token.reach) for token in tokens if token.at]
    enemies.sort(key=lambda disc: distance(disc.at, middle))
    most = _MOST_ENEMIES if focus.essential else len(enemies)  # until a squad is picked, any may matter
    return *discs_of_markers(scene), *enemies[:most]
