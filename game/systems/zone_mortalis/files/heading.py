"""How Zone Mortalis's files are known."""

from game.systems.skirmish.files.heading import Heading

GAME = "zone-mortalis"

HEADING = Heading(
    GAME,
    "Zone Mortalis",
    {
        "force": {"units", "profiles", "weapons"},
        "mission": {"rounds", "catastrophes", "depth", "reserves_by", "objective_vp", "unit_vp"},
    },
)
