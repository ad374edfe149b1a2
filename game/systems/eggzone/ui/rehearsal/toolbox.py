"""Which of the rehearsal's tools has the mouse."""

from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.systems.eggzone.ui.rehearsal.tools import (
    ArrangeTool,
    ArrowTool,
    DropSiteTool,
    EraseTool,
    FlightTool,
    NoteTool,
    RehearsalTool,
)
from game.ui.battle.tools.instruments import Ruler
from game.ui.screen import Host


class Toolbox:
    """The tools and the one that is chosen. The ruler, while it is out, takes that one's place."""

    def __init__(self, host: Host, editor: PlanEditor) -> None:
        self._editor = editor
        self.tools = [
            kind(host, editor)
            for kind in (ArrangeTool, FlightTool, DropSiteTool, ArrowTool, NoteTool, EraseTool)
        ]
        self.chosen: RehearsalTool = self.tools[0]
        self.ruler: Ruler | None = None

    @property
    def in_hand(self) -> RehearsalTool | Ruler:
        return self.ruler or self.chosen

    @property
    def site_tool(self) -> DropSiteTool | None:
        """The tool that suggests drop sites, if that is the chosen one."""
        return self.chosen if isinstance(self.chosen, DropSiteTool) else None

    def choose(self, tool: RehearsalTool) -> None:
        self.chosen.release()
        self.chosen, self.ruler = tool, None

    def toggle_ruler(self) -> None:
        self.chosen.release()
        self.ruler = None if self.ruler else Ruler(self._editor.plan)

    def put_away(self) -> bool:
        """Go back to the first tool, and return whether any other was in hand."""
        was_other = self.in_hand is not self.tools[0]
        self.choose(self.tools[0])
        return was_other
