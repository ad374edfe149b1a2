"""The chips above the table: the conditions in force, and the airlock, section or cube under the mouse."""

from collections.abc import Iterator
from functools import partial

import shapely
from pygame import FRect

from game.draw import palette
from game.draw.art import doors, sections
from game.draw.factions import colours_of
from game.engine.marks import Row, Tone
from game.engine.scene import Door, DoorState, Hazard, Scene, Section
from game.table.cubes import Cubes, Square, cubes_of, name_of
from game.table.measure import Point
from game.table.rooms import CRACK, floor_plan
from game.table.terrain import Access, terrain_of
from game.ui.stat_card import OpenRule
from game.ui.widgets import Ui, trimmed
from game.words import and_list

_HEIGHT, _GAP, _PAD = 26, 6, 11
_LINE = 17
_COMPASS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_HAZARDS: dict[Hazard | None, str] = {Hazard.FIRE: "on fire", Hazard.VOID: "open to the void"}


def status_height(scene: Scene) -> float:
    """Return the height to keep for the chips, which is 0 in a game that has nothing for them."""
    return _HEIGHT + _GAP if scene.sections or scene.conditions or scene.table.is_cubes else 0


def draw_status(ui: Ui, room: FRect, scene: Scene, mouse: Point | None, open_rule: OpenRule) -> None:
    """Draw the chips along the top of some room."""
    row = FRect(room.topleft, (room.w, _HEIGHT))
    for i, condition in enumerate(scene.conditions):
        chip = FRect(row.topleft, (min(ui.width_of(condition.label, 12, True) + 2 * _PAD, row.w), row.h))
        name = f"condition/{i}"
        ui.floating_panel(
            name, chip, condition, partial(_draw_condition, ui, name, chip, condition, open_rule)
        )
        row = trimmed(row, left=chip.w + _GAP)
    if mouse and status_height(scene) and (description := _describe_point(scene, mouse)):
        title, words, _ = description
        title_width = ui.width_of(title, 12.5, True) + 10
        if row.w < room.w / 2:  # the conditions leave too little of their row
            row = FRect(room.x, row.bottom + _GAP, room.w, _HEIGHT)
        lines = ui.lines(words, row.w - title_width - 2 * _PAD, 12.5)
        width = title_width + max(ui.width_of(line, 12.5) for line in lines) + 2 * _PAD
        rect = FRect(row.topleft, (width, _HEIGHT + _LINE * (len(lines) - 1)))
        if not rect.collidepoint(ui.mouse):  # it would hide what it describes
            ui.floating_panel(
                "status", rect, description, partial(_draw_description, ui, rect, description, lines)
            )


def _draw_condition(ui: Ui, name: str, chip: FRect, condition: Row, open_rule: OpenRule) -> None:
    colour = palette.WARN if condition.tone is Tone.PLAIN else palette.of_tone(condition.tone, ui.sides[0])
    action = partial(open_rule, condition.rule) if condition.rule else None
    tip = f"{condition.value} ({condition.rule})" if condition.rule else condition.value
    is_hovered = ui.add(name, chip, action, tip, label=condition.label)
    ui.box(chip, palette.mix(palette.PANEL, colour, 0.3 if is_hovered else 0.14), colour, _HEIGHT / 2)
    ui.text(condition.label, chip, 12, colour, True, "centre")


def _draw_description(
    ui: Ui, rect: FRect, description: tuple[str, str, palette.Colour], lines: tuple[str, ...]
) -> None:
    title, words, colour = description
    ui.add("status", rect, label=f"{title}. {words}")
    ui.box(rect)
    row = FRect(rect.x + _PAD, rect.y, rect.w - _PAD, _HEIGHT)
    row = trimmed(row, left=ui.text(title, row, 12.5, colour, True) + 10)
    for number, line in enumerate(lines):
        ui.text(line, row.move(0, _LINE * number), 12.5, palette.DIM)


def _describe_point(scene: Scene, at: Point) -> tuple[str, str, palette.Colour] | None:
    """Return a title, a text and a colour for the cube, airlock or section at a point."""
    if scene.table.is_cubes and (square := (cubes := cubes_of(scene.table)).square_at(at)):
        title = f"{name_of(square)}: level {cubes.levels[square]}"
        return title, " ".join(_describe_cube(scene, cubes, square)), palette.TEXT
    for airlock in terrain_of(scene.table).at(at):
        if door := scene.doors.get(airlock):
            title = f"{door.label or 'Airlock'}: {door.position}"
            return title, _describe_access(scene, door), doors.colour_of(door, colours_of(scene))
    for section in scene.sections:
        if shapely.intersects_xy(section.shape, *at):
            title = ": ".join(filter(None, (section.label or "A section", _HAZARDS.get(section.hazard))))
            return title, _describe_exits(scene, section), sections.colour_of(section)
    return None


def _describe_cube(scene: Scene, cubes: Cubes, square: Square) -> Iterator[str]:
    yield "Cover." if square in cubes.cover else "No cover."
    if any(cubes.square_at(marker.at) == square for marker in scene.markers):
        yield "An objective."
    for direction, (x, y) in _COMPASS.items():
        if (top := cubes.wall(square, (square[0] + x, square[1] + y))) > cubes.levels[square]:
            yield f"A wall to the {direction}, up to level {top}."


def _describe_access(scene: Scene, door: Door) -> str:
    if door.position is DoorState.DESTROYED:
        return "It can never close again."
    if door.access is Access.CONTROLLED:
        owner = "the side whose end is nearer" if door.side is None else scene.sides[door.side].name
        return f"Controlled by {owner}, who can always pass it. The enemy never can."
    if door.access is Access.LOCKED:
        return "Locked: nobody can work it."
    return "Accessible: either side can work it."


def _describe_exits(scene: Scene, section: Section) -> str:
    doorways = floor_plan(scene.table).doorways
    shut = []
    for airlock, door in scene.doors.items():
        if door.position is DoorState.CLOSED and doorways[airlock].dwithin(section.shape, CRACK):
            touching = [other for other in scene.sections if doorways[airlock].dwithin(other.shape, CRACK)]
            if touching != [section]:  # an airlock with this section on both sides closes nothing off
                shut.append(door.label or "an airlock")
    return f"Closed off by {and_list(shut)}." if shut else "No airlock closes it off."
