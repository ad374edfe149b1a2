"""The force in the editor. Each change is saved at once, and can be undone."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.errors import InputError
from game.records import replace
from game.systems.zone_mortalis.files.catalogue import MOST_WEAPONS
from game.systems.zone_mortalis.files.forces import ForceList, force_text
from game.systems.zone_mortalis.files.library import FORCES
from game.systems.zone_mortalis.rules.army.forces import Force, Model, Unit, Weapon
from game.ui.forces.draft import Draft, working_name


class Line(NamedTuple):
    """All the like models of one unit."""

    unit: int
    model: Model


class ForceDraft(Draft[Force]):
    def __init__(self, listed: ForceList, source: Path | None = None) -> None:
        self._listed, self.catalogue = listed, listed.catalogue
        super().__init__(listed.force, FORCES, source)
        self.line: Line | None = None
        self._select(None)

    @classmethod
    def blank(cls, faction: str) -> "ForceDraft":
        return cls(ForceList(Force(f"My {faction}", faction, ())))

    @classmethod
    def of_file(cls, listed: ForceList, path: Path | None) -> "ForceDraft":
        force = replace(listed.force, name=working_name(listed.force.name, FORCES, path))
        return cls(dataclasses.replace(listed, force=force), path)

    @property
    def listed(self) -> ForceList:
        return dataclasses.replace(self._listed, force=self.force)

    def count(self, line: Line) -> int:
        return self.force.units[line.unit].models.count(line.model)

    def change(self, line: Line | None = None, **fields: object) -> None:
        if (force := replace(self.force, **fields)) != self.force:
            self.line = line or self.line
            self.become(force)

    def add_unit(self, model: Model) -> None:
        units = self.force.units
        self.change(Line(len(units), model), units=(*units, Unit(model.profile.name, (model,))))

    def rename_unit(self, index: int, name: str) -> None:
        self._put(index, [Unit(name, self.force.units[index].models)], self.line)

    def remove_unit(self, index: int) -> None:
        self._put(index, [], None)

    def add_model(self, line: Line) -> None:
        self._man(line, [*self.force.units[line.unit].models, line.model])

    def remove_model(self, line: Line) -> None:
        models = list(self.force.units[line.unit].models)
        del models[max(i for i, model in enumerate(models) if model == line.model)]
        self._man(line, models)

    def swap(self, line: Line, slot: int, weapon: Weapon | None, count: int) -> None:
        """For so many of a line's models. A slot past their last weapon adds one, and None removes one."""
        carried, models = line.model.weapons, list(self.force.units[line.unit].models)
        weapons = (*carried[:slot], *([weapon] if weapon else []), *carried[slot + 1 :])
        if len(weapons) > MOST_WEAPONS:
            raise InputError(f"A model carries at most {MOST_WEAPONS} weapons.")
        armed = Model(line.model.profile, weapons)
        for i in [i for i, model in enumerate(models) if model == line.model][-count:]:
            models[i] = armed
        self._man(Line(line.unit, armed), models)

    def text(self) -> str:
        return force_text(self.listed)

    def _man(self, line: Line, models: Sequence[Model]) -> None:
        """Like models are kept together, and a unit goes with its last model."""
        name, grouped = self.force.units[line.unit].name, tuple(Counter(models).elements())
        self._put(line.unit, [Unit(name, grouped)] * bool(models), line)

    def _put(self, index: int, units: Sequence[Unit], line: Line | None) -> None:
        self.change(line, units=(*self.force.units[:index], *units, *self.force.units[index + 1 :]))

    def _show(self, force: Force) -> None:
        super()._show(force)
        self._select(self.line)

    def _select(self, line: Line | None) -> None:
        """Or the nearest that is still there."""
        self.line = None
        if units := self.force.units:
            index = min(line.unit if line else 0, len(units) - 1)
            models = units[index].models
            self.line = Line(index, line.model if line and line.model in models else models[0])
