"""The page that opens a battle: who fights, where, and how to score."""

import math
from functools import lru_cache

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.ground import thumbnail
from game.draw.markers import draw_marker
from game.draw.palette import with_symbol
from game.draw.viewport import Viewport
from game.engine.players import Players
from game.engine.rule_values import RuleValues
from game.engine.scene import Marker, MarkerIcon
from game.engine.story.briefing import ArmyPart, WayToScore, army_of
from game.match.players import describe_player
from game.match.view import SideView
from game.table.terrain import Table
from game.ui.screen import Host, Screen, side_colours_of
from game.ui.story.pictures import draw_glow, draw_marker_icon, draw_model
from game.ui.widgets import Column, Ui, centred, split, trimmed
from game.words import count_of

_PAGE_SIZE = 1340, 820
_ROOMY_HEIGHT = 740  # a lower page has smaller headings and gaps
_WIDEST_WAY, _WAY_PAD, _WAY_TEXT = 560, 14, 13.5
_TILE_SIZE = 150, 132  # the most that one kind of model takes
_ROLE_HEIGHT = 84  # a lower tile leaves the role out
_ROLE_TEXT, _ROLE_LINE, _ROLE_MARGIN = 11, 13, 4
_SMALLEST_TEXT = 9
_SIGNS = {MarkerIcon.SECRET: ("?", palette.GOOD), MarkerIcon.CLUE: ("i", palette.TEXT)}
_MODIFIERS = range(pygame.K_LCTRL, pygame.K_RGUI + 1)  # these may begin a shortcut of the system's


