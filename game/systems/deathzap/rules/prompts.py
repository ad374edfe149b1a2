"""The kinds of question that Deathzap asks."""

from enum import StrEnum

from game.engine.decisions import Prompt
from game.systems.skirmish.rules.state.prompts import SharedPromptKind


class PromptKind(StrEnum):
    """A kind of question. Saves hold the values, as part of a prompt's key."""

    EDGE = "edge"
    UNIT_TO_DEPLOY = "unit deploy"
    UNIT_TO_MOVE = "unit move"
    UNIT_TO_SHOOT = "unit shoot"

    # The subject of each of these is the unit that acts.
    DEPLOY = "deploy"
    MOVE = "move"
    SHOOT = "shoot"


_KINDS: dict[str, PromptKind | SharedPromptKind] = {kind: kind for kind in (*PromptKind, *SharedPromptKind)}


def kind_of(prompt: Prompt) -> PromptKind | SharedPromptKind:
    """Return a prompt's kind as a member of its enum, so that a `match` on it can be checked for gaps."""
    return _KINDS[prompt.kind]
