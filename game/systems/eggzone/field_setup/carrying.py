"""Picking markers up, carrying them and passing them on (F4.7)."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

import shapely
from msgspec import structs
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Label, Mark, Ring, Tone
from game.records import replace
from game.systems.eggzone.field_setup.field import Field, Play
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.state import Goal, Marker, MarkerTurnState
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import Path, Point, distance, inches, length, point_along, stretch, within
from game.table.terrain import nearest_point, trace

F = TypeVar("F", bound=Field)

RADIUS = 0.3  # of a marker, which is a die
_MOST = 6
_CONTACT = 0.1  # bases this near count as touching, since a hand cannot do better


def numbers_for(field: Field, goal: Goal) -> set[int]:
    return {number for mission in field.missions_of(goal) for number in mission.markers}


def movable(field: Field) -> list[int]:
    """By index."""
    return [
        own - 1 for own in sorted(numbers_for(field, Goal.OBJECTIVES) - numbers_for(field, Goal.ARTIFACT))
    ]


def footing(field: Field, model: ModelId) -> Shape:
    """A model's centre, or all of the building that it is in."""
    inside = field.models[model].inside
    is_indoors = inside is not None and garrisons.is_building(field, inside)
    return field.origin(model) if is_indoors else shapely.Point(field.at(model))


def touches(field: Field, model: ModelId, at: Point) -> bool:
    return within(footing(field, model).distance(shapely.Point(at)), field.unit(model).radius + RADIUS)


def left(marker: Marker) -> float:
    return 0.0 if marker.is_spent else max(_MOST - marker.moved, 0.0)


def after_move(field: F, paths: Mapping[ModelId, Path]) -> tuple[F, list[Event]]:
    events: list[Event] = []
    for i in movable(field):
        marker, way = field.state.markers[i], None
        if marker.carrier is not None and (holder := field.outermost(marker.carrier)) in paths:
            way = _onward(field, holder, marker.grip, paths[holder])
        elif marker.carrier is None and (found := _picker(field, marker, paths)):
            model, way = found
            field = field.with_marker(i, carrier=model, grip=way[0])
            events.append(Event(f"{field.name(model)} picks up marker {i + 1}", "F4.7", field.side_of(model)))
        if way:
            field = _bring_along(field, i, way)
            if field.state.markers[i].carrier is None:
                events.append(Event(f"Marker {i + 1} is left behind: {_why(marker)}", "F4.7", detail=True))
    return field, events


def move_marks(field: Field, paths: Mapping[ModelId, Path]) -> list[Mark]:
    marks: list[Mark] = []
    ended = field
    for model, path in paths.items():
        ended = ended.with_model(model, at=path[-1], aboard=None, inside=None, hidden=False)
    for i, (was, now) in enumerate(
        zip(field.state.markers, after_move(ended, paths)[0].state.markers, strict=True)
    ):
        if was != now:
            tone = Tone.GOOD if now.carrier else Tone.WARN
            text = (
                f"carried {inches(now.moved, _MOST)} of {_MOST}″"
                if now.carrier
                else f"is left here: {_why(was)}"
            )
            marks += [Ring(now.at, RADIUS, tone), Label(now.at, f"Marker {i + 1} {text}", tone, RADIUS)]
    return marks


def let_go(field: F, models: Iterable[ModelId]) -> F:
    """Where each of these carriers is, or as near to there as the marker may go."""
    doomed = {own for model in models for own in (model, *field.cargo(model))}
    for i, marker in enumerate(field.state.markers):
        if marker.carrier in doomed and marker.carrier is not None:
            holder = field.outermost(marker.carrier)
            if (at := field.models[holder].at) is not None:
                field = _bring_along(field, i, _onward(field, holder, marker.grip, (at,)))
            field = field.with_marker(i, carrier=None)
    return field


def catch_up(play: Play, squads: Iterable[SquadId]) -> None:
    """After whatever shifts a model with no path: a door, a transport, the referee."""
    field = play.now
    for i, marker in enumerate(field.state.markers):
        if marker.carrier and field.models[field.outermost(marker.carrier)].at is None:
            field = field.with_marker(i, carrier=None)
            play.log(Event(f"Marker {i + 1} cannot leave the table", "F4.7", detail=True))
    models = [field.outermost(marker.carrier) for marker in field.state.markers if marker.carrier]
    models += [model for squad in squads for model in field.on_table(squad)]
    play.now, events = after_move(
        field, {model: (field.at(model),) for model in models if field.is_on_table(model)}
    )
    play.log(*events)


