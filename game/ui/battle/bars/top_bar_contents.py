"""What the top bar holds in a battle that is being played: its links, its notices and what its chips do."""

from collections.abc import Hashable, Iterator
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.answers import Pick
from game.engine.scene import RosterGroup
from game.ui.battle.bars.scoreboard import Scoreboard
from game.ui.battle.bars.top_bar import Link, Notice, TopBar, house_rules_notices
from game.ui.battle.clicks import click_piece
from game.ui.battle.menu import BattleMenu
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.instruments import Ruler, SightTool
from game.ui.widgets import Action, Ui

_SAVE_FAILED = "Autosave failed"


def top_bar_of(ui: Ui, session: BattleSession, toggle_log: Action, shows_log: bool) -> TopBar:
    """Return the top bar for the position that is on show."""
    scene = session.shown_scene
    log = Link("open log", "Log", toggle_log, "All that has happened, with its dice. Key: L", shows_log)
    return TopBar(
        Scoreboard(scene, session.navigator.show_score, partial(_pick_action, session)),
        [*_tool_links(session), log, *_other_links(session)],
        list(_notices(ui, session)),
        session.heading if session.on_exit else "",
        None if session.on_exit else session.navigator.show_briefing,
    )


def top_bar_key(session: BattleSession) -> Hashable:
    """Return a value that changes when the bar must be drawn again, which most decisions do not need."""
    scene, prompt = session.shown_scene, session.view.prompt
    sides = tuple((side.name, side.score, side.roster) for side in scene.sides)
    picking = session.redraw_key if prompt and prompt.picks_who_acts and not session.playback else None
    return scene.when, scene.phase, scene.mission, scene.vp, sides, picking, session.match.save_error


def _pick_action(session: BattleSession, group: RosterGroup) -> Action | None:
    """Return what activates a group, if the player is being asked who acts and may pick it."""
    prompt = session.view.prompt
    if not (prompt and prompt.picks_who_acts) or session.instruments.referee or group.status != "ready":
        return None
    allowed = [option for option in session.options if option.verdict]
    if any(option.id == group.id for option in allowed):
        return partial(session.answer, Pick(group.id))
    pickable = {piece for option in allowed for piece in option.pieces}
    piece = next((piece for piece in group.pieces if piece in pickable), None)
    return partial(click_piece, session, piece) if piece else None


def _tool_links(session: BattleSession) -> Iterator[Link]:
    instruments, overlay = session.instruments, session.overlay
    for name, label, tip, kind in (
        ("ruler", "Ruler", "Measure any distance. Key: R", Ruler),
        ("sight", "Sight", "Check a line of sight. Key: V", SightTool),
    ):
        yield Link(name, label, partial(instruments.toggle, kind), tip, isinstance(instruments.current, kind))
    if overlay.overlays:
        label, tip = "Threat" if overlay.threat else "Overlays", "Shade the table to plan a move. Key: T"
        yield Link("overlays", label, overlay.toggle_bar, tip, overlay.is_open)


def _other_links(session: BattleSession) -> Iterator[Link]:
    is_refereeing = session.instruments.referee is not None
    if session.on_exit or is_refereeing:  # otherwise the menu has it
        yield Link("referee", "Referee", session.instruments.toggle_referee, is_on=is_refereeing)
    yield Link("rules", "Rules", session.navigator.open_rule, "Look up any rule. Key: F1")
    if session.on_exit:
        yield Link("back", session.exit_label, session.on_exit, is_on=True)
    else:
        yield Link("menu", "Menu", lambda: session.host.push(BattleMenu(session)), "Key: Esc")


def _notices(ui: Ui, session: BattleSession) -> Iterator[Notice]:
    yield from house_rules_notices(ui, session.host, session.view.house_rules)
    if error := session.match.save_error:
        yield Notice(
            "autosave", ui.width_of(_SAVE_FAILED, 12.5, True) + 22, partial(_draw_failure, ui, error)
        )


def _draw_failure(ui: Ui, error: str, rect: FRect) -> None:
    ui.add("autosave", rect, tip=f"Play can go on, but it is not being saved. {error}", label=_SAVE_FAILED)
    ui.box(rect, palette.mix(palette.PANEL, palette.BAD, 0.14), palette.BAD, 12)
    ui.text(_SAVE_FAILED, rect, 12.5, palette.BAD, True, "centre")
