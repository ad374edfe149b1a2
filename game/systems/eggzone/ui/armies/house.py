"""House data in the window: export it, load it back, or go without."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.draw import palette
from game.errors import InputError
from game.files.writing import unused_path, write_file
from game.folders import user_path
from game.systems.eggzone.files.house import GameData, data_in_use, house_path, save_house_data, standard_data
from game.systems.eggzone.files.sheets.export import export_files
from game.systems.eggzone.files.sheets.grids import SUFFIXES
from game.systems.eggzone.files.sheets.loading import load_sheets
from game.ui.dialogs import confirm, tell, tell_written
from game.ui.file_picker import FilePicker
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import Ui, split

_ADVICE = (
    "Export the units and the deck, edit rows or add them in any spreadsheet, and load the file back or "
    "drop it on the window. It then applies to the builder and to every new battle. Saved games keep "
    "their own figures."
)


class HouseScreen(Screen):
    """A page that shows how the player's house data differs from the game's figures, to export or load."""

    is_dialog = True

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.resume()

    def resume(self) -> None:
        try:
            self._changes = data_in_use().changes_from(standard_data())
        except InputError as error:
            self._changes = [str(error)]

    def draw(self, ui: Ui) -> None:
        height = min(280 + 19 * len(ui.lines("\n".join(self._changes), 712, 13)), 640)
        with ui.scrolling("house", draw_page_frame(self, ui, "House data", 760, height), 20) as column:
            ui.paragraph(_ADVICE, column, 13.5, palette.DIM, gap=14)
            xlsx, csv, load, clear = split(column.take(38, 18), 4)
            ui.button("house/xlsx", xlsx, "Export .xlsx", self._export_workbook, size=13)
            ui.button("house/csv", csv, "Export .csv", self._export_csv, size=13)
            ui.button("house/load", load, "Load a sheet", self._pick, size=13)
            ui.button(
                "house/clear", clear, "Go without", self._clear if house_path().exists() else None, size=13
            )
            title = (
                "What differs from the game's own" if self._changes else "The game's own figures are in use"
            )
            ui.add("house/state", row := column.take(26), label="\n".join([title, *self._changes]))
            ui.text(title, row, 15, bold=True)
            ui.paragraph("\n".join(self._changes), column, 13, palette.DIM)

    def _export_workbook(self) -> None:
        self._export(path := unused_path(user_path("exports"), "house", ".xlsx"), path)

    def _export_csv(self) -> None:
        self._export((folder := unused_path(user_path("exports"), "house", "")) / "house.csv", folder)

    def _export(self, path: Path, shown: Path) -> None:
        files = export_files(data_in_use(), path)
        for file, data in files.items():
            write_file(file, data)
        tell_written(self.host, "Exported", "\n".join(map(str, files)), shown)

    def _pick(self) -> None:
        self.host.push(
            FilePicker(self.host, "Load house data", SUFFIXES, self.host.open, user_path("exports"))
        )

    def _clear(self) -> None:
        message = (
            f"The game's own figures apply again. Your data is set aside in {house_path().with_name('old')}"
        )
        confirm(
            self.host,
            "Go without the house data?",
            message,
            "Go without",
            partial(_keep, self.host, standard_data()),
        )


def offer_sheets(host: Host, paths: Sequence[Path]) -> None:
    """Read spreadsheets of house data, show what they would change, and ask whether to use them."""
    try:
        game_data, passed_over = load_sheets(paths, data_in_use())
    except InputError as error:
        tell(host, "The house data cannot be loaded", f"{error}\nNothing has changed.")
        return
    changes, notes = game_data.changes_from(data_in_use()), [f"Passed over: {what}" for what in passed_over]
    if changes:
        confirm(
            host,
            "Load this house data?",
            "\n".join([*changes, *notes]),
            "Load",
            partial(_keep, host, game_data),
        )
    else:
        tell(host, "Nothing to load", "\n".join(["No figure differs from those in use.", *notes]))


def house_notice() -> str:
    """Return a reminder if house data is in use, or else ""."""
    return "House data is in use: see Armies, House data." if house_path().exists() else ""


def _keep(host: Host, game_data: GameData) -> None:
    save_house_data(game_data)
    host.screens[-1].resume()
