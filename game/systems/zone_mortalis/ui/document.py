"""The force that is open in the editor."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.errors import InputError
from game.files.editable import EditableDocument
from game.files.toml_writing import text_to_edit
from game.files.workfile import Workfile
from game.records import replace
from game.systems.skirmish.ui.copies import working_name
from game.systems.zone_mortalis.files.catalogue import MAX_WEAPONS
from game.systems.zone_mortalis.files.forces import ForceList, force_text
from game.systems.zone_mortalis.files.library import FORCES
from game.systems.zone_mortalis.rules.army.forces import Force, Model, Unit, Weapon


class ModelLine(NamedTuple):
    """A line of the editor, which stands for all the identical models of one unit."""

    unit: int  # the unit's index in the force
    model: Model


class _State(NamedTuple):
    force_list: ForceList
    text: str  # the text of the file, with the player's comments


class BoardingForceDocument(EditableDocument[_State]):
    """A force that is being edited, the catalogue that it draws on, and the line that is selected in it."""

    def __init__(self, force_list: ForceList, source: Path | None = None) -> None:
        self.catalogue = force_list.catalogue
        self.line: ModelLine | None = None
        state = _State(force_list, force_text(force_list, text_to_edit(source)))
        super().__init__(state, Workfile(FORCES, source, force_text(force_list).encode()))

    @classmethod
    def blank(cls, faction: str) -> "BoardingForceDocument":
        return cls(ForceList(Force(f"My {faction}", faction, ())))

    @classmethod
    def of_file(cls, force_list: ForceList, path: Path | None) -> "BoardingForceDocument":
        force = replace(force_list.force, name=working_name(force_list.force.name, FORCES, path))
        return cls(dataclasses.replace(force_list, force=force), path)

    @property
    def force_list(self) -> ForceList:
        return self.state.force_list

    @property
    def force(self) -> Force:
        return self.force_list.force

    @property
    def name(self) -> str:
        return self.force.name

    def count(self, line: ModelLine) -> int:
        return self.force.units[line.unit].models.count(line.model)

    def rename(self, name: str) -> None:
        self._change(replace(self.force, name=name))

    def change_faction(self, faction: str) -> None:
        self._change(replace(self.force, faction=faction))

    def add_unit(self, model: Model) -> None:
        index = len(self.force.units)
        self._replace_unit(index, [Unit(model.profile.name, (model,))], ModelLine(index, model))

    def rename_unit(self, index: int, name: str) -> None:
        self._replace_unit(index, [Unit(name, self.force.units[index].models)], self.line)

    def remove_unit(self, index: int) -> None:
        self._replace_unit(index, [], None)

    def add_model(self, line: ModelLine) -> None:
        self._set_models(line, [*self.force.units[line.unit].models, line.model])

    def remove_model(self, line: ModelLine) -> None:
        models = list(self.force.units[line.unit].models)
        del models[max(i for i, model in enumerate(models) if model == line.model)]
        self._set_models(line, models)

    def swap(self, line: ModelLine, slot: int, weapon: Weapon | None, count: int) -> None:
        """Swap a weapon of `count` of a line's models. A slot past the last adds one; None removes one."""
        carried, models = line.model.weapons, list(self.force.units[line.unit].models)
        weapons = (*carried[:slot], *([weapon] if weapon else []), *carried[slot + 1 :])
        if len(weapons) > MAX_WEAPONS:
            raise InputError(f"A model carries at most {MAX_WEAPONS} weapons.")
        armed = Model(line.model.profile, weapons)
        for i in [i for i, model in enumerate(models) if model == line.model][-count:]:
            models[i] = armed
        self._set_models(ModelLine(line.unit, armed), models)

    def to_bytes(self) -> bytes:
        return self.state.text.encode()

    def _set_models(self, line: ModelLine, models: Sequence[Model]) -> None:
        """Replace a unit's models, with identical ones kept together. A unit with none is removed."""
        name, grouped = self.force.units[line.unit].name, tuple(Counter(models).elements())
        self._replace_unit(line.unit, [Unit(name, grouped)] if models else [], line)

    def _replace_unit(self, index: int, units: Sequence[Unit], line: ModelLine | None) -> None:
        """Put some units, or none, in the place of the one at an index."""
        before, after = self.force.units[:index], self.force.units[index + 1 :]
        self._change(replace(self.force, units=(*before, *units, *after)), line)

    def _change(self, force: Force, line: ModelLine | None = None) -> None:
        if force != self.force:
            self.line = line or self.line
            force_list = dataclasses.replace(self.force_list, force=force)
            previous = self.file.latest_toml(self.state.text)
            self._commit(_State(force_list, force_text(force_list, previous, self.force)))

    def _set_state(self, state: _State) -> None:
        super()._set_state(state)
        self._select(self.line)

    def _select(self, line: ModelLine | None) -> None:
        """Select a line, or the nearest that is still there."""
        self.line = None
        if units := self.force.units:
            index = min(line.unit if line else 0, len(units) - 1)
            models = units[index].models
            self.line = ModelLine(index, line.model if line and line.model in models else models[0])
