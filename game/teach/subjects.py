"""The games that are taught."""

from typing import Any

from game.engine.ruleset import Ruleset
from game.teach.eggzone.subject import EggZone
from game.teach.subject import Subject
from game.teach.zone_mortalis.subject import ZoneMortalis

_TAUGHT: tuple[Subject[Any, Any], ...] = EggZone(), ZoneMortalis()

SUBJECTS = {subject.name: subject for subject in _TAUGHT}
USUAL = _TAUGHT[0]  # of a lesson that names no game


def subject_name(ruleset: Ruleset[Any]) -> str:
    """A ruleset is taught with the one that it builds on."""
    return ruleset.builds_on or ruleset.name
