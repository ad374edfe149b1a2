"""Picking objective markers up, carrying them and passing them on (F4.7).

A marker is known here by its index in the state, which is 1 less than the number that players see.
"""

from collections.abc import Iterable, Mapping
from typing import TypeVar

import shapely
from msgspec import structs
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Label, Mark, Ring, Tone
from game.records import replace
from game.systems.eggzone.field_setup.field import FieldPosition, Play
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.state import MarkerTurnState, MissionKind, ObjectiveMarker
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import Path, Point, distance, inches, length, point_along, subpath, within
from game.table.terrain import nearest_point, path_shape

F = TypeVar("F", bound=FieldPosition)

RADIUS = 0.3  # a marker's radius: it is a die
_CONTACT = 0.1  # bases this near count as touching, since a player cannot place them more exactly


def marker_numbers(field: FieldPosition, goal: MissionKind) -> set[int]:
    """Return the numbers of the markers that missions of one kind use."""
    return {number for mission in field.missions_of(goal) for number in mission.markers}


def movable_markers(field: FieldPosition) -> list[int]:
    """Return the indexes of the markers that can be carried: objectives that are not also artifacts."""
    numbers = marker_numbers(field, MissionKind.OBJECTIVES) - marker_numbers(field, MissionKind.ARTIFACT)
    return [number - 1 for number in sorted(numbers)]


def contact_shape(field: FieldPosition, model: ModelId) -> Shape:
    """Return what a model touches a marker from: its centre, or all of the building that it is in."""
    inside = field.models[model].inside
    is_indoors = inside is not None and garrisons.is_building(field, inside)
    return field.origin(model) if is_indoors else shapely.Point(field.at(model))


def touches(field: FieldPosition, model: ModelId, at: Point) -> bool:
    """Return whether a model touches a marker that lies at a point."""
    return within(contact_shape(field, model).distance(shapely.Point(at)), field.unit(model).radius + RADIUS)


def inches_left(rules: HouseRules, marker: ObjectiveMarker) -> float:
    """Return how many more inches a marker may be moved this turn."""
    return 0.0 if marker.is_spent else max(rules.marker_move - marker.moved, 0.0)


def after_move(field: F, paths: Mapping[ModelId, Path]) -> tuple[F, list[Event]]:
    """Return the battle after models on some paths have picked up or carried markers, and what to log."""
    events: list[Event] = []
    for i in movable_markers(field):
        marker, carried_path = field.state.markers[i], None
        if marker.carrier is not None and (holder := field.outermost_carrier(marker.carrier)) in paths:
            carried_path = _carried_path(field, holder, marker.grip, paths[holder])
        elif marker.carrier is None and (found := _who_picks_up(field, marker, paths)):
            model, carried_path = found
            field = field.with_marker(i, carrier=model, grip=carried_path[0])
            events.append(Event(f"{field.name(model)} picks up marker {i + 1}", "F4.7", field.side_of(model)))
        if carried_path:
            field = _move_marker(field, i, carried_path)
            if field.state.markers[i].carrier is None:
                reason = _reason_left_behind(field.rules, marker)
                events.append(Event(f"Marker {i + 1} is left behind: {reason}", "F4.7", detail=True))
    return field, events


def move_marks(field: FieldPosition, paths: Mapping[ModelId, Path]) -> list[Mark]:
    """Return the marks that preview where some moves would take the markers."""
    marks: list[Mark] = []
    moved = field
    for model, path in paths.items():
        moved = moved.with_model(model, at=path[-1], aboard=None, inside=None, away_from_wall=False)
    markers_after = after_move(moved, paths)[0].state.markers
    for i, (before, after) in enumerate(zip(field.state.markers, markers_after, strict=True)):
        if before != after:
            if after.carrier:
                limit = field.rules.marker_move
                tone, text = Tone.GOOD, f"carried {inches(after.moved, limit)} of {inches(limit)}"
            else:
                tone, text = Tone.WARN, f"is left here: {_reason_left_behind(field.rules, before)}"
            marks += [Ring(after.at, RADIUS, tone), Label(after.at, f"Marker {i + 1} {text}", tone, RADIUS)]
    return marks


def drop_markers(field: F, models: Iterable[ModelId]) -> F:
    """Return the battle with the markers dropped that some models, or their passengers, are carrying.

    Each falls where its carrier is, or as near to there as it may be moved.
    """
    doomed = {lost for model in models for lost in (model, *field.cargo(model))}
    for i, marker in enumerate(field.state.markers):
        if marker.carrier in doomed and marker.carrier is not None:
            holder = field.outermost_carrier(marker.carrier)
            if (at := field.models[holder].at) is not None:
                field = _move_marker(field, i, _carried_path(field, holder, marker.grip, (at,)))
            field = field.with_marker(i, carrier=None)
    return field


def sync_markers(play: Play, squads: Iterable[SquadId]) -> None:
    """Bring markers to their carriers, and let `squads` pick up any that they touch.

    This is needed after a model has moved with no path: into a garrison, into a transport, or by the referee.
    """
    field = play.now
    for i, marker in enumerate(field.state.markers):
        if marker.carrier and field.models[field.outermost_carrier(marker.carrier)].at is None:
            field = field.with_marker(i, carrier=None)
            play.log(Event(f"Marker {i + 1} cannot leave the table", "F4.7", detail=True))
    models = [field.outermost_carrier(marker.carrier) for marker in field.state.markers if marker.carrier]
    models += [model for squad in squads for model in field.on_table(squad)]
    play.now, events = after_move(
        field, {model: (field.at(model),) for model in models if field.is_on_table(model)}
    )
    play.log(*events)


