"""Each player's one card screen in a turn, by mouse and keys."""

import pygame
import pytest

from game import load_game, save_game
from game.engine.answers import Pick
from game.engine.players import PERSON, Computer
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.state.state import Phase
from game.teach.lessons import syllabus
from tests.systems.eggzone.staging import Stage

DECK = standard_data().deck
NAMES = [card.name for card in DECK]
OTHERS = ("Lucky Day", "Back Streets", "Hot Loads")


def opening(first, second=OTHERS, dice=(), phase=Phase.DISCARD, stage=None):
    """Return turn 2, with the first side about to discard, and with these cards in the two hands."""
    stage = stage or Stage(deck=DECK)
    stage.place("a", "Wolf", (10, 10), cv=2).place("a2", "Sabre", (30, 10), group=2)
    stage.place("b", "Hunter", (14, 14)).place("b2", "Gladius", (30, 30), group=2)
    hands = tuple(tuple(map(NAMES.index, hand)) for hand in (first, second))
    return stage.start(dice, phase=phase, turn=2, sides_to_handle_cards=(0, 1), hands=hands, dealt=hands)


def drag_to_list(driver, use, target):
    """Drag a use of a card onto a target's row, which appears in the roster's place as the drag begins."""
    start, row = driver.pixel(use), f"choice/{target}"
    driver.post(pygame.MOUSEMOTION, pos=start)
    driver.now += 1
    driver.post(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
    driver.post(pygame.MOUSEMOTION, pos=driver.pixel("panel/left"))
    scroll = driver.app.ui.scrolls["choices"]
    for turn in (1, -1):  # a long list is scrolled with the wheel: to its top, and then down
        while not driver.has(row) and (scroll.offset > 0 if turn == 1 else scroll.offset < scroll.max_offset):
            driver.post(pygame.MOUSEWHEEL, x=0, y=turn)
    driver.post(pygame.MOUSEMOTION, pos=driver.pixel(row))
    driver.post(pygame.MOUSEBUTTONUP, pos=driver.pixel(row), button=pygame.BUTTON_LEFT)
    driver.clicks += 1


def effects(stage):
    return [(effect.source, effect.squad) for effect in stage.state.card_effects]


def on_screen(driver):
    widgets = driver.app.ui.widgets
    words = [f"{widget.label} {widget.tip}" for widget in widgets]
    return " ".join([*words, *(label.text for label in driver.battle.table.labels)])


def test_a_drafted_card_stays_secret_until_the_other_player_has_drawn(window):
    driver = window(stage := opening(("Static", "Ranging Shots", "Weak Seam"), ("Lucky Day",)))
    assert "Static" not in on_screen(driver)
    driver.enter()
    driver.click("hand/2/whole")
    driver.drag("hand/0/0", "b2.1")
    assert (len(stage.state.hands[0]), NAMES.index("Weak Seam") in stage.state.hands[0]) == (3, False)
    assert (driver.label("hand/2"), driver.label("hand/2/whole"), effects(stage)) == (
        "Static",
        "Take back",
        [],
    )
    assert "Lucky Day" not in on_screen(driver)
    driver.enter()
    assert (driver.session.side, driver.has("hand/0")) == (1, False)
    driver.enter()
    assert [words in on_screen(driver) for words in ("Static", "Gladius needs", "Lucky Day")] == [
        False,
        False,
        True,
    ]
    driver.enter()
    assert (effects(stage), driver.label("hand/0"), stage.asked) == ([("Static", "b2")], "Lucky Day", "cards")
    drag_to_list(driver, "hand/0/0", "b")
    driver.wait()
    driver.enter()
    assert (effects(stage)[1], stage.asked, driver.has("hand/0")) == (
        ("Lucky Day", "b"),
        "battlegroup",
        False,
    )


def test_a_face_down_hand_looks_the_same_whatever_it_holds_or_has_drafted(window):
    pictures = []
    for hand in (("Static", "Weak Seam"), ("Field Repairs", "Floor Plans")):
        driver = window(opening(hand))
        driver.enter()
        if "Static" in hand:
            driver.click("hand/0/0")
        driver.enter()
        driver.press("hand")
        pictures.append([(widget.id, widget.label) for widget in driver.app.ui.widgets])
        assert driver.session.cards.count == 3
    assert pictures[0] == pictures[1]


def test_a_play_that_has_become_illegal_is_handed_back_and_explained_in_private(window):
    driver = window(stage := opening(("Stray Shell", "Static", "Weak Seam"), dice=[6]))
    driver.enter()
    driver.drag("hand/0/1", "b.1")
    driver.drag("hand/0/0", "b.1")
    driver.enter()
    driver.press("option/draw")
    assert (stage.dp("b.1"), driver.session.side, "Static" in on_screen(driver)) == (0, 0, False)
    driver.enter()
    assert driver.label("hint").startswith("Static was not played: it can no longer be played on Hunter")


def test_the_first_player_may_decide_later_and_is_asked_again_after_a_card_that_draws(window):
    driver = window(stage := opening(("Staff Work", "Static", "Weak Seam")))
    driver.press("cards/look", "hand/0/0")
    assert driver.label("cards/later").endswith("⏎")
    driver.enter()
    driver.press("option/draw", "cards/look")
    assert (driver.session.side, stage.asked, driver.has("hand/3")) == (0, "cards", True)
    driver.enter()  # the second player has said that they play none
    assert stage.asked == "battlegroup"


def test_the_second_player_may_wait_for_the_first_ones_plays_which_are_retold_for_both(window):
    driver = window(stage := opening(("Static", "Ranging Shots", "Weak Seam")))
    driver.enter()
    driver.drag("hand/0/0", "b2.1")
    driver.enter()
    driver.press("cards/look", "cards/later")
    assert (effects(stage), driver.session.side, stage.asked) == ([("Static", "b2")], 1, "cards")
    driver.wait()
    driver.session.animator.commentary.banners.clear()
    driver.key(pygame.K_RETURN)
    assert (driver.has("hand/0"), "plays Static" in driver.label("banner")) == (False, True)


def test_enter_is_done_even_while_a_card_is_announced(window):
    driver = window(stage := opening(("Static", "Weak Seam"), phase=Phase.CARDS))
    driver.press("cards/look", "hand/0/0")
    driver.key(pygame.K_RETURN)
    assert driver.session.playback is not None
    driver.key(pygame.K_RETURN)
    assert (len(effects(stage)), driver.session.side) == (1, 1)


def test_a_card_says_why_it_cannot_be_played_and_what_its_targets_carry():
    stage = Stage(deck=DECK).place("a3", "Condor", (5, 5)).place("a4", "Gladius", "a3.1")
    game = opening(("Throttles Open", "Field Repairs"), phase=Phase.CARDS, stage=stage).game
    (target,) = game.ruleset.card_reach(game.now, 0, 0, 0).targets
    assert target.detail == "with Gladius 4"
    assert game.ruleset.card_reach(game.now, 0, 1, 0).obstacle == "None is damaged"


def test_a_save_or_an_undo_in_the_middle_leaves_the_first_player_to_be_asked(window, tmp_path):
    driver = window(stage := opening(("Static", "Ranging Shots", "Weak Seam")))
    driver.enter()
    driver.drag("hand/0/0", "b2.1")
    save_game(stage.game, tmp_path / "cards.eggsave")
    loaded = load_game(tmp_path / "cards.eggsave")
    loaded.answer(Pick("draw"))
    assert (loaded.decision.prompt.key, loaded.decision.prompt.side, loaded.now.state.card_effects) == (
        "cards",
        0,
        (),
    )
    driver.press("undo")
    assert (driver.label("hand/0"), driver.session.cards.drafted) == ("Static", ())
    driver.press("undo")
    assert (stage.asked, driver.session.side, driver.screen) == ("discard", 0, driver.battle)


def test_against_the_computer_the_hand_is_up_and_stays_up(window):
    stage = opening(("Static",))
    stage.game.players = PERSON, Computer("bot")
    driver = window(stage)
    driver.drag("hand/0/0", "b2.1")
    assert driver.has("hand/2")
    driver.wait()
    assert (effects(stage), stage.asked, driver.has("hand/1")) == ([("Static", "b2")], "cards", True)
    driver.press("undo", "dialog/yes")  # one undo takes back the card with its target
    assert (effects(stage), stage.asked, driver.label("hand/0")) == ([], "cards", "Static")


def test_the_turns_card_costs_no_input_and_an_empty_hand_fills_itself_against_the_computer(window):
    stage = opening((), dice=[6, 1], phase=Phase.END)
    stage.game.players = PERSON, Computer("bot")
    driver = window(stage)
    driver.wait()
    assert (stage.asked, driver.session.story.turn_report is not None) == ("priority", True)
    driver.enter()
    assert (stage.asked, driver.has("hand/2")) == ("cards", True)


def test_a_drag_previews_its_effect_and_is_cancelled_anywhere_but_on_a_target(window):
    driver = window(stage := opening(("Ranging Shots",), phase=Phase.CARDS))
    driver.enter()
    driver.drag("hand/0/1", (25, 20))
    driver.drag("hand/0/1", "a2.1")
    assert (effects(stage), driver.label("hint").startswith("Not on Sabre")) == ([], True)
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.pixel("hand/0/1"), button=pygame.BUTTON_LEFT)
    driver.post(pygame.MOUSEMOTION, pos=driver.pixel("a.1"))
    assert "needs 2 less to hit" in driver.session.active_tool.preview.report.summary
    driver.post(pygame.WINDOWFOCUSLOST)
    assert (effects(stage), driver.session.cards.aim) == ([], None)


