"""How an imported list was read, line by line."""

from pygame import FRect

from game.draw import palette
from game.systems.eggzone.files.lists.mentions import GUESSED, MATCHED, UNMATCHED, ImportedArmy
from game.systems.eggzone.rules.army.army_limits import is_legal
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.ui.armies.start_battle import take_to_setup
from game.ui.dialogs import Dialog, Reply
from game.ui.screen import Host
from game.ui.widgets import Column, Ui, trimmed

_COLOURS = {MATCHED: palette.GOOD, GUESSED: palette.WARN, UNMATCHED: palette.BAD}


class ReportDialog(Dialog):
    """A dialog that says what was matched, guessed or not understood in each line of an imported list."""

    width = 820
    extra_height = 430

    def __init__(self, host: Host, imported: ImportedArmy, rules: HouseRules) -> None:
        army = imported.army
        guesses = len(imported.guesses) + sum(len(line.guessed) for line in imported.lines)
        summary = f"{army.faction}, {army.points} of {army.limit} points. "
        summary += f"Guessed: {guesses}. Not understood: {len(army.unmatched)}."
        replies = [Reply("ok", "Mend it in the builder", is_primary=True)]
        if is_legal(army, rules):
            replies = [
                Reply("ok", "Edit it"),
                Reply("fight", "Fight", lambda: take_to_setup(host, army, rules), is_primary=True),
            ]
        super().__init__(
            host, f"{army.name} is {'' if is_legal(army, rules) else 'not yet '}legal", summary, replies
        )
        self._imported = imported
        self._is_fresh = True

    def draw_extra(self, ui: Ui, rect: FRect) -> None:
        if self._is_fresh:
            ui.scrolls.pop("import", None)
            self._is_fresh = False
        ui.box(rect, palette.BACKDROP)
        with ui.scrolling("import", rect) as column:
            for i, line in enumerate(self._imported.lines):
                number = f"{line.number}   " if line.number else ""
                ui.paragraph(number + line.text[:300], column, 13, bold=True)
                _draw_outcomes(ui, column, str(i), line.outcomes)
            if self._imported.guesses:
                ui.paragraph("The whole list", column, 13, bold=True)
            _draw_outcomes(ui, column, "whole", [(GUESSED, guess) for guess in self._imported.guesses])


def _draw_outcomes(ui: Ui, column: Column, name: str, outcomes: list[tuple[str, str]]) -> None:
    for i, (outcome, words) in enumerate(outcomes):
        lines = ui.lines(words, column.width - 130, 12.5)
        block = column.take(18 * len(lines))
        ui.add(f"import/{name} {i}", block, label=f"{outcome}: {words}")
        row = FRect(block.x + 22, block.y, block.w - 22, 18)
        ui.text(outcome, row, 12, _COLOURS[outcome])
        for number, text in enumerate(lines):
            ui.text(text, trimmed(row, left=108).move(0, 18 * number), 12.5, palette.DIM)
    column.y += 6
