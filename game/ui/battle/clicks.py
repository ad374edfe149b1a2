"""What a click on the table, or on a piece in the roster, does."""

from game.engine.answers import Pick
from game.engine.decisions import BACK, Choose, Option
from game.engine.verdict import Verdict
from game.match.refusals import why_not_picked
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.base import TableCursor
from game.ui.battle.tools.choose import ChooseTool
from game.ui.battle.tools.order import OrderTool


def click_table(session: BattleSession, cursor: TableCursor) -> None:
    """Give a press to the first that wants it: an instrument, a card, a unit's pick, the tool."""
    if session.instruments.current:
        session.instruments.current.press(cursor)
    elif aim := session.cards.aim:
        session.notice = None
        _show(session, aim.press(cursor))
    else:
        session.hand.show(session.hand.is_screen_up)  # a player who turns to the table is done looking
        side, session.notice = session.side, None
        was_picked = _pick_who_acts(session, cursor.piece)
        # The press that picks a unit may go on to drag it, but must not draft one of its choices.
        is_spent = was_picked and isinstance(session.tool, ChooseTool)
        if not (is_spent or session.playback) and session.side == side and session.notice is None:
            _show(session, session.tool.press(cursor))


def carry_piece(session: BattleSession, piece: str) -> None:
    """Take up a squad that is being dragged from the roster over the table."""
    if isinstance(session.tool, OrderTool) and not session.playback:
        session.notice = session.tool.carry(piece)


def click_piece(session: BattleSession, piece: str | None) -> None:
    """Handle a click on a piece in a panel. It picks who acts or drafts a choice, which a second confirms."""
    if referee := session.instruments.referee:
        referee.pick(piece)
        return
    if session.playback:
        skip_to_pick(session, piece)
        return
    tool, session.notice = session.tool, None
    if piece is None or _pick_who_acts(session, piece) or session.notice is not None:
        return
    if isinstance(tool, ChooseTool) and tool.draft and piece in tool.draft.pieces:
        session.confirm()
    elif isinstance(tool, ChooseTool | OrderTool):
        _show(session, tool.click_piece(piece))


def skip_to_pick(session: BattleSession, piece: str | None) -> bool:
    """End the animation. If a piece that was clicked can be given an order, pick it, and return True.

    So a player who knows what to do next loses no click. Nothing else is drafted, since it would be unseen.
    """
    shown, token = session.shown_tokens.get(piece or ""), session.scene.tokens.get(piece or "")
    session.animator.skip()
    draft = session.draft
    if draft is None or piece is None or session.match.interruption:  # why orders stopped is yet to be read
        return False
    is_in_place = shown is not None and token is not None and shown.at == token.at
    return is_in_place and draft.pick(piece) is None


def _pick_who_acts(session: BattleSession, piece: str | None) -> bool:
    """Answer every decision in a row on who acts, and return whether there was one.

    That needs no confirming, since a click on another unit takes it back.
    """
    side, was_picked = session.side, False
    while piece and session.side == side and (option := _option_to_act(session, piece, was_picked)):
        if not option.verdict:
            decision = session.view.decision
            _show(
                session,
                why_not_picked(decision, session.scene, piece)
                if isinstance(decision, Choose)
                else option.verdict,
            )
            break
        asked = session.view.decision
        session.answer(Pick(option.id))
        was_picked = True
        if session.view.decision is asked:  # the coach or a lesson has stopped it
            break
    return was_picked


def _option_to_act(session: BattleSession, piece: str, was_picked: bool) -> Option | None:
    """Return the option that has a piece act, or that only leads to another draft, as "Shoot first" does."""
    option, prompt = session.tool.option_for(piece, session.options), session.view.prompt
    if option is None or prompt is None:
        return None
    only_leads_on = option.id == BACK or not isinstance(session.tool, ChooseTool)
    return option if prompt.picks_who_acts or (only_leads_on and not was_picked) else None


def _show(session: BattleSession, refusal: Verdict | None) -> None:
    if refusal is not None:
        session.refuse(refusal)
