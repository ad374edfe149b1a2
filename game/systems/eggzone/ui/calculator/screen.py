"""The odds calculator."""

from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.engine.game import AnyGame
from game.engine.marks import Report, percent
from game.engine.odds import mean
from game.systems.eggzone.files.house import data_in_use
from game.systems.eggzone.rules.display.stat_card import unit_card
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.systems.eggzone.teach.calculator import Calculation, Switch
from game.systems.eggzone.teach.calculator_sides import (
    CalculatorSquad,
    Combatant,
    every_garrison,
    every_squad,
)
from game.systems.eggzone.ui.calculator.controls import combatant_controls, weapon_switches
from game.systems.eggzone.ui.calculator.picker import UnitPicker
from game.ui.battle.panels.report import draw_report_panel, report_height
from game.ui.house_rules.picker import HouseRulesPicker
from game.ui.screen import Host, Screen
from game.ui.screens.page import draw_page_frame
from game.ui.screens.rules import RulesScreen
from game.ui.stat_card import draw_card
from game.ui.widgets import Column, Ui, last, split, trimmed

_DEFAULT_UNITS = "Sabre Tank", "Invader APC"
_GAP = 12
_CARD_WIDTH = 310  # the least that shows all of a card's figures


class CalculatorScreen(Screen):
    """A page on which a shooter, a target and some modifiers are chosen, to see the odds of the attack."""

    is_dialog = True

    def __init__(self, host: Host, rules: HouseRules | None = None) -> None:
        """`rules` are a battle's. Without them, it starts with the set that the player last picked."""
        super().__init__(host)
        self._rules_picker = HouseRulesPicker(host, STANDARD, self._set_rules, rules)
        squads = every_squad(data_in_use().factions, self.house_rules)
        shooter, target = (
            next((squad for squad in squads if squad.name == name), squads[0]) for name in _DEFAULT_UNITS
        )
        self.calculation = Calculation(shooter, target)
        self._list_units(squads)

    @property
    def house_rules(self) -> HouseRules:
        return self._rules_picker.rules

    def resume(self) -> None:
        self._rules_picker.refresh()

    def draw(self, ui: Ui) -> None:
        body = draw_page_frame(self, ui, "Odds calculator", 1380, 800).inflate(-2 * _GAP, -2 * _GAP)
        sides = split(trimmed(body, right=body.w * 0.43), 2, _GAP)
        for side, rect in enumerate(sides):
            self._draw_side(ui, rect, side)
        answer = trimmed(body, left=sides[1].right - body.x + 2 * _GAP)
        ui.fill(FRect(answer.x - _GAP, body.y, 1, body.h), palette.BORDER)
        column = _column_in(answer)
        self._draw_switches(ui, column)
        self._draw_answer(ui, column)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        focused = 0 if self._pickers[0].search.has_focus else 1
        if key == pygame.K_TAB:
            self._focus(1 - focused)
        else:
            self._pickers[focused].key(key)

    def _list_units(self, squads: list[CalculatorSquad]) -> None:
        """Make each side's list, with its present unit chosen."""
        targets: list[Combatant] = [*squads, *every_garrison(self.house_rules)]
        self._pickers = (
            UnitPicker("shooter", squads, self.calculation.shooter, self._set_shooter),
            UnitPicker("target", targets, self.calculation.target, self._set_target),
        )
        self._focus(0)

    def _focus(self, side: int) -> None:
        """Give the keyboard to one side's search."""
        for index, picker in enumerate(self._pickers):
            picker.search.has_focus = index == side

    def _draw_side(self, ui: Ui, rect: FRect, side: int) -> None:
        calculation, picker, column = self.calculation, self._pickers[side], _column_in(rect)
        combatant, heading = calculation.target if side else calculation.shooter, column.take(26, 6)
        ui.text(with_symbol(side, picker.name.capitalize()), heading, 15, ui.sides[side], True)
        if side:
            can_swap = calculation.with_sides_swapped() is not None
            tip = "Let the target shoot back." if can_swap else "A garrison cannot shoot."
            ui.button(
                "swap", last(heading, 80), "‹ Swap ›", self._swap if can_swap else None, tip=tip, size=12.5
            )
        picker.draw(ui, column, rect.h * 0.65 - 230, side)
        ui.box(rest := _rest(column), palette.BACKDROP)
        with ui.scrolling(f"{picker.name}/details of {combatant.name}", rest, 12) as details:
            # A shot is at one model, so the size of the target's squad counts only in CQB.
            has_size = not side or calculation.is_on(Switch.CQB)
            combatant_controls(ui, details, picker.name, side, combatant, has_size, picker.choose)
            if not side:
                weapon_switches(ui, details, calculation, self._set)
            elif isinstance(combatant, CalculatorSquad) and details.width >= _CARD_WIDTH:
                ui.fill(details.take(21).inflate(0, -20), palette.BORDER)
                draw_card(ui, details, unit_card(combatant.unit, combatant.rules, side), self._open_rule)

    def _draw_switches(self, ui: Ui, column: Column) -> None:
        ui.text("Modifiers", heading := column.take(26, 6), 15, bold=True)
        self._rules_picker.draw_button(ui, last(heading, min(heading.w - 100, 260)), 12.5)
        for switch, cell in column.grid(list(Switch), 4, 27):
            verdict, is_on = self.calculation.can_switch(switch), self.calculation.is_on(switch)
            ui.button(
                f"switch/{switch.name.lower()}",
                cell,
                f"✓ {switch}" if is_on and not verdict else switch,
                partial(self._switch, switch) if verdict else None,
                accent=palette.LINK if is_on else None,
                tip=f"{verdict}.",
                size=12.5 if cell.w > 125 else 11,
            )
        column.y += 6

    def _draw_answer(self, ui: Ui, column: Column) -> None:
        damage, fate = self.calculation.damage, self.calculation.fate
        figures = (
            ("kill", _format_chance(damage[-1]), fate, palette.BAD),
            ("harm", _format_chance(1 - damage[0]), "any damage", palette.TEXT),
            ("mean", f"{mean(damage):.2f}", f"of {len(damage) - 1} DP, on average", palette.TEXT),
        )
        for (name, figure, caption, colour), tile in zip(figures, split(column.take(60, 8), 3), strict=True):
            ui.add(f"answer/{name}", tile, label=figure)
            ui.box(tile, palette.RAISED, None)
            ui.text(figure, FRect(tile.x, tile.y + 5, tile.w, 32), 24, colour, True, "centre")
            ui.text(caption, FRect(tile.x, tile.y + 37, tile.w, 18), 11.5, palette.DIM, align="centre")
        chart = Report(f"Damage to {self.calculation.target.name}", chart=self.calculation.chart)
        draw_report_panel(
            ui, chart, 0, self._open_rule, column.take(report_height(ui, column.width, chart), 8), "chart"
        )
        draw_report_panel(ui, self.calculation.explanation, 0, self._open_rule, _rest(column), "workings")

    def _set(self, calculation: Calculation) -> None:
        self.calculation = calculation

    def _set_rules(self, rules: HouseRules) -> None:
        self.calculation = self.calculation.with_rules(rules)
        self._list_units(every_squad(data_in_use().factions, rules))

    def _set_shooter(self, combatant: Combatant) -> None:
        assert isinstance(combatant, CalculatorSquad)
        self._focus(0)
        self.calculation = self.calculation.with_shooter(combatant)

    def _set_target(self, combatant: Combatant) -> None:
        self._focus(1)
        self.calculation = self.calculation.with_target(combatant)

    def _switch(self, switch: Switch) -> None:
        self.calculation = self.calculation.with_switch_toggled(switch)

    def _swap(self) -> None:
        self.calculation = self.calculation.with_sides_swapped() or self.calculation
        for picker, combatant in zip(
            self._pickers, (self.calculation.shooter, self.calculation.target), strict=True
        ):
            picker.show(combatant)

    def _open_rule(self, number: str) -> None:
        self.host.push(RulesScreen(self.host, "eggzone", number))


def open_from_battle(host: Host, game: AnyGame) -> None:
    """Open the calculator under the rules that a battle is played by."""
    rules = game.house_rules
    assert isinstance(rules, HouseRules)
    host.push(CalculatorScreen(host, rules))


def _column_in(rect: FRect) -> Column:
    return Column(rect.x, rect.y, rect.w, rect)


def _rest(column: Column) -> FRect:
    return column.take(column.view.bottom - column.y)


def _format_chance(chance: float) -> str:
    """Return a chance to a tenth of a percent, but never so that a doubtful thing looks certain."""
    return f"{chance:.1%}" if 0.0005 <= chance < 0.9995 else percent(min(max(chance, 0), 1))
