"""The title screen's next step, the players' names, and what the set-up screens remember."""

import shutil

import pygame
import pytest

from game import load_game, save_game
from game.bot.advice import Strength
from game.engine.player_names import side_names
from game.engine.players import PERSON, Computer
from game.folders import user_path
from game.systems.eggzone.files.library import ARMIES
from game.teach.lessons import syllabus
from game.ui.settings import settings_path
from game.ui.teach.table_lesson import TableLesson
from game.words import possessive_of, with_verb

SKIRMISHES = "zone-mortalis", "deathzap", "deadzone"


def next_steps(driver):
    return [widget.id for widget in driver.app.ui.widgets if pygame.K_RETURN in widget.keys]


def names_in(game):
    return [side.name for side in game.scene.sides]


def open_set_up(driver, game="eggzone"):
    driver.press(*(["set up"] if game == "eggzone" else ["skirmishes", f"skirmishes/picture {game}"]))
    return driver.screen


def type_name(driver, side, name):
    driver.click(f"name {side}")
    driver.write(name)


def test_the_title_leads_with_the_course_then_a_battle_and_then_the_unfinished_game(window):
    driver = window()
    assert next_steps(driver) == ["course"]
    driver.app.change_progress(finished=tuple(syllabus.course_ids()[:2]))
    driver = window()
    assert driver.label("course").startswith("Go on learning")
    driver.key(pygame.K_RETURN)
    assert isinstance(driver.screen, TableLesson)
    assert driver.session.controller.lesson.id == syllabus.course_ids()[2]
    driver.app.change_progress(finished=tuple(syllabus.course_ids()))
    driver = window()
    assert next_steps(driver) == ["play the computer"]
    driver.key(pygame.K_RETURN)
    assert driver.game.players == (PERSON, Computer(Strength.NORMAL))
    assert next_steps(window()) == ["continue"]


def test_the_title_says_how_many_people_each_way_to_play_is_for(window):
    driver = window()
    assert "For two people" in driver.label("quick battle")
    assert "For one." in driver.label("play the computer")
    assert all("For one or two" in driver.label(button) for button in ("set up", "skirmishes"))


@pytest.mark.parametrize("game", ["eggzone", *SKIRMISHES])
def test_typed_names_go_into_the_game_and_its_save(window, game, tmp_path):
    driver = window()
    open_set_up(driver, game)
    driver.write("typed before any field is clicked")
    type_name(driver, 0, "James")
    type_name(driver, 1, "Zoë")
    driver.click("start")
    assert names_in(driver.game) == ["James", "Zoë"]
    driver.game.call("concede 1")
    save_game(driver.game, tmp_path / "named.eggsave")
    assert load_game(tmp_path / "named.eggsave").outcome.headline == "James wins"


def test_the_quick_battles_use_the_names_of_the_people_who_play(window):
    driver = window()
    open_set_up(driver)
    type_name(driver, 0, "Ann")
    type_name(driver, 1, "Ben")
    for button, names in (("quick battle", ["Ann", "Ben"]), ("play the computer", ["Ann", "Scourge"])):
        driver = window()
        driver.click(button)
        assert names_in(driver.game) == names


def test_names_are_tidied_and_told_apart():
    assert side_names((" Sam ", "Sam"), ["UCM", "PHR"]) == ["Sam 1", "Sam 2"]
    assert side_names(("  ", "a\0b"), ["UCM", "PHR"]) == ["UCM", "a b"]
    person, force = side_names(("Boris", ""), ["", "Marines"])
    assert (with_verb(person, "wins"), with_verb(force, "wins")) == ("Boris wins", "Marines win")
    assert (possessive_of(person), possessive_of(force)) == ("Boris’s", "Marines’")


@pytest.mark.parametrize("faction", ["PHR", "Shaltari", "Resistance", "Scourge"])
def test_clicking_a_faction_chooses_its_army_of_the_opponents_size(window, faction):
    driver = window()
    screen = open_set_up(driver)
    driver.press("army 1/Scourge Onslaught", f"armies 0/{faction}")
    assert [(army.faction, army.limit) for army in screen.armies.chosen] == [
        (faction, 1500),
        ("Scourge", 1500),
    ]


def test_set_up_remembers_the_last_choices_but_not_the_seed(window):
    driver = window()
    first = open_set_up(driver)
    driver.press("change table", "play/harbour-district", "armies 0/PHR", "scenario/Push through")
    driver.press("seat 1/hard", "has_cards/False", "typed_dice/True")
    first.seed = 7
    driver.click("start")
    setup, players = driver.game.setup, driver.game.players
    assert (setup.forces[0].name, setup.table.width, setup.deck) == ("PHR", 72, ())
    driver = window()
    assert open_set_up(driver).seed is None
    driver.click("start")
    assert (driver.game.setup, driver.game.players, driver.game.has_typed_dice) == (setup, players, True)


@pytest.mark.parametrize("game", SKIRMISHES)
def test_each_skirmish_remembers_its_own_choices(window, game):
    driver = window()
    screen = open_set_up(driver, game)
    usual = screen.forces.chosen
    driver.press(f"force 0/{usual[1].name}", f"force 1/{usual[0].name}", "seat 1/easy")
    screen.offer_table(screen.tables[0 if screen.table != screen.tables[0] else -1])
    driver.click("start")
    setup = driver.game.setup
    assert setup.forces == usual[::-1]
    driver = window()
    assert open_set_up(driver, game).players == (PERSON, Computer(Strength.EASY))
    driver.click("start")
    assert driver.game.setup == setup
    assert open_set_up(window()).players == (PERSON, PERSON)


def test_a_remembered_army_that_has_gone_gives_way_to_the_usual_one(window):
    user_path("armies").mkdir(parents=True)
    mine = shutil.copy(ARMIES.shipped_path("phr-1000"), user_path("armies") / "mine.toml")
    mine.write_text(mine.read_text(encoding="utf-8").replace('name = "', 'name = "My ', 1), encoding="utf-8")
    driver = window()
    open_set_up(driver)
    driver.press("armies 0/Yours")
    driver.click("start")
    assert open_set_up(window()).armies.chosen[0].name.startswith("My ")
    mine.unlink()
    assert open_set_up(window()).armies.chosen[0].faction == "UCM"


def test_remembered_choices_that_make_no_sense_are_passed_over(window):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    last = '{"table": "../nowhere.tmx", "mission": "gone.toml", "players": ["", "genius"]}'
    settings_path().write_text(f'{{"last_setups": {{"eggzone": {last}}}}}', encoding="utf-8")
    screen = open_set_up(window())
    assert (screen.table.name, screen.scenario.name) == ("Meridian Square", "Quick battle")
    assert screen.players == (PERSON, PERSON)
