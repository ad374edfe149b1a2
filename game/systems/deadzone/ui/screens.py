"""What Deadzone adds to the window."""

from game.systems.deadzone.ui.opening import open_file
from game.systems.deadzone.ui.picker_lesson import PickerLesson
from game.systems.deadzone.ui.setup import DeadzoneScreen
from game.ui.system_screens import SystemScreens

SCREENS = SystemScreens(
    DeadzoneScreen,
    wants_table=lambda table: table.is_cubes,
    file_suffixes=(".toml",),
    open_file=open_file,
    builder_lesson=PickerLesson,
    controls=(("Click a cube", "Move, throw or blaze away there"),),
)
