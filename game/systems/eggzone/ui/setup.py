"""Choosing the table, the armies, the scenario, the options and the rules."""

import dataclasses
from functools import lru_cache, partial

import pygame
from pygame import Surface

from game.draw import palette
from game.draw.factions import side_colours
from game.draw.ground import draw_tower_stripes, thumbnail
from game.draw.markers import draw_marker
from game.draw.palette import SideColours
from game.draw.viewport import Viewport
from game.engine.dice import Dice
from game.engine.game import AnyGame, Game
from game.engine.player_names import NO_NAMES, PlayerNames
from game.errors import InputError
from game.files import library
from game.folders import user_path
from game.records import replace
from game.systems.eggzone.field_setup.field import SCENARIO as FIELD
from game.systems.eggzone.field_setup.field import check_table, make_field_setup, open_field
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.files.house import data_in_use
from game.systems.eggzone.files.library import QUICK_ARMIES, QUICK_MAP, QUICK_SCENARIO, SCENARIOS
from game.systems.eggzone.rules.army.army_list import Army
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.scenarios import Scenario, fit_to_table
from game.systems.eggzone.rules.state.setup import (
    Force,
    Setup,
    make_setup,
    table_warning,
    usual_table_size,
)
from game.systems.eggzone.ui.armies.house import house_notice
from game.systems.eggzone.ui.armies.library import ArmyLibrary
from game.systems.eggzone.ui.rehearsal.opening import rehearse
from game.table.terrain import Table
from game.ui.forces.chooser import EditingForceChooser
from game.ui.house_rules.picker import HouseRulesPicker
from game.ui.screen import Host
from game.ui.screens.setup_frame import SetupFrame, draw_switch, unreadable_files_warning
from game.ui.settings import LastSetup
from game.ui.tables.browser import TablesScreen
from game.ui.widgets import Column, Ui
from game.words import count_of


