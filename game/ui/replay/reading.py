"""A screen that opens at once, and reads a battle's history between its frames."""

from pygame import FRect

from game.draw import palette
from game.draw.factions import colours_of
from game.engine.glossary import Glossary
from game.engine.replay import Replay
from game.engine.rule_values import RuleValues
from game.ui.screen import Host, Screen
from game.ui.widgets import Ui

_SCENES_PER_FRAME = 16  # each takes a few milliseconds


class ReadingScreen(Screen):
    """The base of the screens that need a replay's scenes, which it works out a few to each frame."""

    def __init__(self, host: Host, replay: Replay) -> None:
        super().__init__(host)
        self.replay = replay

    @property
    def house_rules(self) -> RuleValues | None:
        return self.replay.game.house_rules

    @property
    def side_colours(self) -> palette.SideColours:
        return colours_of(self.replay.game.scene)

    @property
    def glossary(self) -> Glossary:
        return self.replay.game.scene.glossary

    def is_busy(self) -> bool:
        return not self.replay.is_read

    def tick(self, seconds: float) -> None:
        self.replay.read_ahead(_SCENES_PER_FRAME)


def draw_progress(ui: Ui, rect: FRect, replay: Replay) -> None:
    """Draw a bar that shows how much of a replay's history has been read."""
    ui.box(rect, palette.RAISED, None, 4)
    ui.box(FRect(rect.topleft, (rect.w * replay.share_read, rect.h)), palette.BAR, None, 4)
    ui.text("Reading the battle", rect, 12, align="centre")