class BriefingScreen(Screen):
    """The briefing. It covers the battle, which so waits for it, until any key or click."""

    covers_the_window = True

    def __init__(self, host: Host, view: SideView, players: Players, is_opening: bool = False) -> None:
        super().__init__(host)
        self._view, self._players, self._is_opening = view, players, is_opening
        self._scene, self._briefing = view.scene, view.ruleset.briefing(view.now)
        self._colours = side_colours_of(host.screens)

    @property
    def house_rules(self) -> RuleValues | None:
        return self._view.house_rules

    @property
    def side_colours(self) -> palette.SideColours:
        return self._colours

    def draw(self, ui: Ui) -> None:
        ui.fill(ui.rect, palette.BACKDROP)
        for side, half in enumerate(split(ui.rect, 2, 0)):
            draw_glow(ui, half, ui.sides[side], (side, 0.4), 0.34)
        ui.add("briefing", ui.rect, self.close, label=self._briefing.title)
        page = centred(ui.rect.inflate(-24, 0), *_PAGE_SIZE)
        gap = 18 if page.h >= _ROOMY_HEIGHT else 8
        column = Column(page.x, page.y, page.w, page)
        self._draw_heading(ui, column, gap)
        ways = self._way_cells(ui, page)
        ways_height = ways[0].h if ways else 0
        foot = 3 * gap + 90
        self._draw_sides(ui, column.take(page.bottom - column.y - ways_height - foot - gap, gap))
        for i, (way, cell) in enumerate(zip(self._briefing.ways, ways, strict=True)):
            self._draw_way(ui, i, way, cell.move_to(y=column.y))
        column.y += ways_height + gap
        self._draw_foot(ui, column, gap)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if key not in _MODIFIERS:
            self.close()

    def _draw_heading(self, ui: Ui, column: Column, gap: float) -> None:
        briefing, game = self._briefing, self._view.ruleset.title
        above = " · ".join(dict.fromkeys((game, briefing.title)))
        ui.text(above.upper(), column.take(20), 13, palette.DIM, True, "centre")
        row = column.take(38 + gap)
        self._note(ui, "mission", row, self._scene.mission)
        ui.text(self._scene.mission or briefing.title, row, 24 + gap, palette.WHITE, True, "centre")
        if briefing.description:
            ui.text(briefing.description, column.take(22), 14.5, palette.DIM, align="centre")
        column.y += gap

    def _draw_sides(self, ui: Ui, rect: FRect) -> None:
        """Draw the two armies, with the table between them."""
        scene, table = self._scene, self._scene.table
        room = min((rect.h - 46) / table.height, 0.3 * rect.w / table.width)
        picture = FRect(0, 0, room * table.width, room * table.height)
        picture.center = rect.centerx, rect.centery - 23
        ui.box(picture.inflate(8, 8), palette.INK, palette.FAINT, 6)
        ui.image(_map(table, scene.markers, ui.pixels(picture).size, ui.scale, ui.sides), picture.center)
        middle = max(picture.w, 220)
        line = FRect(rect.centerx - middle / 2, picture.bottom + 8, middle, 20)
        facts = f"{table.width:g}×{table.height:g}″ · {count_of(scene.turns, scene.turn_word.lower())}"
        self._note(ui, "table", line, f"{table.name} · {facts}")
        ui.text(table.name, line, 15, bold=True, align="centre")
        ui.text(facts, line.move(0, 19), 13, palette.DIM, align="centre")
        for side, half in enumerate(split(rect, 2, middle + 56)):
            self._draw_army(ui, half, side)

    def _draw_army(self, ui: Ui, rect: FRect, side: int) -> None:
        info, (list_name, points) = self._scene.sides[side], self._briefing.armies[side]
        facts = [describe_player(self._players[side]).capitalize()]
        facts += [name for name in [list_name or info.faction] if name not in ("", info.name)]
        facts += [] if points is None else [count_of(points, "point")]
        parts = army_of(info)
        across, size = _best_grid(len(parts), rect.w, rect.h - 66)
        top = rect.centery - (66 + math.ceil(len(parts) / across) * size[1]) / 2
        column = Column(rect.x, top, rect.w, rect)
        ui.text(with_symbol(side, info.name), column.take(36), 27, ui.sides[side], True, "centre")
        row = column.take(22, 8)
        self._note(ui, f"side {side}", row, " · ".join([info.name, *facts]))
        ui.text(" · ".join(facts), row, 14, align="centre")
        role_lines = max((len(_role_lines(ui, part, size[0])) for part in parts), default=0)
        for first in range(0, len(parts), across):
            row, in_row = column.take(size[1]), parts[first : first + across]
            cells = split(row.inflate(len(in_row) * size[0] - row.w, 0), len(in_row), 0)
            for part, cell in zip(in_row, cells, strict=True):
                _draw_part(ui, cell, part, side, role_lines)

    def _way_cells(self, ui: Ui, page: FRect) -> list[FRect]:
        """Return a box for each way to score, all as tall as the wordiest needs."""
        if not (ways := self._briefing.ways):
            return []
        cells = split(page.inflate(min(len(ways) * _WIDEST_WAY - page.w, 0), 0), len(ways), 12)
        lines = max(len(ui.lines(way.text, cells[0].w - 2 * _WAY_PAD, _WAY_TEXT)) for way in ways)
        return [FRect(cell.topleft, (cell.w, 68 + 1.45 * _WAY_TEXT * lines)) for cell in cells]

    def _draw_way(self, ui: Ui, index: int, way: WayToScore, rect: FRect) -> None:
        ui.box(rect, radius=10)
        self._note(ui, f"way {index}", rect, f"{way.title}: {way.worth}. {way.text}")
        emblem = FRect(rect.x + _WAY_PAD - 1, rect.y + 14, 34, 34)
        draw_marker_icon(ui, way.icon, None, emblem.center, emblem.w)
        if way.icon in _SIGNS:
            sign, ink = _SIGNS[way.icon]
            ui.text(sign, emblem, 15, ink, True, "centre")
        line = FRect(rect.x + _WAY_PAD + 42, rect.y + 10, rect.w - 2 * _WAY_PAD - 42, 22)
        ui.text(way.title, line, 15, bold=True)
        used = ui.text(way.rule, line.move(0, 20), 11.5, palette.FAINT, align="right")
        ui.text(way.worth, trimmed(line, right=used).move(0, 20), 14, palette.WARN, True)
        words = Column(rect.x + _WAY_PAD, rect.y + 58, rect.w - 2 * _WAY_PAD, rect)
        ui.paragraph(way.text, words, _WAY_TEXT, palette.mix(palette.DIM, palette.TEXT, 0.5))

    def _draw_foot(self, ui: Ui, column: Column, gap: float) -> None:
        ui.text(self._briefing.winning, column.take(24), 14.5, align="centre")
        row = column.take(24, gap + 2)
        if advice := self._briefing.advice:
            ui.text(f"Advice: {advice}", row, 14.5, palette.GOOD, align="centre")
        label = "Begin the battle" if self._is_opening else "Back to the battle"
        button = column.take(40).inflate(240 - column.width, 0)
        ui.button("briefing/close", button, label, self.close, accent=palette.LINK, size=15.5)
        ui.text("Any key or click", button.move(button.w + 14, 0), 12.5, palette.FAINT)

    def _note(self, ui: Ui, name: str, rect: FRect, words: str) -> None:
        """Declare a part of the page. A click on it closes the page, as anywhere else."""
        ui.add(f"briefing/{name}", rect, self.close, label=words)


