"""The heading and the keys by which Zone Mortalis's files are recognised."""

from game.systems.skirmish.files.heading import FileHeading

GAME = "zone-mortalis"

HEADING = FileHeading(
    GAME,
    "Zone Mortalis",
    {
        "force": {"units", "profiles", "weapons"},
        "mission": {"rounds", "catastrophes", "depth", "reserves_by", "objective_vp", "unit_vp"},
    },
)
