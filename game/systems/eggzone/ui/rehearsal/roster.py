"""The rehearsal's left panel: the turn, the ground that each side starts from, and both armies."""

from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.scene import RosterRow
from game.systems.eggzone.field_setup import areas, reserves
from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.rehearsal import arranging, clock, field_edits
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.state import Phase
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.ui.widgets import Action, Column, Ui, split, trimmed

_CAPTION_WIDTH = 74

_TURNS_SHOWN = 6  # the buttons that fit in a row


def left_panel(ui: Ui, rect: FRect, editor: PlanEditor, open_missions: Action) -> None:
    """Draw the plan's settings, and the squads of the side whose model is picked."""
    plan, scene = editor.plan, editor.plan.scene
    ui.box(rect)
    with ui.scrolling("rehearsal/roster", rect, 10) as column:
        is_at_start = plan.now.state.phase is Phase.PRIORITY
        # A longer game shows the turns round the present one.
        last_shown = min(max(scene.turn + _TURNS_SHOWN // 2, _TURNS_SHOWN), scene.turns)
        turns = [(turn, str(turn)) for turn in range(1, last_shown + 1)[-_TURNS_SHOWN:]]
        tip = (
            "The plan is at the start of this turn."
            if is_at_start
            else "The turn is under way. Pick one to go to its start."
        )
        row = _captioned_row(ui, column, "Turn" if is_at_start else f"In turn {scene.turn}", tip)
        ui.choice(
            "turn",
            row,
            turns,
            scene.turn if is_at_start else 0,
            lambda turn: editor.change(clock.start_turn(plan, turn)),
            12,
        )
        row = _captioned_row(
            ui, column, "Dice", "For stepping through: the game rolls, or you say how each die falls."
        )
        ui.choice(
            "dice",
            row,
            [(False, "Rolled"), (True, "Chosen")],
            editor.typed_dice,
            partial(setattr, editor, "typed_dice"),
            12,
        )
        row = _captioned_row(ui, column, "Edges", "The models stay where they are.")
        ui.button("swap", row, "Swap them", lambda: editor.change(arranging.swap_edges(plan)), size=12)
        side, battle = editor.side, plan.now
        sides = [
            (index, f"{palette.SYMBOLS[index]} {battle.side_name(index)}")
            for index in (0, 1)
            if battle.living_models(index)
        ]
        column.y += 6
        if sides:
            ui.choice(
                "side",
                column.take(30, 8),
                sides,
                side,
                lambda index: editor.pick(battle.living_models(index)[0]),
                13,
                ui.sides[side],
            )
        if isinstance(battle, FieldPosition):
            row = _captioned_row(ui, column, "Mission", "Its primary. Click to see and change all three.")
            ui.button("missions", row, battle.state.missions[side].goal.capitalize(), open_missions, size=12)
            _draw_zones(ui, column, editor, battle, side)
        for group in (group for group in scene.sides[side].roster if group.rows):
            ui.text(group.title, trimmed(column.take(20), left=4), 12, bold=True)
            for squad in group.rows:
                _draw_squad(ui, column.take(20), editor, squad, side)
            column.y += 3


def _captioned_row(ui: Ui, column: Column, caption: str, tip: str) -> FRect:
    """Draw a caption at the start of the next row, and return the rest of the row."""
    row = column.take(24, 5)
    ui.add(f"caption/{caption}", trimmed(row, right=row.w - _CAPTION_WIDTH), tip=tip)
    ui.text(caption, trimmed(row, left=4), 12, palette.DIM)
    return trimmed(row, left=_CAPTION_WIDTH)


def _draw_zones(ui: Ui, column: Column, editor: PlanEditor, field: FieldPosition, side: int) -> None:
    colour = ui.sides[side]
    tip = field.rules.fill(
        "Up to {zones_each}.{zones_on_edge: With fewer than # on its own edge, they need a roll (F5.3).|}"
    )
    row = _captioned_row(ui, column, "Zones", tip)
    for number, cell in zip(areas.ZONES, split(row, len(areas.ZONES), 4), strict=True):
        toggle = partial(_toggle_zone, editor, side, number)
        ui.button(
            f"zone {side}/{number}",
            cell,
            str(number),
            toggle,
            accent=colour if number in field.state.zones[side] else None,
            size=12,
        )
    row = _captioned_row(
        ui, column, "Reserves", "The round in which its commander helps the reserve rolls (F6.4)."
    )
    rounds = [(turn, str(turn)) for turn in reserves.rounds(field.rules)]
    chosen = field.state.chosen_rounds[side]
    ui.choice(
        f"round {side}",
        row,
        rounds,
        chosen,
        lambda turn: editor.change(field_edits.choose_round(editor.plan, side, turn)),
        12,
        colour,
    )


def _toggle_zone(editor: PlanEditor, side: int, number: int) -> None:
    editor.change(field_edits.toggle_zone(editor.plan, side, number))


def _draw_squad(ui: Ui, rect: FRect, editor: PlanEditor, row: RosterRow, side: int) -> None:
    is_picked = editor.model in row.pieces
    if (
        ui.add(
            f"squad/{row.pieces[0]}", rect, partial(editor.pick, ModelId(row.pieces[0])), subject=row.pieces
        )
        or is_picked
    ):
        ui.box(rect, palette.HOVER, ui.sides[side] if is_picked else None, 4)
    line = trimmed(rect, left=8 + 12 * row.depth, right=6)
    has_flight = any(model in editor.plan.waypoints for model in row.pieces)
    used = ui.text(
        "✓" if row.spent else "flight" if has_flight else row.note, line, 11, palette.FAINT, align="right"
    )
    ui.text(
        f"↳ {row.label}" if row.depth else row.label,
        trimmed(line, right=used + 6),
        12.5,
        palette.WHITE if is_picked else palette.DIM,
    )
