"""Playing against the computer, and asking it for hints. Its tactics are scripted here."""

import json
import multiprocessing
from concurrent.futures import Future

import pygame
import pytest

from game import load_game, registry, save_game
from game.app.title import TitleScreen
from game.bot import thinker
from game.bot.advice import Advice, Strength
from game.bot.thinker import Thinker
from game.engine.answers import Moves, Pick, Route
from game.engine.dice import Dice
from game.engine.game import Game, StandingOrder
from game.engine.players import PERSON, Computer
from game.systems.eggzone.files.house import standard_data
from game.ui.settings import write_settings
from tests.systems.eggzone.staging import Stage

REASON = "Because I say so."
SMALL = 1100, 640


class Script(Thinker):
    """It answers only when the test says what."""

    def __init__(self):
        super().__init__()
        self.asked = []

    def submit(self, briefing, bot):
        self.asked.append(future := Future())
        return future


@pytest.fixture
def seated(window):
    def open_window(stage, *players):
        stage.game.players = players
        return window(stage, size=SMALL, thinker=Script())

    return open_window


def advise(driver, answer):
    driver.app.thinker.asked[-1].set_result(Advice(answer, REASON))
    driver.app.frame([])


def play(driver, answer):
    """The computer decides, and the player skips the wait and the animation."""
    advise(driver, answer)
    driver.key(pygame.K_SPACE)
    driver.key(pygame.K_SPACE)


def duel(dice=(), deck=(), **state):
    stage = Stage(deck=deck).place("a", "Sabre", (10, 10)).place("b", "Hunter", (20, 10))
    return stage.start(dice, **state)


def card_players():
    deck = standard_data().deck
    draws = next(i for i, card in enumerate(deck) if card.name == "Staff Work")
    others = [i for i in range(len(deck)) if i != draws]
    return duel(deck=deck, phase="cards", sides_to_handle_cards=(0, 1), hands=((draws,), tuple(others[:2])))


def drive(to):
    return Moves((Route("a.1", ((10, 10), to), 90),), "move")


def on_screen(driver):
    return "\n".join(f"{widget.id} {widget.label} {widget.tip}" for widget in driver.app.ui.widgets)


def test_the_title_and_the_set_up_seat_the_computer(window):
    driver = window(size=SMALL, thinker=Script())
    driver.click("play the computer")
    assert driver.game.players == (PERSON, Computer(Strength.NORMAL))
    driver.app.home()
    driver.app.frame([])
    for widget in ("set up", "scenario/Field set-up", "seat 0/easy", "seat 1/hard", "start"):
        driver.click(widget)
    assert (driver.game.ruleset.name, driver.game.players) == (
        "field-setup",
        (Computer(Strength.EASY), Computer(Strength.HARD)),
    )


def test_its_move_is_shown_as_a_plan_and_nobody_can_answer_for_it(seated):
    driver = seated(stage := duel(), Computer("bot-easy"), PERSON)
    driver.drag("a.1", (12, 12))
    for key in (pygame.K_RETURN, pygame.K_p, pygame.K_i):
        driver.key(key)
    assert (stage.game.step.inputs, driver.label("hint")) == ((), "Thinking…")
    advise(driver, drive((13, 10)))
    driver.app.frame([], 0.5)
    assert ([route.path[-1] for route in driver.session.tool.ghosts], stage.now.at("a.1")) == (
        [(13, 10)],
        (10, 10),
    )
    assert "easy computer" in driver.label("prompt")
    assert REASON not in on_screen(driver)
    assert driver.is_up_to_date()
    driver.app.frame([], 0.6)
    assert (stage.now.at("a.1"), bool(driver.session.playback)) == ((13, 10), True)


