"""The bar along the top: any house rules, the turn, the score and the tools."""

from functools import partial

from pygame import FRect

from game.draw import palette
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.instruments import Ruler, SightTool
from game.ui.house_rules.in_force import draw_badge
from game.ui.system_screens import battle_links
from game.ui.widgets import Action, Ui, trimmed


def draw_top_bar(ui: Ui, rect: FRect, session: BattleSession, open_menu: Action) -> None:
    scene = session.playback.scene if session.playback else session.scene
    ruleset, threat = session.view.ruleset, session.overlay.threat
    ui.fill(rect, palette.PANEL)
    row = rect.inflate(-36, 0)
    # Each link is an id, a label, an action, and whether it is highlighted. They run from right to left.
    links: list[tuple[str, str, Action, bool]] = []
    if session.on_exit:
        links.append(("back", session.exit_label, session.on_exit, True))
    else:
        links.append(("menu", "Menu", open_menu, False))
    instruments = session.instruments
    links.append(("rules", "Rules F1", session.navigator.open_rule, False))
    links.append(("referee", "Referee", instruments.toggle_referee, instruments.referee is not None))
    if not session.on_exit:
        for link in battle_links(ruleset.name):
            links.append((link.id, link.label, partial(session.navigator.follow_link, link), False))
    if ruleset.overlays:
        label = "Threat T" if threat else "Overlays T"
        links.append(("overlays", label, session.overlay.toggle_bar, session.overlay.is_open))
    for name, label, kind in (("sight", "Sight V", SightTool), ("ruler", "Ruler R", Ruler)):
        links.append(
            (
                name,
                label,
                partial(instruments.toggle, kind),
                isinstance(instruments.current, kind),
            )
        )
    for name, label, action, is_highlighted in links:
        row = trimmed(
            row,
            right=ui.link(name, row, label, action, 13, palette.WARN if is_highlighted else palette.DIM) + 18,
        )
    if session.match.save_error:
        ui.add(
            "autosave",
            trimmed(row, left=row.w - 120),
            tip=f"Play can go on, but it is not being saved. {session.match.save_error}",
        )
        row = trimmed(row, right=ui.text("Autosave failed", row, 13, palette.BAD, True, "right") + 22)
    row = trimmed(row, right=16)
    for side in (1, 0):
        info = scene.sides[side]
        width = ui.text(
            f"{palette.SYMBOLS[side]} {info.name}  {info.score}", row, 14, ui.sides[side], True, "right"
        )
        ui.add(
            f"score {side}",
            trimmed(row, left=row.w - width),
            session.navigator.show_score,
            "How the score comes about, and how the mission stands",
        )
        row = trimmed(row, right=width + 30)
    if session.on_exit:
        row = trimmed(row, left=ui.text(session.heading, row, 15, bold=True) + 30)
    room = trimmed(row, right=ui.width_of(scene.when, 14, True) + ui.width_of(scene.phase, 13, True) + 60)
    if used := draw_badge(ui, room, session.host, session.view.house_rules):
        row = trimmed(row, left=used + 22)
    elif not session.on_exit:
        row = trimmed(row, left=ui.text(ruleset.title.upper(), row, 15, bold=True) + 30)
    row = trimmed(row, left=ui.text(scene.when, row, 14, bold=True) + 30)
    has_room = sum(ui.width_of(phase, 13, True) + 28 for phase in scene.phases) < row.w
    for phase in scene.phases if has_room else [scene.phase]:
        is_current = phase == scene.phase
        row = trimmed(
            row, left=ui.text(phase, row, 13, palette.LINK if is_current else palette.FAINT, is_current) + 28
        )