def end_activation(field: Field) -> Field:
    for i, marker in enumerate(field.state.markers):
        field = field.with_marker(i, is_spent=not within(marker.moved, 0))
    return field


def rested(field: F) -> F:
    """Return the battle with every marker free to be moved again, as it is in a new turn."""
    fresh = structs.asdict(MarkerTurnState())
    return field.replace(markers=tuple(replace(marker, **fresh) for marker in field.state.markers))


async def offer_to_pass(play: Play, squad: SquadId) -> None:
    for i in movable(play.now):
        field, marker = play.now, play.now.state.markers[i]
        if marker.carrier not in field.on_table(squad) or not (places := _receivers(field, marker)):
            continue
        options = [Option(own, f"Pass it to {field.name(own)}", pieces=(own,)) for own in places]
        hint = f"To infantry in base contact. That counts toward the marker's {_MOST}″."
        prompt = Prompt(
            FieldPromptKind.PASS_MARKER,
            field.squads[squad].side,
            f"pass marker {i + 1} on?",
            hint,
            is_listed=len(options) > 3,
            subject=str(i + 1),
        )
        if (
            chosen := (await Choose(prompt, [Option("keep", "Keep it", is_pass=True), *options])).option
        ) != "keep":
            receiver = ModelId(chosen)
            at = places[receiver]
            play.now = field.with_marker(
                i, at=at, grip=at, carrier=receiver, moved=marker.moved + distance(marker.at, at)
            )
            play.log(Event(f"{field.name(receiver)} is handed marker {i + 1}", "F4.7", prompt.side))


def _receivers(field: Field, marker: Marker) -> dict[ModelId, Point]:
    """Each with where the marker would then be. In a building, one base stands for each other squad."""
    assert marker.carrier is not None
    giver, found = field.body(marker.carrier), {}
    for model in filter(lambda own: _has_a_hand(field, own), field.fielded(giver.side)):
        body = field.body(model)
        at = nearest_point(footing(field, model), marker.at)
        if field.models[model].hidden or body.at_wall or field.models[giver.id].hidden or giver.at_wall:
            is_near = (
                body.inside == giver.inside
                and body.squad != giver.squad
                and model == field.members(body.squad)[0]
            )
        else:
            is_near = within(distance(body.at, giver.at), body.radius + giver.radius + _CONTACT)
        if is_near and within(distance(marker.at, at), left(marker)):
            found[model] = at
    return found


def _has_a_hand(field: Field, model: ModelId) -> bool:
    is_laden = any(marker.carrier == model for marker in field.state.markers)
    return field.is_on_table(model) and field.unit(model).is_infantry and not is_laden


def _picker(field: Field, marker: Marker, paths: Mapping[ModelId, Path]) -> tuple[ModelId, Path] | None:
    """The base that touches the marker with least of its path still to go, and that part of its path."""
    found: list[tuple[ModelId, Path]] = []
    for model in filter(lambda own: _has_a_hand(field, own), paths):
        if touches(field, model, marker.at):
            found.append((model, (nearest_point(footing(field, model), marker.at),)))
        elif length(path := paths[model]) and within(
            trace(path).distance(spot := shapely.Point(marker.at)), field.unit(model).radius + RADIUS
        ):
            rest = stretch(path, shapely.LineString(path).project(spot))
            found += [(model, rest)] * within(length(rest), left(marker))
    return min(found, key=lambda pair: length(pair[1]), default=None)


def _onward(field: Field, holder: ModelId, grip: Point, path: Path) -> Path:
    """A marker goes no deeper into a building than it must."""
    is_indoors = footing(field, holder).area > 0 if field.models[holder].at else False
    return (grip, nearest_point(footing(field, holder), grip)) if is_indoors else (grip, *path)


def _bring_along(field: F, index: int, way: Path) -> F:
    marker = field.state.markers[index]
    is_kept = within(length(way), left(marker))
    end = way[-1] if is_kept else point_along(way, left(marker))
    at = marker.at[0] + end[0] - way[0][0], marker.at[1] + end[1] - way[0][1]
    return field.with_marker(
        index,
        at=nearest_point(field.terrain.outline, at),
        grip=end,
        moved=marker.moved + min(length(way), left(marker)),
        carrier=marker.carrier if is_kept else None,
    )


def _why(marker: Marker) -> str:
    return "it has been moved this turn" if marker.is_spent else f"{_MOST}″ a turn at most"
