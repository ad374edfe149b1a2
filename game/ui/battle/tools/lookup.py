"""Which tool drafts the answer to each kind of decision."""

from typing import Any

from game.engine.decisions import Assign, Choose, Decision, Move, Throw
from game.engine.scene import Scene
from game.ui.battle.tools.assign import AssignTool
from game.ui.battle.tools.base import BattleTool
from game.ui.battle.tools.choose import ChooseTool
from game.ui.battle.tools.dice import DiceTool
from game.ui.battle.tools.move import MoveTool


def tool_for(decision: Decision[Any] | None, scene: Scene) -> BattleTool:
    """Return a new tool for a decision. With no decision, it is one that ignores all input."""
    match decision:
        case Choose():
            return ChooseTool(decision, scene)
        case Move():
            return MoveTool(decision, scene)
        case Assign():
            return AssignTool(decision)
        case Throw():
            return DiceTool(decision)
    return BattleTool()
