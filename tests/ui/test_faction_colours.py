"""The factions' colours, and which screens wear them."""

from functools import cache
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

from game import new_game
from game.draw import palette
from game.draw.factions import FACTIONS, on_paper, side_colours
from game.systems import deadzone, deathzap, eggzone, zone_mortalis
from game.systems.deadzone.files.catalogue import catalogue as deadzone_catalogue
from game.systems.eggzone.files.house import standard_data
from game.systems.zone_mortalis.files.catalogue import catalogue as zone_mortalis_catalogue
from game.ui.replay.screen import ReplayScreen

# Viénot, Brettel and Mollon's simulation, so that the game's own is checked against another.
VISIONS = {
    "full": np.eye(3),
    "protanopia": np.array([[0.1124, 0.8876, 0], [0.1124, 0.8876, 0], [0.004, -0.004, 1]]),
    "deuteranopia": np.array([[0.2928, 0.7072, 0], [0.2928, 0.7072, 0], [-0.0223, 0.0223, 1]]),
    "tritanopia": np.array([[1, 0.1446, -0.1446], [0, 0.8592, 0.1408], [0, 0.8592, 0.1408]]),
}
TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8727]])


def linear(colour):
    return (np.array(colour) / 255) ** 2.2


def difference(first, second, vision):
    """In CIELAB, where 2 can just be seen."""
    x, y, z = np.subtract(*(np.cbrt(TO_XYZ @ np.clip(vision @ linear(c), 0, 1)) for c in (first, second)))
    return np.linalg.norm([116 * y, 500 * (x - y), 200 * (y - z)])


def contrast(first, second):
    darker, lighter = sorted(TO_XYZ[1] @ linear(colour) + 0.05 for colour in (first, second))
    return lighter / darker


@cache
def factions_by_game():
    deathzap_forces = deathzap.SYSTEM.default_setup().forces
    return [
        set(standard_data().factions),
        set(zone_mortalis_catalogue().factions.values()),
        set(deadzone_catalogue().force_limits().factions.values()),
        {force.name for force in deathzap_forces},
    ]


# Tritanopia is rare, and has the sides' shapes to fall back on, so it is allowed a smaller difference.
@pytest.mark.parametrize(
    ("vision", "least"), [("full", 25), ("protanopia", 25), ("deuteranopia", 25), ("tritanopia", 15)]
)
def test_any_two_factions_that_can_meet_are_told_apart(vision, least):
    pairs = [pair for factions in factions_by_game() for pair in product([*factions, "Our own"], repeat=2)]
    assert [pair for pair in pairs if difference(*side_colours(*pair), VISIONS[vision]) < least] == []


def test_every_colour_reads_on_a_panel_and_on_paper_and_is_no_tone():
    for colour in {colour for pair in FACTIONS.values() for colour in pair}:
        assert contrast(colour, palette.PANEL) > 4 and contrast(on_paper(colour), palette.WHITE) > 4.5
        for tone in (palette.GOOD, palette.WARN, palette.BAD):
            assert difference(colour, tone, VISIONS["full"]) > 25


def test_only_the_second_side_gives_way_and_only_when_it_must():
    own = {faction: colours[0] for faction, colours in FACTIONS.items()}
    assert side_colours("Scourge", "UCM") == (own["Scourge"], own["UCM"])
    assert side_colours("PHR", "PHR") == FACTIONS["PHR"]
    assert side_colours("Resistance", "Shaltari") == (own["Resistance"], FACTIONS["Shaltari"][1])
    assert side_colours("Ours", "Theirs") == palette.SIDES


def test_every_faction_of_every_game_has_a_colour():
    assert set().union(*factions_by_game()) == set(FACTIONS)
    for system in (eggzone.SYSTEM, zone_mortalis.SYSTEM, deathzap.SYSTEM, deadzone.SYSTEM):
        scene = system.ruleset.scene(system.ruleset.begin(system.default_setup()))
        assert {side.faction for side in scene.sides} <= set(FACTIONS)


def test_a_battle_and_its_replay_wear_the_factions_colours(window):
    driver, worn = (
        window(SimpleNamespace(game=new_game(seed=1))),
        (FACTIONS["UCM"][0], FACTIONS["Scourge"][0]),
    )
    assert driver.app.ui.sides == worn
    driver.press("menu", "menu/replay")
    assert (type(driver.screen), driver.app.ui.sides) == (ReplayScreen, worn)
