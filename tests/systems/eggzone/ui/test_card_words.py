"""The words on a command card explain themselves."""

from tests.systems.eggzone.ui.test_card_screen import DECK, opening


def test_the_words_on_a_card_are_explained_when_it_is_pointed_at(window):
    saving = next(card.name for card in DECK if "passive save" in card.text(False))
    driver = window(opening((saving, "Static", "Weak Seam")))
    driver.enter()
    tips = {widget.id: widget.tip for widget in driver.app.ui.widgets}
    assert "Global: " in tips["hand/0/0"] and "Passive save: " in tips["hand/0/0"]
    assert "Sphere: " in tips["hand/0/1"]
