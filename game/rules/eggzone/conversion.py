"""Section 10: from a second-edition card to the figures that Egg Zone plays."""

from collections.abc import Collection

from msgspec import Struct, structs

from game.rules.eggzone.units import Arc, Unit, UnitType, Weapon


class CardWeapon(Weapon, frozen=True, kw_only=True, forbid_unknown_fields=True):
    count: int = 1
    option: str = ""  # fitted only if the army chooses this option; an army that names none gets the first


class UnitCard(Unit, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A unit as the second edition prints it."""

    weapons: tuple[CardWeapon, ...] = ()
    squad: tuple[int, int] = (1, 1)
    auxiliary: bool = False
    may_command: bool = False

    @property
    def options(self) -> list[str]:
        return list(dict.fromkeys(weapon.option for weapon in self.weapons if weapon.option))


class Faction(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    units: tuple[UnitCard, ...]


COMMANDER_POINTS = {1: 0, 2: 35, 3: 65, 4: 95, 5: 125, 6: 155}

_MISSILE = Weapon(
    name="Missile",
    shots=1,
    accuracy=3,
    energy=7,
    arc=Arc.FRONT,
    range_full=36,
    range_countered=9,
    move_fire=9,
    special=("Penetrative",),
)
_MISSILES = {"Condor Dropship": 1, "Albatross Dropship": 2}  # 10.3, 10.4
_SCOUTS = {"Wolf Command LAV"}  # 10.6, of the units that the game has


def convert(card: UnitCard, options: Collection[str] = ()) -> Unit:
    chosen = {"", *(options or card.options[:1])}
    weapons = [
        Weapon(**{name: getattr(weapon, name) for name in Weapon.__struct_fields__})
        for weapon in card.weapons
        if weapon.option in chosen
        for _ in range(weapon.count)
    ]
    return structs.replace(
        Unit(**{name: getattr(card, name) for name in Unit.__struct_fields__}),
        move=card.move if card.type is UnitType.AIRCRAFT else _ground_move(card.move),
        armour=max(card.armour - 5, 1),  # 10.2
        weapons=(*weapons, *[_MISSILE] * _MISSILES.get(card.name, 0)),
        scout=card.name in _SCOUTS,
    )


def _ground_move(move: float) -> float:
    """10.1"""
    return move - 2 if move > 6 else move - 1 if move >= 5 else move
