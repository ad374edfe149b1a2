"""Which cubes a blast reaches (D6.2)."""

from enum import Enum, auto

from game.systems.deadzone.rules.queries.passage import is_open
from game.table.cubes import Cubes, Square


class BlastCase(Enum):
    """A case is how a cube lies in relation to a blast. The letters are those of the designer's diagram."""

    LANDING = auto()  # the cube where it lands
    BELOW = auto()  # A: a lower neighbour
    UNDERNEATH = auto()  # B: the cube under the one where it lands. It is solid, so only side views show it
    LEVEL = auto()  # C: a neighbour on the same level
    ABOVE = auto()  # D: a neighbour one level up
    SHELTERED = auto()  # a neighbour that is walled off, or higher still

    @property
    def is_hit(self) -> bool:
        return self in (BlastCase.LANDING, BlastCase.LEVEL, BlastCase.ABOVE)


def blast_cases(cubes: Cubes, landing: Square) -> dict[Square, BlastCase]:
    """Return the case of the landing square and of each neighbour. A blast goes sideways and up, not down."""
    found = {landing: BlastCase.LANDING}
    for square in cubes.around(landing):
        rise = cubes.levels[square] - cubes.levels[landing]
        if rise < 0:
            found[square] = BlastCase.BELOW
        elif rise > 1 or not is_open(cubes, landing, square, cubes.levels[square]):
            found[square] = BlastCase.SHELTERED
        else:
            found[square] = BlastCase.ABOVE if rise else BlastCase.LEVEL
    return found
