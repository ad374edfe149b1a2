"""What the skirmishes' scenes say of who holds their objectives."""

import pytest

from tests.systems.deathzap.staging import Square
from tests.systems.zone_mortalis.staging import Deck

STANDINGS = [(2, 15, (0, False)), (15, 2, (1, False)), (2, 2, (None, True)), (15, 15, (None, False))]


def standing(stage):
    (marker,) = stage.game.scene.markers
    return marker.expected_side, marker.is_contested


@pytest.mark.parametrize(("west", "east", "expected"), STANDINGS)
def test_the_centre_of_a_deathzap_table_is_held_contested_or_neutral(west, east, expected):
    square = Square().a("Riflemen", (24 - west, 24)).b("Riflemen", (24 + east, 24))
    assert standing(square.start("movement")) == expected


@pytest.mark.parametrize(("west", "east", "expected"), STANDINGS)
def test_an_objective_in_zone_mortalis_is_held_contested_or_neutral(west, east, expected):
    deck = Deck(objectives=[(18, 12)]).a("Space Marine", (18 - west, 12)).b("Ork Boy", (18 + east, 12))
    assert standing(deck.start()) == expected
