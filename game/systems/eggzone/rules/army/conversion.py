"""Section 10: from a second-edition card to the figures that Egg Zone plays."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from game.records import replace
from game.systems.eggzone.rules.army.catalogue import COMMANDER_POINTS, CardOption, CardWeapon, UnitCard
from game.systems.eggzone.rules.army.keywords import traits_of
from game.systems.eggzone.rules.army.units import Arc, Cqb, Unit, Weapon

ARMOUR_CUT = 5  # 10.2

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
_MISSILES = {
    "Condor Dropship": (replace(_MISSILE, added_by="10.3"),),
    "Albatross Dropship": (replace(_MISSILE, added_by="10.4"),) * 2,
}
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
    "Resistance Veterans: Marine Force Recon": _ChartRow(40, 2, (Cqb(3),)),
    "Freeriders": _ChartRow(40, 3, (Cqb(1, _WEAK),)),
    "Immortals": _ChartRow(30, 3, (Cqb(2, _WEAK),), standard=True),
    "Longreach Snipers": _ChartRow(45, 3, (Cqb(1, _WEAK),)),
    "Siren Corps": _ChartRow(50, 1, (Cqb(6),)),
    "Valkyrie Assault Troops": _ChartRow(50, 2, (Cqb(2),)),
    "Medusa": _ChartRow(100, 3, (Cqb(1, _HEAVY),)),
}


def convert(card: UnitCard, chosen: Collection[str] = ()) -> Unit:
    options = card.fitted(chosen)
    row = _chart_row(card, options)
    weapons = list(_weapons(card, options))
    move, armour = card.move if card.type.flies else _ground_move(card.move), max(card.armour - ARMOUR_CUT, 1)
    points, extras = _price(card), sum(option.points for option in options)
    return Unit(
        name=card.name,
        short=card.short,
        type=card.type,
        points=points + extras,
        move=move,
        armour=armour,
        dp=card.dp,
        radius=card.radius,
        art=card.art,
        active=card.active,
        evasion=card.evasion,
        passive=min(filter(None, [card.passive, *(option.passive for option in options)]), default=None),
        carries=card.carries,
        carried_as=card.carried_as,
        weapons=(*(_as_fired(weapon) for weapon in weapons if not weapon.disabled), *added_weapons(card)),
        special=(
            *card.special,
            *(keyword for option in options for keyword in option.special),
            *["Hovercraft"] * (card.basis in _HOVERCRAFT),
        ),
        not_applied=card.not_applied,
        disabled=tuple(
            f"{weapon.name} is disabled: {weapon.disabled}" for weapon in weapons if weapon.disabled
        ),
        scout=card.basis in _SCOUTS if card.scout is None else card.scout,
        fortitude=card.fortitude,
        cqb=card.cqb or (row.cqb if row else (Cqb(1),)),
        defence=card.defence or (row.defence if row else None),
        standard=bool(row and row.standard),
        printed_armour=card.armour if card.armour != armour + ARMOUR_CUT else None,
        printed_move=card.move if card.move != move else None,
        printed_points=card.points + extras if card.points != points and card.famous is None else None,
    )


def added_weapons(card: UnitCard) -> tuple[Weapon, ...]:
    return _MISSILES.get(card.basis, ())


def printed_armour(unit: Unit) -> int:
    return unit.printed_armour or unit.armour + ARMOUR_CUT


def _price(card: UnitCard) -> int:
    """Of one model, without options or a commander."""
    if card.famous is not None:
        return card.points - COMMANDER_POINTS.get(card.famous, 0)
    return _CHART[card.name].points if card.name in _CHART and not card.own_price else card.points


def _chart_row(card: UnitCard, options: Sequence[CardOption]) -> _ChartRow | None:
    keys = (*(f"{card.basis}: {option.name}" for option in options), card.basis)
    return next((_CHART[key] for key in keys if key in _CHART), None)


def _weapons(card: UnitCard, options: Sequence[CardOption]) -> Iterator[CardWeapon]:
    taken, given_up = {"", *(option.name for option in options)}, {option.replaces for option in options}
    for weapon in card.weapons:
        yield from [weapon] * weapon.count * (weapon.option in taken and weapon.name not in given_up)


def _as_fired(weapon: CardWeapon) -> Weapon:
    return Weapon(
        name=weapon.name,
        shots=weapon.shots or 0,
        accuracy=weapon.accuracy or 0,
        energy=weapon.energy or traits_of(weapon.special).stand_in_energy or 0,
        arc=weapon.arc,
        range_full=weapon.range_full,
        range_countered=weapon.range_countered,
        move_fire=weapon.move_fire,
        accuracy_vs_aircraft=weapon.accuracy_vs_aircraft,
        special=weapon.special,
    )


def _ground_move(move: float) -> float:
    """10.1"""
    return move - 2 if move > 6 else move - 1 if move >= 5 else move
