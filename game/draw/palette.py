"""The game's colours.

`SIDES` are for sides of no known faction, and `factions` has the rest. Each side has a shape as well.
"""

from game.engine.marks import Tone

Colour = tuple[int, int, int]
SideColours = tuple[Colour, Colour]

BACKDROP = (14, 18, 23)
PANEL = (24, 30, 38)
RAISED = (32, 40, 50)
HOVER = (44, 55, 68)
BORDER = (48, 58, 71)
TEXT = (232, 237, 242)
DIM = (154, 165, 178)
FAINT = (104, 115, 128)
INK = (11, 16, 22)
LINK = (110, 190, 240)
GOOD = (94, 211, 163)
WARN = (245, 214, 110)
BAD = (244, 102, 112)
BAR = (78, 99, 122)
WHITE = (255, 255, 255)

SIDES: SideColours = (86, 180, 233), (236, 162, 20)
SYMBOLS = "●", "▲"

_TONES = {Tone.GOOD: GOOD, Tone.WARN: WARN, Tone.BAD: BAD, Tone.PLAIN: TEXT, Tone.SHADE: (4, 6, 10)}


def of_tone(tone: Tone, own: Colour) -> Colour:
    """Return a tone's colour. `own` is that of the side which is deciding."""
    return _TONES.get(tone, own)


def of_heat(share: float) -> Colour:
    """Return the colour of a heat map of danger, from 0 for its least count to 1 for its greatest."""
    return mix(WARN, BAD, share**0.7)


def with_symbol(side: int | None, words: str) -> str:
    """Put a side's shape before some words, so that colour is not the only cue. With no side, leave them."""
    return words if side is None else f"{SYMBOLS[side]} {words}"


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """Return the colour that is a share of the way from the first to the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
