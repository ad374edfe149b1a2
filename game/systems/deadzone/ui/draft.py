"""The force in the picker, and the budget that it is held to. Nothing here draws."""

from pathlib import Path

from game.engine.verdict import Verdict
from game.errors import InputError
from game.records import replace
from game.systems.deadzone.files.catalogue import catalogue
from game.systems.deadzone.files.forces import MOST, force_text
from game.systems.deadzone.files.library import DEADZONE_FORCES
from game.systems.deadzone.rules.army import editing, limits
from game.systems.deadzone.rules.army.forces import Force, Profile
from game.ui.forces.draft import Draft, working_name


class PickerDraft(Draft[Force]):
    def __init__(self, force: Force, budget: int, source: Path | None = None) -> None:
        super().__init__(force, DEADZONE_FORCES, source)
        self.budget = budget

    @classmethod
    def blank(cls, faction: str, budget: int) -> "PickerDraft":
        return cls(Force(_unnamed(faction), faction, ()), budget)

    @classmethod
    def of_file(cls, force: Force, budget: int, path: Path | None) -> "PickerDraft":
        return cls(replace(force, name=working_name(force.name, DEADZONE_FORCES, path)), budget, path)

    @property
    def terms(self) -> limits.Terms:
        return catalogue().terms(self.budget)

    @property
    def faults(self) -> list[Verdict]:
        return limits.force_faults(self.force, self.terms)

    def text(self) -> str:
        return force_text(self.force)

    def rename(self, name: str) -> None:
        self.become(replace(self.force, name=name))

    def change_faction(self, faction: str) -> None:
        """Its models stay, as breaches, so that a look at another faction loses nothing."""
        force = self.force
        name = _unnamed(faction) if force.name == _unnamed(force.faction) and not force.models else force.name
        self.become(replace(force, name=name, faction=faction))

    def add(self, profile: Profile) -> None:
        if len(self.force.models) >= MOST:
            raise InputError(f"A force’s file holds at most {MOST} models.")
        self.become(editing.with_one_more(self.force, profile))

    def drop(self, profile: Profile) -> None:
        self.become(editing.with_one_fewer(self.force, profile))

    def remove(self, place: int) -> None:
        self.become(editing.without(self.force, place))

    def arm(self, place: int, grenades: int) -> None:
        self.become(editing.with_grenades(self.force, place, grenades))

    def clear(self) -> None:
        self.become(replace(self.force, models=()))


def _unnamed(faction: str) -> str:
    return f"My {faction}"
