"""The builder's middle: the battlegroups, and below them every breach of the rules."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.draw import palette
from game.errors import InputError
from game.systems.eggzone.rules.army.army_limits import (
    battlegroup_share,
    least_load_in_words,
    max_battlegroup_points,
    size_limits_for,
)
from game.systems.eggzone.rules.army.army_list import ArmyBattlegroup, ArmyEntry, EntryPlace
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.ui.armies.document import ArmyDocument
from game.systems.eggzone.ui.armies.rows import silhouette
from game.ui.dialogs import TextDialog
from game.ui.house_rules.picker import HouseRulesPicker
from game.ui.screen import Host
from game.ui.stat_card import RULE_WIDTH, OpenRule, rule_link
from game.ui.widgets import Column, Ui, last, trimmed
from game.words import count_of

_LINE_HEIGHT = 18
_PAD = 12
_VERDICT_HEIGHT = 30


class _Meter(NamedTuple):
    """How much of one of its limits a battlegroup has used."""

    name: str
    suffix: str  # what follows the figures
    used: int
    most: int
    tip: str


def widget_id_of(place: EntryPlace) -> str:
    """Return a place in the army as it is written in widget ids."""
    return "-".join(map(str, place))


def army_panel(ui: Ui, rect: FRect, document: ArmyDocument, host: Host, follow: bool) -> None:
    """Draw the battlegroups and their squads. With `follow`, the selection is scrolled into view."""
    ui.box(rect)
    army, rows = document.army, dict[EntryPlace, FRect]()
    with ui.scrolling("army", rect, _PAD) as column:
        for i, group in enumerate(army.battlegroups):
            _draw_battlegroup(ui, rows.setdefault((i,), column.take(34, 2)), document, host, i, group)
            for j, top in enumerate(group.entries):
                for place, entry in top.walk((i, j)):
                    _draw_squad(ui, rows.setdefault(place, column.take(30)), document, place, entry)
            if not group.entries:
                advice = "Press + beside a unit to add it here." if document.place[0] == i else "Empty."
                ui.text(advice, trimmed(column.take(28), left=12), 12.5, palette.DIM)
            column.y += 8
        most = size_limits_for(army.limit, document.rules).battlegroups
        label = f"Add a battlegroup ({len(army.battlegroups)} of {most})"
        ui.button("add battlegroup", column.take(32), label, document.add_group, size=13)
    if follow:
        ui.scroll_to("army", rows[document.place].inflate(0, 90))


def findings_height(ui: Ui, width: float, document: ArmyDocument) -> float:
    """Return the height at which `findings_panel` would not need to scroll."""
    room = width - 2 * _PAD - RULE_WIDTH - 18
    texts = [finding.text for finding in (*document.faults, *document.warnings)]
    return (
        2 * _PAD
        + _VERDICT_HEIGHT
        + _LINE_HEIGHT
        * (sum(len(ui.lines(text, room, 12.5)) for text in texts) + len(document.army.unmatched))
    )


def findings_panel(
    ui: Ui,
    rect: FRect,
    document: ArmyDocument,
    open_rule: OpenRule,
    picker: HouseRulesPicker[HouseRules] | None,
) -> None:
    """Draw whether the army is legal, with each breach, notice and line that was not understood.

    With a `picker`, the player can choose the rules that it is judged by.
    """
    count = len(document.faults) + len(document.army.unmatched)
    verdict = f"{count_of(count, 'thing')} to mend" if count else "✓ A legal army"
    ui.box(rect, border=palette.mix(palette.BORDER, palette.BAD if count else palette.GOOD, 0.5))
    with ui.scrolling("findings", rect, _PAD) as column:
        row = column.take(_VERDICT_HEIGHT - 4, 4)
        if picker:
            picker.draw_button(ui, button := last(row, min(row.w / 2, 240)), 12)
            row = trimmed(row, right=button.w + 8)
        ui.add("verdict", row, label=verdict)
        ui.text(verdict, row, 13.5, palette.BAD if count else palette.GOOD, True)
        for i, words in enumerate(document.army.unmatched):
            _draw_unmatched(ui, column, document, i, words)
        for i, finding in enumerate((*document.faults, *document.warnings)):
            mark, colour = ("×", palette.BAD) if i < len(document.faults) else ("!", palette.WARN)
            lines = ui.lines(finding.text, column.width - RULE_WIDTH - 18, 12.5)
            block = column.take(_LINE_HEIGHT * len(lines))
            show = partial(document.select, finding.place) if finding.place else None
            is_hovered = ui.add(f"finding/{i}", block, show, label=str(finding)) and show
            line = rule_link(
                ui,
                f"finding/rule {i}",
                FRect(block.topleft, (block.w, _LINE_HEIGHT)),
                finding.rule,
                open_rule,
            )
            ui.text(mark, line, 13, colour, True)
            for number, words in enumerate(lines):
                ui.text(
                    words,
                    line.move(18, _LINE_HEIGHT * number),
                    12.5,
                    palette.LINK if is_hovered else palette.TEXT,
                )


def _draw_unmatched(ui: Ui, column: Column, document: ArmyDocument, index: int, words: str) -> None:
    row = column.take(_LINE_HEIGHT)
    rest = document.army.unmatched[:index] + document.army.unmatched[index + 1 :]
    ui.add(
        f"unmatched/{index}", row, tip=f"“{words}”: add what was meant, and then dismiss this.", label=words
    )
    ui.text("?", row, 13, palette.BAD, True)
    ui.text(f"Not understood: “{words}”", trimmed(row, 18, 60), 12.5)
    ui.link(
        f"dismiss/{index}", row, "Dismiss", partial(document.change, replace(document.army, unmatched=rest))
    )


def _draw_battlegroup(
    ui: Ui, row: FRect, document: ArmyDocument, host: Host, index: int, group: ArmyBattlegroup
) -> None:
    def rename(name: str) -> None:
        document.change(document.army.with_groups(index, replace(group, name=name)))

    is_current, select = document.place[0] == index, partial(document.select, (index,))
    is_hovered = ui.add(f"line/{index}", row, select, label=group.name)
    ui.box(row, palette.HOVER if is_hovered else palette.RAISED, palette.LINK if is_current else None, 6)
    _draw_remove_button(ui, row, document, (index,))
    row = trimmed(row, 10, 36)
    for name, suffix, used, most, tip in _meters(group, document.army.limit, document.rules):
        words, colour = f"{used} / {most}{suffix}", palette.BAD if used > most else palette.DIM
        width = ui.text(words, row, 12, colour, used > most, "right")
        ui.add(f"meter/{index} {name}", last(row, width), select, tip, label=words)
        row = trimmed(row, right=width + 14)
    ask = TextDialog(host, "Name the battlegroup", "", group.name, rename)
    row = trimmed(row, right=ui.link(f"rename/{index}", row, "Rename", partial(host.push, ask), 11.5) + 10)
    ui.text(group.name, row, 14, bold=True)


def _meters(group: ArmyBattlegroup, limit: int, rules: HouseRules) -> tuple[_Meter, _Meter]:
    """Return a battlegroup's points and squads, each against its limit."""
    limits = size_limits_for(limit, rules)
    free = "units" if rules.all_auxiliaries_are_free else "transports"
    points_tip = f"At most {battlegroup_share(rules)} of {limit} points, without commanders (1.11.1)."
    squads_tip = f"Auxiliary {free} are not counted ({limits.rule})."
    return (
        _Meter("points", "", group.points, max_battlegroup_points(limit, rules), points_tip),
        _Meter("squads", " squads", group.squad_count(rules), limits.squads, squads_tip),
    )


