"""Opens files and text, whether they were named on the command line, dropped, pasted or picked."""

from collections.abc import Sequence
from pathlib import Path

from game import registry
from game.app.house_rules import holds_house_rules, open_house_rules, open_text_as_house_rules
from game.engine.saves import StaleStep
from game.errors import InputError
from game.files.games import open_game
from game.files.library import MAPS
from game.files.tiled import PHOTO_SUFFIXES, is_map
from game.files.tiled.documents import UNIVERSAL_VTT_SUFFIXES, universal_vtt_refusal
from game.table.terrain import Table
from game.teach.lessons.files import Lesson, is_lesson
from game.ui.dialogs import Dialog, Reply, tell
from game.ui.screen import Host, bring_forward
from game.ui.system_screens import all_screens
from game.ui.tables.editor import EditorScreen
from game.ui.tables.preview import PreviewScreen


def open_files(host: Host, paths: Sequence[Path]) -> None:
    """Open files one by one, and then together those that a game must read as a batch."""
    singles, batches = list(paths), []
    for opener in (screens.batch_opener for screens in all_screens() if screens.batch_opener):
        if batch := [path for path in singles if opener.accepts(path)]:
            batches.append((opener, batch))
            singles = [path for path in singles if path not in batch]
    for path in singles:
        _open_file(host, path)
    for opener, batch in batches:
        opener.open(host, batch)


def open_text(host: Host, text: str) -> None:
    """Open pasted or dropped text as house rules, or else hand it to the main game, if that reads any."""
    if open_text_as_house_rules(host, text):
        return
    screens = registry.main_system().screens
    if screens and screens.open_text:
        screens.open_text(host, text)


def set_up_on(host: Host, table: Table) -> None:
    """Offer a table at the set-up screen of the game that it is made for."""
    screens = next(screens for screens in all_screens() if screens.wants_table(table))
    bring_forward(host, screens.setup).offer_table(table)


def _open_in_a_game(host: Host, path: Path) -> bool:
    """Offer a file to each game in turn, and return whether one opened it."""
    return any(
        screens.open_file(host, path)
        for screens in all_screens()
        if path.suffix.lower() in screens.file_suffixes
    )


def _open_file(host: Host, path: Path) -> None:
    """Open a file on the screen that suits it, or say why not. What nothing claims is read as a save."""
    suffix = path.suffix.lower()
    try:
        if suffix in MAPS.suffixes or (suffix == ".json" and is_map(path)):
            host.push(PreviewScreen(host, path))
        elif suffix in UNIVERSAL_VTT_SUFFIXES:
            raise universal_vtt_refusal(path)
        elif suffix in PHOTO_SUFFIXES:
            if not isinstance(editor := host.screens[-1], EditorScreen):
                raise InputError("To trace a photo, drop it on the table editor: see Tables.")
            editor.document.trace(path)
        elif holds_house_rules(path):  # before the other kinds of TOML, since it need not be valid TOML
            open_house_rules(host, path)
        elif suffix == ".toml" and is_lesson(path):
            host.teach(Lesson(path), 0)
        elif not _open_in_a_game(host, path):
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
