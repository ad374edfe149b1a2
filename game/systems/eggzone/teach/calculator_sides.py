"""Who may stand on either side of the odds calculator: a squad, or as the target a garrison."""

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
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targets import piece_as_target, unit_as_target
from game.table.terrain import Kind, Piece, Size

GARRISONS = "Garrisons"  # where a faction's name would be
MOST_MODELS = 24  # more than one squad has, so that several can fire together


@dataclass(frozen=True)
class Squad:
    faction: Faction
    card: UnitCard
    models: int
    options: tuple[str, ...] = ()
    dp_lost: int = 0  # by each model
    landed: bool = False

    @cached_property
    def unit(self) -> Unit:
        return convert(self.card, self.options)

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def group(self) -> str:
        return self.faction.name

    @property
    def dp(self) -> int:
        return self.card.dp - self.dp_lost

    @property
    def figures(self) -> str:
        unit = self.unit
        defences = [f"Evasion {unit.evasion}"] * bool(unit.evasion) + [f"save {unit.passive}+"] * bool(
            unit.passive
        )
        return ", ".join((unit.type, f"armour {unit.armour}", f"{unit.dp} DP", *defences, *unit.special))

    @property
    def strength(self) -> int:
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
        """10.5"""
        carriers = (convert(card) for card in self.faction.units if hold_for(self.unit, card.carries))
        return any(carrier.traits.is_hovercraft for carrier in carriers)

    def has(self, option: CardOption) -> bool:
        return option in self.card.fitted(self.options)

    def toggled(self, option: CardOption) -> "Squad":
        """A model has at most one option of each group, and `fitted` supplies one that is required."""
        others = [own.name for own in self.card.fitted(self.options) if own.group != option.group]
        is_wanted = not self.has(option)
        return replace(self, options=(*others, *[option.name] * is_wanted))


@dataclass(frozen=True)
class Garrison:
    piece: Piece
    dp_lost: int = 0
    group = GARRISONS
    is_flying = False

    @property
    def name(self) -> str:
        return self.piece.name

    @property
    def dp(self) -> int:
        return garrisons.starting_dp(self.piece) - self.dp_lost

    @property
    def figures(self) -> str:
        return f"Armour {garrisons.armour(self.piece)}, {garrisons.starting_dp(self.piece)} DP"

    @property
    def as_target(self) -> Target:
        return piece_as_target(self.piece)


Party = Squad | Garrison

_SIZED = {
    "building": (Kind.BUILDING, False),
    "armoured building": (Kind.BUILDING, True),
    "ruin": (Kind.AREA, False),
    "forest": (Kind.FOREST, False),
}


def every_squad(factions: Mapping[str, Faction]) -> list[Squad]:
    """Each at its smallest size."""
    return [Squad(faction, card, card.squad[0]) for faction in factions.values() for card in faction.units]


def every_garrison() -> list[Garrison]:
    pieces = [
        Piece(kind, (), 0, size, f"{size.capitalize()} {name}", is_armoured)
        for name, (kind, is_armoured) in _SIZED.items()
        for size in Size
    ]
    return [*map(Garrison, pieces), Garrison(Piece(Kind.SCATTERED, (), 0, Size.SMALL, "Barricade"))]


def answers_to(party: Party, query: str) -> bool:
    names = party.card.also_called if isinstance(party, Squad) else ()
    return is_found_by(query, party.name, party.group, *names)