class SetupScreen(SetupFrame):
    """The set-up of a battle of Egg Zone, or of a rehearsal if `is_rehearsal`."""

    rules_picker: HouseRulesPicker[HouseRules]

    def __init__(self, host: Host, is_rehearsal: bool = False) -> None:
        super().__init__(host, "rehearsal" if is_rehearsal else EGG_ZONE.name)
        last = self.last
        self.is_rehearsal, self.has_enemy = is_rehearsal, bool(last.options.get("enemy", True))
        scenarios, self._unread = SCENARIOS.read_all()
        self.scenarios = [*scenarios.values(), FIELD]
        self.table = library.MAPS.recall(last.table, QUICK_MAP)
        self.rules_picker = HouseRulesPicker(host, STANDARD)
        self.armies = EditingForceChooser(ArmyLibrary(host, self.rules_picker), QUICK_ARMIES, last.forces)
        is_field = last.mission == FIELD_SETUP.name
        self.scenario = FIELD if is_field else SCENARIOS.recall(last.mission, QUICK_SCENARIO)
        self.has_cards = bool(last.options.get("cards", True))
        self.rolls_terrain = bool(last.options.get("rolled terrain", True))  # in a field set-up

    @property
    def side_colours(self) -> SideColours:
        return side_colours(*(force.faction for force in self.armies.chosen))

    def choices(self) -> LastSetup:
        return replace(
            super().choices(),
            table=library.MAPS.key_for(self.table),
            mission=FIELD_SETUP.name if self.scenario is FIELD else SCENARIOS.key_for(self.scenario),
            forces=self.armies.keys,
            options={
                "enemy": int(self.has_enemy),
                "cards": int(self.has_cards),
                "rolled terrain": int(self.rolls_terrain),
            },
        )

    @property
    def player_names(self) -> PlayerNames:
        return NO_NAMES if self.is_rehearsal else super().player_names

    @property
    def rules(self) -> HouseRules:
        return self.rules_picker.rules

    def offer_table(self, table: Table) -> None:
        self.table, self.rolls_terrain = table, False

    def offer_scenario(self, scenario: Scenario) -> None:
        self.scenarios = [scenario, *(other for other in self.scenarios if other != scenario)]
        self.scenario = scenario

    def offer_army(self, army: Army) -> None:
        self.armies.offer(army)

    def resume(self) -> None:
        self.rules_picker.refresh()
        self.armies.refresh()

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if ctrl and key == pygame.K_v:
            self.host.paste()

    def draw(self, ui: Ui) -> None:
        title = "Set up a rehearsal" if self.is_rehearsal else "Set up a battle"
        (tables, rules, *armies), footer = self.draw_page(ui, title)
        table_problem = self._table_problem()
        with ui.scrolling("setup/table", tables, 16) as column:
            self._draw_table(ui, column, fits=not table_problem)
            self._draw_scenarios(ui, column)
        with ui.scrolling("setup/options", rules, 16) as column:
            self._draw_options(ui, column)
        for side, rect in enumerate(armies if self.has_enemy else armies[:1]):
            with ui.scrolling(f"setup/army {side}", rect, 16) as column:
                self.armies.draw(ui, column, side, self.name_of(side))
        causes = [*self._unread, *self.armies.unread]
        obstacle = table_problem or self.rules_picker.problem or self.armies.objection
        warning = (
            self.armies.warning
            or table_warning(self._ground, self.armies.chosen, self.rules)
            or unreadable_files_warning(causes)
            or house_notice()
        )
        advice = f"Drop a map, an army, a scenario or house rules here. Yours are kept in {user_path()}"
        verb = "Rehearse" if self.is_rehearsal else "Start"
        self.draw_footer(ui, footer, obstacle, warning, advice, causes, verb)

    def _draw_table(self, ui: Ui, column: Column, fits: bool) -> None:
        def change() -> None:
            self.host.push(TablesScreen(self.host, interior=False))

        ui.text("Table", heading := column.take(24, 6), 15, bold=True)
        ui.link("change table", heading, "Choose another", change, 12.5)
        picture = column.take(min(column.width, max(column.view.h - 340, 150)), 4)
        ui.add("setup/mission", picture, change, "With the mission's markers. Click to choose another table.")
        size, table = ui.pixels(picture).size, self._ground
        ui.image(
            _mission_map(table, self.scenario, self.rules, size, ui.scale)
            if fits
            else thumbnail(table, size),
            picture.center,
        )
        ui.text(
            f"{table.name} · {table.width:g}×{table.height:g}″",
            column.take(22),
            13,
            align="centre",
        )

    def _draw_scenarios(self, ui: Ui, column: Column) -> None:
        ui.text("Scenario", column.take(32), 15, bold=True)
        for scenario, cell in column.grid(self.scenarios, 2, 30):
            accent = palette.LINK if scenario == self.scenario else None
            ui.button(
                f"scenario/{scenario.name}",
                cell,
                scenario.name,
                partial(setattr, self, "scenario", scenario),
                accent=accent,
                size=12.5,
            )
        column.y += 4
        length = count_of(self.scenario.length_under(self.rules), "turn")
        ui.paragraph(f"{self.scenario.description} {length}.", column, 12.5, palette.DIM, gap=8)

    def _draw_options(self, ui: Ui, column: Column) -> None:
        if not self.is_rehearsal:
            self.draw_players(ui, column)
        ui.text("Options", column.take(24, 6), 15, bold=True)
        if self.is_rehearsal:
            draw_switch(ui, column, "has_enemy", "Armies", "One", "Two", self.has_enemy, self._set_has_enemy)
        if self.scenario is FIELD:
            words = "Terrain (F2.1)", "A ready table", "Rolled and placed"
            draw_switch(ui, column, "rolls_terrain", *words, self.rolls_terrain, self._set_rolls_terrain)
        self.draw_dice(ui, column)
        words = "Command cards (11.1)", "Without", "With"
        draw_switch(ui, column, "has_cards", *words, self.has_cards, self._set_has_cards)
        ui.text("Rules", column.take(36, 2), 15, bold=True)
        self.rules_picker.draw(ui, column)

    def _set_has_enemy(self, is_on: bool) -> None:
        self.has_enemy = is_on

    def _set_rolls_terrain(self, is_on: bool) -> None:
        self.rolls_terrain = is_on

    def _set_has_cards(self, is_on: bool) -> None:
        self.has_cards = is_on

    @property
    def _is_rolled(self) -> bool:
        return self.scenario is FIELD and self.rolls_terrain

    @property
    def _ground(self) -> Table:
        """The table to play on. It is a bare field if the terrain is to be rolled."""
        return open_field(usual_table_size(self.armies.chosen, self.rules)) if self._is_rolled else self.table

    def new_game(self, dice: Dice) -> Game[Battle]:
        (first, second), deck = self.armies.chosen, data_in_use().deck if self.has_cards else ()
        armies = first, second if self.has_enemy else dataclasses.replace(second, battlegroups=())
        names = self.player_names
        if self.scenario is FIELD:
            field = make_field_setup(None if self._is_rolled else self.table, armies, self.rules, deck)
            return Game.start(FIELD_SETUP, replace(field, player_names=names), dice)
        setup = make_setup(self.table, armies, self.scenario, self.rules, deck)
        return Game.start(EGG_ZONE, replace(setup, player_names=names), dice)

    def begin(self, game: AnyGame) -> None:
        if self.is_rehearsal:
            rehearse(self.host, game)
        else:
            super().begin(game)

    def _table_problem(self) -> str:
        """Return why the scenario cannot be played on the table, or "" if it can."""
        try:
            if self.scenario is FIELD:
                check_table(self._ground)
            else:
                fit_to_table(self.scenario, self.table)
        except InputError as error:
            return str(error)
        return ""


@lru_cache(maxsize=8)
def _mission_map(
    table: Table, scenario: Scenario, rules: HouseRules, size: tuple[int, int], scale: float
) -> Surface:
    nobody = Force("", "")
    scene = EGG_ZONE.scene(
        EGG_ZONE.begin(Setup(table, fit_to_table(scenario, table), rules, (nobody, nobody), {}, {}))
    )
    picture = thumbnail(table, size).copy()
    view = Viewport.fitting(table.width, table.height, size, scale=0.7 * scale)
    draw_tower_stripes(picture, view, table, scene.towers)
    for marker in scene.markers:
        draw_marker(picture, view, marker)
    return picture
