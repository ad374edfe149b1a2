"""The kinds of question that Egg Zone asks a player."""

from enum import StrEnum


class PromptKind(StrEnum):
    """The kind of question that a `Prompt` asks.

    Saves record each answer under the kind's value, followed by the prompt's subject.
    """

    # These have no subject.
    EDGE = "edge"  # which table edge to take
    BARRICADE = "barricade"  # where to place one
    SPARE_ROOM = "spare room"  # which squad arrives in which transport
    PRIORITY = "priority"  # who activates first
    DISCARD = "discard"  # which cards to discard before drawing
    CARDS = "cards"  # which card to play as the turn opens
    CARD_TARGET = "card target"
    BATTLEGROUP = "battlegroup"  # which to activate, or which card to play first
    SQUAD = "squad"  # which to activate
    WIPE_OUT = "wipe-out"  # whether to play on when the enemy has no models left

    # The subject of these is a squad.
    INFILTRATE = "infiltrate"  # where it is set up
    STARTING_GARRISON = "nest"  # which garrison it is set up in
    MOVE = "move"
    FLY = "fly"
    BRING_ON = "bring on"  # its move onto the table
    BRING_OUT = "bring out"  # its move out of a garrison
    DISEMBARK = "disembark"  # its move out of a transport
    MOVE_ON = "move on"  # the rest of a transport's move, after its stop
    GATE = "gate"  # which gate it comes out of
    KEEP_MODELS = "keep"  # which part of it survives being out of coherency
    SHOOT = "shoot"
    REACT = "react"  # which enemy weapons fire on it as it moves
    GARRISON_ORDERS = "garrison"  # what it does inside its garrison
    PLACE_IN_AREA = "place"  # where it stands in an area garrison
    MAN_WALLS = "walls"  # where it stands at a building's walls
    CQB = "cqb"  # how its side strikes in close-quarters battle
    DAMAGED_BASE = "base"  # which of its bases takes some damage
    SCATTER = "scatter"  # where it goes when its garrison is destroyed
    SEARCH = "search"  # whether it searches
    PASS_OBJECTIVE = "pass"  # who it hands its objective to
    FAST_MOVER_MARKERS = "markers"  # where it waits at a table edge
    ATTACK_RUN = "run"
    INTERCEPT = "intercept"  # whether it intercepts an enemy's run

    # The subject of these is a model.
    LOAD = "load"  # which squad the transport loads
    LET_OUT = "let out"  # which squad comes out of the gate
