"""The force editor: the catalogue, the force, and the models that are picked in it."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.factions import side_colours
from game.draw.palette import SideColours
from game.engine.verdict import Verdict
from game.systems.zone_mortalis.files.catalogue import catalogue
from game.systems.zone_mortalis.files.factions import faction_warning
from game.systems.zone_mortalis.files.forces import ForceList
from game.systems.zone_mortalis.files.heading import GAME
from game.systems.zone_mortalis.rules.army import restrictions
from game.systems.zone_mortalis.rules.army.forces import Model, Unit
from game.systems.zone_mortalis.ui import rows
from game.systems.zone_mortalis.ui.choosers import FactionChooser, WeaponChooser, draw_weapon, unless_refused
from game.systems.zone_mortalis.ui.document import BoardingForceDocument, ModelLine
from game.ui.dialogs import TextDialog
from game.ui.editors import Editor, undo_on_key
from game.ui.forces.editing import draw_buttons, draw_fault, portrait
from game.ui.screen import Host
from game.ui.screens.links import open_rule
from game.ui.widgets import Column, Ui, centred, last, split, trimmed
from game.words import count_of

_GAP = 8
_BAR = 58


class ForceEditor(Editor):
    """The catalogue on the left, the units in the middle, and the selected models on the right."""

    document: BoardingForceDocument

    def __init__(
        self, host: Host, document: BoardingForceDocument, fight: Callable[[ForceList], object]
    ) -> None:
        super().__init__(host)
        self.document, self._fight = document, fight
        self._changes_all_models = False  # whether a weapon swap applies to all of a line's models, or one
        self._followed: ModelLine | None = None  # the line that was last scrolled to

    @property
    def side_colours(self) -> SideColours:
        return side_colours(self.document.force.faction, "")

    def draw(self, ui: Ui) -> None:
        whole = centred(ui.rect.inflate(8, 8), 1500, 10_000)
        self._draw_bar(ui, FRect(whole.topleft, (whole.w, _BAR)))
        body = FRect(whole.x, whole.y + _BAR + _GAP, whole.w, whole.h - _BAR - _GAP)
        left, right = FRect(body.topleft, (max(body.w * 0.24, 290), body.h)), last(body, 380)
        middle = trimmed(body, left.w + _GAP, right.w + _GAP)
        panels = {
            "catalogue": (left, self._draw_catalogue),
            "units": (middle, self._draw_units),
            "model": (right, self._draw_model),
        }
        for name, (rect, fill) in panels.items():
            ui.box(rect)
            with ui.scrolling(f"force/{name}", rect, 14) as column:
                fill(ui, column)

    def key(self, key: int, ctrl: bool, shift: bool) -> None:
        if key == pygame.K_DELETE and self.document.line:
            self.document.remove_model(self.document.line)
        elif key == pygame.K_F1:
            open_rule(self.host, GAME, "Z2.1")
        else:
            undo_on_key(self.document, key, ctrl, shift)

    def _draw_bar(self, ui: Ui, rect: FRect) -> None:
        host, document, force, row = self.host, self.document, self.document.force, rect.inflate(-20, -24)
        ui.box(rect)
        fight = partial(self._fight, document.force_list)
        row = draw_buttons(ui, row, self, restrictions.force_faults(force), fight)
        total = f"{force.points} points"
        chooser = FactionChooser(host, force.faction, document.change_faction)
        ui.button("faction", last(row, 260), rows.allegiance(force), partial(host.push, chooser), size=13)
        row = trimmed(row, right=276)
        ui.add("total", last(row, 110), label=total)
        row = trimmed(row, 4, ui.text(total, row, 18, bold=True, align="right") + 24)
        models = count_of(sum(len(unit.models) for unit in force.units), "model")
        self.draw_name(ui, row, models, document.rename)

    def _draw_catalogue(self, ui: Ui, column: Column) -> None:
        known, chosen_faction = self.document.catalogue, self.document.force.faction
        ui.text("Catalogue", column.take(24), 15, bold=True)
        ui.paragraph("Click for a new unit, or + to join the one that is picked.", column, 12, palette.DIM)
        headings = {
            name: faction if name in catalogue().profiles else "" for name, faction in known.factions.items()
        }
        for faction in sorted(
            dict.fromkeys(headings.values()), key=lambda name: name not in ("", chosen_faction)
        ):
            ui.text(faction or "This force’s own", column.take(30).move(0, 3), 12.5, palette.LINK, True)
            for name in (name for name in known.profiles if headings[name] == faction):
                self._draw_profile(ui, column.take(28, 3), known.model(name))

    def _draw_profile(self, ui: Ui, row: FRect, model: Model) -> None:
        document, name, verdict = self.document, model.profile.name, restrictions.check_model(model)
        if verdict and document.line:
            self._draw_add_button(
                ui, f"join/{name}", last(row, 28), ModelLine(document.line.unit, model), is_new=True
            )
        row, room = (
            trimmed(row, right=32),
            verdict and restrictions.check_force_size(len(document.force.units) + 1),
        )
        characteristics = "  ".join(
            f"{label} {value}" for label, value in rows.characteristics(model.profile).items()
        )
        tip = str(room) or f"{characteristics}\n{rows.abilities(model.profile)}\n{rows.weapon_names(model)}"
        add = unless_refused(self.host, room, partial(document.add_unit, model))
        ui.box(row, palette.HOVER if ui.add(f"add/{name}", row, add, tip) else palette.RAISED, None, 6)
        price, ink = (
            (str(model.points), palette.DIM) if verdict else (f"refused: {verdict.rule}", palette.BAD)
        )
        row = trimmed(row, 2, ui.text(price, trimmed(row, right=8), 12, ink, align="right") + 12)
        ui.text(name, portrait(ui, row, model.profile.art), 13, palette.TEXT if verdict else palette.FAINT)

    def _draw_add_button(
        self, ui: Ui, widget_id: str, cell: FRect, line: ModelLine, is_new: bool = False
    ) -> None:
        unit = self.document.force.units[line.unit]
        verdict = restrictions.check_unit_size(len(unit.models) + 1)
        if is_new:
            verdict = verdict and restrictions.check_can_share_unit(unit.profile, line.model.profile)
        add = unless_refused(self.host, verdict, partial(self.document.add_model, line))
        ui.button(
            widget_id, cell, "+", add, dimmed=not verdict, tip=str(verdict) or f"Add one to {unit.name}"
        )

    def _draw_units(self, ui: Ui, column: Column) -> None:
        force = self.document.force
        if not force.units:
            ui.paragraph("Click a profile in the catalogue to add the first unit.", column, 14, gap=6)
        if not (size := restrictions.check_force_size(len(force.units))):
            self._draw_fault(ui, column, "fault/force", size)
        ui.paragraph(faction_warning(force.faction), column, 12.5, palette.WARN, gap=8)
        for index, unit in enumerate(force.units):
            self._draw_unit_heading(ui, column.take(28, 4), index, unit)
            for i, model in enumerate(Counter(unit.models)):
                self._draw_line(ui, column.take(42, 4), f"{index}.{i}", ModelLine(index, model))
            for i, fault in enumerate(restrictions.unit_faults(unit)):
                self._draw_fault(ui, column, f"fault/{index}.{i}", fault)
            column.y += 10

    def _draw_unit_heading(self, ui: Ui, row: FRect, index: int, unit: Unit) -> None:
        remove, rename = partial(self.document.remove_unit, index), partial(self.document.rename_unit, index)
        ui.button(f"remove/{index}", last(row, 28), "×", remove, tip="Remove the unit", is_once=True)
        row, facts = trimmed(row, right=38), f"{count_of(len(unit.models), 'model')} · {unit.points} points"
        row = trimmed(row, right=ui.text(facts, row, 12.5, palette.DIM, align="right") + 10)
        ask = partial(self.host.push, TextDialog(self.host, "Name the unit", "", unit.name, rename))
        is_hovered = ui.add(f"unit/{index}", row, ask, "Click to rename it", label=unit.name)
        ui.text(unit.name, row, 14.5, palette.LINK if is_hovered else palette.TEXT, True)

    def _draw_line(self, ui: Ui, row: FRect, key: str, line: ModelLine) -> None:
        document, model, is_picked = self.document, line.model, line == self.document.line
        words = f"{document.count(line)} × {model.profile.name}"
        is_hovered = ui.add(f"line/{key}", row, partial(setattr, document, "line", line), label=words)
        ui.box(row, palette.HOVER if is_hovered else palette.RAISED, palette.LINK if is_picked else None, 6)
        if is_picked and self._followed != line:
            self._followed = line
            ui.scroll_to("force/units", row.inflate(0, 24))
        fewer, more = split(last(row.inflate(-14, -14), 60), 2, 4)
        ui.button(f"fewer/{key}", fewer, "−", partial(document.remove_model, line), tip="Remove one")
        self._draw_add_button(ui, f"more/{key}", more, line)
        row = portrait(ui, trimmed(row, 6, 78), model.profile.art)
        ui.text(f"{model.points} each", row.move(0, -8), 12, palette.DIM, align="right")
        ui.text(words, trimmed(row, right=64).move(0, -8), 13, bold=True)
        ui.text(rows.weapon_names(model), row.move(0, 9), 12, palette.DIM)

    def _draw_fault(self, ui: Ui, column: Column, widget_id: str, fault: Verdict) -> None:
        draw_fault(ui, column, widget_id, fault, partial(open_rule, self.host, GAME))

    def _draw_model(self, ui: Ui, column: Column) -> None:
        if (line := self.document.line) is None:
            return
        profile = line.model.profile
        ui.text(profile.name, portrait(ui, column.take(36, 8), profile.art), 17, bold=True)
        characteristics = rows.characteristics(profile)
        for (label, value), cell in zip(
            characteristics.items(), split(column.take(16, 30), len(characteristics), 0), strict=True
        ):
            ui.text(label, cell, 10.5, palette.DIM, True, "centre")
            ui.text(value, cell.move(0, 19), 15, bold=True, align="centre")
        ui.paragraph(rows.abilities(profile), column, 12.5, palette.DIM, gap=4)
        ui.paragraph(self.document.catalogue.notes[profile], column, 12, palette.FAINT)
        ui.text("Weapons", column.take(40).move(0, 4), 15, bold=True)
        self._draw_weapons(ui, column, line)

    def _draw_weapons(self, ui: Ui, column: Column, line: ModelLine) -> None:
        document, host, weapons = self.document, self.host, line.model.weapons
        if (count := document.count(line)) > 1:
            scopes = [(False, "Change one model"), (True, f"Change all {count}")]
            ui.choice(
                "arm all",
                column.take(30, 8),
                scopes,
                self._changes_all_models,
                partial(setattr, self, "_changes_all_models"),
            )
        swap = partial(document.swap, line, count=count if self._changes_all_models else 1)

        def choose(title: str, slot: int) -> None:
            host.push(WeaponChooser(host, title, document.catalogue, partial(swap, slot)))

        for slot, weapon in enumerate(weapons):
            row, tip = column.take(42, 4), f"Click to swap it.\n{rows.small_print(weapon)}"
            ui.button(
                f"drop/{slot}",
                last(row, 28),
                "×",
                partial(swap, slot, None),
                tip="Take it away",
                is_once=True,
            )
            row, pick = trimmed(row, right=32), partial(choose, f"In place of the {weapon.name}", slot)
            is_hovered = ui.add(f"swap/{slot}", row, pick, tip, label=weapon.name)
            ui.box(row, palette.HOVER if is_hovered else palette.RAISED, None, 6)
            draw_weapon(ui, trimmed(row, 10, 10), weapon)
        add = partial(choose, "Add a weapon", len(weapons))
        ui.button("add weapon", column.take(32, 8), "Add a weapon", add, size=13)
        ui.paragraph("Click a weapon to swap it for another.", column, 12, palette.DIM)
