"""Choosing the board, the budget and the forces."""

from functools import partial

from game.draw.factions import side_colours
from game.draw.palette import SideColours
from game.engine.dice import Dice
from game.engine.game import Game
from game.files import library
from game.folders import user_path
from game.records import replace
from game.systems.deadzone.files.catalogue import GAME, MAX_BUDGET, catalogue
from game.systems.deadzone.files.library import DEADZONE_BOARD, DEADZONE_SIDES
from game.systems.deadzone.rules.army.forces import Force
from game.systems.deadzone.rules.ruleset import DEADZONE
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.boards import board_faults
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.deadzone.ui.budget import ask_for_budget
from game.systems.deadzone.ui.library import DeadzoneLibrary
from game.systems.skirmish.ui.setup import SkirmishSetup
from game.table.cubes import cubes_of
from game.ui.forces.chooser import EditingForceChooser
from game.ui.screen import Host, bring_forward
from game.ui.screens.links import draw_links
from game.ui.screens.setup_frame import unreadable_files_warning
from game.ui.settings import LastSetup
from game.ui.tables.browser import TablesScreen
from game.ui.widgets import Column, Ui
from game.words import count_of

_BUDGETS = 50, 70, 100


class DeadzoneScreen(SkirmishSetup):
    """The set-up of a game of Deadzone."""

    def __init__(self, host: Host) -> None:
        super().__init__(host, GAME, DEADZONE_BOARD)
        self.force_library = DeadzoneLibrary(host, partial(set_up_with_force, host))
        if 1 <= (budget := self.last.options.get("budget", 0)) <= MAX_BUDGET:
            self.set_budget(budget)
        self.forces = EditingForceChooser(self.force_library, DEADZONE_SIDES, self.last.forces)
        self.resume()

    @property
    def side_colours(self) -> SideColours:
        return side_colours(*(force.faction for force in self.forces.chosen))

    def choices(self) -> LastSetup:
        return replace(
            super().choices(), forces=self.forces.keys, options={"budget": self.force_library.budget}
        )

    def set_budget(self, budget: int) -> None:
        self.force_library.budget = budget

    def resume(self) -> None:
        self.forces.refresh()
        tables, _ = library.MAPS.read_all()
        self.tables = [table for table in tables.values() if table.is_cubes]
        self.offer_table(self.table)

    def new_game(self, dice: Dice) -> Game[Battle]:
        known = catalogue()
        mission = known.mission(self.force_library.budget)
        setup = Setup(self.table, mission, known.game[1], self.forces.chosen, self.player_names)
        return Game.start(DEADZONE, setup, dice)

    def draw(self, ui: Ui) -> None:
        (board, mission, *forces), footer = self.draw_page(ui, "Set up Deadzone")
        with ui.scrolling("deadzone/board", board, 16) as column:
            self._draw_board(ui, column)
            self.draw_dice(ui, column)
        with ui.scrolling("deadzone/mission", mission, 16) as column:
            self._draw_budget(ui, column)
            self._draw_mission(ui, column)
            column.y += 14
            self.draw_players(ui, column)
            draw_links(ui, column.take(34), self.host, GAME)
        for side, rect in enumerate(forces):
            with ui.scrolling(f"deadzone/force {side}", rect, 16) as column:
                self.forces.draw(ui, column, side, self.name_of(side))
        obstacle, unread = (
            next(iter(board_faults(self.table)), "") or self.forces.objection,
            self.forces.unread,
        )
        advice = f"Drop a board or a force here, or keep yours in the folders of {user_path()}"
        self.draw_footer(
            ui, footer, obstacle, self.forces.warning or unreadable_files_warning(unread), advice, unread
        )

    def _draw_board(self, ui: Ui, column: Column) -> None:
        cubes, tables_screen = cubes_of(self.table), partial(TablesScreen, self.host, cubes=True)
        self.draw_tables(ui, column, "board", 1, f"{cubes.columns}×{cubes.rows} cubes", tables_screen)

    def _draw_budget(self, ui: Ui, column: Column) -> None:
        budget, heading = self.force_library.budget, column.take(24, 6)
        ui.add("budget", heading, label=(words := f"Budget: {count_of(budget, 'point')}"))
        ui.text(words, heading, 15, bold=True)
        ui.link(
            "budget/other",
            heading,
            "Another",
            partial(ask_for_budget, self.host, budget, self.set_budget),
            12.5,
        )
        ui.choice(
            "budget",
            column.take(30, 14),
            [(points, str(points)) for points in _BUDGETS],
            budget,
            self.set_budget,
        )

    def _draw_mission(self, ui: Ui, column: Column) -> None:
        mission = catalogue().mission()
        ui.text("Mission", column.take(24, 4), 15, bold=True)
        terms = {
            f"{mission.kill_vp} VP for each kill": "D8.2",
            f"{mission.cheap_kill_vp} VP if it cost {mission.cheap_points} points or less": "D8.2",
            f"{mission.centre_vp} VP a round for holding the centre": "D8.2",
            f"The first to {mission.winning_vp} VP wins": "D8.3",
            f"Or whoever leads after {count_of(mission.rounds, 'round')}": "D8.3",
        }
        self.draw_terms(ui, column, terms)


def set_up_with_force(host: Host, force: Force, budget: int) -> None:
    """Go to the set-up with a force, and the budget that it was picked for."""
    screen = bring_forward(host, DeadzoneScreen)
    screen.set_budget(budget)
    screen.forces.offer(force)
