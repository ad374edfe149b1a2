"""Bringing the terrain and the turn of an old scene up to date, one event at a time."""

from dataclasses import replace

from game.engine.events import Event, Moved, Removed
from game.engine.scene import DoorState, Scene
from game.records import replace as replace_record
from game.table.measure import Point, distance
from game.table.terrain import path_shape, terrain_of


def with_doors_changed(scene: Scene, event: Event) -> Scene:
    """Open or destroy the doors that an event does, so that nothing is seen to walk through a shut one."""
    effect, doors = event.effect, scene.doors
    if not doors:
        return scene
    terrain = terrain_of(scene.table)
    if isinstance(effect, Moved):
        crossed = (piece for route in effect.routes for piece in terrain.near(path_shape(route.path)))
        pieces = [door for door in crossed if door in doors and doors[door].position is DoorState.CLOSED]
        position = DoorState.OPEN
    elif isinstance(effect, Removed) and effect.at and not effect.pieces:
        pieces, position = [door for door in terrain.at(effect.at) if door in doors], DoorState.DESTROYED
    else:
        return scene
    changed = {**doors, **{door: replace(doors[door], position=position) for door in pieces}}
    return scene if changed == doors else replace(scene, doors=changed)


def with_new_turn(scene: Scene, after: Scene) -> Scene:
    """Take the turn, the score and the mission's markers from a scene of a later turn."""
    if scene.when == after.when:
        return scene
    return replace(
        scene,
        turn=after.turn,
        phase=after.phase,
        is_setting_up=after.is_setting_up,
        sides=after.sides,
        vp=after.vp,
        markers=after.markers,
    )


def with_ruin(scene: Scene, after: Scene, at: Point) -> Scene:
    """Replace the piece of terrain that collapses at a point with what a later scene has in its place."""
    if not (fallen := _fallen_pieces(scene, after)):
        return scene
    terrain = terrain_of(scene.table)
    index = min(fallen, key=lambda i: distance(terrain.middle(i), at))
    pieces = tuple(after.table.pieces[i] if i == index else old for i, old in enumerate(scene.table.pieces))
    scene = replace(
        scene,
        table=after.table if pieces == after.table.pieces else replace_record(scene.table, pieces=pieces),
        towers=tuple(tower for tower in scene.towers if tower != index),
    )
    return with_terrain_damage(scene, after)


def with_terrain_damage(scene: Scene, after: Scene) -> Scene:
    """Take the damage of a later scene, for all the terrain that is not yet to collapse."""
    fallen = _fallen_pieces(scene, after)
    ruin = {i: share for i, share in scene.ruin.items() if i in fallen}
    captions = {i: caption for i, caption in scene.captions.items() if i in fallen}
    return replace(scene, ruin={**after.ruin, **ruin}, captions={**after.captions, **captions})


def _fallen_pieces(scene: Scene, after: Scene) -> list[int]:
    pairs = zip(scene.table.pieces, after.table.pieces, strict=False)
    return [i for i, (old, new) in enumerate(pairs) if old != new]