def test_a_click_drafts_a_target_and_a_second_click_plays_the_card(window):
    driver = window(stage := opening(("Static",), phase=Phase.CARDS))
    driver.press("cards/look", "hand/0/0")
    other = "b2" if driver.session.cards.aim.draft.id == "b" else "b"
    driver.click(f"{other}.1")
    assert effects(stage) == []
    driver.click(f"{other}.1")
    assert effects(stage) == [("Static", other)]


@pytest.mark.parametrize(("inside", "damage"), [("a3", {}), ("b3", {0: 2})])
def test_enter_never_brings_a_building_down_on_ones_own_squad(window, inside, damage):
    town = Stage(deck=DECK).terrain("building", 20, 20, 26, 26).indoors(inside, "Legionnaires", group=3)
    driver = window(stage := opening(("Gas Main",), dice=[1] * 9, phase=Phase.CARDS, stage=town))
    driver.press("cards/look", "hand/0/0")
    driver.enter()
    assert stage.state.garrison_damage == damage


def test_a_hint_while_drafting_is_about_the_drafters_own_cards(window):
    driver = window(stage := opening(("Staff Work",), ("Cut Wires",)))
    driver.enter()
    driver.enter()
    driver.press("ask hint", "advice/show")
    assert ("Play" in driver.label("advice"), "Cut Wires" in on_screen(driver)) == (True, False)
    assert (stage.asked, driver.session.side) == ("discard", 0)


