"""The two sides of the odds calculator. The shooter is a squad, and the target is a squad or a garrison."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.files.lists.names import is_found_by
from game.systems.eggzone.rules.army.attack import Target
from game.systems.eggzone.rules.army.capacity import hold_for
from game.systems.eggzone.rules.army.catalogue import CardOption, Faction, UnitCard
from game.systems.eggzone.rules.army.conversion import convert
from game.systems.eggzone.rules.army.units import Unit, UnitType
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targets import piece_as_target, unit_as_target
from game.table.terrain import Piece, Size, TerrainKind

GARRISONS = "Garrisons"  # the heading that garrisons are listed under, in place of a faction's name
MAX_MODELS = 24  # more than one squad has, so that several can fire together


@dataclass(frozen=True)
class CalculatorSquad:
    """A squad as it is set up in the calculator: a unit's card, with a size, options and damage."""

    faction: Faction
    card: UnitCard
    rules: HouseRules
    models: int
    options: tuple[str, ...] = ()
    dp_lost: int = 0  # the DP that each model has lost
    landed: bool = False

    @cached_property
    def unit(self) -> Unit:
        return convert(self.card, self.rules, self.options)

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def group(self) -> str:
        """Return the heading that it is listed under."""
        return self.faction.name

    @property
    def dp(self) -> int:
        return self.card.dp - self.dp_lost

    @property
    def figures(self) -> str:
        """Return its defensive figures and special rules, as one line of text."""
        unit = self.unit
        parts = [unit.type, f"armour {unit.armour}", f"{unit.dp} DP"]
        if unit.evasion:
            parts.append(f"Evasion {unit.evasion}")
        if unit.passive_save:
            parts.append(f"save {unit.passive_save}+")
        return ", ".join((*parts, *unit.special))

    @property
    def strength(self) -> int:
        """Return the DP that the whole squad has left."""
        return self.models * self.dp

    @property
    def is_flying(self) -> bool:
        return self.unit.is_aircraft and not self.landed

    @property
    def as_target(self) -> Target:
        return unit_as_target(self.unit, self.is_flying)

    @property
    def can_land(self) -> Verdict:
        if self.unit.traits.is_fast:
            return refused("6.4", "A fast mover never lands")
        return (
            refused("5.1", "Small aircraft never land")
            if self.unit.type is UnitType.SMALL_AIRCRAFT
            else ALLOWED
        )

    @cached_property
    def rides_hovercraft(self) -> bool:
        """Tell whether its faction has a hovercraft that could carry it (10.5)."""
        carriers = (
            convert(card, self.rules) for card in self.faction.units if hold_for(self.unit, card.carries)
        )
        return any(carrier.traits.is_hovercraft for carrier in carriers)

    def has(self, option: CardOption) -> bool:
        return option in self.card.fitted_options(self.options)

    def with_option_toggled(self, option: CardOption) -> "CalculatorSquad":
        """Return the squad with an option added or removed.

        A model has at most one option of each group, and `fitted_options` supplies any that is required.
        """
        names = [
            fitted.name for fitted in self.card.fitted_options(self.options) if fitted.group != option.group
        ]
        if not self.has(option):
            names.append(option.name)
        return replace(self, options=tuple(names))


@dataclass(frozen=True)
class CalculatorGarrison:
    """A building or an area of terrain, as the calculator's target."""

    piece: Piece
    rules: HouseRules
    dp_lost: int = 0
    group = GARRISONS
    is_flying = False

    @property
    def name(self) -> str:
        return self.piece.name

    @property
    def dp(self) -> int:
        return garrisons.starting_dp(self.piece, self.rules) - self.dp_lost

    @property
    def figures(self) -> str:
        armour = garrisons.armour(self.piece, self.rules)
        return f"Armour {armour}, {garrisons.starting_dp(self.piece, self.rules)} DP"

    @property
    def as_target(self) -> Target:
        return piece_as_target(self.piece, self.rules)


Combatant = CalculatorSquad | CalculatorGarrison

_GARRISON_KINDS = {  # those that come in every size, each with whether it is armoured
    "building": (TerrainKind.BUILDING, False),
    "armoured building": (TerrainKind.BUILDING, True),
    "ruin": (TerrainKind.AREA, False),
    "forest": (TerrainKind.FOREST, False),
}


def every_squad(factions: Mapping[str, Faction], rules: HouseRules) -> list[CalculatorSquad]:
    """Return a squad of every unit, each at its smallest size."""
    return [
        CalculatorSquad(faction, card, rules, card.squad[0])
        for faction in factions.values()
        for card in faction.units
    ]


def every_garrison(rules: HouseRules) -> list[CalculatorGarrison]:
    pieces = [
        Piece(kind, (), 0, size, f"{size.capitalize()} {name}", is_armoured)
        for name, (kind, is_armoured) in _GARRISON_KINDS.items()
        for size in Size
    ]
    pieces.append(Piece(TerrainKind.SCATTERED, (), 0, Size.SMALL, "Barricade"))
    return [CalculatorGarrison(piece, rules) for piece in pieces]


def matches_search(combatant: Combatant, query: str) -> bool:
    """Tell whether a search finds a squad or garrison, by its name, its other names or its group."""
    names = combatant.card.also_called if isinstance(combatant, CalculatorSquad) else ()
    return is_found_by(query, combatant.name, combatant.group, *names)
