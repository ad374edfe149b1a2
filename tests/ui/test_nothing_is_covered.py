"""Over whole games, no panel, dice or banner covers the acting squad or its target, and no labels overlap."""

from collections import Counter
from itertools import combinations

import pygame
import pytest
from pygame import FRect

from game import registry
from game.bot.playout import make_players
from game.engine.answers import Moves
from game.engine.dice import Dice
from game.engine.events import Fired, Moved
from game.engine.game import Game
from game.match.orders.dictation import Dictation
from game.systems.eggzone.files.library import ARMIES, QUICK_ARMIES, battle_setup
from game.systems.eggzone.rules.state.setup import make_setup
from game.ui.battle.tools.assign import AssignTool
from tests.soaking import soaked
from tests.systems.eggzone.army_lists import half_of

pytestmark = pytest.mark.long

STEP = 0.5  # seconds between the frames of an animation that are looked at
ROLES = "acting squad", "ghost", "chosen target", "mover", "shooter", "target"


class Watcher:
    """Checks frames. It finds who is acting from the scene and the events, and never asks the camera."""

    def __init__(self, driver):
        self.driver, self.seen, self.faults = driver, Counter(), []
        self.covered = []  # for each drafted move or order, the share of the window that panels cover
        self.tank_widths = []  # in pixels, of each tank whose move was drafted

    def settle(self, with_figures=True):
        """Let the animation and the camera come to rest, checking the frames on the way.

        An order's figures are slow, and need not be waited for if it is about to be replaced.
        """
        driver, session = self.driver, self.driver.session
        if with_figures:
            driver.finish_figures()
        elif session.draft:
            session.draft.finish()
        driver.write("")  # any input has the window drawn afresh
        self.check()
        while driver.screen is driver.battle and (session.scheduler.is_busy or driver.battle.table.is_busy):
            driver.app.frame([], STEP)
            self.check()

    def check(self):
        if self.driver.screen is not self.driver.battle:
            return
        ui, table = self.driver.app.ui, self.driver.battle.table
        panels = ui.floating_rects
        self.seen.update(panels.keys())
        labels = table.labels
        self.seen["labels"] += len(labels)
        for first, second in combinations(labels, 2):
            self.require(not first.rect.colliderect(second.rect), f"{first.text} overlaps {second.text}")
        for name, panel in panels.items():
            for label in labels:
                self.require(not ui.pixels(panel).colliderect(label.rect), f"{label.text} is over {name}")
        if table.camera.is_moving:
            return
        if self.driver.has("beacon") and self.driver.session.draft and not self.driver.session.playback:
            # The table keeps still for an order. The button that points to what is hidden must show it all.
            self.driver.key(pygame.K_f)
            if table.camera.is_moving:
                return
        for role, at, radius in self.subjects():
            self.seen[role] += 1
            x, y = table.camera.position_of(at)
            reach = radius / table.camera.unit
            self.require(
                ui.rect.contains(FRect(x - reach, y - reach, 2 * reach, 2 * reach)), f"{role} is out of view"
            )
            for name, panel in panels.items():
                gap = (x - min(max(x, panel.left), panel.right), y - min(max(y, panel.top), panel.bottom))
                self.require(gap[0] ** 2 + gap[1] ** 2 >= (reach - 1) ** 2, f"{name} covers the {role}")

    def measure_the_draft(self):
        ui, session, camera = self.driver.app.ui, self.driver.session, self.driver.battle.table.camera
        self.covered.append(
            sum(rect.w * rect.h for rect in ui.floating_rects.values()) / ui.rect.w / ui.rect.h
        )
        tokens = filter(None, map(session.scene.tokens.get, moving_pieces(session)))
        self.tank_widths += [2 * token.radius * camera.view.ppi for token in tokens if "tank" in token.art]

    def subjects(self):
        """Yield the role, place and radius of each model that must be in view."""
        session = self.driver.session
        if playback := session.playback:
            tokens, effect = playback.tokens, playback.event.effect
            pieces = {}
            if isinstance(effect, Fired):
                pieces = dict.fromkeys(effect.shooters, "shooter") | dict.fromkeys(effect.targets, "target")
            elif isinstance(effect, Moved):
                pieces = {route.piece: "mover" for route in effect.routes}
        else:
            tokens, tool = session.scene.tokens, session.tool
            pieces = dict.fromkeys(moving_pieces(session), "acting squad")
            if order := session.draft and session.draft.current:
                acting = (key for key, token in session.roster_scene.tokens.items() if token.active)
                shots = [shot for part in order.volleys for shot in part.shots.shots]
                pieces |= dict.fromkeys([*acting, *(shot.piece for shot in shots)], "acting squad")
                pieces |= {shot.target: "chosen target" for shot in shots}
            elif isinstance(tool, AssignTool):
                pieces |= {row.id[0]: "acting squad" for row in tool.aimer.rows}
                pieces |= {shot.target: "chosen target" for shot in tool.draft.shots}
            elif not pieces:
                pieces = {key: "acting squad" for key, token in tokens.items() if token.active}
            for route in tool.ghosts:
                if route.piece in tokens:
                    yield "ghost", route.path[-1], tokens[route.piece].radius
        for piece, role in pieces.items():
            if (token := tokens.get(piece)) and token.at:
                yield role, token.at, token.reach

    def require(self, is_so, fault):
        if not is_so:
            session = self.driver.session
            when = session.playback.event.text if session.playback else session.view.prompt
            self.faults.append(f"{fault}, in step {len(self.driver.game.history)}: {when}")


