"""The settings page."""

from pygame import FRect

from game.draw import palette
from game.folders import user_path
from game.sound.catalogue import Sound
from game.ui.screen import Screen
from game.ui.screens.page import draw_page_frame
from game.ui.settings import AnimationSpeed, WheelAction
from game.ui.widgets import Column, Ui, split, trimmed

_SCALES = [(scale, f"{scale:.0%}") for scale in (0.8, 0.9, 1.0, 1.15, 1.3)]
_WHEEL: list[tuple[WheelAction, str]] = [("zoom", "Zooms"), ("pan", "Pans, and zooms with Ctrl")]
_SPEEDS: list[tuple[AnimationSpeed, str]] = [
    ("slow", "Slow"),
    ("normal", "Normal"),
    ("fast", "Fast"),
    ("off", "Off"),
]
_VOLUMES = [(step / 10, f"{step / 10:.0%}") for step in range(11)]
_GRID = [(False, "Hidden"), (True, "Shown")]
_SWITCH = [(False, "Off"), (True, "On")]


class SettingsScreen(Screen):
    """The dialog with a row of choices for each setting. A change applies, and is saved, at once."""

    is_dialog = True

    def draw(self, ui: Ui) -> None:
        with ui.scrolling("settings/page", draw_page_frame(self, ui, "Settings", 900, 540), 20) as whole:
            left, right = (Column(half.x, half.y, half.w, whole.view) for half in split(whole.take(0), 2, 32))
            self._draw_table_settings(ui, left)
            self._draw_motion_settings(ui, right)
            whole.y = max(left.y, right.y)
            self._draw_volume(ui, whole)
            where = f"Settings, saves and your own maps and armies are kept in {user_path()}"
            ui.paragraph(where, whole, 12, palette.DIM)

    def _draw_table_settings(self, ui: Ui, column: Column) -> None:
        settings, change = self.host.settings, self.host.change_settings
        row = _titled_row(ui, column, "Size of text and panels")
        ui.choice("ui_scale", row, _SCALES, settings.ui_scale, lambda new: change(ui_scale=new))
        row = _titled_row(ui, column, "The wheel or trackpad")
        ui.choice("wheel", row, _WHEEL, settings.wheel, lambda new: change(wheel=new))
        row = _titled_row(ui, column, "Inch grid on the table")
        ui.choice("grid", row, _GRID, settings.grid, lambda new: change(grid=new))
        row = _titled_row(ui, column, "The coach", "explains each rule once, and warns of blunders")
        ui.choice("coach", row, _SWITCH, settings.coach, lambda new: change(coach=new))

    def _draw_motion_settings(self, ui: Ui, column: Column) -> None:
        settings, change = self.host.settings, self.host.change_settings
        row = _titled_row(ui, column, "Animation", "also sets the computer's pace")
        ui.choice("animation", row, _SPEEDS, settings.animation, lambda new: change(animation=new))
        row = _titled_row(ui, column, "Reduced motion", "nothing slides, shakes or flashes")
        ui.choice(
            "reduced_motion", row, _SWITCH, settings.reduced_motion, lambda new: change(reduced_motion=new)
        )
        row = _titled_row(ui, column, "Camera follows", "it frames each decision and event")
        ui.choice(
            "follow_camera", row, _SWITCH, settings.follow_camera, lambda new: change(follow_camera=new)
        )
        row = _titled_row(ui, column, "Mute", "or press M")
        ui.choice("muted", row, _SWITCH, settings.muted, lambda new: change(muted=new))

    def _draw_volume(self, ui: Ui, column: Column) -> None:
        settings = self.host.settings
        row = _titled_row(ui, column, "Volume", "muted" if settings.muted else "")
        accent = palette.DIM if settings.muted else palette.LINK
        ui.choice("volume", row, _VOLUMES, settings.volume, self._set_volume, accent=accent)

    def _set_volume(self, volume: float) -> None:
        """Set the volume, and fire a shot to judge it by."""
        self.host.change_settings(volume=volume, muted=False)
        self.host.mixer.play(Sound.GUN)


def _titled_row(ui: Ui, column: Column, title: str, note: str = "") -> FRect:
    """Draw a setting's name and a note beside it, and return the row for its choices."""
    heading = column.take(24, 2)
    width = ui.text(title, heading, 13, bold=True)
    ui.text(note, trimmed(heading, left=width + 10), 12.5, palette.DIM)
    return column.take(36, 16)
