"""What the lists of units have in common."""

from pygame import FRect

from game.draw.palette import Colour
from game.draw.tokens import sprite
from game.systems.eggzone.rules.army.catalogue import UnitCard
from game.ui.widgets import Ui, trimmed


def silhouette(ui: Ui, row: FRect, card: UnitCard, side: int = 0, colour: Colour | None = None) -> FRect:
    """Draw a unit's picture at the start of a row, and return the rest of the row."""
    radius = row.h * 0.4
    ui.image(
        sprite(card.art, side, colour or ui.sides[side], round(radius * ui.scale), 270, card.type.flies),
        (row.x + radius + 3, row.centery),
    )
    return trimmed(row, left=2 * radius + 12)
