"""What differs between the games in the one browser and chooser of forces."""

import pygame
import pytest

from game.systems.zone_mortalis.files.library import QUICK_FORCES
from game.systems.zone_mortalis.ui.editor import ForceEditor
from game.systems.zone_mortalis.ui.library import BoardingLibrary
from game.ui.forces.browser import ForceBrowser


@pytest.mark.parametrize("is_skirmish", [False, True])
def test_only_the_armies_page_pastes_and_only_a_forces_page_edits_a_dropped_force(
    window, monkeypatch, is_skirmish
):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "")
    driver = window()
    if is_skirmish:
        driver.app.push(ForceBrowser(BoardingLibrary(driver.app, print)))
    else:
        driver.press("armies")
    driver.key(pygame.K_v, pygame.KMOD_LCTRL)
    assert driver.has("dialog/ok") != is_skirmish
    driver.enter()
    driver.post(pygame.DROPFILE, file=str(QUICK_FORCES[0]))
    assert isinstance(driver.screen, ForceEditor) == is_skirmish
