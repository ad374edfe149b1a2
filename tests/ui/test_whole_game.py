from random import Random

import pygame
import pytest

from game.engine.decisions import Assign, Move
from game.engine.dice import Dice
from game.engine.game import Game
from game.systems.eggzone.files.library import ARMIES, QUICK_ARMIES, SCENARIOS, battle_setup
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.setup import make_setup
from game.systems.eggzone.ui import title
from tests.soaking import soaked
from tests.systems.eggzone.army_lists import half_of
from tests.systems.eggzone.staging import Stage

pytestmark = pytest.mark.long

FACTIONS = "ucm", "scourge", "phr", "shaltari", "resistance"


def test_a_whole_game_by_mouse_and_keys_alone(window, monkeypatch):
    armies = [half_of(ARMIES.get(name), side) for side, name in enumerate(QUICK_ARMIES)]
    usual = battle_setup()
    setup = make_setup(usual.table, armies, usual.scenario, usual.rules, usual.deck)
    monkeypatch.setattr(title, "battle_setup", lambda: setup)
    driver, rng, drafted = window(size=(1100, 640)), Random(0), []
    for widget in ("settings", "animation/fast", "back", "quick battle"):
        driver.click(widget)
    while not driver.has("result/headline"):
        decision, scene = driver.session.decision, driver.session.scene
        if (
            isinstance(decision, Move)
            and decision.prompt.key.startswith(("fly", "move", "bring on", "disembark"))
            and not driver.session.has_drafted_orders
        ):
            (x, y), lead = rng.choice(scene.markers).at, scene.tokens[decision.pieces[0]]
            edge = scene.sides[lead.side].edges[0][0][1]
            goal = (
                (x, abs(edge - 9))
                if lead.can_fly and not lead.at
                else (x + rng.uniform(-2, 2), y + rng.uniform(-2, 2))
            )
            driver.drag(lead.id, goal) if lead.at else driver.click(goal)
            drafted.append(driver.session.has_drafted_orders)
        enemies = [
            key for key, token in scene.tokens.items() if token.at and token.side != driver.session.side
        ]
        order = driver.session.draft and driver.session.draft.current
        if enemies and (isinstance(decision, Assign) or (order and order.targets)):
            driver.click(rng.choice(enemies))
        driver.enter()
        if driver.has("dialog/yes"):
            driver.enter()
        assert driver.clicks < 2000

    game = driver.game
    assert (game.scene.turn, driver.label("result/headline")) == (6, game.outcome.headline)
    assert {"3.4", "4.4.2", "5.2", "9.4.6"} <= {event.rule for event in game.events}
    assert game.ruleset.faults(game.now) == []
    assert drafted.count(True) > 20


@pytest.mark.parametrize("seed", soaked(range(20)))
def test_a_game_that_is_played_by_enter_alone_comes_to_an_end(window, seed):
    """The first game has half of each army, to be quick."""
    names = [f"{FACTIONS[(seed + side * (1 + seed // 5)) % len(FACTIONS)]}-750" for side in (0, 1)]
    usual = battle_setup(scenario=SCENARIOS.paths()[seed % len(SCENARIOS.paths())])
    armies = [ARMIES.get(name) if seed else half_of(ARMIES.get(name), 0) for name in names]
    setup = make_setup(usual.table, armies, usual.scenario, usual.rules, usual.deck)
    driver = window(size=(960, 540))
    driver.app.change_settings(animation="off")
    driver.app.play(game := Game.start(EGG_ZONE, setup, Dice(seed)))
    while game.decision:
        driver.enter_until_answered()
        assert len(game.history) < 1500
    assert (game.outcome is not None, game.ruleset.faults(game.now)) == (True, [])


def test_an_aircraft_is_flown_shot_down_and_crashes_by_mouse_and_keys_alone(window):
    stage = Stage().place("a", "Condor", (10, 10), dp=1).place("a2", "Sabre", "a.1")
    stage.place("a3", "Sabre", (4, 40), group=2).place("b", "Reaper", (19, 15))
    driver = window(stage.start([6] * 6))
    driver.drag("a.1", (27, 10))
    driver.enter()
    driver.click((22, 10))
    driver.enter()
    assert (stage.dp("a.1"), {"5.5", "5.6"} <= stage.rules_used) == (0, True)


@pytest.mark.parametrize("seed", soaked(range(2)))
def test_random_clicks_keys_and_resizes_raise_nothing(window, seed):
    driver, rng = window(seed=seed), Random(seed)
    keys = [*map(ord, "\r\r\r \x1bnpqrvzsh12[]=-"), pygame.K_LEFT, pygame.K_F1]
    seen = set()
    for step in range(600 if seed else 300):
        if step % 200 == 0:  # a rule leads to its lesson, and that to the rest of them
            driver.app.home()
            driver.app.frame([])
            driver.click("quick battle")
            if step == 200:
                driver.click("score 0")
            elif step == 400:
                driver.key(pygame.K_F1)
            seen.add(type(driver.screen).__name__)
        roll, widgets = rng.random(), [widget for widget in driver.app.ui.widgets if widget.action]
        spot = tuple(rng.randrange(side) for side in driver.app.window.size)
        if roll < 0.25:
            driver.click(rng.choice(widgets).id)
        elif roll < 0.65:
            kind = rng.choice([pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])
            driver.post(kind, pos=spot, button=rng.choice([1, 1, 1, 3]))
        elif roll < 0.95:
            driver.key(rng.choice(keys), rng.choice([0] * 8 + [pygame.KMOD_CTRL, pygame.KMOD_SHIFT]))
        elif roll < 0.99:
            driver.post(pygame.MOUSEWHEEL, x=0, y=rng.randint(-3, 3))
        else:
            driver.app.window.size = rng.randint(960, 1500), rng.randint(540, 900)
            driver.post(pygame.WINDOWSIZECHANGED)
        driver.app.frame([], 0.1)
        if step % 4 == 0 and not driver.screen.is_busy():
            assert driver.is_up_to_date()
        seen.add(type(driver.screen).__name__)
    assert {"BattleScreen", "RulesScreen", "ScoreScreen"} <= seen
