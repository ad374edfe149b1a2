"""What can be changed about either side of the odds calculator: numbers, options and weapons."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.draw import palette
from game.systems.eggzone.teach.calculator import Calculation
from game.systems.eggzone.teach.calculator_sides import MAX_MODELS, CalculatorSquad, Combatant
from game.ui.widgets import Action, Column, Ui, last, split, trimmed


def combatant_controls(
    ui: Ui,
    column: Column,
    name: str,
    side: int,
    combatant: Combatant,
    has_size: bool,
    change: Callable[[Combatant], None],
) -> None:
    """Draw one side's name and figures, and the controls for its size, damage and options."""
    ui.add(f"{name}/name", FRect(column.x, column.y, column.width, 20), label=combatant.name)
    ui.paragraph(combatant.name, column, 14, ui.sides[side], True)
    ui.paragraph(combatant.figures, column, 11.5, palette.DIM, gap=6)
    if isinstance(combatant, CalculatorSquad) and has_size:
        noun, squad = "Bases" if combatant.unit.is_infantry else "Models", combatant
        _draw_stepper(
            ui,
            column,
            f"{name}/models",
            noun,
            combatant.models,
            MAX_MODELS,
            lambda models: change(replace(squad, models=models)),
        )
    if (whole := combatant.dp + combatant.dp_lost) > 1:
        _draw_stepper(
            ui,
            column,
            f"{name}/dp",
            "DP left, each" if has_size else "DP left",
            combatant.dp,
            whole,
            lambda dp: change(replace(combatant, dp_lost=whole - dp)),
        )
    if not isinstance(combatant, CalculatorSquad):
        return
    if side and combatant.unit.is_aircraft:
        verdict, land = combatant.can_land, partial(change, replace(combatant, landed=not combatant.landed))
        _draw_tick_box(
            ui,
            f"{name}/landed",
            column.take(24),
            "Landed",
            combatant.landed,
            land if verdict else None,
            str(verdict),
        )
    for group in combatant.card.option_groups:
        _draw_heading(ui, column, f"Option: {group[0].group}")
        for option in group:
            fit = partial(change, combatant.with_option_toggled(option))
            _draw_tick_box(
                ui, f"{name}/option/{option.name}", column.take(24), option.name, combatant.has(option), fit
            )


def weapon_switches(
    ui: Ui, column: Column, calculation: Calculation, change: Callable[[Calculation], None]
) -> None:
    """Draw a tick box for each of the shooter's weapons, with the reason if it cannot fire."""
    _draw_heading(ui, column, "Attacks with" if calculation.lines else "No weapons")
    for i, line in enumerate(calculation.lines):
        small_print = line.figures if line.verdict else str(line.verdict)
        lines = ui.lines(small_print, column.width - 26, 11)
        block = column.take(24 + 15 * len(lines), 2)
        toggle = partial(change, calculation.with_line_toggled(i))
        tip = "" if line.verdict else f"{line.verdict}."
        _draw_tick_box(
            ui,
            f"weapon/{i}",
            block,
            line.name,
            i in calculation.firing,
            toggle if line.verdict else None,
            tip,
        )
        for row, words in enumerate(lines):
            area = FRect(block.x + 26, block.y + 21 + 15 * row, block.w - 26, 15)
            ui.text(words, area, 11, palette.DIM if line.verdict else palette.WARN)
    for sentence in calculation.shooter.unit.disabled:
        ui.paragraph(sentence, column, 11, palette.WARN, gap=4)


def _draw_heading(ui: Ui, column: Column, words: str) -> None:
    ui.text(words.upper(), column.take(24).move(0, 3), 10, palette.DIM, True)


def _draw_stepper(
    ui: Ui, column: Column, widget_id: str, label: str, value: int, most: int, change: Callable[[int], None]
) -> None:
    ui.add(widget_id, row := column.take(25, 3), label=str(value))
    ui.text(label, row, 12.5)
    less, number, more = split(last(row, 110), 3, 4)
    ui.button(f"{widget_id}/fewer", less, "−", partial(change, value - 1) if value > 1 else None, size=15)
    ui.text(str(value), number, 14, bold=True, align="centre")
    ui.button(f"{widget_id}/more", more, "+", partial(change, value + 1) if value < most else None, size=15)


def _draw_tick_box(
    ui: Ui, widget_id: str, rect: FRect, label: str, is_on: bool, action: Action | None, tip: str = ""
) -> None:
    """Draw a tick box, level with the top line of a rect that can all be clicked."""
    if not tip and ui.width_of(label, 12.5) > rect.w - 26:
        tip = label
    if ui.add(widget_id, rect, action, tip, label=label) and action:
        ui.box(rect, palette.RAISED, None, 5)
    box = FRect(rect.x + 3, rect.y + 4, 16, 16)
    ui.box(box, palette.LINK if is_on else palette.PANEL, None if is_on else palette.FAINT, 4)
    ui.text("✓" if is_on else "", box, 12, palette.INK, True, "centre")
    ui.text(
        label,
        trimmed(FRect(rect.topleft, (rect.w, 24)), left=26),
        12.5,
        palette.TEXT if action else palette.FAINT,
    )
