"""What the mouse has hold of, while orders are drafted."""

from dataclasses import dataclass
from enum import Enum, auto

from game.table.measure import Point
from game.ui.battle.tools.base import TableCursor


class Grip(Enum):
    """What a press has hold of."""

    GROUND = auto()  # the place to go to
    SQUAD = auto()
    GHOST = auto()  # one planned model
    PROPOSAL = auto()  # a ghost that nobody has asked for: a drag takes it, and a click is on the ground
    FACING = auto()
    SHOOTER = auto()  # a model of the volley in focus: it is aimed if dragged to a target, and else moved
    FRIEND = auto()  # another squad: a click makes it the order's object, and a drag gives it its own order


@dataclass
class Press:
    """A press of the mouse that is being held."""

    grip: Grip
    cursor: TableCursor
    piece: str = ""
    offset: Point = (0, 0)  # from the mouse to the middle of the piece
    is_dragged: bool = False
    is_followed: bool = False  # the draft has been told of the drag
    is_back: bool = False  # the drag has come back to where it began
