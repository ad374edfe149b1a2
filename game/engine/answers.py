"""What a player can reply to a decision. Saves hold these, so their fields are a file format."""

from msgspec import Struct

from game.table.measure import Path


class Pick(Struct, frozen=True, tag="pick"):
    option: str


class Route(Struct, frozen=True):
    piece: str
    path: Path
    facing: float


class Moves(Struct, frozen=True, tag="moves"):
    routes: tuple[Route, ...]
    finish: str  # what the pieces do on arriving, such as landing


class Shot(Struct, frozen=True, omit_defaults=True):
    piece: str
    weapon: int
    target: str
    along: float = 0.0  # for a moving target, how far along its path it is fired on


class Shots(Struct, frozen=True, tag="shots"):
    shots: tuple[Shot, ...]


class Faces(Struct, frozen=True, tag="faces"):
    dice: tuple[int, ...]


Answer = Pick | Moves | Shots | Faces