def test_its_plan_is_told_in_the_third_person_without_the_endings_that_it_may_not_take(seated):
    stage = Stage().place("a", "Condor", (10, 10)).place("a2", "Sabre", "a.1")
    stage.place("b", "Hunter", (14, 11)).start()
    plan = Moves((Route("a.1", ((10, 10), (13, 10)), 0),), "move")
    refusal = stage.game.decision.check(Moves(plan.routes, "land")).text
    driver = seated(stage, Computer("bot"), PERSON)
    advise(driver, plan)
    assert driver.label("prompt").endswith("computer, is moving Condor")
    assert driver.label("hint") == "It will fly here."
    assert driver.session.tool.ghosts
    assert not [label for label in driver.battle.table.labels if refusal in label.text]


def test_it_waits_for_the_ruler_and_a_drag_pans_where_a_click_hurries(seated):
    driver = seated(stage := duel(), Computer("bot"), PERSON)
    advise(driver, drive((13, 10)))
    driver.key(pygame.K_r)
    driver.drag("a.1", "b.1")
    driver.app.frame([], 5)
    assert (driver.session.instruments.current.span, stage.now.at("a.1")) == (((10, 10), (20, 10)), (10, 10))
    driver.key(pygame.K_r)
    there = driver.pixel((24, 14))
    driver.drag((20, 14), (24, 14))
    assert (driver.pixel((20, 14)), stage.now.at("a.1")) == (pytest.approx(there, abs=1), (10, 10))
    driver.click((20, 14))
    assert stage.now.at("a.1") == (13, 10)


def test_a_move_out_of_view_can_be_found(seated):
    driver = seated(duel(), Computer("bot"), PERSON)
    advise(driver, drive((13, 10)))
    assert not driver.has("beacon")
    driver.wheel((44, 44), 8)
    assert driver.label("beacon").startswith("↖")
    driver.key(pygame.K_k)
    driver.press("beacon")
    assert (driver.can_see((13, 10)), driver.has("beacon")) == (True, False)


def test_its_cards_stay_secret_and_the_players_stay_at_hand(seated):
    driver = seated(stage := card_players(), Computer("bot"), PERSON)
    advise(driver, Pick("card 0 0"))
    driver.click("hand")
    assert [driver.label(f"hand/{slot}") for slot in (0, 1)] == [
        card.name for card in stage.game.scene.sides[1].hand
    ]
    assert "Staff Work" not in on_screen(driver)
    driver.click("hand/0/0")
    driver.app.frame([], 5)
    assert stage.game.events == []
    driver.key(pygame.K_SPACE)
    assert "plays Staff Work" in driver.label("banner")
    driver.key(pygame.K_SPACE)
    assert "plays Staff Work" in driver.label("hint")


def test_a_reaction_is_plainly_the_players_turn(seated):
    stage = Stage().place("a", "Condor", (10, 10)).place("b", "Reaper", (20, 14)).start()
    driver = seated(stage, Computer("bot"), PERSON)
    play(driver, drive((22, 10)))
    assert stage.asked == "react a"
    assert ("Over to you, Amber" in driver.label("prompt"), driver.has("offer/fire")) == (True, True)


def test_standing_orders_never_answer_for_it(seated):
    stage = Stage().place("a", "Condor", (10, 10)).place("b", "Reaper", (20, 14)).start()
    topic = stage.game.ruleset.order_topics[0].id
    stage.game.give_order(1, topic, StandingOrder.DECLINE)
    driver = seated(stage, PERSON, Computer("bot"))
    driver.click("orders")
    assert driver.has(f"order 0 {topic}")
    driver.click("roster/tab/1")
    assert (driver.has("orders"), driver.has(f"order 1 {topic}")) == (False, False)
    stage.answer(drive((22, 10)))
    assert (stage.asked, stage.game.orders[1, topic]) == ("react a", StandingOrder.DECLINE)


def test_the_player_types_the_computers_dice_and_the_coach_leaves_it_alone(seated):
    write_settings({"coach": True, "animation": "off"})
    driver = seated(stage := duel(typed=True), Computer("bot"), PERSON)
    advise(driver, Pick("stay"))
    advise(driver, stage.game.decision.default())
    assert (stage.asked, driver.has("tray"), driver.has("ask hint")) == ("dice", True, False)
    assert len(driver.app.thinker.asked) == 2

    driver.app.play(wasteful := duel().pick("stay").game)
    driver.session.change_players((Computer("bot"), PERSON))
    advise(driver, Pick("hold"))
    assert (driver.screen, wasteful.decision.prompt.key) == (driver.battle, "move b")


