"""Units as the second edition prints them. House data holds these, so their fields are a file format."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct, field

from game.systems.eggzone.rules.army.keywords import traits_of
from game.systems.eggzone.rules.army.traits import Traits
from game.systems.eggzone.rules.army.units import Arc, Cqb, UnitType

AUXILIARY = "Auxiliary"
CATEGORIES = ("Command", "Troops", "Standard", "Heavy", "Support", "Scout", "Exotic", AUXILIARY)
COMMANDER_POINTS = {1: 0, 2: 35, 3: 65, 4: 95, 5: 125, 6: 155}

_Size = Annotated[int, Meta(ge=1, le=50)]


class _Figures(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class CardWeapon(_Figures, frozen=True, kw_only=True):
    name: str
    option: str = ""  # fitted only with this option
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    arc: Arc = Arc.ALL
    range_full: float | None = None  # None is the whole table
    range_countered: float | None = None
    move_fire: float | None = None
    shots: int | None = None
    accuracy: int | None = None
    energy: int | None = None
    accuracy_vs_aircraft: int | None = None
    special: tuple[str, ...] = ()
    disabled: str = ""  # why it cannot be fired

    def __post_init__(self) -> None:
        energy = self.energy or traits_of(self.special).stand_in_energy
        if not self.disabled and None in (self.shots, self.accuracy, energy):
            raise ValueError("a weapon needs shots, accuracy and energy, unless it is disabled")


class CardOption(_Figures, frozen=True, kw_only=True):
    """A model has at most one option of each group."""

    name: str
    group: str
    required: bool = False  # one of the group must be taken: the first, unless the army says otherwise
    points: int = 0  # for each model
    replaces: str = ""  # a weapon
    passive: int | None = None
    special: tuple[str, ...] = ()
    army_wide: bool = False


class UnitCard(_Figures, frozen=True, kw_only=True):
    name: str
    short: str  # one model, in a sentence
    also_called: tuple[str, ...] = ()
    category: str
    type: UnitType
    points: int
    move: float
    least_move: float | None = None  # a Fast aircraft's, which Egg Zone does without
    armour: int
    dp: Annotated[int, Meta(ge=1, le=100)]
    active: bool = False
    evasion: int = 0
    passive: int | None = None
    fortitude: int = 4
    radius: Annotated[float, Meta(gt=0, le=12)]
    art: str
    squad: tuple[_Size, _Size] = (1, 1)
    carries: dict[str, int] = field(default_factory=dict)  # room, by hold: see `holds`
    carried_as: dict[str, int] = field(default_factory=dict)
    may_command: bool = False
    famous: int | None = None  # the CV of the famous commander that its points include
    special: tuple[str, ...] = ()
    not_applied: tuple[str, ...] = ()
    depends_on: str = ""  # one of those, without which it is of little use
    doubt: str = ""  # about its figures
    options: tuple[CardOption, ...] = ()
    weapons: tuple[CardWeapon, ...] = ()
    # House data may overrule section 10.
    own_price: bool = False
    scout: bool | None = None
    cqb: tuple[Cqb, ...] = ()
    defence: int | None = None

    @property
    def traits(self) -> Traits:
        return traits_of(self.special)

    @property
    def is_auxiliary(self) -> bool:
        return self.category == AUXILIARY

    @property
    def basis(self) -> str:
        """The open unit that a famous commander's is a kind of, or else its own name."""
        return self.name if self.famous is None else self.name.rpartition(" - ")[2]

    @property
    def option_groups(self) -> list[list[CardOption]]:
        groups = dict.fromkeys(option.group for option in self.options)
        return [[option for option in self.options if option.group == group] for group in groups]

    def fitted(self, chosen: Collection[str]) -> list[CardOption]:
        """Those chosen, and the first of each required group that has none."""
        return [
            option
            for group in self.option_groups
            for option in [own for own in group if own.name in chosen] or group[: group[0].required]
        ]

    def can_command(self, chosen: Collection[str] = ()) -> bool:
        granted = (keyword for option in self.fitted(chosen) for keyword in option.special)
        return self.may_command or traits_of((*self.special, *granted)).may_command


def usual_radius(kind: UnitType, dp: int, is_large: bool) -> float:
    """Our estimate of a base, since real sizes are not published."""
    if kind is UnitType.AIRCRAFT:
        return 0.75 if dp == 1 else 1.0 if dp <= 3 else 1.5
    if kind in (UnitType.INFANTRY, UnitType.SMALL_AIRCRAFT):
        return 0.45 if kind.flies else 0.5
    return 1.6 if is_large else 0.65 if dp == 1 else 0.8 if dp <= 3 else 1.2


class Faction(_Figures, frozen=True):
    name: str
    units: tuple[UnitCard, ...]

    @property
    def open_units(self) -> list[UnitCard]:
        return [card for card in self.units if card.famous is None]
