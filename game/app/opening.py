"""Opening whatever was named, dropped, pasted or picked from a list."""

from collections.abc import Sequence
from pathlib import Path

from game.app.skirmish_games import SKIRMISHES
from game.engine.saves import StaleStep
from game.errors import InputError
from game.files.games import open_game
from game.files.library import MAPS
from game.files.tiled import PHOTO_SUFFIXES, is_map
from game.files.tiled.documents import UNIVERSAL_VTT_SUFFIXES, universal_vtt_refusal
from game.systems.eggzone.files.library import ARMIES, SCENARIOS
from game.systems.eggzone.files.lists import FOREIGN_SUFFIXES, holds_an_army, read_list, read_pasted
from game.systems.eggzone.files.lists.mentions import Imported
from game.systems.eggzone.files.plans import PLANS
from game.systems.eggzone.files.scenarios import is_scenario
from game.systems.eggzone.files.sheets.grids import SUFFIXES
from game.systems.eggzone.rules.army.army_limits import is_legal
from game.systems.eggzone.ui.armies.builder import BuilderScreen
from game.systems.eggzone.ui.armies.draft import Draft
from game.systems.eggzone.ui.armies.house import offer_sheets
from game.systems.eggzone.ui.armies.report import ReportDialog
from game.systems.eggzone.ui.rehearsal.screen import RehearsalScreen
from game.systems.eggzone.ui.setup import SetupScreen
from game.table.terrain import Table
from game.teach.lessons.files import Lesson, is_lesson
from game.ui.dialogs import Dialog, Reply, tell
from game.ui.screen import Host, bring_forward
from game.ui.tables.editor import EditorScreen
from game.ui.tables.preview import PreviewScreen


def open_files(host: Host, paths: Sequence[Path]) -> None:
    sheets = [path for path in paths if path.suffix.lower() in SUFFIXES and not holds_an_army(path)]
    for path in (path for path in paths if path not in sheets):
        _open_file(host, path)
    if sheets:
        offer_sheets(host, sheets)


def open_text(host: Host, text: str) -> None:
    if text.strip():
        _show_list(host, read_pasted(text))
    else:
        tell(
            host, "There is no text to paste", "Copy an army list from a message, a forum or an editor first."
        )


def setup_screen(host: Host) -> SetupScreen:
    return bring_forward(host, SetupScreen)


def lay(host: Host, table: Table) -> None:
    """At the set-up of the game that it is made for."""
    kind = next((game.screen for game in SKIRMISHES if game.claims(table)), SetupScreen)
    bring_forward(host, kind).offer_table(table)


def _show_list(host: Host, imported: Imported, path: Path | None = None) -> None:
    draft = Draft(imported.army, path)
    host.push(BuilderScreen(host, draft))
    if imported.lines:
        draft.save()
        host.push(ReportDialog(host, imported))


def _open_file(host: Host, path: Path) -> None:
    suffix = path.suffix.lower()
    try:
        if suffix in MAPS.suffixes or (suffix == ".json" and is_map(path)):
            host.push(PreviewScreen(host, path))
        elif suffix in UNIVERSAL_VTT_SUFFIXES:
            raise universal_vtt_refusal(path)
        elif suffix in PLANS.suffixes:
            host.push(RehearsalScreen(host, PLANS.read(path), path))
        elif suffix in PHOTO_SUFFIXES:
            if not isinstance(editor := host.screens[-1], EditorScreen):
                raise InputError("To trace a photo, drop it on the table editor: see Tables.")
            editor.draft.trace(path)
        elif suffix == ".toml" and is_lesson(path):
            host.teach(Lesson(path), 0)
        elif suffix == ".toml" and any(game.opens(host, path) for game in SKIRMISHES):
            return
        elif suffix == SCENARIOS.suffix and is_scenario(path):
            scenario = SCENARIOS.read(path)
            setup_screen(host).offer_scenario(scenario)
        elif suffix in (ARMIES.suffix, *FOREIGN_SUFFIXES, *SUFFIXES) or (
            suffix == ".json" and holds_an_army(path)
        ):
            imported = read_list(path, to_mend=True)
            if is_legal(imported.army) and not imported.lines:
                host.field(imported.army)
            else:
                _show_list(host, imported, path)
        else:
            host.play(open_game(path))
    except StaleStep as stale:
        from_start, from_present = stale.from_start, stale.from_present
        replies = [
            Reply("cancel", "Cancel"),
            Reply("present", "Keep the position", lambda: host.play(from_present())),
            Reply("restart", "Replay the step", lambda: host.play(from_start()), is_primary=True),
        ]
        advice = "Play that step again from its start, or end it where the pieces stand."
        host.push(
            Dialog(host, "The rules have been corrected since this save", f"{stale}\n{advice}", replies)
        )
    except InputError as error:
        tell(host, f"{path.name} cannot be opened", f"{error}\nThe file is left as it is.")