def test_undo_goes_back_over_its_answers_and_drops_the_one_on_its_way(seated):
    write_settings({"animation": "off"})
    driver = seated(stage := duel([1] * 9), PERSON, Computer("bot"))
    driver.wait()
    driver.press("order/hold fire")
    driver.key(pygame.K_p)
    advise(driver, Pick("stay"))
    assert stage.asked == "shoot b"
    driver.click("undo")
    advise(driver, Pick("hold"))
    assert (stage.asked, driver.screen) == ("move a", driver.battle)

    driver.key(pygame.K_RETURN)
    driver.click("undo")
    assert ("same dice" in driver.screen.message, "both" in on_screen(driver) + driver.screen.message) == (
        True,
        False,
    )
    driver.click("dialog/yes")
    assert (stage.asked, stage.dice_rolled) == ("move a", 0)


def test_two_computers_can_be_paused_stepped_taken_over_and_left(seated):
    driver = seated(stage := card_players(), Computer("bot"), Computer("bot-hard"))
    driver.key(pygame.K_k)
    advise(driver, Pick("done"))
    driver.key(pygame.K_h)
    assert (driver.has("hand"), driver.screen.is_busy(), driver.session.side) == (False, False, 0)
    driver.key(pygame.K_SPACE)
    for widget in ("players", "seat 1/person", "dialog/yes"):
        driver.click(widget)
    advise(driver, Pick("done"))
    assert (stage.asked, driver.has("option/done")) == ("cards", True)
    driver.click("menu")
    driver.click("menu/title")
    assert isinstance(driver.screen, TitleScreen)
    driver.click("continue")
    assert driver.game.players == (Computer("bot"), PERSON)


def test_the_menu_hands_a_side_over_and_nobody_is_then_asked_to_agree(seated):
    driver = seated(duel(), PERSON, PERSON)
    for widget in ("menu", "menu/players", "seat 0/hard", "dialog/yes"):
        driver.click(widget)
    assert (driver.game.players, "hard computer" in driver.label("prompt")) == (
        (Computer("bot-hard"), PERSON),
        True,
    )
    for widgets in (["menu", "menu/referee"], ["menu", "menu/score"]):
        for widget in widgets:
            driver.click(widget)
        assert "agree" not in on_screen(driver) + driver.screen.message
        driver.click("dialog/yes")
    assert driver.has("result/headline")


def test_a_seat_that_this_release_lacks_goes_to_a_person(window, tmp_path):
    save_game(duel().game, path := tmp_path / "later.eggsave")
    path.write_text(
        json.dumps(json.loads(path.read_text(encoding="utf-8")) | {"seats": ["bot-genius", "bot"]}),
        encoding="utf-8",
    )
    driver = window(size=SMALL)
    driver.app.play(load_game(path))
    driver.app.frame([])
    assert (driver.game.players, driver.has("option/stay")) == ((PERSON, Computer("bot")), True)


def test_play_goes_on_after_a_bug_an_illegal_answer_or_no_answer(seated, monkeypatch):
    driver = seated(stage := duel(), Computer("bot"), PERSON)
    driver.app.thinker.asked[-1].set_exception(KeyError("a9"))
    driver.app.frame([])
    assert ("KeyError" in driver.label("hint"), driver.screen.is_busy()) == (True, False)
    driver.click("computer/retry")
    advise(driver, drive((40, 10)))
    assert "refused" in driver.label("hint")
    monkeypatch.setattr(thinker, "PATIENCE", -1)
    driver.click("computer/retry")
    assert "no answer" in driver.label("hint")
    driver.click("computer/default")
    assert stage.asked != "move a"


