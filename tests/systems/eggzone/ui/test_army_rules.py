"""The builder, the Armies page and set-up, with an army that only a house rule makes legal."""

import shutil

import pygame
import pytest

from game.systems.eggzone.files.armies import read_army
from game.systems.eggzone.ui.armies.builder import BuilderScreen
from game.systems.eggzone.ui.setup import SetupScreen
from tests.paths import FIXTURES
from tests.systems.eggzone.ui.test_armies import findings

THREE_SQUADS = FIXTURES / "army-1-three-squads.toml"  # a ready-made army of an earlier release
REASON = "Lancers has 3 squads, counting the Auxiliary Archangel, and the limit is 2 (1.11.2)"
REMEDY = (
    "It would be legal if no Auxiliary unit counted as a squad, as in earlier releases. "
    "House rules have a switch for that"
)
PICK_CLUB = "house rules", "house rules/set club", "house rules/done"


@pytest.fixture
def stored(home):
    """The army among the player's own, with a set of rules that allows it."""
    for folder in ("armies", "house-rules"):
        (home / folder).mkdir(parents=True)
    club = 'name = "Club"\n[rules]\nall_auxiliaries_are_free = true\nbattlegroup_divisor = 2'
    (home / "house-rules" / "club.toml").write_text(club, encoding="utf-8")
    return shutil.copy(THREE_SQUADS, home / "armies" / "mine.toml")


def assert_open_with_the_reason(driver):
    assert isinstance(driver.screen, BuilderScreen)
    assert driver.screen.document.army == read_army(THREE_SQUADS)
    assert findings(driver) == [REASON, f"{REMEDY} (1.11)"]
    assert driver.widget("fight").action is None


def test_it_opens_from_the_armies_page_and_fights_under_the_set_that_is_picked(window, stored):
    (driver := window()).press("armies", "edit/mine")
    assert_open_with_the_reason(driver)
    assert [driver.label(f"meter/1 {name}") for name in ("points", "squads")] == ["280 / 333", "3 / 2 squads"]
    driver.press(*PICK_CLUB)
    assert [driver.label(f"meter/1 {name}") for name in ("points", "squads")] == ["280 / 500", "2 / 2 squads"]
    assert "half of 1000" in driver.widget("meter/1 points").tip
    driver.press("fight", "start")
    assert driver.game.setup.rules.name == "Club"
    assert "Archangel" in [squad.unit.short for squad in driver.game.setup.squads.values()]
    assert stored.read_bytes() == THREE_SQUADS.read_bytes()


def test_dropped_it_opens_in_the_builder_unless_the_rules_allow_it(window, stored):
    (driver := window()).post(pygame.DROPFILE, file=str(THREE_SQUADS))
    assert_open_with_the_reason(driver)
    driver.press(*PICK_CLUB, "back")
    driver.post(pygame.DROPFILE, file=str(THREE_SQUADS))
    assert isinstance(driver.screen, SetupScreen)
    assert driver.widget("start").action is not None


def test_set_up_says_why_and_leads_to_the_builder_with_its_own_rules(window, stored):
    (driver := window()).press("set up", "armies 0/Yours", "army 0/UCM Vanguard")
    assert (driver.label("refusal 0"), driver.widget("start").action) == (
        f"Not legal: {REASON}. {REMEDY}.",
        None,
    )
    driver.press("mend 0")
    assert_open_with_the_reason(driver)
    driver.press("back")
    picker = driver.screen.rules_picker
    picker.offer(for_one_game := picker.rules.with_values({"small_army_squads": 3}))
    driver.press("edit 0")
    assert driver.label("verdict") == "✓ A legal army"
    driver.press("fight", "start")
    assert driver.game.setup.rules == for_one_game
