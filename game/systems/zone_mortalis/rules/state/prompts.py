"""The kinds of question that Zone Mortalis asks."""

from enum import StrEnum

from game.engine.decisions import Prompt
from game.systems.skirmish.rules.state.prompts import SharedPromptKind


class PromptKind(StrEnum):
    """A kind of question. Saves hold the values, as part of a prompt's key."""

    EDGE = "edge"
    UNIT_TO_DEPLOY = "unit deploy"
    UNIT_TO_MOVE = "unit move"
    UNIT_TO_ARRIVE = "unit arrive"
    UNIT_TO_SHOOT = "unit shoot"
    UNIT_TO_CHARGE = "unit charge"
    UNIT_TO_FIGHT = "unit fight"
    UNIT_TO_FORCE_AIRLOCK = "unit force"

    # The subject of each of these is the unit that acts.
    DEPLOY = "deploy"
    MOVE = "move"
    ARRIVE = "arrive"
    SHOOT = "shoot"
    CHARGE_TARGET = "charge"
    MORE_CHARGE_TARGETS = "charge more"  # asked by a `MoreTargetsPrompt`
    OVERWATCH = "overwatch"
    CHARGE_MOVE = "close"
    PILE_IN = "pile"
    FIGHT = "fight"
    CONSOLIDATE = "consolidate"
    FORCE_AIRLOCK = "force"


class MoreTargetsPrompt(Prompt):
    """The prompt for a charge's further targets, whose saved key has the unit in the middle."""

    @property
    def key(self) -> str:
        return f"charge {self.subject} more"


_KINDS: dict[str, PromptKind | SharedPromptKind] = {kind: kind for kind in (*PromptKind, *SharedPromptKind)}


def kind_of(prompt: Prompt) -> PromptKind | SharedPromptKind:
    """Return a prompt's kind as a member of its enum, so that a `match` on it can be checked for gaps."""
    return _KINDS[prompt.kind]
