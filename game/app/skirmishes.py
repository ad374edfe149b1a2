"""The Skirmishes page, which offers every game but the main one."""

from functools import lru_cache

from pygame import FRect, Surface

from game import registry
from game.draw import palette
from game.draw.ground import thumbnail
from game.registry import GameSystem
from game.ui.screen import Screen
from game.ui.screens.links import draw_links
from game.ui.screens.page import draw_page_frame
from game.ui.screens.plain_setup import PlainSetupScreen
from game.ui.widgets import ENTER, Column, Ui, trimmed

_TILE_HEIGHT, _GAP = 194, 12
_ABOUT = "Smaller games on the same table, with the same ruler, odds, undo, saves and replays."


class SkirmishesScreen(Screen):
    """A tile for each game, with its picture, its summary, and the ways to its set-up, rules and lessons."""

    def draw(self, ui: Ui) -> None:
        systems = registry.other_systems()
        body = draw_page_frame(self, ui, "Skirmishes", 920, 150 + (_TILE_HEIGHT + _GAP) * len(systems))
        with ui.scrolling("skirmishes/list", body, 20) as column:
            ui.text(_ABOUT, column.take(22, 12), 13.5, palette.DIM)
            for system in systems:
                self._draw_tile(ui, column.take(_TILE_HEIGHT, _GAP), system, is_first=system is systems[0])

    def _draw_tile(self, ui: Ui, tile: FRect, system: GameSystem, is_first: bool) -> None:
        def set_up() -> None:
            screens = system.screens
            self.host.push(screens.setup(self.host) if screens else PlainSetupScreen(self.host, system))

        ui.box(tile, palette.BACKDROP)
        picture = FRect(tile.x + 12, tile.y + 12, 1.5 * (tile.h - 24), tile.h - 24)
        ui.add(f"skirmishes/picture {system.name}", picture, set_up)
        ui.image(_default_table_picture(system, ui.pixels(picture).size), picture.center)
        column = Column(picture.right + 22, tile.y + 16, tile.right - picture.right - 42, tile)
        ui.text(system.title, column.take(30, 6), 20, bold=True)
        ui.paragraph(system.summary, column, 14, palette.DIM)
        row = FRect(column.x, tile.bottom - 56, column.width, 40)
        ui.button(
            f"skirmishes/{system.name}",
            trimmed(row, right=248),
            "Set up a game",
            set_up,
            accent=palette.LINK,
            keys=ENTER if is_first else (),
            size=15,
        )
        draw_links(ui, trimmed(row, left=row.w - 240), self.host, system.name, is_first)


@lru_cache(maxsize=8)
def _default_table_picture(system: GameSystem, size: tuple[int, int]) -> Surface:
    start = system.ruleset.begin(system.default_setup())
    return thumbnail(system.ruleset.scene(start).table, size)
