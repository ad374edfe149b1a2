"""While an order is drafted, the panels keep their shape and no words are cut short."""

import pytest

from game.draw import text
from tests.systems.eggzone.staging import Stage

LAPTOP = 1366, 768


@pytest.fixture
def drawn(monkeypatch):
    """All the words that are drawn, as they come out."""
    words, shorten = set(), text.shorten

    def watch(*arguments):
        words.add(shortened := shorten(*arguments))
        return shortened

    monkeypatch.setattr(text, "shorten", watch)
    return words


def a_drop_with_many_choices(window):
    stage = Stage(focal_points=((24, 24),)).place("a1", "Condor", (24, 14))
    stage.place("a2", "Bear", "a1.1").place("a3", "Legionnaires", "a2.1", "a2.1", "a2.1")
    stage.place("a4", "Bear", "a1.1").place("a5", "Legionnaires", "a4.1", "a4.1", "a4.1")
    stage.place("a6", "Sabre", (14, 18)).place("b", "Warriors", (22, 29)).place("b2", "Reaper", (28, 32))
    driver = window(stage.start(), size=LAPTOP)
    driver.wait()
    return driver


def test_the_bar_keeps_to_one_row_and_the_roster_keeps_still(window, drawn):
    driver = a_drop_with_many_choices(window)
    ui = driver.app.ui
    roster, bar = ui.floating_rects["left"], ui.floating_rects["prompt"]
    driver.press("a6.1", (14, 20), "a1.1", (24, 22))
    buttons = [
        widget for widget in ui.widgets if widget.action and ui.floating_rects["prompt"].contains(widget.rect)
    ]
    assert len(buttons) >= 7 and ui.floating_rects["prompt"].h <= bar.h + 6
    assert ui.floating_rects["left"] == roster
    assert all(roster.contains(driver.widget(f"squad/a{number}.1").rect) for number in range(1, 7))
    assert not [words for words in drawn if words.endswith("…") and "working" not in words.lower()]
    assert not [words for words in drawn if words.startswith("And ")]
    assert "§4.2" in drawn and "4.2" not in drawn


def test_a_weapons_keywords_are_wrapped_on_its_card(window, drawn):
    driver = window(Stage().place("a", "Longbow", (24, 24)).place("b", "Hunter", (46, 46)).start())
    driver.point("a.1")
    assert set(driver.label("card/weapon 1/keywords").split()) <= set(" ".join(drawn).split())
