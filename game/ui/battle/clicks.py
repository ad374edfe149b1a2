"""What a click on the table, or on a piece in the roster, does."""

from game.engine.answers import Pick
from game.engine.decisions import BACK
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.base import TableCursor
from game.ui.battle.tools.order import OrderTool


def click_table(session: BattleSession, cursor: TableCursor) -> None:
    """Give a press to the first of these that wants it: the animation, an instrument, an option, the tool."""
    if session.playback:
        session.animator.skip()
    elif session.instruments.current:
        session.instruments.current.press(cursor)
    elif isinstance(session.tool, OrderTool):
        session.notice = None
        if (refusal := session.tool.press(cursor)) is not None:
            session.refuse(refusal)
    elif (option := session.tool.option_at(cursor.at)) is not None:
        session.answer(Pick(option.id))
    else:
        side, session.notice = session.side, None
        click_piece(session, cursor.piece)
        is_for_tool = not session.playback and session.side == side and session.notice is None
        if is_for_tool and (refusal := session.tool.press(cursor)) is not None:
            session.refuse(refusal)


def click_piece(session: BattleSession, piece: str | None) -> None:
    """Answer every decision in a row that a piece picks: its battlegroup, and then its squad."""
    if referee := session.instruments.referee:
        referee.pick(piece)
        return
    if isinstance(session.tool, OrderTool):
        session.notice = None
        if piece and not session.playback and (refusal := session.tool.click_piece(piece)) is not None:
            session.refuse(refusal)
        return
    side = session.side
    while session.side == side and (option := session.tool.option_for(piece, session.options)):
        may_pick_more = _is_picking_who_acts(session) or option.id == BACK
        if not option.verdict:
            session.refuse(option.verdict)
            break
        session.answer(Pick(option.id))
        if not (may_pick_more and _is_picking_who_acts(session)):
            break


def _is_picking_who_acts(session: BattleSession) -> bool:
    return session.view.prompt is not None and session.view.prompt.picks_who_acts
