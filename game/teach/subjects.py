"""Finding the `Subject` with which a game is taught."""

from typing import Any

from game import registry
from game.engine.ruleset import AnyRuleset
from game.files.reading import look_up
from game.teach.subject import Subject


def subjects() -> dict[str, Subject[Any, Any]]:
    """Return the subject of every game that is taught, by the game's name."""
    return {system.name: system.subject for system in registry.systems() if system.subject}


def subject_called(words: str, place: str) -> Subject[Any, Any]:
    """Return a game's subject, by its name or its title. `place` says where an unknown one was written."""
    names_by_title = {system.title.casefold(): system.name for system in registry.systems() if system.subject}
    return look_up(subjects(), names_by_title.get(words.strip().casefold(), words), place)


def subject_name(ruleset: AnyRuleset) -> str:
    """Return the name of a ruleset's subject. A ruleset is taught with the one that it builds on."""
    return ruleset.builds_on or ruleset.name
