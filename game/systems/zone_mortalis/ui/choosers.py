"""The force editor's lists to pick from: weapons and factions."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.verdict import Verdict
from game.systems.zone_mortalis.files.catalogue import Catalogue
from game.systems.zone_mortalis.files.factions import faction_named
from game.systems.zone_mortalis.files.heading import GAME
from game.systems.zone_mortalis.rules.army.forces import Weapon, WeaponType
from game.systems.zone_mortalis.rules.army.initiative import DEFAULT_INITIATIVE, INITIATIVE
from game.systems.zone_mortalis.rules.army.restrictions import check_weapon
from game.systems.zone_mortalis.ui.rows import small_print
from game.ui.dialogs import Dialog, Reply, TextDialog
from game.ui.screen import Host, Screen
from game.ui.screens.links import open_rule
from game.ui.screens.page import draw_page_frame
from game.ui.widgets import Action, Ui, trimmed


def unless_refused(host: Host, verdict: Verdict, action: Action) -> Action:
    """Return an action if the rules allow it, or else one that opens a dialog to say why not."""
    if verdict:
        return action
    read = Reply("rule", f"Read {verdict.rule}", partial(open_rule, host, GAME, verdict.rule))
    replies = [read, Reply("ok", "OK", is_primary=True)]
    return partial(host.push, Dialog(host, "That cannot be taken", f"{verdict}.", replies))


def draw_weapon(ui: Ui, row: FRect, weapon: Weapon) -> None:
    verdict, top = check_weapon(weapon), FRect(row.x, row.y + 3, row.w, 19)
    price = f"+{weapon.points}" if weapon.points else ""
    if not verdict:
        price = f"refused: {verdict.rule}"
    used = ui.text(price, top, 12, palette.DIM if verdict else palette.BAD, align="right")
    ui.text(weapon.name, trimmed(top, right=used + 6), 13, palette.TEXT if verdict else palette.FAINT, True)
    ui.text(small_print(weapon), top.move(0, 17), 11, palette.DIM if verdict else palette.FAINT)


class WeaponChooser(Screen):
    """A page of the catalogue's weapons, which gives `done` the one that is picked."""

    is_dialog = True

    def __init__(
        self, host: Host, title: str, catalogue: Catalogue, done: Callable[[Weapon], object]
    ) -> None:
        super().__init__(host)
        self._title, self._catalogue, self._done = title, catalogue, done

    def draw(self, ui: Ui) -> None:
        with ui.scrolling("weapons/list", draw_page_frame(self, ui, self._title, 1240, 760), 18) as column:
            for kind in WeaponType:
                ui.text(kind.title(), column.take(24), 13, palette.LINK, True)
                weapons = [weapon for weapon in self._catalogue.weapons.values() if weapon.type is kind]
                for weapon, cell in column.grid(weapons, 4, 42):
                    verdict = check_weapon(weapon)
                    pick = unless_refused(self.host, verdict, partial(self._pick, weapon))
                    tip = str(verdict) or self._catalogue.notes[weapon]
                    is_hovered = ui.add(f"weapon/{weapon.name}", cell, pick, tip)
                    ui.box(cell, palette.HOVER if is_hovered else palette.RAISED, None, 6)
                    draw_weapon(ui, trimmed(cell, 10, 10), weapon)

    def _pick(self, weapon: Weapon) -> None:
        self.close()
        self._done(weapon)


class FactionChooser(Screen):
    """A page of factions by their initiative, which gives `done` the one that is picked or typed."""

    is_dialog = True

    def __init__(self, host: Host, chosen: str, done: Callable[[str], object]) -> None:
        super().__init__(host)
        self._chosen, self._done = chosen, done

    def draw(self, ui: Ui) -> None:
        with ui.scrolling("factions/list", draw_page_frame(self, ui, "Faction", 760, 560), 20) as column:
            about = "A charged unit makes reaction fire if a die is at most its faction’s initiative (Z6.3)."
            ui.paragraph(about, column, 13, palette.DIM, gap=4)
            for value in sorted(set(INITIATIVE.values()), reverse=True):
                ui.text(f"Initiative {value}", column.take(30), 13, palette.LINK, True)
                for name, cell in column.grid(
                    [faction for faction in INITIATIVE if INITIATIVE[faction] == value], 4, 32
                ):
                    accent = palette.LINK if name == self._chosen else None
                    ui.button(
                        f"faction/{name}", cell, name, partial(self._pick, name), accent=accent, size=13
                    )
            column.y += 14
            ask = TextDialog(self.host, "Name the faction", "", self._chosen, self._pick)
            label = f"Another, with initiative {DEFAULT_INITIATIVE}"
            ui.button("faction/other", column.take(32), label, partial(self.host.push, ask), size=13)

    def _pick(self, name: str) -> None:
        self.close()
        self._done(faction_named(name))
