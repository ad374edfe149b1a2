"""Every figure and keyword on every card, in every game, has an explanation."""

import re
import tomllib

import pytest

from game.engine.glossary import Entry, Glossary, load_glossary
from game.folders import bundled_path
from game.systems import deathzap, zone_mortalis
from game.systems.deadzone.files.catalogue import catalogue as deadzone_catalogue
from game.systems.deadzone.rules.display.stat_card import profile_card
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.army.conversion import convert
from game.systems.eggzone.rules.display.glossary import glossary_for
from game.systems.eggzone.rules.display.stat_card import unit_card
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.systems.zone_mortalis.files.library import zone_mortalis_setup
from tests.systems.eggzone.house_rules.random_rules import random_rules


def eggzone_cards():
    for card in standard_data().cards.values():
        for options in ((), *((option.name,) for option in card.options)):
            yield unit_card(convert(card, STANDARD, options), STANDARD)


def cards_in(ruleset, setup):
    battle = ruleset.begin(setup)
    return [ruleset.card(battle, model) for model in battle.soldiers]


def zone_mortalis_cards():
    for forces in (("marines", "orks"), ("guard", "aeldari")):
        yield from cards_in(zone_mortalis.SYSTEM.ruleset, zone_mortalis_setup(forces=forces))


def deathzap_cards():
    return cards_in(deathzap.SYSTEM.ruleset, deathzap.SYSTEM.default_setup())


def deadzone_cards():
    return [profile_card(profile, 0) for profile in deadzone_catalogue().profiles.values()]


def keywords_in(line):
    return filter(None, re.split(r" · |, (?![^(]*\))", line))


@pytest.mark.parametrize("cards", [eggzone_cards, zone_mortalis_cards, deathzap_cards, deadzone_cards])
def test_every_figure_and_keyword_on_a_card_is_explained(cards):
    figures, keywords = set(), set()
    for card in cards():
        glossary = card.glossary
        figures.update(card.stats, ((column, "") for column in card.columns))
        for cells, small_print, _ in card.weapons:
            figures.update(zip(card.columns[1:], cells[1:], strict=True))
            keywords.update(keywords_in(small_print))
        # A note with a colon or a full stop explains itself.
        notes = (note.label for note in card.notes if not {":", "."} & set(note.label))
        keywords.update(keyword for note in notes for keyword in keywords_in(note))
    assert len(figures) > 10
    unexplained = [
        (name, value)
        for name, value in figures
        if not glossary.explain_figure(name, value).startswith(f"{name} {value}".strip() + ": ")
    ]
    assert unexplained + [keyword for keyword in keywords if not glossary.explain(keyword)] == []


def test_an_explanation_uses_the_figure_in_hand_and_the_house_rules():
    glossary = glossary_for(HouseRules(equal_energy_roll=5))
    assert glossary.explain("Accuracy: 3+") == (
        "Accuracy 3+: Each shot hits on a 3 or more, before modifiers. A 1 always misses."
    )
    energy, armour = glossary.explain("Energy 7, armour 9").split("\n")
    assert "damages armour 7 on a 5+" in energy and "energy 9 needs a 5+" in armour
    assert "adds 3 energy" in glossary.explain("Focus-3")


def test_the_longest_term_wins_and_only_whole_words_count():
    glossary = Glossary(terms={"cover": Entry("a"), "body cover": Entry("b"), "AA": Entry("c")})
    assert glossary.explain("Body cover, discovered by a BAA gun") == "Body cover: b"
    assert glossary.explain("AA covers, aa") == "AA: c\nCover: a"


@pytest.mark.parametrize("name", ["eggzone", "zone-mortalis", "deathzap", "deadzone"])
def test_every_sentence_of_a_glossary_can_be_filled_in(name):
    glossary = glossary_for(random_rules(1)) if name == "eggzone" else load_glossary(name)
    stored = tomllib.loads(bundled_path("assets", "glossary", f"{name}.toml").read_text("utf-8"))
    for word in (*stored["figures"], *stored["terms"]):
        for tip in (glossary.explain_figure(word), glossary.explain_figure(word, "2")):
            assert ": " in tip and not {"{", "#"} & set(tip)
