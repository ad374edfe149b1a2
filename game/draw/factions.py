"""Each faction's colour, and the pair that two factions wear when they meet."""

import math
from functools import lru_cache

import numpy as np

from game.draw import palette
from game.draw.palette import Colour, SideColours
from game.engine.scene import Scene

_BLUE, _AMBER = palette.SIDES
_VIOLET, _ROYAL_BLUE, _CYAN = (168, 96, 255), (92, 126, 255), (84, 214, 240)
_ORANGE, _RUST, _RED = (255, 140, 40), (214, 108, 48), (240, 62, 36)
_IVORY, _KHAKI = (240, 222, 186), (192, 158, 104)
_OLIVE, _GREEN = (166, 188, 48), (124, 204, 44)

# Each has its own colour, and then one for when that would be confused with its opponent's.
FACTIONS: dict[str, tuple[Colour, Colour]] = {
    "UCM": (_BLUE, _AMBER),
    "Scourge": (_VIOLET, _AMBER),
    "PHR": (_IVORY, _ROYAL_BLUE),
    "Shaltari": (_ORANGE, _CYAN),
    "Resistance": (_OLIVE, _RUST),
    "Adeptus Astartes": (_ROYAL_BLUE, _IVORY),
    "Orks": (_GREEN, _ROYAL_BLUE),
    "Astra Militarum": (_KHAKI, _BLUE),
    "Aeldari": (_CYAN, _KHAKI),
    "Tyranids": (_VIOLET, _IVORY),
    "Allegiance": (_BLUE, _AMBER),
    "Reddinists": (_RED, _IVORY),
    "Enforcers": (_BLUE, _AMBER),
    "Plague": (_OLIVE, _VIOLET),
    "Rebs": (_ORANGE, _CYAN),
    "Marauders": (_VIOLET, _GREEN),
}
_LAST_RESORTS = _BLUE, _AMBER, _VIOLET, _IVORY
_PAPER_LIGHTNESS = 0.52  # in Oklab
_GAMMA = 1.35  # a colour's channels grow as about this power of its lightness
_LEAST_DIFFERENCE = 0.12  # in Oklab, where black and white are 1 apart

# How linear RGB looks with full colour vision, and with protanopia, deuteranopia and tritanopia.
# The matrices are those of Machado, Oliveira and Fernandes (2009).
_VISIONS = np.array(
    [
        np.eye(3),
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ]
)
_RGB_TO_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
_CONES_TO_OKLAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])


def colours_of(scene: Scene) -> SideColours:
    """Return the colours of a scene's two sides."""
    return side_colours(scene.sides[0].faction, scene.sides[1].faction)


def faction_colour(faction: str) -> Colour:
    """Return a faction's own colour, or for an unknown one, the first side's standard colour."""
    return FACTIONS[faction][0] if faction in FACTIONS else palette.SIDES[0]


@lru_cache(maxsize=256)
def side_colours(first: str, second: str) -> SideColours:
    """Return the colours of two factions. The second gives way if anyone could confuse the two."""
    own = faction_colour(first)
    standard = max(palette.SIDES, key=lambda other: _difference(own, other))
    choices = *FACTIONS.get(second, (standard,)), *_LAST_RESORTS
    return own, max(choices, key=lambda other: min(_difference(own, other), _LEAST_DIFFERENCE))


def on_paper(colour: Colour) -> Colour:
    """Return a side's colour, darkened enough to be read on white."""
    lightness = _appearances(colour)[0][0]
    return palette.mix(colour, (0, 0, 0), max(1 - (_PAPER_LIGHTNESS / lightness) ** _GAMMA, 0))


def _difference(first: Colour, second: Colour) -> float:
    """Return how far apart two colours look, with whichever kind of colour vision tells them apart least."""
    return min(map(math.dist, _appearances(first), _appearances(second)))


def _appearances(colour: Colour) -> list[list[float]]:
    """Return a colour in Oklab, as it looks with each kind of colour vision."""
    shares = np.array(colour) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    cones = np.clip(_VISIONS @ linear, 0, 1) @ _RGB_TO_CONES.T
    seen: list[list[float]] = (np.cbrt(cones) @ _CONES_TO_OKLAB.T).tolist()
    return seen
