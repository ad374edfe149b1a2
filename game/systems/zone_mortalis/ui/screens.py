"""What Zone Mortalis adds to the window."""

from game.systems.zone_mortalis.ui.opening import open_file
from game.systems.zone_mortalis.ui.setup import BoardingScreen
from game.ui.system_screens import SystemScreens

SCREENS = SystemScreens(
    BoardingScreen,
    wants_table=lambda table: table.is_interior,
    file_suffixes=(".toml",),
    open_file=open_file,
    controls=(
        ("Click an airlock", "Go and work it, or shoot at it"),
        ("Click past one", "Go up to it, and offer to open it"),
    ),
)
