"""Choosing the board, the mission and the forces."""

from functools import lru_cache, partial

import pygame
from pygame import Surface

from game.draw import palette, text
from game.draw.factions import side_colours
from game.draw.ground import thumbnail
from game.draw.markers import draw_marker
from game.draw.palette import SideColours
from game.draw.viewport import Viewport
from game.engine.dice import Dice
from game.engine.game import Game
from game.engine.scene import Marker
from game.files import library
from game.folders import user_path
from game.records import replace
from game.systems.skirmish.ui.options import draw_options
from game.systems.skirmish.ui.setup import SkirmishSetup
from game.systems.zone_mortalis.files.factions import faction_warning
from game.systems.zone_mortalis.files.forces import ForceList
from game.systems.zone_mortalis.files.heading import GAME
from game.systems.zone_mortalis.files.library import MISSIONS, QUICK_BOARD, QUICK_FORCES, QUICK_MISSION
from game.systems.zone_mortalis.rules.ruleset import ZONE_MORTALIS
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.boards import board_faults
from game.systems.zone_mortalis.rules.state.setup import Catastrophe, Mission, Setup
from game.systems.zone_mortalis.ui.library import BoardingLibrary
from game.table.terrain import MarkerPurpose, Table
from game.ui.forces.chooser import EditingForceChooser
from game.ui.screen import Host, bring_forward
from game.ui.screens.links import draw_links, open_rule
from game.ui.screens.setup_frame import unreadable_files_warning
from game.ui.settings import LastSetup
from game.ui.stat_card import rule_link
from game.ui.tables.browser import TablesScreen
from game.ui.widgets import Column, Ui, trimmed
from game.words import count_of

_SCHEDULED = {
    Catastrophe.ROLL: ("Rolled on 2D6", "Z8.1"),
    Catastrophe.WILDFIRE: ("Wildfire", "Z8.2"),
    Catastrophe.HULL_QUAKE: ("Hull quake", "Z8.3"),
    Catastrophe.NO_EFFECT: ("No effect", "Z8.1"),
    Catastrophe.POWER_SURGE: ("Power surge", "Z8.4"),
    Catastrophe.COLLAPSE: ("Structural collapse", "Z8.6"),
}


