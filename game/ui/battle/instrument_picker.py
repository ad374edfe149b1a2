"""Taking out and putting away the ruler, the sight tool and the referee's tool."""

from collections.abc import Callable

from game.engine.edits import Edit
from game.match.match import Match
from game.ui.battle.animation.animator import Animator
from game.ui.battle.confirmations import confirm_referee
from game.ui.battle.tools.instruments import Instrument
from game.ui.battle.tools.referee import Referee
from game.ui.screen import Host
from game.ui.widgets import Action


class InstrumentPicker:
    """Holds the instrument that is in use, if any. It gets the mouse in place of the decision's tool."""

    def __init__(
        self, host: Host, match: Match, animator: Animator, clear_dice: Action, edit: Callable[[Edit], None]
    ) -> None:
        self._host, self._match, self._animator = host, match, animator
        self._clear_dice, self._edit = clear_dice, edit
        self.current: Instrument | None = None

    @property
    def referee(self) -> Referee | None:
        """The referee's tool, if that is the instrument in use."""
        return self.current if isinstance(self.current, Referee) else None

    def toggle(self, kind: type[Instrument]) -> None:
        self._animator.skip()
        self._clear_dice()
        self.current = None if isinstance(self.current, kind) else kind(self._match.view)

    def toggle_referee(self) -> None:
        """Put the referee's tool away, or else take it out once the players have agreed."""
        self._animator.skip()
        if self.referee:
            self.put_away()
        elif self._match.view.prompt:
            confirm_referee(self._host, self._match, self.open_referee)

    def open_referee(self, piece: str | None = None) -> None:
        self.current = Referee(self._match.view, self._match.check_edit, self._edit, piece)

    def put_away(self) -> None:
        self.current = None
