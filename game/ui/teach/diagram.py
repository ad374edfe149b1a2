"""Drawing a rule's diagram, and dragging its pieces."""

from pygame import FRect

from game.draw import palette
from game.draw.canvas import Area
from game.draw.elevation import draw_elevation, elevation_height
from game.draw.factions import colours_of
from game.draw.labels.layer import Labelling
from game.draw.overlays import draw_handle, draw_marks
from game.draw.shapes import polyline
from game.engine.marks import Elevation, Label, Mark, Ring, Tone
from game.engine.rule_values import RuleValues
from game.table.measure import Point, inches
from game.teach.diagrams import SPOT_LABEL_GAP, Diagram, DiagramDefinition
from game.teach.profile import SideProfile
from game.ui.battle.table.board import TablePicture
from game.ui.camera import Camera
from game.ui.screen import TABLE
from game.ui.terrain.backdrop import Backdrop
from game.ui.widgets import Column, Ui
from game.ui.window_canvas import WindowCanvas

_SIDE_VIEW_HEIGHT = 170
_VERDICT_HEIGHT = 44
_MIN_INCHES_SHOWN = 7  # inches of height that the side view shows, at the least


class DiagramView:
    """Draws a rule's diagram, with its side view and its verdicts, and lets the mouse drag its pieces."""

    def __init__(self, definition: DiagramDefinition, rules: RuleValues | None) -> None:
        self.diagram = Diagram(definition, rules)
        self.camera, self._board = Camera(self.diagram.scene.table), TablePicture(Backdrop(is_prompt=True))
        self._held: tuple[str, Point] | None = None  # a grip, and how far it is from the mouse
        self._pointed: str | None = None

    def draw(self, ui: Ui, rect: FRect) -> None:
        """Draw the diagram in its own factions' colours, whatever battle lies behind it."""
        outer, ui.sides = ui.sides, colours_of(self.diagram.scene)
        self._draw_parts(ui, rect)
        ui.sides = outer

    def _draw_parts(self, ui: Ui, rect: FRect) -> None:
        diagram, column = self.diagram, Column(rect.x, rect.y, rect.w, rect)
        ui.paragraph(diagram.caption, column, 13.5, palette.DIM, gap=4)
        below = _VERDICT_HEIGHT * len(diagram.verdicts) + _side_view_height(ui, rect.w, diagram.profile)
        size = diagram.scene.table
        self._draw_table(
            ui, column.take(min(rect.bottom - column.y - below, rect.w * size.height / size.width + 20), 4)
        )
        if isinstance(diagram.profile, Elevation):
            place = column.take(_side_view_height(ui, rect.w, diagram.profile))
            ui.add("diagram/side", place, label=diagram.profile.caption)
            draw_elevation(WindowCanvas(ui), Area(*place), diagram.profile)
        elif diagram.profile:
            room = rect.bottom - column.y - _VERDICT_HEIGHT * len(diagram.verdicts)
            _draw_side_view(ui, column.take(room - 6, 6), diagram.profile)
        for i, verdict in enumerate(diagram.verdicts):
            box, colour = column.take(_VERDICT_HEIGHT - 4, 4), palette.GOOD if verdict else palette.BAD
            ui.add(f"diagram/verdict {i}", box, label=verdict.text)
            ui.box(box, palette.mix(palette.PANEL, colour, 0.12), colour, 7)
            lines = ui.lines(verdict.text, box.w - 24, 13)[:2]
            ui.paragraph(
                "\n".join(lines), Column(box.x + 12, box.centery - 9.4 * len(lines), box.w - 23, box), 13
            )

    def press(self, position: Point) -> None:
        x, y = self.camera.point_at(position)
        if grip := self.diagram.handle_at((x, y)):
            self._held = grip.name, (grip.at[0] - x, grip.at[1] - y)

    def move(self, position: Point) -> None:
        x, y = self.camera.point_at(position)
        if self._held:
            name, (across, down) = self._held
            self.diagram.drag(name, (x + across, y + down))
        else:
            self._pointed = grip.name if (grip := self.diagram.handle_at((x, y))) else None

    def release(self) -> None:
        self._held = None

    def _draw_table(self, ui: Ui, rect: FRect) -> None:
        diagram, view = self.diagram, self.camera.frame(ui, rect)
        surface = ui.surface.subsurface(ui.pixels(rect))
        ui.add(TABLE, rect)
        self._board.backdrop.tick(1)  # its camera never moves, so there is nothing to wait for
        surface.blit(self._board.picture(view, diagram.scene, (), 0, False, True))
        marks: list[Mark] = [mark for verdict in diagram.verdicts for mark in verdict.marks]
        grips = list(diagram.handles)
        dots = [grip for grip in grips if grip.name in (*diagram.definition.position.spots, diagram.TURN)]
        marks += [
            Ring(grip.at, grip.radius + 0.2, Tone.PLAIN, dashed=True)
            for grip in grips
            if grip.name == self._pointed and grip.name != diagram.definition.loose
        ]
        marks += [Label(dot.at, dot.name, Tone.PLAIN, SPOT_LABEL_GAP) for dot in dots]
        draw_marks(surface, view, marks, 0)
        for dot in dots:
            draw_handle(surface, view, dot.at, 5.5)
        self._board.labels.draw(surface, view, Labelling(diagram.scene), marks)


def _side_view_height(ui: Ui, width: float, view: SideProfile | Elevation | None) -> float:
    """Return the least height that a side view needs, which is 0 if there is none."""
    if isinstance(view, Elevation):
        return elevation_height(WindowCanvas(ui), width, view)
    return _SIDE_VIEW_HEIGHT if view else 0


def _draw_side_view(ui: Ui, rect: FRect, profile: SideProfile) -> None:
    ui.box(rect, palette.BACKDROP)
    ui.add("diagram/side", rect)
    ui.text("From the side", FRect(rect.x + 10, rect.y + 4, 200, 20), 12, palette.DIM)
    floor, gap = rect.bottom - 24, profile.figures[1].along
    tops = [block.height for block in profile.blocks]
    tops += [figure.altitude + figure.height for figure in profile.figures]
    scale = min((floor - rect.y - 12) / max(_MIN_INCHES_SHOWN, *tops), (rect.w - 140) / max(gap, 1))

    def at(along: float, height: float) -> Point:
        return rect.centerx + (along - gap / 2) * scale, floor - height * scale

    def caption(words: str, place: Point, colour: palette.Colour) -> None:
        ui.text(words, FRect(0, 0, 140, 16).move_to(center=place), 11.5, colour, align="centre")

    ui.fill(FRect(rect.x + 10, floor, rect.w - 20, 2), palette.FAINT)
    for block in profile.blocks:
        box = FRect(
            at(block.start, block.height), ((block.end - block.start) * scale + 1, block.height * scale)
        )
        ui.box(box, palette.BAR, palette.DIM, 0)
        caption(inches(block.height), (box.centerx, floor - 12), palette.TEXT)
    eyes = [at(figure.along, figure.eye) for figure in profile.figures]
    sightline = [(x * ui.scale, y * ui.scale) for x, y in eyes]
    polyline(ui.surface, sightline, palette.GOOD if profile.is_clear else palette.BAD, 2 * ui.scale)
    for figure in profile.figures:
        corner = at(figure.along - figure.radius, figure.altitude + figure.height)
        colour = ui.sides[figure.side]
        ui.box(FRect(corner, (2 * figure.radius * scale, figure.height * scale)), colour, None, 2)
        height = f", {inches(figure.altitude)} up" if figure.altitude else ""
        caption(figure.name + height, (at(figure.along, 0)[0], floor + 13), colour)
