"""The page of controls."""

from game.draw import palette
from game.ui.screen import Screen
from game.ui.screens.page import draw_page_frame
from game.ui.system_screens import all_screens
from game.ui.widgets import Column, Ui, split, trimmed

_LEFT_COLUMN = {
    "Deciding": [
        ("Enter", "The highlighted button"),
        ("P", "The pass: hold position, hold fire, end"),
        ("1 to 9", "Pick a battlegroup, squad or option"),
        ("Click a model", "Activate its battlegroup and its squad"),
        ("Ctrl+Z", "Undo"),
        ("Esc", "Drop the plan or the tool, else the menu"),
        ("Space", "Skip an animation, or hurry the computer"),
        ("I", "A hint. Enter takes it, and Esc dismisses it"),
    ],
    "Moving": [
        ("Drag or click", "Send the whole squad, in formation"),
        ("Shift+click", "Add a turn to the path"),
        ("Drag a ghost", "Adjust that one model"),
        ("Q and E", "Turn the squad by 15°, or with Shift by 5°"),
        ("Drag the white dot", "Face the squad any way"),
    ],
    "Shooting": [
        ("Click an enemy", "Spread the weapons over its squad"),
        ("Click a garrison", "Turn the weapons on the piece itself"),
        ("Click a weapon", "Then click the one model it is to fire at"),
        ("Click a flight path", "Choose the point at which AA reacts"),
    ],
}
_RIGHT_COLUMN = {
    "Looking": [
        ("Point at a model", "Its card"),
        ("Tab", "The next model under the mouse"),
        ("R", "Ruler: drag, or click twice"),
        ("V", "Sight: click a viewpoint, then point"),
        ("T", "Threat, and the other overlays"),
        ("Hold H", "Your cards. Click an effect to play it"),
        ("Click a score", "Each point, and how the mission stands"),
        ("F1", "Rules: type to search. Blue numbers open them"),
    ],
    "The view": [
        ("Wheel, + and −", "Zoom to the cursor"),
        ("Right-drag", "Pan"),
        ("Arrows or WASD", "Pan"),
        ("Home or 0", "The whole table"),
        ("F", "Find the computer's move, or a hint's"),
        ("[ and ]", "Fold the side panels"),
        ("F11 or Alt+Enter", "Full screen"),
    ],
    "Games": [
        ("Ctrl+S", "Save. Every decision is also autosaved"),
        ("Ctrl+O", "Load"),
        ("K", "Pause the computer. Space then steps"),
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
        left = _LEFT_COLUMN | {"Skirmishes": [row for screens in all_screens() for row in screens.controls]}
        with ui.scrolling("controls/page", draw_page_frame(self, ui, "Controls", 980, 810), 20) as whole:
            for sections, half in zip((left, _RIGHT_COLUMN), split(whole.take(0), 2, 28), strict=True):
                column = Column(half.x, half.y, half.w, whole.view)
                for title, rows in sections.items():
                    ui.text(title, column.take(30), 15, palette.LINK, True)
                    for control, meaning in rows:
                        ui.text(control, row := column.take(23), 13, bold=True)
                        ui.text(meaning, trimmed(row, left=145), 13, palette.DIM)
                    column.y += 12
                whole.y = max(whole.y, column.y)
