"""The left panel: both armies, or in their place a volley's weapons or a long list of options."""

from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.answers import Pick
from game.engine.decisions import Option, WeaponRow
from game.engine.game import StandingOrder
from game.engine.verdict import ALLOWED
from game.ui.battle.clicks import click_piece
from game.ui.battle.session import BattleSession
from game.ui.battle.sidebars.roster import draw_group, draw_side_name
from game.ui.battle.tools.assign import AssignTool
from game.ui.widgets import Column, Ui, trimmed


def draw_left_panel(ui: Ui, rect: FRect, session: BattleSession) -> None:
    ui.box(rect)
    referee = session.instruments.referee
    if isinstance(session.tool, AssignTool) and not session.playback and not referee:
        with ui.scrolling("weapons", rect, 10) as column:
            _draw_weapons(ui, column, session, session.tool)
            _draw_standing_orders(ui, column, session, session.side)
        return
    if session.options and session.view.prompt and session.view.prompt.is_listed and not referee:
        with ui.scrolling("choices", rect, 10) as column:
            _draw_choices(ui, column, session, [option for option in session.options if not option.is_pass])
        return
    with ui.scrolling("referee" if referee else "roster", rect, 10) as column:
        if referee:
            referee.draw_panel(ui, column, session.instruments.toggle_referee)
        armies = [_draw_army(ui, column, session, side, bool(referee)) for side in (0, 1)]
    if not referee and not session.playback:
        group, box = armies[session.side]
        ui.reveal("roster", box.inflate(0, 12), (session.side, group))


def _draw_army(
    ui: Ui, column: Column, session: BattleSession, side: int, is_refereed: bool
) -> tuple[str, FRect]:
    """Draw one army. Return its active group's id and box, or with none active, the whole army's box."""
    scene = session.playback.scene if session.playback else session.scene
    top, active = column.take(0), None
    draw_side_name(ui, column, scene, side)
    for group in scene.sides[side].roster:
        # Only the deciding side's waiting battlegroups list their squads, so that the rest still fit.
        is_open = is_refereed or (side == session.side and group.status != "done")
        option = next((option for option in session.options if option.id == group.id), None)
        action = partial(session.answer, Pick(group.id)) if option and not is_refereed else None
        start, verdict = column.take(0), option.verdict if option else ALLOWED
        draw_group(ui, column, scene, side, group, is_open, partial(click_piece, session), action, verdict)
        if group.status == "active":
            active = group.id, start.union(column.take(0))
    whole = top.union(column.take(0))
    _draw_standing_orders(ui, column, session, side)
    return active or ("", whole)


def _draw_standing_orders(ui: Ui, column: Column, session: BattleSession, side: int) -> None:
    for topic in session.match.topics_for(side):
        row, name = column.take(24, 4), f"order {side} {topic.id}"
        words = {
            StandingOrder.ASK: "Ask",
            StandingOrder.ACCEPT: topic.accept,
            StandingOrder.DECLINE: topic.decline,
        }
        choices = [(order, word) for order, word in words.items() if word]
        buttons = trimmed(row, left=row.w - 46 * len(choices))
        ui.add(name, trimmed(row, right=buttons.w), tip=f"Your standing order. {topic.explanation}")
        ui.text(topic.title, trimmed(row, left=4), 11.5, palette.DIM)
        chosen = session.match.orders.get((side, topic.id), StandingOrder.ASK)
        accent = palette.mix(ui.sides[side], palette.DIM, 0.5)
        ui.choice(name, buttons, choices, chosen, partial(session.give_order, side, topic.id), 11.5, accent)
    column.y += 8


def _draw_choices(ui: Ui, column: Column, session: BattleSession, options: list[Option]) -> None:
    ui.text("Pick one, here or on the table.", trimmed(column.take(24, 4), left=4), 12, palette.DIM)
    for option in options:
        action = partial(session.answer, Pick(option.id))
        ui.button(
            f"choice/{option.id}",
            column.take(30, 4),
            option.label,
            action,
            size=12.5,
            dimmed=not option.verdict,
            subject=option,
        )


def _draw_weapons(ui: Ui, column: Column, session: BattleSession, tool: AssignTool) -> None:
    colour = ui.sides[session.side]
    ui.text(f"{palette.SYMBOLS[session.side]} Weapons", trimmed(column.take(24), left=4), 14, colour, True)
    advice = "Now click the model that it is to fire at." if tool.weapon else "Pick one to aim it by itself."
    ui.text(advice, trimmed(column.take(20, 6), left=4), 12, palette.WARN if tool.weapon else palette.DIM)
    for row in tool.rows:
        _draw_weapon(ui, column, tool, row, colour)
    column.y += 8


def _draw_weapon(ui: Ui, column: Column, tool: AssignTool, row: WeaponRow, colour: palette.Colour) -> None:
    if row.target:
        lines = ui.lines(f"→ {row.target}, {row.detail}", column.width - 54, 11.5)  # beside the Hold link
    else:
        lines = ui.lines("Not in use" if row.verdict else row.verdict.text, column.width - 20, 11.5)
    name, box = f"weapon/{row.id[0]}/{row.id[1]}", column.take(29 + 15 * max(len(lines), 1), 5)
    is_hovered = ui.add(
        name, box, partial(tool.select, row.id), "" if row.verdict else str(row.verdict), subject=(row.id[0],)
    )
    ui.box(
        box,
        palette.HOVER if is_hovered else palette.RAISED,
        colour if row.id == tool.weapon else palette.BORDER,
        6,
    )
    line = FRect(box.x + 10, box.y + 4, box.w - 20, 18)
    ui.text(row.label, line, 12.5, palette.TEXT if row.verdict else palette.FAINT, bool(row.target))
    line = line.move(0, 18)
    if row.target:
        ui.link(f"{name}/hold", line, "Hold", partial(tool.hold, row.id), 11.5)
    for i, words in enumerate(lines):
        ui.text(words, line.move(0, 15 * i), 11.5, colour if row.target else palette.FAINT)
