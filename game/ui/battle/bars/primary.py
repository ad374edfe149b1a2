"""Pressing the prompt bar's buttons from elsewhere."""

from game.ui.battle.bars.prompt_contents import contents_of
from game.ui.battle.session import BattleSession
from game.ui.widgets import ENTER, Action


def primary_action(session: BattleSession) -> Action | None:
    """Return what the button that takes Enter does, or None if there is no such button."""
    return None if session.playback else _action_of(session, ENTER[0])


def skip_to_activate(session: BattleSession, key: int) -> None:
    """End the animation and press a key's button, if a person is being asked who acts next."""
    prompt = session.view.prompt
    if prompt and prompt.picks_who_acts and not session.match.computer_turn:
        session.animator.skip()
        if action := _action_of(session, key):
            action()


def _action_of(session: BattleSession, key: int) -> Action | None:
    if key in ENTER and session.draft and session.draft.is_proposing:
        session.draft.finish()
    return next((button.action for button in contents_of(session).buttons if key in button.keys), None)
