"""The army builder."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.factions import side_colours
from game.draw.palette import SideColours
from game.engine.rule_values import RuleValues
from game.errors import InputError
from game.files.writing import unused_path
from game.folders import user_path
from game.systems.eggzone.files.armies import MAX_POINTS
from game.systems.eggzone.files.house import data_in_use
from game.systems.eggzone.rules.army.army_list import USUAL_LIMITS
from game.systems.eggzone.rules.army.catalogue import UnitCard
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.ui.armies import tree
from game.systems.eggzone.ui.armies.catalogue import catalogue_panel
from game.systems.eggzone.ui.armies.document import ArmyDocument
from game.systems.eggzone.ui.armies.inspector import inspector_panel
from game.systems.eggzone.ui.armies.start_battle import take_to_setup
from game.ui.dialogs import TextDialog
from game.ui.editors import Editor, draw_undo_buttons, undo_on_key
from game.ui.house_rules.picker import HouseRulesPicker
from game.ui.printing import export
from game.ui.screen import Host
from game.ui.screens.rules import RulesScreen
from game.ui.text_field import TextField
from game.ui.widgets import ESCAPE, Ui, centred, last, split, trimmed

_GAP = 8
_BAR_HEIGHT = 58
_MAX_QUERY_LENGTH = 30


class BuilderScreen(Editor):
    """The screen on which an army is built.

    It has the catalogue on the left, the army in the middle, and whatever is selected on the right.
    """

    document: ArmyDocument
    can_fight = True

    def __init__(self, host: Host, document: ArmyDocument) -> None:
        super().__init__(host)
        self.document, self._search = document, TextField(_MAX_QUERY_LENGTH, shares_keyboard=True)
        self._followed: object = None  # the selection that was last scrolled to
        self._rules_picker = HouseRulesPicker(host, STANDARD, document.use_rules)
        self._rules_picker.offer(document.rules)

    @property
    def house_rules(self) -> RuleValues | None:
        return self.document.rules

    @property
    def side_colours(self) -> SideColours:
        return side_colours(self.document.army.faction, "")

    def draw(self, ui: Ui) -> None:
        document, whole = self.document, self._area(ui)
        self._draw_top_bar(ui, FRect(whole.topleft, (whole.w, _BAR_HEIGHT)))
        body = FRect(whole.x, whole.y + _BAR_HEIGHT + _GAP, whole.w, whole.h - _BAR_HEIGHT - _GAP)
        left = FRect(body.topleft, (max(body.w * 0.22, 272), body.h))
        right = last(body, max(body.w * 0.27, 340))
        middle = trimmed(body, left.w + _GAP, right.w + _GAP)
        findings = min(tree.findings_height(ui, middle.w, document), middle.h * 0.36)
        follow, self._followed = self._followed != document.place, document.place
        catalogue_panel(ui, left, document, self._search, self._add)
        tree.army_panel(
            ui, FRect(middle.topleft, (middle.w, middle.h - findings - _GAP)), document, self.host, follow
        )
        tree.findings_panel(
            ui,
            FRect(middle.x, middle.bottom - findings, middle.w, findings),
            document,
            self._open_rule,
            self._rules_picker if self.can_fight else None,
        )
        inspector_panel(ui, right, document, self._open_rule)

    def resume(self) -> None:
        """Close if the house data has changed, which puts its cards out of date, unless a save has failed."""
        self._rules_picker.refresh()
        if data_in_use() != self.document.game_data and not self.document.file.error:
            self.close()

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if key == pygame.K_DELETE and self.document.entry:
            self.document.remove(self.document.place)
        elif key == pygame.K_F1:
            self._open_rule("1.11")
        elif ctrl and key == pygame.K_v:
            self.host.paste()
        elif ctrl and key == pygame.K_p:
            self._print()
        else:
            undo_on_key(self.document, key, ctrl, shift)

    def _area(self, ui: Ui) -> FRect:
        return centred(ui.rect.inflate(8, 8), 1500, 10_000)

    def _draw_top_bar(self, ui: Ui, rect: FRect) -> None:
        document, army = self.document, self.document.army
        ui.box(rect)
        row = rect.inflate(-20, -24)
        undo, redo, print_cell, fight, back = split(last(row, 350), 5, 5)
        is_legal = not document.faults and not army.unmatched
        draw_undo_buttons(ui, document, undo, redo)
        ui.button(
            "print",
            print_cell,
            "Print",
            self._print,
            tip="A PDF of its stat cards, for a real table",
            size=13,
        )
        tip = "Take it to a battle" if is_legal else "First mend what is listed under the army"
        ui.button(
            "fight",
            fight,
            "Fight",
            partial(take_to_setup, self.host, army, document.rules) if is_legal and self.can_fight else None,
            accent=palette.LINK,
            tip=tip,
            size=13,
        )
        ui.button("back", back, "Back", self.leave, size=13, tip="Esc")
        ui.add("escape", FRect(back.topleft, (1, 1)), self._escape, keys=ESCAPE)
        row = trimmed(row, right=364)
        other = "Other" if army.limit in USUAL_LIMITS else str(army.limit)
        limits = [*((limit, str(limit)) for limit in USUAL_LIMITS), (0, other)]
        ui.choice("limit", last(row, 340), limits, army.limit if other == "Other" else 0, self._set_limit, 12)
        row, total = trimmed(row, right=352), f"{army.points} / {army.limit}"
        ui.add(
            "total",
            last(row, 130),
            label=total,
            tip=f"{army.limit - army.points} points left" if army.points <= army.limit else "",
        )
        used = ui.text(
            total, row, 18, palette.BAD if army.points > army.limit else palette.TEXT, True, "right"
        )
        self.draw_name(ui, trimmed(row, 4, used + 14), army.faction, self._rename)

    def _rename(self, name: str) -> None:
        self.document.change(replace(self.document.army, name=name))

    def _add(self, card: UnitCard) -> None:
        self.document.add(card)
        self._search.clear()

    def _set_limit(self, limit: int) -> None:
        if limit:
            self.document.change(replace(self.document.army, limit=limit))
        else:
            self.host.push(
                TextDialog(
                    self.host,
                    "The agreed limit",
                    "In points.",
                    str(self.document.army.limit),
                    self._type_limit,
                )
            )

    def _type_limit(self, words: str) -> None:
        if not (words.isdecimal() and 1 <= int(words) <= MAX_POINTS):
            raise InputError(f"“{words}” is not a number of points from 1 to {MAX_POINTS}.")
        self._set_limit(int(words))

    def _print(self) -> None:
        from game.systems.eggzone.files.army_pdf import army_pdf  # slow to load

        path = unused_path(user_path("exports"), self.document.army.name, ".pdf")
        export(
            self.host,
            "The cards are ready to print",
            path,
            partial(army_pdf, self.document.army, self.document.rules),
        )

    def _open_rule(self, number: str) -> None:
        self.host.push(RulesScreen(self.host, EGG_ZONE.name, number))

    def _escape(self) -> None:
        if self._search.text:
            self._search.clear()
        else:
            self.leave()
