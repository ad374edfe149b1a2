"""The kinds of question that Deadzone asks."""

from enum import StrEnum


class PromptKind(StrEnum):
    """A kind of question. Saves hold the values, as part of a prompt's key."""

    EDGE = "edge"
    DEPLOY = "deploy"
    MODEL_TO_ACTIVATE = "model"

    # The subject of each of these is the model whose player must answer.
    ACTION = "act"
    BLAZE_AWAY_CUBE = "blaze away"
    THROW_CUBE = "throw"
    FREE_SHOT = "free"
    ENEMY_TO_FIGHT = "foe"
    DEFENCE = "defend"
