"""The kinds of question that the field set-up adds to Egg Zone's."""

from enum import StrEnum


class FieldPromptKind(StrEnum):
    """What a `Prompt` asks. Saves record each answer under the value, followed by the prompt's subject."""

    # These have no subject.
    TERRAIN = "terrain"  # where to place a piece
    MARKER = "marker"  # where to place one
    COMMAND_CHECK = "command check"  # whether to try for another mission
    ASSASSINATION_TARGET = "target"
    ZONE = "zone"  # which deployment zone to take
    UNIT = "unit"  # which to deploy next
    RESERVE_ROUND = "reserve round"  # in which round the commander helps the reserve rolls

    # The subject of these is a squad.
    DEPLOY = "deploy"  # where it starts
    START_ABOARD = "aboard"  # which passengers of the unit that it leads start on the table

    # The subject of this is a marker's number.
    PASS_MARKER = "pass marker"
