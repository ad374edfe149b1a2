"""The force that is open in the picker."""

from pathlib import Path
from typing import NamedTuple

from game.engine.verdict import Verdict
from game.errors import InputError
from game.files.editable import EditableDocument
from game.files.toml_writing import text_to_edit
from game.files.workfile import Workfile
from game.records import replace
from game.systems.deadzone.files.catalogue import catalogue
from game.systems.deadzone.files.forces import MAX_FILE_MODELS, force_text
from game.systems.deadzone.files.library import DEADZONE_FORCES
from game.systems.deadzone.rules.army import editing, limits
from game.systems.deadzone.rules.army.forces import Force, Profile
from game.systems.skirmish.ui.copies import working_name


class _State(NamedTuple):
    force: Force
    text: str  # the text of the file, with the player's comments


class DeadzoneForceDocument(EditableDocument[_State]):
    """A force that is being picked, and the budget that it is held to. The budget is not saved or undone."""

    def __init__(self, force: Force, budget: int, source: Path | None = None) -> None:
        state = _State(force, force_text(force, text_to_edit(source)))
        super().__init__(state, Workfile(DEADZONE_FORCES, source, force_text(force).encode()))
        self.budget = budget

    @classmethod
    def blank(cls, faction: str, budget: int) -> "DeadzoneForceDocument":
        return cls(Force(_default_name(faction), faction, ()), budget)

    @classmethod
    def of_file(cls, force: Force, budget: int, path: Path | None) -> "DeadzoneForceDocument":
        return cls(replace(force, name=working_name(force.name, DEADZONE_FORCES, path)), budget, path)

    @property
    def force(self) -> Force:
        return self.state.force

    @property
    def name(self) -> str:
        return self.force.name

    @property
    def force_limits(self) -> limits.ForceLimits:
        return catalogue().force_limits(self.budget)

    @property
    def faults(self) -> list[Verdict]:
        return limits.force_faults(self.force, self.force_limits)

    def to_bytes(self) -> bytes:
        return self.state.text.encode()

    def change(self, force: Force) -> None:
        if force != self.force:
            self._commit(_State(force, force_text(force, self.file.latest_toml(self.state.text))))

    def rename(self, name: str) -> None:
        self.change(replace(self.force, name=name))

    def change_faction(self, faction: str) -> None:
        """Change the faction but keep the models, though illegal, so that a look at another loses nothing."""
        force = self.force
        name = (
            _default_name(faction)
            if force.name == _default_name(force.faction) and not force.models
            else force.name
        )
        self.change(replace(force, name=name, faction=faction))

    def add(self, profile: Profile) -> None:
        if len(self.force.models) >= MAX_FILE_MODELS:
            raise InputError(f"A force’s file holds at most {MAX_FILE_MODELS} models.")
        self.change(editing.with_one_more(self.force, profile))

    def drop(self, profile: Profile) -> None:
        self.change(editing.with_one_fewer(self.force, profile))

    def remove(self, index: int) -> None:
        self.change(editing.without(self.force, index))

    def set_grenades(self, index: int, grenades: int) -> None:
        self.change(editing.with_grenades(self.force, index, grenades))

    def clear(self) -> None:
        self.change(replace(self.force, models=()))


def _default_name(faction: str) -> str:
    return f"My {faction}"
