"""The mission's markers, and who would hold each focal point if the turn ended now (9.4)."""

from collections.abc import Iterator

from game.engine.marks import Tone, Zone
from game.engine.scene import Marker, MarkerIcon, Outlook
from game.systems.eggzone.rules.display import captions
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions.focal_points import (
    air_cover_by_point,
    are_claimed_this_turn,
    loyalty_after,
    models_on_point,
)
from game.systems.eggzone.rules.queries.missions.measuring import marker_shape
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.position import garrison_at
from game.systems.eggzone.rules.state.scenarios import to_inches
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from game.table.measure import Point, inches
from game.table.terrain import nearest_point

_ON_THE_TABLE = ObjectiveStatus.HIDDEN, ObjectiveStatus.LYING, ObjectiveStatus.DROPPED
_AIR_COVER_TURNS = 2  # air cover is shown only in so many turns at the end of the game


def markers(battle: Battle) -> Iterator[Marker]:
    """Yield the markers of the focal points, the objectives and the intel."""
    reach = battle.rules.claim_range
    air_cover = dict(enumerate(air_cover_by_point(battle))) if is_air_cover_shown(battle) else {}
    for i, (at, side) in enumerate(zip(battle.focal_points, battle.state.loyalty, strict=True)):
        shape, covering = marker_shape(battle, at), air_cover.get(i)
        yield Marker(
            _marker_place(battle, at, -1, -1),
            0 if shape.area else reach,
            side,
            MarkerIcon.FLAG,
            str(i + 1),
            caption="" if covering is None else f"air cover: {battle.side_name(covering)}",
            ground=shape.buffer(reach, 8) & battle.terrain.outline if shape.area else None,
            outlook=_outlook(battle, at, side),
        )
    for i, objective in enumerate(battle.state.objectives):
        if objective.status in _ON_THE_TABLE:
            icon = MarkerIcon.SECRET if objective.status is ObjectiveStatus.HIDDEN else MarkerIcon.PRIZE
            yield Marker(_marker_place(battle, objective.at, 1, -1), 0, None, icon, str(i + 1))
    for building, side in battle.state.intel_markers:
        yield Marker(
            _marker_place(battle, battle.terrain.middle(building), 2 * side - 1, 1), 0, side, MarkerIcon.CLUE
        )


def is_air_cover_shown(battle: Battle) -> bool:
    """Return whether air cover scores, and the end of the game, when it does so, is near (9.4.7)."""
    return bool(battle.rules.air_cover_vp) and battle.last_turn - battle.state.turn < _AIR_COVER_TURNS


def air_cover_guides(battle: Battle) -> Iterator[Zone]:
    """Yield the outline within which an aircraft gives air cover to each focal point, once that is shown."""
    if is_air_cover_shown(battle):
        for at in to_inches(battle.setup.table, battle.setup.scenario.focal_points):
            ground = marker_shape(battle, at).buffer(battle.rules.air_cover_range)
            yield Zone(ground, Tone.WARN, filled=False, caption=captions.AIR_COVER)


def garrisons_with_markers(battle: Battle) -> set[int]:
    """Return the garrisons that hold a focal point, an objective or intel."""
    lying = (objective.at for objective in battle.state.objectives if objective.status in _ON_THE_TABLE)
    found = (garrison_at(battle.terrain, at) for at in (*battle.focal_points, *lying))
    with_intel = {building for building, _ in battle.state.intel_markers}
    return with_intel | {garrison for garrison in found if garrison is not None}


def _outlook(battle: Battle, at: Point, holder: int | None) -> Outlook:
    """Return who would hold a focal point if the turn ended now, and why."""
    reach = inches(battle.rules.claim_range)
    if not are_claimed_this_turn(battle):
        turn = battle.rules.first_scoring_turn
        return Outlook(holder, False, f"Focal points are first claimed at the end of turn {turn} (9.4.3).")
    side, rule = loyalty_after(battle, at, holder)
    name = "" if side is None else battle.side_name(side)
    if rule == "9.4.4":
        reason, fate = f"Both sides have ground units within {reach}", "be neutral"
    elif rule == "9.4.5":
        reason, fate = f"An aircraft has landed within {reach}, with no ground unit near", "be neutral"
    elif rule == "9.4.3":
        reason, fate = f"The only ground units within {reach} belong to {name}", f"be loyal to {name}"
    else:
        reason, fate = (
            f"No ground unit is within {reach}",
            f"stay loyal to {name}" if name else "stay neutral",
        )
    explanation = f"{reason}. If the turn ended now, it would {fate} ({rule})."
    return Outlook(side, rule == "9.4.4", explanation, tuple(models_on_point(battle, at)))


def _marker_place(battle: Battle, at: Point, across: int, down: int) -> Point:
    """Return where to draw a marker. One in a building goes to a corner, clear of the building's caption.

    `across` and `down` are each -1 or 1, and pick the corner.
    """
    garrison = garrison_at(battle.terrain, at)
    if garrison is None or not garrisons.is_building(battle, garrison):
        return at
    return nearest_point(battle.terrain.shapes[garrison], (at[0] + 40 * across, at[1] + 50 * down))
