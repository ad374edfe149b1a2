"""The games that are taught."""

from typing import Any

from game.engine.ruleset import Ruleset
from game.files.reading import named
from game.systems import RULESETS
from game.systems.deadzone.teach.subject import Deadzone
from game.systems.deathzap.teach.subject import Deathzap
from game.systems.eggzone.teach.subject import EggZone
from game.systems.zone_mortalis.teach.subject import ZoneMortalis
from game.teach.subject import Subject

_TAUGHT: tuple[Subject[Any, Any], ...] = EggZone(), ZoneMortalis(), Deathzap(), Deadzone()

SUBJECTS = {subject.name: subject for subject in _TAUGHT}
USUAL = _TAUGHT[0]  # of a lesson that names no game


def subject_called(words: str, place: str) -> Subject[Any, Any]:
    """By its name, or by its title."""
    titled = {RULESETS[name].title.casefold(): name for name in SUBJECTS}
    return named(SUBJECTS, titled.get(words.strip().casefold(), words), place)


def subject_name(ruleset: Ruleset[Any]) -> str:
    """A ruleset is taught with the one that it builds on."""
    return ruleset.builds_on or ruleset.name
