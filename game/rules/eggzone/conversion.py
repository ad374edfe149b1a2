"""Section 10: from a second-edition card to the figures that Egg Zone plays."""

from collections.abc import Collection
from typing import Any, NamedTuple

from msgspec import Struct, structs

from game.rules.eggzone.units import Arc, Cqb, Unit, Weapon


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
_HOVERCRAFT = {"Kraken Hovercraft", "Leviathan Heavy Hovercraft", "Thunderstorm Heavy Hovercraft"}  # 10.5
_SCOUTS = {  # 10.6
    *("Wolverine Scout Buggy", "Praetorian Snipers", "Wolf Command LAV", "Polecat Buggy"),
    *("Minder AA Drone", "Emeritus Incendiary Drone"),
    *("Valkyrie Assault Troops", "Mercury Scout Drone", "Janus Scout Walker", "Hermes Disruption walker"),
    *("Yari Light Gravtank", "Tate Light Gravtank"),
    *("Sappers", "Scout ATVs", "AA Gun Technical"),
}
_WEAK, _HEAVY = 1, -1  # 10.7.1


class _ChartRow(NamedTuple):
    points: int
    defence: int
    cqb: tuple[Cqb, ...]
    standard: bool = False


_CHART = {  # 10.7, by a unit's name, or by that and the option that changes it
    "Legionnaires": _ChartRow(20, 2, (Cqb(1),), standard=True),
    "Hazard Suits": _ChartRow(35, 4, (Cqb(1, _HEAVY),)),
    "Flak AA Team": _ChartRow(35, 2, (Cqb(1, _WEAK),)),
    "Mortar Team": _ChartRow(35, 2, (Cqb(1, _WEAK),)),
    "Praetorian Snipers": _ChartRow(35, 2, (Cqb(3, _WEAK),)),
    "Praetorian Spec-Ops": _ChartRow(40, 2, (Cqb(3), Cqb(2, _HEAVY))),
    "Pungari": _ChartRow(15, 1, (Cqb(1, _WEAK),), standard=True),
    "Ronin Battlesuit": _ChartRow(25, 4, (Cqb(3),)),
    "Ronin Battlesuit: Energy Blade": _ChartRow(30, 4, (Cqb(2, _HEAVY), Cqb(4))),
    "Brave Warsuits": _ChartRow(35, 4, (Cqb(1, _HEAVY),), standard=True),
    "Firstborn Duelists": _ChartRow(50, 4, (Cqb(2, _HEAVY), Cqb(4))),
    "Prowler Spider Drone": _ChartRow(10, 4, (Cqb(2, _HEAVY),)),
    "Raptor Spider Drone": _ChartRow(10, 4, (Cqb(2),)),
    "Razorworms": _ChartRow(20, 3, (Cqb(2, _HEAVY),)),
    "Warriors": _ChartRow(25, 2, (Cqb(1),), standard=True),
    "Screamer": _ChartRow(40, 4, (Cqb(1),)),
    "Demolisher Shock Troops": _ChartRow(45, 4, (Cqb(2, _HEAVY),)),
    "Eviscerator Assault Troops": _ChartRow(50, 4, (Cqb(3, _HEAVY), Cqb(5))),
    "Resistance Fighters": _ChartRow(25, 2, (Cqb(1),), standard=True),
    "Berserker Assault Troops": _ChartRow(30, 1, (Cqb(3),)),
    "Sappers": _ChartRow(35, 2, (Cqb(1, _WEAK),)),
    "Resistance Veterans": _ChartRow(40, 2, (Cqb(2, _HEAVY),)),
    "Resistance Veterans: Machine Pistols": _ChartRow(40, 2, (Cqb(3),)),
    "Freeriders": _ChartRow(40, 3, (Cqb(1, _WEAK),)),
    "Immortals": _ChartRow(30, 3, (Cqb(2, _WEAK),), standard=True),
    "Longreach Snipers": _ChartRow(45, 3, (Cqb(1, _WEAK),)),
    "Siren Corps": _ChartRow(50, 1, (Cqb(6),)),
    "Valkyrie Assault Troops": _ChartRow(50, 2, (Cqb(2),)),
    "Medusa": _ChartRow(100, 3, (Cqb(1, _HEAVY),)),
}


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
        move=card.move if card.is_aircraft else _ground_move(card.move),
        armour=max(card.armour - 5, 1),  # 10.2
        weapons=(*weapons, *[_MISSILE] * _MISSILES.get(card.name, 0)),
        printed_armour=card.armour if card.armour <= 5 else None,
        special=(*card.special, *["Hovercraft"] * (card.name in _HOVERCRAFT)),
        scout=card.name in _SCOUTS,
        **_from_the_chart(card.name, chosen),
    )


def _from_the_chart(name: str, options: Collection[str]) -> dict[str, Any]:
    keys = (*(f"{name}: {option}" for option in sorted(options)), name)
    return next((_CHART[key]._asdict() for key in keys if key in _CHART), {})


def _ground_move(move: float) -> float:
    """10.1"""
    return move - 2 if move > 6 else move - 1 if move >= 5 else move