def _best_grid(count: int, width: float, height: float) -> tuple[int, tuple[float, float]]:
    """Return how many tiles to put in a row so that they are largest, and the size of each."""

    def size(across: int) -> tuple[float, float]:
        down = max(math.ceil(count / across), 1)
        return min(width / across, _TILE_SIZE[0]), min(height / down, _TILE_SIZE[1])

    def fit(across: int) -> float:
        return min(have / most for have, most in zip(size(across), _TILE_SIZE, strict=True))

    across = max(range(1, count + 2), key=fit)
    return across, size(across)


def _draw_part(ui: Ui, cell: FRect, part: ArmyPart, side: int, role_lines: int) -> None:
    """Draw one kind of model, leaving room for a role of some lines."""
    has_role = cell.h >= _ROLE_HEIGHT
    words = 24 + role_lines * _ROLE_LINE if has_role else 20
    picture = max(min(cell.h - words, cell.w) * 0.72, 8)
    draw_model(ui, part.art, side, (cell.centerx, cell.y + (cell.h - words) / 2), picture)
    line = FRect(cell.x, cell.bottom - words, cell.w, 17)
    name = f"{part.name} ×{part.models}" if part.models > 1 else part.name
    size = 13 if has_role else 11.5
    fitted = max(min(size, size * line.w / (ui.width_of(name, size, True) + 4)), _SMALLEST_TEXT)
    ui.text(name, line, fitted, bold=True, align="centre")
    for i, role in enumerate(_role_lines(ui, part, cell.w) if has_role else ()):
        ui.text(role, line.move(0, 16 + i * _ROLE_LINE), _ROLE_TEXT, palette.DIM, align="centre")


def _role_lines(ui: Ui, part: ArmyPart, width: float) -> list[str]:
    """Return a role in lines that fit a tile. One that is too long breaks between its parts."""
    room = width - _ROLE_MARGIN
    if ui.width_of(part.role, _ROLE_TEXT) <= room:
        return [part.role]
    return [line for piece in part.role.split(" · ") for line in ui.lines(piece, room, _ROLE_TEXT)]


@lru_cache(maxsize=2)
def _map(
    table: Table, markers: tuple[Marker, ...], size: tuple[int, int], scale: float, sides: palette.SideColours
) -> pygame.Surface:
    picture, fitted = thumbnail(table, size), Viewport.fitting(table.width, table.height, size)
    for marker in markers:
        draw_marker(picture, Viewport(size, fitted.corner, fitted.ppi, scale, sides), marker)
    return picture