class BoardingScreen(SkirmishSetup):
    """The set-up of a game of Zone Mortalis."""

    def __init__(self, host: Host) -> None:
        super().__init__(host, GAME, QUICK_BOARD)
        self.mission = MISSIONS.recall(self.last.mission, QUICK_MISSION)
        self.forces = EditingForceChooser(
            BoardingLibrary(host, partial(set_up_with_force, host)), QUICK_FORCES, self.last.forces
        )
        self.resume()

    @property
    def side_colours(self) -> SideColours:
        return side_colours(*(force.faction for force in self.forces.chosen))

    def choices(self) -> LastSetup:
        return replace(super().choices(), mission=MISSIONS.key_for(self.mission), forces=self.forces.keys)

    def offer_mission(self, mission: Mission) -> None:
        self.mission = mission
        if mission not in self._missions:
            self._missions.append(mission)

    def resume(self) -> None:
        self.forces.refresh()
        (tables, _), (missions, self._unread) = library.MAPS.read_all(), MISSIONS.read_all()
        self.tables = [table for table in tables.values() if table.is_interior]
        self._missions: list[Mission] = list(missions.values())
        self.offer_table(self.table)
        self.offer_mission(self.mission)

    def new_game(self, dice: Dice) -> Game[Battle]:
        setup = Setup(self.table, self.mission, self.forces.chosen, self.player_names)
        return Game.start(ZONE_MORTALIS, setup, dice)

    def picture(self, ui: Ui, size: tuple[int, int]) -> Surface:
        return _picture(self.table, self.mission.depth, size, ui.scale)

    def draw(self, ui: Ui) -> None:
        (board, mission, *forces), footer = self.draw_page(ui, "Set up Zone Mortalis")
        with ui.scrolling("boarding/board", board, 16) as column:
            self._draw_board(ui, column)
            self.draw_players(ui, column)
            self.draw_dice(ui, column)
        with ui.scrolling("boarding/mission", mission, 16) as column:
            self._draw_mission(ui, column)
            self._draw_catastrophes(ui, column)
            draw_links(ui, column.take(34), self.host, GAME)
        for side, rect in enumerate(forces):
            with ui.scrolling(f"boarding/force {side}", rect, 16) as column:
                self.forces.draw(ui, column, side, self.name_of(side))
        obstacle = next(iter(board_faults(self.table, self.mission)), "") or self.forces.objection
        unread = [*self._unread, *self.forces.unread]
        advice = f"Drop a board, a force or a mission here, or keep yours in the folders of {user_path()}"
        warnings = (faction_warning(force.faction) for force in self.forces.chosen)
        warning = self.forces.warning or next(filter(None, warnings), "") or unreadable_files_warning(unread)
        self.draw_footer(ui, footer, obstacle, warning, advice, unread)

    def _draw_board(self, ui: Ui, column: Column) -> None:
        tip = f"{self.table.width:g}×{self.table.height:g}″, with the objectives and the two deployment zones"
        self.draw_tables(ui, column, "board", 2 / 3, tip, partial(TablesScreen, self.host, interior=True))

    def _draw_mission(self, ui: Ui, column: Column) -> None:
        mission = self.mission
        ui.text("Mission", column.take(24, 6), 15, bold=True)
        draw_options(ui, column, "mission", self._missions, mission, self.offer_mission, 1)
        column.y += 4
        ui.paragraph(mission.description, column, 12.5, palette.DIM, gap=6)
        terms = {
            f"{count_of(mission.rounds, 'round')}": "Z10.3",
            f"Deploy within {mission.depth:g}″ of your end": "Z10.1",
            f"Reserves arrive by round {mission.reserves_by}": "Z4.4",
            f"{mission.objective_vp} VP for an objective, each round": "Z10.2",
            f"{mission.unit_vp} VP for each unit destroyed": "Z10.2",
        }
        self.draw_terms(ui, column, terms)

    def _draw_catastrophes(self, ui: Ui, column: Column) -> None:
        mission, read = self.mission, partial(open_rule, self.host, GAME)
        ui.text("Catastrophic damage", column.take(36).move(0, 4), 15, bold=True)
        for i in range(mission.rounds):
            result = mission.catastrophe_in(i + 1)
            words, rule = _SCHEDULED[result]
            ui.add(f"round/{i + 1}", row := column.take(21), label=words)
            row, is_fixed = (
                rule_link(ui, f"round/rule {i + 1}", row, rule, read),
                result is not Catastrophe.ROLL,
            )
            ui.text(f"Round {i + 1}", row, 12.5, palette.DIM)
            ui.text(words, trimmed(row, left=72), 12.5, palette.WARN if is_fixed else palette.TEXT, is_fixed)
        column.y += 16


def set_up_with_force(host: Host, force_list: ForceList) -> None:
    """Go to the set-up with a force."""
    bring_forward(host, BoardingScreen).forces.offer(force_list)


@lru_cache(maxsize=8)
def _picture(table: Table, depth: float, size: tuple[int, int], scale: float) -> Surface:
    picture = thumbnail(table, size).copy()
    view = Viewport.fitting(table.width, table.height, size, scale=0.7 * scale)
    depth = min(depth, table.width / 2)
    for left in (0, table.width - depth):
        zone = pygame.FRect(view.to_pixels((left, 0)), (depth * view.ppi, table.height * view.ppi))
        pygame.draw.rect(picture, palette.TEXT, zone, max(round(scale), 1))
        label = text.render("DEPLOY", round(9.5 * scale), palette.TEXT, True)
        picture.blit(label, label.get_rect(midtop=(zone.centerx, zone.y + 5 * scale)))
    for site in (marker for marker in table.markers if marker.purpose is MarkerPurpose.OBJECTIVE):
        draw_marker(picture, view, Marker(site.at, 0, None))
    return picture
