"""The army that is open in the builder."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.errors import InputError
from game.files.editable import EditableDocument
from game.files.toml_writing import text_to_edit
from game.files.workfile import Workfile
from game.systems.eggzone.files.armies import MAX_COUNT, MAX_NAME_LENGTH, army_text, is_oversized
from game.systems.eggzone.files.house import data_in_use
from game.systems.eggzone.files.library import ARMIES
from game.systems.eggzone.rules.army import transport_assignment
from game.systems.eggzone.rules.army.army_limits import ArmyFinding, army_faults, army_warnings
from game.systems.eggzone.rules.army.army_list import Army, ArmyBattlegroup, ArmyEntry, EntryPlace
from game.systems.eggzone.rules.army.catalogue import UnitCard
from game.systems.eggzone.rules.army.transport_assignment import ArmyChange
from game.systems.eggzone.rules.house_rules import HouseRules


class _State(NamedTuple):
    army: Army
    place: EntryPlace  # the selected battlegroup or squad
    text: str  # of the file, with the player's comments


class ArmyDocument(EditableDocument[_State]):
    """An army that is being built, with what is selected in it and the list-building rules that it breaks."""

    def __init__(self, army: Army, rules: HouseRules, source: Path | None = None) -> None:
        self.game_data, self.rules = data_in_use(), rules
        self.pinned: UnitCard | None = None  # a card from the catalogue that is being read
        state = _State(army, (0,), army_text(army, text_to_edit(source)))
        super().__init__(state, Workfile(ARMIES, source, army_text(army).encode()))

    @classmethod
    def blank(cls, faction: str, rules: HouseRules, limit: int = 1500) -> "ArmyDocument":
        return cls(Army(f"My {faction} army", faction, limit, (ArmyBattlegroup("Battlegroup 1"),)), rules)

    @classmethod
    def of_file(cls, army: Army, rules: HouseRules, path: Path | None) -> "ArmyDocument":
        """Open an army to edit. A ready-made one is copied under a new name."""
        is_ready_made = path is not None and not ARMIES.is_personal(path)
        return cls(
            replace(army, name=f"My {army.name}"[:MAX_NAME_LENGTH]) if is_ready_made else army, rules, path
        )

    @property
    def army(self) -> Army:
        return self.state.army

    @property
    def place(self) -> EntryPlace:
        return self.state.place

    @property
    def name(self) -> str:
        return self.army.name

    @property
    def cards(self) -> tuple[UnitCard, ...]:
        return self.game_data.factions[self.army.faction].units

    @property
    def entry(self) -> ArmyEntry | None:
        """The selected squad, or None if a battlegroup is selected."""
        return self.army.at(self.place) if len(self.place) > 1 else None

    def transport_choices(self, place: EntryPlace) -> list[ArmyChange]:
        """Return the ways to give a squad a transport, the best first."""
        if place not in self._transport_choices:
            self._transport_choices[place] = transport_assignment.transport_choices(
                self.army, place, self.cards, self.rules
            )
        return self._transport_choices[place]

    def use_rules(self, rules: HouseRules) -> None:
        """Judge and show the army under other rules. They are no part of its file."""
        self.rules = rules
        self._judge()

    def select(self, place: EntryPlace) -> None:
        self.state, self.pinned = self.state._replace(place=place), None

    def change(self, army: Army, place: EntryPlace | None = None) -> None:
        """Replace the army, and select `place` if it is given."""
        if is_oversized(army):
            raise InputError(
                f"An army has at most {MAX_COUNT} battlegroups, lines in one place, or models in a line."
            )
        if army != self.army:
            previous = self.file.latest_toml(self.state.text)
            self._commit(_State(army, place or self.place, army_text(army, previous, self.army)))

    def add(self, card: UnitCard) -> None:
        """Add a squad of a unit, at its smallest size, to the selected battlegroup, and select it."""
        options = tuple(option.name for option in card.fitted_options(()))
        entry, group = ArmyEntry(card, 1 if card.is_auxiliary else card.squad[0], options), self.place[:1]
        self.change(self.army.with_appended(group, entry), (*group, len(self.army.entries_in(group))))

    def add_group(self) -> None:
        groups = self.army.battlegroups
        names = (f"Battlegroup {len(groups) + extra + 1}" for extra in range(len(groups) + 1))
        name = next(name for name in names if all(group.name != name for group in groups))
        self.change(self.army.with_groups(len(groups), ArmyBattlegroup(name)), (len(groups),))

    def remove(self, place: EntryPlace) -> None:
        """Remove a squad or a battlegroup. An army's only battlegroup is replaced by an empty one."""
        if len(place) > 1:  # a squad, and not a battlegroup
            self.change(transport_assignment.remove_entry(self.army, place), place[:1])
        else:
            replacement = [ArmyBattlegroup("Battlegroup 1")] if len(self.army.battlegroups) == 1 else []
            self.change(self.army.with_groups(place[0], *replacement), (max(place[0] - 1, 0),))

    def to_bytes(self) -> bytes:
        return self.state.text.encode()

    def _set_state(self, state: _State) -> None:
        super()._set_state(state)
        self.pinned = None
        self._judge()

    def _judge(self) -> None:
        self.faults: list[ArmyFinding] = army_faults(self.army, self.rules)
        self.warnings: list[ArmyFinding] = army_warnings(self.army, self.rules)
        self._transport_choices: dict[EntryPlace, list[ArmyChange]] = {}
