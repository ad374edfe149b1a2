"""Finding the prompt bar's primary button, for the inputs that press it from elsewhere."""

from game.ui.battle.bars.prompt_contents import contents_of
from game.ui.battle.session import BattleSession
from game.ui.widgets import ENTER, Action


def primary_action(session: BattleSession) -> Action | None:
    """Return what the button that takes Enter does, or None if there is no such button."""
    buttons = () if session.playback else contents_of(session).buttons
    return next((button.action for button in buttons if ENTER[0] in button.keys), None)
