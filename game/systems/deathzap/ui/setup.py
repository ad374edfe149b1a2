"""Setting up Deathzap: the table, the mission and the forces."""

from pathlib import Path

from game.draw.factions import side_colours
from game.draw.palette import SideColours
from game.engine.dice import Dice
from game.engine.game import Game
from game.files.library import MAPS
from game.folders import user_path
from game.records import replace
from game.systems.deathzap.files.library import FORCES, HOME_TABLE, MISSIONS, QUICK_FORCES, QUICK_MISSION
from game.systems.deathzap.files.reading import HEADING
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.ground import table_fault
from game.systems.deathzap.rules.ruleset import DEATHZAP
from game.systems.deathzap.rules.setup import Mission, Setup
from game.systems.deathzap.ui.library import DeathzapLibrary
from game.systems.skirmish.ui.options import draw_options
from game.systems.skirmish.ui.setup import SkirmishSetup
from game.table.terrain import Table
from game.ui.forces.chooser import ForceChooser
from game.ui.screen import Host, bring_forward
from game.ui.screens.links import draw_links
from game.ui.screens.setup_frame import unreadable_files_warning
from game.ui.settings import LastSetup
from game.ui.widgets import Column, Ui
from game.words import count_of


class DeathzapScreen(SkirmishSetup):
    """The set-up of a game of Deathzap."""

    def __init__(self, host: Host) -> None:
        super().__init__(host, DEATHZAP.name, HOME_TABLE)
        self.mission = MISSIONS.recall(self.last.mission, QUICK_MISSION)
        self.forces = ForceChooser(DeathzapLibrary(), QUICK_FORCES, self.last.forces)
        self._home_table = MAPS.read(HOME_TABLE)
        self.resume()

    @property
    def side_colours(self) -> SideColours:
        return side_colours(*(force.name for force in self.forces.chosen))

    def choices(self) -> LastSetup:
        return replace(super().choices(), mission=MISSIONS.key_for(self.mission), forces=self.forces.keys)

    def offer_mission(self, mission: Mission) -> None:
        self.mission = mission
        if mission not in self._missions:
            self._missions.append(mission)

    def resume(self) -> None:
        self.forces.refresh()
        missions, bad_missions = MISSIONS.read_all()
        tables = (table for table in MAPS.read_all()[0].values() if not table_fault(table, self.mission))
        self.tables = list(dict.fromkeys([self._home_table, *tables, self.table]))
        self._missions: list[Mission] = list(dict.fromkeys([*missions.values(), self.mission]))
        self._unread = [*bad_missions, *self.forces.unread]

    def new_game(self, dice: Dice) -> Game[Battle]:
        return Game.start(
            DEATHZAP, Setup(self.table, self.mission, self.forces.chosen, self.player_names), dice
        )

    def draw(self, ui: Ui) -> None:
        (table, mission, *forces), footer = self.draw_page(ui, "Set up Deathzap")
        with ui.scrolling("deathzap/table", table, 16) as column:
            self.draw_tables(ui, column, "table", 0.85, f"{self.table.width:g}×{self.table.height:g}″")
        with ui.scrolling("deathzap/mission", mission, 16) as column:
            self._draw_mission(ui, column)
            self.draw_players(ui, column)
            self.draw_dice(ui, column)
            draw_links(ui, column.take(40).move(0, 6).inflate(0, -6), self.host, DEATHZAP.name)
        for side, rect in enumerate(forces):
            with ui.scrolling(f"deathzap/force {side}", rect, 16) as column:
                self.forces.draw(ui, column, side, self.name_of(side))
        advice = f"Drop a force or a mission here, or keep yours in the folders of {user_path('deathzap')}"
        obstacle = table_fault(self.table, self.mission)
        self.draw_footer(ui, footer, obstacle, unreadable_files_warning(self._unread), advice, self._unread)

    def _draw_mission(self, ui: Ui, column: Column) -> None:
        mission = self.mission
        ui.text("Mission", column.take(24, 6), 15, bold=True)
        draw_options(ui, column, "mission", self._missions, mission, self.offer_mission, 1)
        terms = {
            count_of(mission.turns, "turn"): "X6.2",
            f"Deploy within {mission.depth:g}″ of your edge": "X2.1",
            f"{mission.unit_vp} VP for each unit destroyed": "X6.1",
            f"{mission.centre_vp} VP a turn, alone at the centre": "X6.1",
            f"A defence die for each {mission.range_band:g}″ of range": "X4.3",
            f"Soft cover +{mission.soft_cover}, hard cover +{mission.hard_cover}": "X2.2",
        }
        self.draw_terms(ui, column, terms)
        column.y += 12


def is_home_table(table: Table) -> bool:
    """Return whether a table is the one that was made for Deathzap."""
    return table == MAPS.read(HOME_TABLE)


def open_file(host: Host, path: Path) -> bool:
    """Take a Deathzap mission or force to the set-up, and return whether the file is one."""
    kind = HEADING.kind_of(path)
    if kind == "mission":
        mission = MISSIONS.read(path)
        bring_forward(host, DeathzapScreen).offer_mission(mission)
    elif kind == "force":
        force = FORCES.read(path)
        bring_forward(host, DeathzapScreen).forces.offer(force)
    return kind is not None
