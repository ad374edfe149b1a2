"""The builder's right panel: a line's size, options, commander and transports, and its unit's card."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.draw import palette
from game.systems.eggzone.rules.army import transport_assignment
from game.systems.eggzone.rules.army.army_limits import unit_warnings
from game.systems.eggzone.rules.army.army_list import ArmyEntry
from game.systems.eggzone.rules.army.catalogue import COMMANDER_POINTS, CardOption, UnitCard
from game.systems.eggzone.rules.display.stat_card import unit_card
from game.systems.eggzone.ui.armies.document import ArmyDocument
from game.ui.stat_card import OpenRule, draw_card
from game.ui.widgets import Action, Column, Ui, last, split, trimmed

_ADVICE = (
    "Point at a unit on the left to read its card, and press + to add it to the outlined battlegroup.\n\n"
    "Click a line of the army to change its size, weapons, commander or transports.\n\n"
    "Every change is saved at once, and Ctrl+Z takes it back."
)


def inspector_panel(ui: Ui, rect: FRect, document: ArmyDocument, open_rule: OpenRule) -> None:
    """Draw the card of the unit that is pointed at or pinned, or else of the selected squad."""
    ui.box(rect)
    pointed_at = ui.hovered.subject if ui.hovered else None
    card = pointed_at if isinstance(pointed_at, UnitCard) else document.pinned
    entry = ArmyEntry(card) if card else document.entry
    with ui.scrolling(f"inspector/{entry.card.name}" if entry else "inspector", rect, 14) as column:
        if entry is None:
            ui.paragraph(_ADVICE, column, 13, palette.DIM)
            return
        draw_card(ui, column, unit_card(entry.unit(document.rules), document.rules), open_rule)
        for words in filter(None, (*unit_warnings(entry.card, ()), entry.card.doubt)):
            ui.paragraph(
                words[0].upper() + words[1:].removesuffix(".") + ".", column, 12, palette.WARN, gap=2
            )
        if card:
            _draw_offer(ui, column, document, card)
        else:
            _Controls(ui, column, document, entry).draw()


def _draw_offer(ui: Ui, column: Column, document: ArmyDocument, card: UnitCard) -> None:
    """Draw what a unit from the catalogue may take, and a button that adds it."""
    fewest, most = card.squad
    facts = []
    if most > 1:
        facts.append(f"Squads of {fewest} to {most}." if most > fewest else f"Squads of {fewest}.")
    if card.famous:
        facts.append(f"Comes with its commander, CV {card.famous}, for {card.points} points.")
    if card.can_command():
        facts.append("May carry a commander.")
    facts += [
        f"{'One of' if group[0].required else 'May take'}: {' or '.join(map(_name_and_price, group))}."
        for group in card.option_groups
    ]
    column.y += 8
    ui.paragraph("\n".join(facts), column, 12.5, gap=10)
    group = document.army.battlegroups[document.place[0]].name
    ui.button("add pinned", column.take(34), f"Add to {group}", partial(document.add, card), size=13)


def _name_and_price(option: CardOption) -> str:
    return f"{option.name} +{option.points}" if option.points else option.name


class _Controls:
    """The controls for the selected squad, which go under its card."""

    def __init__(self, ui: Ui, column: Column, document: ArmyDocument, entry: ArmyEntry) -> None:
        self.ui, self.column, self.document, self.entry = ui, column, document, entry

    def draw(self) -> None:
        self.ui.fill(self.column.take(9, 4).inflate(0, -8), palette.BORDER)
        self._draw_size()
        for group in self.entry.card.option_groups:
            self._draw_options(group)
        if self.entry.commander or (
            self.entry.card.can_command(self.entry.options) and not self.entry.card.famous
        ):
            self._draw_commander()
        if len(self.document.army.battlegroups) > 1:
            self._draw_move_buttons()
        is_passenger = len(self.document.place) > 2
        if self.entry.card.carried_as or is_passenger:
            self._draw_transports()

    def _draw_size(self) -> None:
        entry, row = self.entry, self.column.take(30, 2)
        fewest, most = entry.card.squad if entry.is_one_squad else (1, max(entry.models, 12))
        is_infantry = entry.unit(self.document.rules).is_infantry
        noun = "Bases" if is_infantry else "Models" if entry.is_one_squad else "Transports"
        sizes = f", {fewest} to {most}" if fewest < most else f", always {most}"
        self.ui.text(noun + sizes if entry.is_one_squad else noun, row, 12.5, palette.DIM)
        less, number, more = split(last(row, 130), 3, 4)
        for name, label, cell, models in (
            ("fewer", "−", less, min(entry.models - 1, most)),
            ("more", "+", more, max(entry.models + 1, fewest)),
        ):
            resize = partial(self._resize, models) if fewest <= models <= most else None
            self.ui.button(
                name, cell, label, resize, size=16, tip="" if resize else f"Its card allows no {name} (1.5)."
            )
        self.ui.text(str(entry.models), number, 15, bold=True, align="centre")

    def _draw_options(self, group: list[CardOption]) -> None:
        fitted = [option.name for option in self.entry.card.fitted_options(self.entry.options)]
        others = [name for name in fitted if name not in (option.name for option in group)]
        self._draw_title(group[0].group if len(group) > 1 or group[0].required else "Extra")
        if not group[0].required:
            self._draw_choice(
                f"option/no {group[0].group}",
                "None",
                "",
                others == fitted,
                partial(self._change_entry, replace(self.entry, options=tuple(others))),
            )
        for option in group:
            chosen = tuple(
                other.name for other in self.entry.card.options if other.name in (*others, option.name)
            )
            price = f"+{option.points} each" if option.points else ""
            self._draw_choice(
                f"option/{option.name}",
                option.name,
                price,
                option.name in fitted,
                partial(self._change_entry, replace(self.entry, options=chosen)),
            )

    def _draw_commander(self) -> None:
        cv = self.entry.commander
        self._draw_title(f"Commander's CV, for {' / '.join(map(str, COMMANDER_POINTS.values()))} points")
        values = [(0, "No"), *((value, str(value)) for value in COMMANDER_POINTS)]
        self.ui.choice("commander", self.column.take(28, 2), values, cv, self._set_commander)

    def _draw_transports(self) -> None:
        document = self.document
        present = transport_assignment.carriers_at(self.document.army, self.document.place)
        walking = transport_assignment.put_on_foot(document.army, document.place)
        self._draw_title("Rides in")
        self._draw_choice(
            "lift/none", "Nothing", "", not present, partial(document.change, *walking) if present else None
        )
        if present:
            self._draw_choice("lift/now", _in_words(present), "", True, None)
        for i, choice in enumerate(document.transport_choices(document.place)):
            chain, extra = transport_assignment.carriers_at(*choice), choice.army.points - walking.army.points
            if _in_words(chain) != _in_words(present) or _sharing_squads(chain) != _sharing_squads(present):
                label = f"{_in_words(chain)}, shared" if _sharing_squads(chain) else _in_words(chain)
                self._draw_choice(
                    f"lift/{i}",
                    label,
                    f"+{extra}" if extra else "already here",
                    False,
                    partial(document.change, *choice),
                )

    def _draw_move_buttons(self) -> None:
        document, groups = self.document, list(enumerate(self.document.army.battlegroups))
        self._draw_title("Move to")
        others = [(i, group) for i, group in groups if i != document.place[0]]
        for (i, group), cell in self.column.grid(others, 2, 26):
            self.ui.button(f"move/{i}", cell, group.name, partial(self._move, i), size=12)

    def _draw_title(self, words: str) -> None:
        self.ui.text(words, self.column.take(26).move(0, 2), 12.5, palette.DIM)

    def _draw_choice(
        self, widget_id: str, label: str, price: str, is_on: bool, action: Action | None
    ) -> None:
        ui, row = self.ui, self.column.take(25, 2)
        is_long = ui.width_of(label + price, 12.5) > row.w - 44
        is_hovered = ui.add(widget_id, row, action, label if is_long else "", label=label)
        ui.box(row, palette.HOVER if is_hovered else palette.RAISED, palette.LINK if is_on else None, 5)
        ui.text("✓" if is_on else "", trimmed(row, left=7), 12, palette.LINK)
        used = ui.text(price, trimmed(row, right=8), 11.5, palette.DIM, align="right")
        ui.text(label, trimmed(row, 24, used + 14), 12.5)

    def _set_commander(self, command_value: int) -> None:
        self._change_entry(replace(self.entry, commander=command_value))

    def _change_entry(self, entry: ArmyEntry) -> None:
        self.document.change(self.document.army.with_entries(self.document.place, entry))

    def _resize(self, models: int) -> None:
        self.document.change(
            *transport_assignment.resize_entry(
                self.document.army, self.document.place, models, self.document.cards, self.document.rules
            )
        )

    def _move(self, group: int) -> None:
        self.document.change(*transport_assignment.move_entry(self.document.army, self.document.place, group))


def _in_words(carriers: list[ArmyEntry]) -> str:
    return " in ".join(line.label for line in carriers)


def _sharing_squads(carriers: list[ArmyEntry]) -> list[str]:
    """Return all who ride in some transports, if that is more than one squad."""
    riders = [entry.card.short for line in carriers[-1:] for _, entry in line.walk() if not entry.carries]
    return sorted(riders) if len(riders) > 1 else []
