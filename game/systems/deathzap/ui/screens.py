"""What Deathzap adds to the window."""

from game.systems.deathzap.ui.setup import DeathzapScreen, is_home_table, open_file
from game.ui.system_screens import SystemScreens

SCREENS = SystemScreens(
    DeathzapScreen, wants_table=is_home_table, file_suffixes=(".toml",), open_file=open_file
)
