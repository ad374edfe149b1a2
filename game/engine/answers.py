"""What a player can reply to a decision. Saves hold these, so their fields are a file format."""

from msgspec import Struct

from game.table.measure import Path


class Pick(Struct, frozen=True, tag="pick"):
    """An answer that picks one of a decision's options, by its id."""

    option: str


class Route(Struct, frozen=True):
    """One piece's part in a move: the path that it takes, and the way that it faces at the end."""

    piece: str
    path: Path
    facing: float


class Moves(Struct, frozen=True, tag="moves"):
    """An answer to a `Move`: a route for each piece."""

    routes: tuple[Route, ...]
    finish: str  # what the pieces do on arriving, such as landing


class Shot(Struct, frozen=True, omit_defaults=True):
    """One weapon of one piece, fired at a target."""

    piece: str
    weapon: int  # its index among the piece's weapons
    target: str
    along: float = 0.0  # for a moving target, how far along its path it is fired on


class Shots(Struct, frozen=True, tag="shots"):
    """An answer to an `Assign`: all the shots of one volley."""

    shots: tuple[Shot, ...]


class Faces(Struct, frozen=True, tag="faces"):
    """An answer to a `Throw`: the faces that real dice showed."""

    dice: tuple[int, ...]


Answer = Pick | Moves | Shots | Faces