def test_the_second_player_may_play_while_the_computer_does_and_the_turns_card_covers_no_card(window):
    stage = opening(("One Step Ahead",), (), dice=[6, 1], phase=Phase.END)
    stage.game.players = Computer("bot"), PERSON
    driver = window(stage)
    while not driver.has("hand/0"):
        driver.app.frame([], 2)
    rects = dict(driver.app.ui.floating_rects)
    assert rects.pop("turn card").collidelist(list(rects.values())) < 0
    slot, use = next(
        (slot, use) for slot in range(3) for use in (0, 1) if driver.session.cards.reach(slot, use).targets
    )
    name = driver.label(f"hand/{slot}")
    drag_to_list(driver, f"hand/{slot}/{use}", driver.session.cards.reach(slot, use).targets[0].id)
    driver.wait()
    plays = [event.text for event in stage.game.events if event.reveals]
    assert (len(plays) > 1, plays[-1].endswith(name), stage.asked) == (True, True, "cards")


def test_only_a_real_opponent_is_told_to_look_away(window):
    driver = window(opening(OTHERS))
    assert driver.label("hint").endswith("look away.")
    driver.app.teach(syllabus.find("cards"), 1)
    driver.app.frame([])
    driver.wait()
    assert driver.has("cards/look") and "look away" not in driver.label("hint")


def test_the_cards_keep_their_places_when_one_is_drafted(window):
    driver = window(opening(("Static", "Ranging Shots", "Weak Seam")))
    driver.enter()

    def places():
        return {driver.label(f"hand/{slot}"): driver.pixel(f"hand/{slot}") for slot in range(3)}

    before = places()
    driver.drag("hand/0/0", "b2.1")
    assert driver.label("hand/2/whole") == "Take back" and places() == before