def moving_pieces(session):
    order = session.draft and session.draft.current
    return [piece for part in order.moves for piece in part.decision.pieces] if order else session.view.moving


def start(window, name, seed, setup=None):
    driver, system = window(size=(1366, 768)), registry.system_of(name)
    driver.app.play(Game.start(system.ruleset, setup or system.default_setup(), Dice(seed)))
    driver.app.frame([])
    return driver


def watch(driver, seed, until=lambda watcher: False):
    """Have the easy computer choose for two people, and draft each order or answer before it is given."""
    game, watcher, players = driver.game, Watcher(driver), make_players(["bot-easy"] * 2, seed)
    while (decision := game.decision) and not until(watcher):
        session, player = driver.session, players[decision.prompt.side]
        answer = player.answer(decision, game.now)
        if order := session.draft and order_beginning_with(answer, session.draft, player):
            session.tool.adopt(order)
            watcher.settle()
            watcher.measure_the_draft()
            session.carry_out_orders()
            if driver.screen is not driver.battle and game.decision is decision:  # it may cost a model
                driver.key(pygame.K_RETURN)
        else:
            session.tool.propose(answer)
            watcher.settle()
            if isinstance(answer, Moves):
                watcher.measure_the_draft()
            session.answer(answer)
        assert game.decision is not decision
        watcher.settle(with_figures=False)
    return watcher


def order_beginning_with(answer, draft, player):
    dictation = Dictation(draft.planner, draft.start)
    dictation.answer(answer)
    while asked := dictation.asked:
        dictation.answer(player.answer(asked.decision, asked.now))
    return dictation.order


def half_a_quick_battle():
    armies, usual = [half_of(ARMIES.get(name), 0) for name in QUICK_ARMIES], battle_setup()
    return make_setup(usual.table, armies, usual.scenario, usual.rules, usual.deck)


@pytest.mark.parametrize("seed", soaked(range(5)))
def test_nothing_that_matters_is_covered_in_a_whole_battle(window, seed):
    """To be quick, the first game has half of each army, and stops after turn 3. The others are whole."""
    driver = start(window, "eggzone", seed, None if seed else half_a_quick_battle())
    watcher = watch(driver, seed, until=lambda _: not seed and driver.game.now.state.turn > 3)
    assert watcher.faults == []
    assert {*ROLES, "labels", "dice", "banner", "recap", "report", "turn card"} <= set(watcher.seen)
    assert max(watcher.covered) <= 0.25
    assert min(watcher.tank_widths) >= 28


@pytest.mark.soak
@pytest.mark.parametrize("name", ["zone-mortalis", "deathzap", "deadzone"])
def test_nothing_that_matters_is_covered_in_a_whole_skirmish(window, name):
    watcher = watch(start(window, name, 0), 0)
    assert watcher.faults == []
    assert {"acting squad", "shooter", "target", "labels", "dice"} <= set(watcher.seen)


def test_the_watcher_notices_a_squad_that_the_camera_has_left_behind(window):
    driver = start(window, "eggzone", 0)
    driver.app.change_settings(follow_camera=False)
    driver.wheel((24, 24), 8)
    assert watch(driver, 0, until=lambda watcher: watcher.faults).faults


def test_both_edges_are_in_view_while_one_is_chosen(window):
    driver = start(window, "eggzone", 0)
    driver.wait()
    assert driver.game.decision.prompt.picks_edge
    assert all(driver.can_see((x, y)) for x in range(0, 49, 4) for y in (0, 48))
