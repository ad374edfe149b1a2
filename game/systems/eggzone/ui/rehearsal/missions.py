"""The three missions of a plan with a field set-up, to see and to change."""

from functools import partial

from game.draw import palette
from game.systems.eggzone.field_setup import scoring
from game.systems.eggzone.field_setup.missions import describe_goal
from game.systems.eggzone.field_setup.state import MissionKind
from game.systems.eggzone.rehearsal import field_edits
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import Ui, last, trimmed


class MissionsScreen(Screen):
    """A page on which the goal and the markers of each mission are changed."""

    is_dialog = True

    def __init__(self, host: Host, editor: PlanEditor) -> None:
        super().__init__(host)
        self._editor = editor

    def draw(self, ui: Ui) -> None:
        field = field_edits.field_of(self._editor.plan)
        goals = [(goal, goal.capitalize()) for goal in MissionKind]
        with ui.scrolling("missions/page", draw_page_frame(self, ui, "Missions", 940, 480), 22) as column:
            for i, mission in enumerate(field.state.missions):
                colour = ui.side_colour(mission.side, palette.LINK)
                ui.text(scoring.title(field, mission), column.take(26), 14, colour, True)
                ui.choice(
                    f"mission {i}",
                    column.take(32, 6),
                    goals,
                    mission.goal,
                    partial(self._set, i),
                    12.5,
                    colour,
                )
                row = column.take(28, 18)
                for die, face in reversed(list(enumerate(mission.markers))):
                    turn = partial(self._turn, i, die)
                    ui.button(
                        f"die {i}/{die}",
                        last(row, 84),
                        f"Marker {face}",
                        turn,
                        tip="Click for the next",
                        size=12,
                    )
                    row = trimmed(row, right=88)
                targets_note = "".join(
                    f" Target: {field.name(target)}." for target in mission.targets if target
                )
                ui.text(describe_goal(field.rules, mission.goal) + targets_note, row, 13, palette.DIM)
            ui.text(
                "Drag the markers on the table to where you expect them.", column.take(20), 12.5, palette.DIM
            )

    def _set(self, index: int, goal: MissionKind) -> None:
        self._editor.change(field_edits.set_goal(self._editor.plan, index, goal))

    def _turn(self, index: int, die: int) -> None:
        self._editor.change(field_edits.turn_die(self._editor.plan, index, die))