def end_activation(field: FieldPosition) -> FieldPosition:
    """Return the battle with each marker that has moved fixed for the rest of the turn."""
    for i, marker in enumerate(field.state.markers):
        field = field.with_marker(i, is_spent=not within(marker.moved, 0))
    return field


def with_markers_reset(field: F) -> F:
    """Return the battle with every marker free to be moved again, as it is in a new turn."""
    fresh = structs.asdict(MarkerTurnState())
    return field.replace(markers=tuple(replace(marker, **fresh) for marker in field.state.markers))


async def offer_to_pass(play: Play, squad: SquadId) -> None:
    """Offer to pass each marker that a squad carries to infantry in base contact."""
    for i in movable_markers(play.now):
        field, marker = play.now, play.now.state.markers[i]
        if marker.carrier not in field.on_table(squad) or not (places := _receivers(field, marker)):
            continue
        options = [Option(model, f"Pass it to {field.name(model)}", pieces=(model,)) for model in places]
        hint = (
            f"To infantry in base contact. That counts toward the marker's {inches(field.rules.marker_move)}."
        )
        prompt = Prompt(
            FieldPromptKind.PASS_MARKER,
            field.squads[squad].side,
            f"pass marker {i + 1} on?",
            hint,
            is_listed=len(options) > 3,
            subject=str(i + 1),
        )
        chosen = (await Choose(prompt, [Option("keep", "Keep it", is_pass=True), *options])).option
        if chosen != "keep":
            receiver = ModelId(chosen)
            at = places[receiver]
            play.now = field.with_marker(
                i, at=at, grip=at, carrier=receiver, moved=marker.moved + distance(marker.at, at)
            )
            play.log(Event(f"{field.name(receiver)} is handed marker {i + 1}", "F4.7", prompt.side))


def _receivers(field: FieldPosition, marker: ObjectiveMarker) -> dict[ModelId, Point]:
    """Return the models that a marker can be passed to, each with where the marker would then be.

    In a building, the first base of each other squad there stands for its squad.
    """
    assert marker.carrier is not None
    giver, found = field.body(marker.carrier), {}
    for model in filter(lambda model: _can_carry(field, model), field.models_on_table(giver.side)):
        body = field.body(model)
        at = nearest_point(contact_shape(field, model), marker.at)
        if (
            field.models[model].away_from_wall
            or body.at_wall
            or field.models[giver.id].away_from_wall
            or giver.at_wall
        ):
            is_near = (
                body.inside == giver.inside
                and body.squad != giver.squad
                and model == field.members(body.squad)[0]
            )
        else:
            is_near = within(distance(body.at, giver.at), body.radius + giver.radius + _CONTACT)
        if is_near and within(distance(marker.at, at), inches_left(field.rules, marker)):
            found[model] = at
    return found


def _can_carry(field: FieldPosition, model: ModelId) -> bool:
    """Return whether a model can take a marker: it is infantry, on the table, and has none."""
    has_marker = any(marker.carrier == model for marker in field.state.markers)
    return field.is_on_table(model) and field.unit(model).is_infantry and not has_marker


def _who_picks_up(
    field: FieldPosition, marker: ObjectiveMarker, paths: Mapping[ModelId, Path]
) -> tuple[ModelId, Path] | None:
    """Return the base that picks a marker up, if any does, and the rest of its path from there.

    Of those that touch the marker, it is the one with least of its path still to go.
    """
    found: list[tuple[ModelId, Path]] = []
    spot = shapely.Point(marker.at)
    for model, path in paths.items():
        if not _can_carry(field, model):
            continue
        if touches(field, model, marker.at):
            found.append((model, (nearest_point(contact_shape(field, model), marker.at),)))
        elif length(path) and within(path_shape(path).distance(spot), field.unit(model).radius + RADIUS):
            rest = subpath(path, shapely.LineString(path).project(spot))
            if within(length(rest), inches_left(field.rules, marker)):
                found.append((model, rest))
    return min(found, key=lambda pair: length(pair[1]), default=None)


def _carried_path(field: FieldPosition, holder: ModelId, grip: Point, path: Path) -> Path:
    """Return the path along which a marker is carried from `grip`. It stops at the wall of a building."""
    is_indoors = contact_shape(field, holder).area > 0 if field.models[holder].at else False
    return (grip, nearest_point(contact_shape(field, holder), grip)) if is_indoors else (grip, *path)


def _move_marker(field: F, index: int, path: Path) -> F:
    """Return the battle with a marker moved along a path. It is dropped where its move runs out."""
    marker = field.state.markers[index]
    is_kept = within(length(path), inches_left(field.rules, marker))
    end = path[-1] if is_kept else point_along(path, inches_left(field.rules, marker))
    at = marker.at[0] + end[0] - path[0][0], marker.at[1] + end[1] - path[0][1]
    return field.with_marker(
        index,
        at=nearest_point(field.terrain.outline, at),
        grip=end,
        moved=marker.moved + min(length(path), inches_left(field.rules, marker)),
        carrier=marker.carrier if is_kept else None,
    )


def _reason_left_behind(rules: HouseRules, marker: ObjectiveMarker) -> str:
    return "it has been moved this turn" if marker.is_spent else f"{inches(rules.marker_move)} a turn at most"
