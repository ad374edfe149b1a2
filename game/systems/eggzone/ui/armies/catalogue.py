"""The builder's left panel: the faction's units, to search and add."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.draw import palette
from game.systems.eggzone.files.lists.names import is_found_by
from game.systems.eggzone.rules.army.army_list import ArmyEntry
from game.systems.eggzone.rules.army.catalogue import CATEGORIES, UnitCard
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.ui.armies.document import ArmyDocument
from game.systems.eggzone.ui.armies.rows import silhouette
from game.ui.text_field import TextField
from game.ui.widgets import ENTER, Ui, last, trimmed

_FAMOUS = "Famous commanders"


def catalogue_panel(
    ui: Ui, rect: FRect, document: ArmyDocument, search: TextField, add: Callable[[UnitCard], None]
) -> None:
    """Draw the search and the units that it finds. Enter adds the first."""
    ui.box(rect)
    box = FRect(rect.x + 10, rect.y + 10, rect.w - 20, 32)
    search.draw(ui, "catalogue/search", box, "Type a name, a weapon or a rule")
    query = search.text.lstrip()
    found = _search(document.cards, query, document.rules)
    with ui.scrolling(f"catalogue/{query}", FRect(rect.x, rect.y + 44, rect.w, rect.h - 44), 10) as column:
        if not found:
            ui.paragraph("No unit has all of that.", column, 13, palette.DIM)
        heading = ""
        for card in found:
            if not query and heading != _heading(card):
                heading = _heading(card)
                ui.text(heading.upper(), column.take(26).move(4, 3), 10, palette.DIM, True)
            if not (row := column.take(30)).colliderect(column.view):
                continue
            is_first, entry = bool(query) and card is found[0], ArmyEntry(card)
            pin = partial(setattr, document, "pinned", card)
            tip = card.name if ui.width_of(card.name, 12.5) > row.w - 110 else ""
            if (
                ui.add(f"unit/{card.name}", row, pin, tip, subject=card)
                or card is document.pinned
                or is_first
            ):
                ui.box(row, palette.HOVER, None, 5)
            words = trimmed(silhouette(ui, row, card), right=38)
            ui.text(
                card.name, trimmed(words, right=34), 12.5, palette.FAINT if card.depends_on else palette.TEXT
            )
            ui.text(str(entry.points + entry.commander_points), words, 12, palette.DIM, align="right")
            button = last(row, 30).inflate(0, -6)
            ui.button(f"add/{card.name}", button, "+", partial(add, card), size=15, subject=card)
            if is_first:
                ui.add("add first", button, partial(add, card), "Enter", ENTER, subject=card)


def _heading(card: UnitCard) -> str:
    return card.category if card.famous is None else _FAMOUS


def _search(cards: tuple[UnitCard, ...], query: str, rules: HouseRules) -> list[UnitCard]:
    """Return the cards in which each word of a query begins a word, with matches by name first."""

    def searchable_words(card: UnitCard) -> list[str]:
        weapons = [text for weapon in card.weapons for text in (weapon.name, *weapon.special)]
        roles = []
        if card.carries:
            roles.append("transport")
        if ArmyEntry(card).unit(rules).scout:
            roles.append("scout")
        if card.can_command():
            roles.append("commander")
        return [card.name, *card.also_called, _heading(card), card.type, *card.special, *weapons, *roles]

    order = [*CATEGORIES, _FAMOUS]
    return sorted(
        (card for card in cards if not query or is_found_by(query, *searchable_words(card))),
        key=lambda card: (bool(query) and not is_found_by(query, card.name), order.index(_heading(card))),
    )
