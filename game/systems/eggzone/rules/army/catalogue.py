"""Units as the second edition's stat cards print them (1.5), before `conversion` changes them.

House data files hold these classes, so their fields are a file format.
"""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct, field

from game.systems.eggzone.rules.army.keywords import traits_of
from game.systems.eggzone.rules.army.traits import Traits
from game.systems.eggzone.rules.army.units import Arc, CqbValue, Distance, UnitType

AUXILIARY = "Auxiliary"
CATEGORIES = ("Command", "Troops", "Standard", "Heavy", "Support", "Scout", "Exotic", AUXILIARY)
COMMANDER_POINTS = {1: 0, 2: 35, 3: 65, 4: 95, 5: 125, 6: 155}  # by command value (CV)

_SquadSize = Annotated[int, Meta(ge=1, le=50)]


class _CardData(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of the classes here, which sets how they are read and written."""


class CardWeapon(_CardData, frozen=True, kw_only=True):
    """A weapon as a stat card prints it."""

    name: str
    option: str = ""  # if set, the weapon is fitted only with the option of this name
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    arc: Arc = Arc.ALL
    range_full: Distance | None = None  # None is the whole table
    range_countered: Distance | None = None  # its range against active countermeasures
    move_fire: Distance | None = None  # the furthest that a model may move in a turn in which it fires this
    shots: int | None = None
    accuracy: int | None = None
    energy: int | None = None
    accuracy_vs_aircraft: int | None = None
    special: tuple[str, ...] = ()
    disabled: str = ""  # why it cannot be fired, if it cannot

    def __post_init__(self) -> None:
        energy = self.energy or traits_of(self.special).stand_in_energy
        if not self.disabled and None in (self.shots, self.accuracy, energy):
            raise ValueError("a weapon needs shots, accuracy and energy, unless it is disabled")


class CardOption(_CardData, frozen=True, kw_only=True):
    """An upgrade or a variant on a stat card. A model has at most one option from each group."""

    name: str
    group: str
    required: bool = False  # one of the group must be taken: the first, unless the army says otherwise
    points: int = 0  # the cost for each model
    replaces: str = ""  # the name of the weapon that it takes away
    passive: int | None = None
    special: tuple[str, ...] = ()
    army_wide: bool = False  # all the army's squads of this unit must choose alike


class UnitCard(_CardData, frozen=True, kw_only=True):
    """A unit's second-edition stat card. Army lists refer to these, and a battle uses a converted `Unit`."""

    name: str
    short: str  # what one model is called in a sentence
    also_called: tuple[str, ...] = ()
    category: str
    type: UnitType
    points: int
    move: float
    least_move: float | None = None  # a Fast aircraft's minimum move, which Egg Zone does not use
    armour: int
    dp: Annotated[int, Meta(ge=1, le=100)]
    active: bool = False  # it has active countermeasures
    evasion: int = 0
    passive: int | None = None  # the roll that its passive save needs
    fortitude: int = 4
    radius: Annotated[float, Meta(gt=0, le=12)]  # the radius of its base, in inches
    art: str
    squad: tuple[_SquadSize, _SquadSize] = (1, 1)  # the fewest and the most models in a squad
    carries: dict[str, int] = field(default_factory=dict)  # the room in each hold: see `capacity`
    carried_as: dict[str, int] = field(default_factory=dict)  # the room that one model takes, by class
    may_command: bool = False
    famous: int | None = None  # the CV of the famous commander that its points include
    special: tuple[str, ...] = ()
    not_applied: tuple[str, ...] = ()  # the rules on its card that the game does not apply
    depends_on: str = ""  # a rule in `not_applied` without which it is of little use
    doubt: str = ""  # a note on any of its stats that are uncertain
    options: tuple[CardOption, ...] = ()
    weapons: tuple[CardWeapon, ...] = ()
    # House data may overrule the stat changes of section 10.
    own_price: bool = False  # it costs `points`, and not what the infantry chart says (10.7)
    scout: bool | None = None
    cqb: tuple[CqbValue, ...] = ()
    defence: int | None = None

    @property
    def traits(self) -> Traits:
        return traits_of(self.special)

    @property
    def is_auxiliary(self) -> bool:
        return self.category == AUXILIARY

    @property
    def base_unit_name(self) -> str:
        """Return the name of the ordinary unit that a famous commander's is based on, or this name."""
        return self.name if self.famous is None else self.name.rpartition(" - ")[2]

    @property
    def option_groups(self) -> list[list[CardOption]]:
        groups = dict.fromkeys(option.group for option in self.options)
        return [[option for option in self.options if option.group == group] for group in groups]

    def fitted_options(self, chosen: Collection[str]) -> list[CardOption]:
        """Return the options chosen, and the first of each required group from which none was."""
        options = []
        for group in self.option_groups:
            if picked := [option for option in group if option.name in chosen]:
                options += picked
            elif group[0].required:
                options.append(group[0])
        return options

    def can_command(self, chosen: Collection[str] = ()) -> bool:
        """Return whether the unit, with some options chosen, may carry a commander."""
        granted = (keyword for option in self.fitted_options(chosen) for keyword in option.special)
        return self.may_command or traits_of((*self.special, *granted)).may_command


def usual_radius(kind: UnitType, dp: int, is_large: bool) -> float:
    """Estimate the radius of a unit's base in inches, since real sizes are not published."""
    if kind is UnitType.INFANTRY:
        return 0.5
    if kind is UnitType.SMALL_AIRCRAFT:
        return 0.45
    if kind is UnitType.AIRCRAFT:
        small, medium, big = 0.75, 1.0, 1.5
    elif is_large:
        return 1.6
    else:
        small, medium, big = 0.65, 0.8, 1.2
    if dp == 1:
        return small
    return medium if dp <= 3 else big


class Faction(_CardData, frozen=True):
    """A faction's name, and the stat cards of all its units."""

    name: str
    units: tuple[UnitCard, ...]

    @property
    def ordinary_units(self) -> list[UnitCard]:
        """Return the units that are not famous commanders."""
        return [card for card in self.units if card.famous is None]
