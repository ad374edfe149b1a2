"""The page of controls."""

from pygame import FRect

from game.draw import palette
from game.ui.screen import Screen
from game.ui.screens.page import draw_page_frame
from game.ui.system_screens import all_screens
from game.ui.widgets import Column, Ui, split, trimmed

_KEY_WIDTH, _LINE_HEIGHT = 138, 18
_LEFT_COLUMN = {
    "Deciding": [
        ("Enter", "The highlighted button"),
        ("P", "The pass: hold position, hold fire, end"),
        ("1 to 9", "Pick a battlegroup, squad or option"),
        ("Click a model", "Activate its battlegroup and its squad"),
        ("O, Shift+O", "Order the next squad too, or all the rest"),
        ("Ctrl+Z", "Undo"),
        ("Esc", "Drop the plan or the tool, else the menu"),
        ("I", "A hint. Enter takes it, and Esc dismisses it"),
    ],
    "Moving": [
        ("Drag or click", "Send the whole squad, in formation"),
        ("Shift+click", "Add a turn to the path"),
        ("Drag a ghost", "Adjust that one model"),
        ("Q and E", "Turn the squad by 15°, or with Shift by 5°"),
        ("Drag the white dot", "Face the squad any way"),
    ],
    "Watching": [
        ("Space", "Skip an animation, or the computer's wait"),
        ("Hold Space", "Hurry, for as long as it is held"),
        ("K", "Pause the computer. Space then steps"),
        ("M", "Mute, or turn the sound back on"),
    ],
}
_MIDDLE_COLUMN = {
    "Shooting": [
        ("Click an enemy", "Spread the weapons over its squad"),
        ("Click a garrison", "Turn the weapons on the piece itself"),
        ("Shift+click, Ctrl+click", "Add a target; fire all at that one model"),
        ("Drag a weapon", "Or its model, on to the target"),
        ("Click a flight path", "Choose the point at which AA reacts"),
    ],
    "Looking": [
        ("Point at a model", "Its card. Right-click or C pins it"),
        ("Tab", "The next model under the mouse"),
        ("R", "Ruler: drag, or click twice"),
        ("V", "Sight: click a viewpoint, then point"),
        ("T", "Threat, and the other overlays"),
        ("Hold H", "Your cards. Drag an effect onto its target"),
        ("L", "The log"),
        ("Click a score", "Each point, and how the mission stands"),
        ("F1", "Rules: type to search. Blue numbers open them"),
    ],
}
_RIGHT_COLUMN = {
    "The view": [
        ("Wheel, + and −", "Zoom to the cursor"),
        ("Right-drag", "Pan"),
        ("Arrows or WASD", "Pan"),
        ("0 or Home", "The whole table"),
        ("F", "Back to the action"),
        ("[ and ]", "Fold the side panels"),
        ("F11 or Alt+Enter", "Full screen"),
    ],
    "Games": [
        ("Ctrl+S", "Save. Every decision is also autosaved"),
        ("Ctrl+O", "Load"),
        ("Drop a file", "Open a map, army, force, plan or save"),
    ],
    "Typing": [
        ("← →, Home, End", "Move the caret. With Shift, select"),
        ("Ctrl or Alt+← →", "Move by words"),
        ("Ctrl+A, C, X, V, Z", "Select all, copy, cut, paste, undo"),
    ],
}


class ControlsScreen(Screen):
    """The dialog that lists every key and mouse action."""

    is_dialog = True

    def draw(self, ui: Ui) -> None:
        skirmishes = {"Skirmishes": [row for screens in all_screens() for row in screens.controls]}
        columns = _LEFT_COLUMN, _MIDDLE_COLUMN | skirmishes, _RIGHT_COLUMN
        with ui.scrolling("controls/page", draw_page_frame(self, ui, "Controls", 1390, 620), 20) as whole:
            for sections, third in zip(columns, split(whole.take(0), len(columns), 20), strict=True):
                column = Column(third.x, third.y, third.w, whole.view)
                for title, rows in sections.items():
                    _draw_section(ui, column, title, rows)
                whole.y = max(whole.y, column.y)


def _draw_section(ui: Ui, column: Column, title: str, rows: list[tuple[str, str]]) -> None:
    ui.text(title, column.take(30), 15, palette.LINK, True)
    for control, meaning in rows:
        ui.text(control, FRect(column.x, column.y, _KEY_WIDTH, _LINE_HEIGHT), 13, bold=True)
        for line in ui.lines(meaning, column.width - _KEY_WIDTH):
            ui.text(line, trimmed(column.take(_LINE_HEIGHT), left=_KEY_WIDTH), 13, palette.DIM)
        column.y += 5
    column.y += 12
