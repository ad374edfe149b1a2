"""The title screen."""

from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import pygame
from pygame import FRect

from game.app.skirmishes import SkirmishesScreen
from game.bot.advice import Strength
from game.draw import palette
from game.draw.ground import terrain_picture
from game.draw.tokens import draw_tokens
from game.draw.viewport import Viewport
from game.engine import saves
from game.engine.dice import Dice
from game.engine.game import Game
from game.engine.players import PERSON, Computer
from game.engine.scene import Token
from game.errors import InputError
from game.files import library
from game.files.watching import Watch
from game.folders import personal
from game.match import autosave
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.files.library import QUICK_MAP, battle_setup
from game.systems.eggzone.files.plans import PLANS, UNSAVED_PLANS
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.ui.armies.shelf import ArmiesScreen
from game.systems.eggzone.ui.calculator.screen import CalculatorScreen
from game.systems.eggzone.ui.rehearsal.shelf import PlansScreen
from game.systems.eggzone.ui.setup import SetupScreen
from game.teach.lessons import syllabus
from game.ui.screen import Host, Screen
from game.ui.screens.controls import ControlsScreen
from game.ui.screens.rules import RulesScreen
from game.ui.screens.saves import LoadScreen
from game.ui.screens.settings import SettingsScreen
from game.ui.tables.shelf import TablesScreen
from game.ui.teach.learn import LearnScreen
from game.ui.widgets import ENTER, Action, Column, Ui, last, split, trimmed

_CREDIT = "An unofficial fan project. Dropzone Commander is by Hawk Wargames and TTCombat."
_INVITATION = "Learn by doing, on the real table. In about 15 minutes you will be ready for a first battle."
_HOTSEAT = "For two people at this screen."
_ALONE = "The quick battle, against the normal computer. Set up a battle has the easy and the hard one."
_SKIRMISHES = "Three smaller games on the same table: Zone Mortalis, Deathzap and Deadzone."
_TABLEAU = [
    ("ucm-dropship", 0, 1.0, (23.2, 30.5), -70, True),
    ("ucm-gunship", 0, 0.75, (18.6, 26.4), -25, True),
    ("ucm-tank", 0, 0.65, (22.4, 25.6), -20, False),
    ("ucm-tank", 0, 0.65, (24.2, 26.6), -35, False),
    ("ucm-aa-tank", 0, 0.65, (21.8, 23.6), -5, False),
    ("scourge-tank", 1, 0.65, (33.6, 23.4), 175, False),
    ("scourge-tank", 1, 0.65, (35.2, 24.6), 185, False),
    ("scourge-infantry", 1, 0.5, (30.2, 19.2), 140, False),
    ("scourge-dropship", 1, 1.0, (35.6, 17.5), 120, True),
]


class TitleScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._last_game: Path | None = None
        self._watch = Watch([])
        self.resume()

    def resume(self) -> None:
        root = personal("autosaves")
        self._last_game = next(iter(autosave.heads(root)), None)
        self._watch = Watch(filter(None, [root, self._last_game]))
        try:
            head = saves.peek(self._last_game) if self._last_game else None
            self._last_summary = head.summary if head else ""
            self._is_unfinished = head is not None and not head.finished
        except InputError:
            self._last_summary, self._is_unfinished = "The last autosave cannot be read", False

    def poll(self) -> bool:
        """Another window may have played since."""
        if has_changed := self._watch.has_changed():
            self.resume()
        return has_changed

    def draw(self, ui: Ui) -> None:
        host = self.host
        ui.surface.blit(_backdrop(ui.surface.size, ui.scale))
        column = Column(ui.rect.w * 0.07, ui.rect.centery - 290, 360, ui.rect)
        ui.text("EGG ZONE", column.take(72), 62, bold=True)
        ui.text("Measure freely. Every rule enforced, and shown.", column.take(24, gap=36), 15, palette.DIM)

        def start(name: str, rect: FRect, action: Action, is_primary: bool, tip: str = "") -> None:
            accent, keys = (palette.LINK, ENTER) if is_primary else (None, ())
            ui.button(name, rect, name.capitalize(), action, accent=accent, tip=tip, keys=keys, size=16)

        if self._last_game:
            start("continue", column.take(48, 4), partial(host.open, self._last_game), self._is_unfinished)
            ui.paragraph(self._last_summary, column, 12, palette.DIM, gap=12)
        hotseat, alone = split(column.take(48, 8), 2)
        start("quick battle", hotseat, partial(quick_battle, host), not self._is_unfinished, _HOTSEAT)
        start("play the computer", alone, partial(quick_battle, host, Strength.NORMAL), False, _ALONE)
        set_up, rehearse = split(column.take(48, 8), 2)
        ui.button("set up", set_up, "Set up a battle", lambda: host.push(SetupScreen(host)), size=16)
        ui.button("rehearse", rehearse, "Rehearse", self._rehearse, size=16)
        skirmishes = partial(host.push, SkirmishesScreen(host))
        ui.button("skirmishes", column.take(48, 8), "Skirmishes", skirmishes, tip=_SKIRMISHES, size=16)
        learn, odds = split(column.take(48, 8), 2)
        ui.button("learn", learn, "Learn", lambda: host.push(LearnScreen(host)), size=16)
        ui.button("odds", odds, "Odds calculator", lambda: host.push(CalculatorScreen(host)), size=16)
        armies, tables, load = split(column.take(48, 20), 3)
        ui.button("tables", tables, "Tables", lambda: host.push(TablesScreen(host)), size=16)
        ui.button("armies", armies, "Armies", lambda: host.push(ArmiesScreen(host)), size=16)
        ui.button("load", load, "Load", lambda: host.push(LoadScreen(host)), size=16)
        rules, controls, settings, leave = split(column.take(38), 4)
        ui.button(
            "rules",
            rules,
            "Rules",
            lambda: host.push(RulesScreen(host, FIELD_SETUP.name)),
            keys=(pygame.K_F1,),
            size=13,
        )
        ui.button("controls", controls, "Controls", lambda: host.push(ControlsScreen(host)), size=13)
        ui.button("settings", settings, "Settings", lambda: host.push(SettingsScreen(host)), size=13)
        ui.button("quit", leave, "Quit", host.quit, size=13)
        ui.text(_CREDIT, FRect(column.x, ui.rect.bottom - 40, ui.rect.w - column.x, 20), 11.5, palette.DIM)
        if not (host.progress.is_offered or host.progress.finished):
            self._offer_the_course(ui)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if ctrl and key == pygame.K_v:
            self.host.paste()

    def _rehearse(self) -> None:
        has_plans = PLANS.paths() or UNSAVED_PLANS.paths()
        self.host.push(PlansScreen(self.host) if has_plans else SetupScreen(self.host, is_rehearsal=True))

    def _offer_the_course(self, ui: Ui) -> None:
        host, box = (
            self.host,
            FRect(0, 0, 400, 168).move_to(topleft=(ui.rect.w * 0.07 + 420, ui.rect.centery - 290)),
        )
        ui.box(box, palette.PANEL, palette.GOOD, 12)
        column = Column(box.x + 20, box.y + 16, box.w - 40, box)
        ui.text("Never played before?", column.take(30, 2), 20, bold=True)
        ui.paragraph(_INVITATION, column, 14, palette.DIM)
        row = FRect(column.x, box.bottom - 60, column.width, 42)
        ui.button(
            "course",
            trimmed(row, right=128),
            "Start the course",
            self._start_the_course,
            accent=palette.GOOD,
            size=15,
        )
        ui.button("course/no", last(row, 120), "No thanks", partial(host.change_progress, is_offered=True))

    def _start_the_course(self) -> None:
        self.host.change_progress(is_offered=True)
        self.host.push(LearnScreen(self.host))
        self.host.teach(syllabus.sections()[syllabus.COURSE][0])


def quick_battle(host: Host, opponent: Strength | None = None) -> None:
    players = PERSON, Computer(opponent) if opponent else PERSON
    try:
        setup = battle_setup()
    except InputError:  # house prices can put its armies over their limit, and set-up says so
        host.push(SetupScreen(host, players=players))
    else:
        game = Game.start(EGG_ZONE, setup, Dice(host.new_seed()))
        game.players = players
        host.play(game, is_new=True)


@lru_cache(maxsize=1)
def _backdrop(size: tuple[int, int], scale: float) -> pygame.Surface:
    """A corner of a battle, fading out behind the menu."""
    ppi = max(size[0] / 41, size[1] / 30)
    view = Viewport(size, (41.5 - size[0] / ppi, 24 - size[1] / ppi / 2), ppi, scale)
    picture = terrain_picture(library.MAPS.get(QUICK_MAP), view)
    draw_tokens(
        picture,
        view,
        [
            Token("", side, art, radius, at, facing, (1, 1), flies)
            for art, side, radius, at, facing, flies in _TABLEAU
        ],
    )
    fade = pygame.Surface(size, pygame.SRCALPHA)
    fade.fill(palette.BACKDROP)
    pygame.surfarray.pixels_alpha(fade)[:] = np.interp(
        np.linspace(0, 1, size[0]), [0, 0.3, 0.58, 1], [245, 232, 40, 20]
    )[:, None]
    picture.blit(fade)
    return picture