def test_a_real_worker_answers_and_is_replaced_when_it_dies(window):
    (stage := duel()).game.players = Computer("bot-easy"), PERSON
    others = set(multiprocessing.active_children())
    driver = window(stage, size=SMALL, thinker=Thinker())
    (worker,) = set(multiprocessing.active_children()) - others
    worker.kill()

    def think():
        while driver.session.match.computer_turn.is_thinking:
            pygame.time.wait(50)
            driver.app.frame([])

    think()
    assert "has stopped" in driver.label("hint")
    driver.click("computer/retry")
    think()
    driver.key(pygame.K_SPACE)
    assert stage.game.history or stage.game.step.inputs
    driver.app.thinker.close()
    assert set(multiprocessing.active_children()) == others


def test_the_computers_prompt_is_in_the_third_person(window):
    system = registry.system_of("deathzap")
    game = Game.start(system.ruleset, system.default_setup(), Dice(1))
    game.players = Computer(Strength.NORMAL), Computer(Strength.NORMAL)
    driver = window(size=SMALL, thinker=Script())
    driver.app.play(game)
    driver.app.frame([])
    assert driver.label("prompt").endswith(": pick its edge")


def test_a_hint_is_drafted_with_its_reason_and_can_be_changed_or_taken(seated):
    driver = seated(stage := duel(), PERSON, PERSON)
    driver.key(pygame.K_i)
    assert "Thinking" in driver.label("advice")
    advise(driver, drive((13, 10)))
    assert "Thinking" in driver.label("advice")
    advise(driver, Pick("hold"))
    assert (REASON in driver.label("advice"), stage.now.at("a.1")) == (True, (10, 10))
    driver.click((10, 13))
    assert (driver.has("advice/take"), pygame.K_RETURN in driver.widget("offer/move").keys) == (False, True)
    driver.press("advice/show")
    assert driver.is_up_to_date()
    driver.key(pygame.K_RETURN)
    assert (stage.now.at("a.1"), stage.asked, driver.has("advice")) == ((13, 10), "move b", False)


def test_a_hint_can_be_ignored_and_the_coach_never_argues_with_one(seated):
    write_settings({"coach": True})
    driver = seated(stage := duel(), PERSON, PERSON)
    driver.click("ask hint")
    driver.key(pygame.K_RETURN)
    advise(driver, drive((13, 10)))
    assert (stage.now.at("a.1"), driver.has("advice")) == ((10, 10), False)
    driver = seated(stage := duel(), PERSON, PERSON)
    driver.click("ask hint")
    driver.key(pygame.K_ESCAPE)
    assert (driver.has("advice"), driver.screen) == (False, driver.battle)
    driver.click("ask hint")
    advise(driver, Pick("stay"))
    advise(driver, Pick("hold"))
    driver.click("advice/take")
    assert (stage.asked, stage.dice_rolled) == ("move b", 0)


@pytest.mark.parametrize("opponent", [PERSON, Computer("bot")])
def test_a_hint_about_a_card_waits_to_be_asked_for_if_another_person_is_there(seated, opponent):
    driver = seated(stage := card_players(), PERSON, opponent)
    driver.key(pygame.K_i)
    advise(driver, Pick("card 0 0"))
    if opponent == PERSON:
        assert [words in on_screen(driver) for words in ("Staff Work", REASON, "advice/take")] == [False] * 3
        driver.click("advice/show")
    assert ("Staff Work" in driver.label("advice"), driver.has("hand/0/0")) == (True, True)
    driver.key(pygame.K_RETURN)
    assert "plays Staff Work" in stage.game.events[0].text


def test_taking_back_a_concession_and_taking_over_the_computers_seat_are_logged(seated):
    driver = seated(stage := duel(), PERSON, Computer("bot"))
    driver.press("menu", "menu/concede 0", "dialog/yes", "result/table", "undo", "dialog/yes")
    driver.press("menu", "menu/players", "seat 1/person", "dialog/yes")
    taken_back, taken_over = (event.text for event in stage.game.events if event.is_note)
    assert taken_back == "A decision was taken back. It ended the game."
    assert taken_over.startswith("A person took over")
