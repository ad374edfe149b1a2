"""House-rules files, each a named set of the values that differ from a game's standard rules.

The game writes TOML. It reads more than that, because people type `hot zone = 6"` and `arrival_roll = 5+`.

    lines     splitting a file into keys, values and comments
    keys      finding the key that a player means
    values    reading a value as a player types it, in a file or in the window
    names     what a set is called
    reader    reading a whole file or pasted text, and the library of the player's sets
    writer    writing a file, with the comments that it had
"""

from game.files.house_rules.reader import (
    SUFFIX,
    find_set,
    is_house_rules,
    kept_sets,
    read_house_rules,
    read_pasted_rules,
    text_is_house_rules,
)
from game.files.house_rules.writer import house_rules_text

__all__ = [
    "SUFFIX",
    "find_set",
    "house_rules_text",
    "is_house_rules",
    "kept_sets",
    "read_house_rules",
    "read_pasted_rules",
    "text_is_house_rules",
]
