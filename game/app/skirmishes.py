"""The Skirmishes page: pick a game."""

from functools import lru_cache
from pathlib import Path

from pygame import FRect, Surface

from game.app.skirmish_games import SKIRMISHES, Skirmish
from game.draw import palette
from game.draw.ground import thumbnail
from game.files.library import MAPS
from game.systems import RULESETS
from game.systems.skirmish.ui.links import draw_links
from game.ui.screen import Screen
from game.ui.screens.page import page
from game.ui.widgets import ENTER, Column, Ui, trimmed

_TILE, _GAP = 194, 12
_ABOUT = "Smaller games on the same table, with the same ruler, odds, undo, saves and replays."


class SkirmishesScreen(Screen):
    def draw(self, ui: Ui) -> None:
        body = page(self, ui, "Skirmishes", 920, 150 + (_TILE + _GAP) * len(SKIRMISHES))
        with ui.scrolling("skirmishes/list", body, 20) as column:
            ui.text(_ABOUT, column.take(22, 12), 13.5, palette.DIM)
            for game in SKIRMISHES:
                self._tile(ui, column.take(_TILE, _GAP), game, is_first=game is SKIRMISHES[0])

    def _tile(self, ui: Ui, tile: FRect, game: Skirmish, is_first: bool) -> None:
        def set_up() -> None:
            self.host.push(game.screen(self.host))

        ui.box(tile, palette.BACKDROP)
        picture = FRect(tile.x + 12, tile.y + 12, 1.5 * (tile.h - 24), tile.h - 24)
        ui.add(f"skirmishes/picture {game.ruleset}", picture, set_up)
        ui.image(_picture(game.picture, ui.pixels(picture).size), picture.center)
        column = Column(picture.right + 22, tile.y + 16, tile.right - picture.right - 42, tile)
        ui.text(RULESETS[game.ruleset].title, column.take(30, 6), 20, bold=True)
        ui.paragraph(game.summary, column, 14, palette.DIM)
        row = FRect(column.x, tile.bottom - 56, column.width, 40)
        ui.button(
            f"skirmishes/{game.ruleset}",
            trimmed(row, right=248),
            "Set up a game",
            set_up,
            accent=palette.LINK,
            keys=ENTER * is_first,
            size=15,
        )
        draw_links(ui, trimmed(row, left=row.w - 240), self.host, game.ruleset, is_first)


@lru_cache(maxsize=8)
def _picture(path: Path, size: tuple[int, int]) -> Surface:
    return thumbnail(MAPS.read(path), size)