def _draw_squad(ui: Ui, row: FRect, document: ArmyDocument, place: EntryPlace, entry: ArmyEntry) -> None:
    words, is_chosen = ", ".join([entry.label, *entry.extras]), place == document.place
    if ui.add(f"line/{widget_id_of(place)}", row, partial(document.select, place), label=words) or is_chosen:
        ui.box(row, palette.HOVER if is_chosen else palette.RAISED, None, 5)
    _draw_remove_button(ui, row, document, place)
    row = trimmed(silhouette(ui, trimmed(row, left=6 + 22 * (len(place) - 2)), entry.card), right=36)
    ui.text(str(entry.points), row, 12.5, palette.DIM, align="right")
    row = trimmed(row, right=38)
    is_passenger = len(place) > 2
    if entry.card.carried_as and not is_passenger:
        ui.button(
            f"transport/{widget_id_of(place)}",
            last(row, 92).inflate(0, -6),
            "+ Transport",
            partial(_add_best_transport, document, place),
            size=11.5,
        )
        row = trimmed(row, right=98)
    is_at_fault = any(fault.place == place for fault in document.faults)
    label = f"× {entry.label}" if is_at_fault else entry.label
    used = ui.text(label, row, 13, palette.BAD if is_at_fault else palette.TEXT)
    extras = [
        f"{extra} (+{entry.commander_points})" if entry.command_value and i == 0 else extra
        for i, extra in enumerate(entry.extras)
    ]
    ui.text(
        ", ".join(extras),
        trimmed(row, left=used + 8),
        11.5,
        palette.WARN if entry.command_value else palette.DIM,
    )


def _draw_remove_button(ui: Ui, row: FRect, document: ArmyDocument, place: EntryPlace) -> None:
    is_hovered = ui.add(
        f"remove/{widget_id_of(place)}",
        cell := last(row, 28),
        partial(document.remove, place),
        "Remove",
        is_once=True,
    )
    ui.text("×", cell, 16, palette.BAD if is_hovered else palette.FAINT, align="centre")


def _add_best_transport(document: ArmyDocument, place: EntryPlace) -> None:
    if not document.transport_choices(place):
        raise InputError(
            f"{document.army.at(place).label} would not leave any transport of its class "
            f"{least_load_in_words(document.rules)} (1.11, 4.1). "
            "Make the squad larger, or add a transport from the list for two squads to share."
        )
    document.change(*document.transport_choices(place)[0])
