"""The panel of a plan's settings: the turn, the dice, and the ground that each side starts from."""

from functools import partial

from pygame import FRect

from game.draw import palette
from game.systems.eggzone.field_setup import areas, reserves
from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.rehearsal import arranging, clock, field_edits
from game.systems.eggzone.rules.state.state import Phase
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.ui.battle.docks.lane import Panel
from game.ui.battle.docks.places import LANE_WIDTHS
from game.ui.by_identity import ByIdentity
from game.ui.widgets import Action, Column, Ui, split, trimmed

_CAPTION_WIDTH = 56
_PAD, _ROW_HEIGHT, _GAP = 7, 22, 4
_ROWS, _FIELD_ROWS = 3, 6  # a field set-up also has its mission, zones and reserves
_TURNS_SHOWN = 6  # the buttons that fit in a row


def settings_panel(ui: Ui, editor: PlanEditor, open_missions: Action) -> Panel:
    """Return the panel. A field set-up's settings in it are those of the side whose squad is picked."""
    rows = _FIELD_ROWS if isinstance(editor.plan.now, FieldPosition) else _ROWS
    size = LANE_WIDTHS[0], rows * (_ROW_HEIGHT + _GAP) - _GAP + 2 * _PAD
    key = ByIdentity(editor.state), editor.side, editor.typed_dice  # a drag need not redraw it
    return Panel("settings", size, key, partial(_draw, ui, editor, open_missions))


def _draw(ui: Ui, editor: PlanEditor, open_missions: Action, rect: FRect) -> None:
    plan, scene = editor.plan, editor.plan.scene
    ui.box(rect)
    with ui.scrolling("plan settings", rect, _PAD) as column:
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
        if isinstance(battle, FieldPosition):
            row = _captioned_row(ui, column, "Mission", "Its primary. Click to see and change all three.")
            ui.button("missions", row, battle.state.missions[side].goal.capitalize(), open_missions, size=12)
            _draw_zones(ui, column, editor, battle, side)
        column.y -= _GAP


def _captioned_row(ui: Ui, column: Column, caption: str, tip: str) -> FRect:
    """Draw a caption at the start of the next row, and return the rest of the row."""
    row = column.take(_ROW_HEIGHT, _GAP)
    ui.add(f"caption/{caption}", trimmed(row, right=row.w - _CAPTION_WIDTH), tip=tip)
    ui.text(caption, trimmed(row, left=2), 11.5, palette.DIM)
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
