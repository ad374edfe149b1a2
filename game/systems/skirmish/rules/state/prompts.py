"""The kinds of question that the shared steps ask."""

from enum import StrEnum


class SharedPromptKind(StrEnum):
    """A kind of question that a shared step asks. Saves hold the values, as part of a prompt's key."""

    FIRST_TURN = "first turn"
    CASUALTY = "casualty"  # its subject is the unit that loses a model
