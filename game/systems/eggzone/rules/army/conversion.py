"""Stat changes (10): turning a second-edition stat card into the unit that Egg Zone plays with."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from game.systems.eggzone.rules.army.catalogue import COMMANDER_POINTS, CardOption, CardWeapon, UnitCard
from game.systems.eggzone.rules.army.keywords import traits_of
from game.systems.eggzone.rules.army.units import Arc, CqbValue, Unit, Weapon
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules

_HOVERCRAFT = {"Kraken Hovercraft", "Leviathan Heavy Hovercraft", "Thunderstorm Heavy Hovercraft"}  # 10.5
_SCOUTS = {  # 10.6
    *("Wolverine Scout Buggy", "Praetorian Snipers", "Wolf Command LAV", "Polecat Buggy"),
    *("Minder AA Drone", "Emeritus Incendiary Drone"),
    *("Valkyrie Assault Troops", "Mercury Scout Drone", "Janus Scout Walker", "Hermes Disruption walker"),
    *("Yari Light Gravtank", "Tate Light Gravtank"),
    *("Sappers", "Scout ATVs", "AA Gun Technical"),
}
_WEAK, _HEAVY = 1, -1  # what weak and heavy CQB add to the enemy's armour (10.7.1)


class _ChartRow(NamedTuple):
    """A row of the infantry chart (10.7)."""

    points: int
    defence: int
    cqb: tuple[CqbValue, ...]
    standard: bool = False


_INFANTRY_CHART = {  # 10.7, by a unit's name, or by "name: option" if an option changes it
    "Legionnaires": _ChartRow(20, 2, (CqbValue(1),), standard=True),
    "Hazard Suits": _ChartRow(35, 4, (CqbValue(1, _HEAVY),)),
    "Flak AA Team": _ChartRow(35, 2, (CqbValue(1, _WEAK),)),
    "Mortar Team": _ChartRow(35, 2, (CqbValue(1, _WEAK),)),
    "Praetorian Snipers": _ChartRow(35, 2, (CqbValue(3, _WEAK),)),
    "Praetorian Spec-Ops": _ChartRow(40, 2, (CqbValue(3), CqbValue(2, _HEAVY))),
    "Pungari": _ChartRow(15, 1, (CqbValue(1, _WEAK),), standard=True),
    "Ronin Battlesuit": _ChartRow(25, 4, (CqbValue(3),)),
    "Ronin Battlesuit: Energy Blade": _ChartRow(30, 4, (CqbValue(2, _HEAVY), CqbValue(4))),
    "Brave Warsuits": _ChartRow(35, 4, (CqbValue(1, _HEAVY),), standard=True),
    "Firstborn Duelists": _ChartRow(50, 4, (CqbValue(2, _HEAVY), CqbValue(4))),
    "Prowler Spider Drone": _ChartRow(10, 4, (CqbValue(2, _HEAVY),)),
    "Raptor Spider Drone": _ChartRow(10, 4, (CqbValue(2),)),
    "Razorworms": _ChartRow(20, 3, (CqbValue(2, _HEAVY),)),
    "Warriors": _ChartRow(25, 2, (CqbValue(1),), standard=True),
    "Screamer": _ChartRow(40, 4, (CqbValue(1),)),
    "Demolisher Shock Troops": _ChartRow(45, 4, (CqbValue(2, _HEAVY),)),
    "Eviscerator Assault Troops": _ChartRow(50, 4, (CqbValue(3, _HEAVY), CqbValue(5))),
    "Resistance Fighters": _ChartRow(25, 2, (CqbValue(1),), standard=True),
    "Berserker Assault Troops": _ChartRow(30, 1, (CqbValue(3),)),
    "Sappers": _ChartRow(35, 2, (CqbValue(1, _WEAK),)),
    "Resistance Veterans": _ChartRow(40, 2, (CqbValue(2, _HEAVY),)),
    "Resistance Veterans: Marine Force Recon": _ChartRow(40, 2, (CqbValue(3),)),
    "Freeriders": _ChartRow(40, 3, (CqbValue(1, _WEAK),)),
    "Immortals": _ChartRow(30, 3, (CqbValue(2, _WEAK),), standard=True),
    "Longreach Snipers": _ChartRow(45, 3, (CqbValue(1, _WEAK),)),
    "Siren Corps": _ChartRow(50, 1, (CqbValue(6),)),
    "Valkyrie Assault Troops": _ChartRow(50, 2, (CqbValue(2),)),
    "Medusa": _ChartRow(100, 3, (CqbValue(1, _HEAVY),)),
}


def convert(card: UnitCard, rules: HouseRules, chosen: Collection[str] = ()) -> Unit:
    """Return the unit that a card gives, with the chosen options and all the stat changes (10.1 to 10.7)."""
    options = card.fitted_options(chosen)
    row = _chart_row(card, options)
    weapons = list(_fitted_weapons(card, options))
    move = card.move if card.type.flies else _ground_move(card.move, rules)
    armour = max(card.armour - rules.armour_cut, 1)
    points, printed_points = price(card, chosen), card.points + sum(option.points for option in options)
    special = [*card.special, *(keyword for option in options for keyword in option.special)]
    if card.base_unit_name in _HOVERCRAFT:
        special.append("Hovercraft")
    return Unit(
        name=card.name,
        short=card.short,
        type=card.type,
        points=points,
        move=move,
        armour=armour,
        dp=card.dp,
        radius=card.radius,
        art=card.art,
        has_active_countermeasures=card.active,
        evasion=card.evasion,
        passive_save=min(filter(None, [card.passive, *(option.passive for option in options)]), default=None),
        carries=card.carries,
        carried_as=card.carried_as,
        weapons=(
            *(_convert_weapon(weapon) for weapon in weapons if not weapon.disabled),
            *added_weapons(card, rules),
        ),
        special=tuple(special),
        not_applied=card.not_applied,
        disabled=tuple(
            f"{weapon.name} is disabled: {weapon.disabled}" for weapon in weapons if weapon.disabled
        ),
        scout=card.base_unit_name in _SCOUTS if card.scout is None else card.scout,
        fortitude=card.fortitude,
        cqb=card.cqb or (row.cqb if row else (CqbValue(1),)),
        defence=card.defence or (row.defence if row else None),
        standard=bool(row and row.standard),
        aa_shot_energy=rules.improvised_aa_energy,
        aa_shot_range=rules.improvised_aa_range,
        printed_armour=card.armour if card.armour != armour + STANDARD.armour_cut else None,
        printed_move=card.move if card.move != move else None,
        printed_points=printed_points if printed_points != points and card.famous is None else None,
    )


def price(card: UnitCard, chosen: Collection[str] = ()) -> int:
    """Return the cost of one model with the chosen options, without a commander."""
    return _bare_price(card) + sum(option.points for option in card.fitted_options(chosen))


def added_weapons(card: UnitCard, rules: HouseRules) -> tuple[Weapon, ...]:
    """Return the missiles that a Condor (10.3) or an Albatross (10.4) has besides its card's weapons."""
    if card.base_unit_name == "Condor Dropship":
        return (_missile(rules, "10.3"),) * rules.condor_missiles
    if card.base_unit_name == "Albatross Dropship":
        return (_missile(rules, "10.4"),) * rules.albatross_missiles
    return ()


def is_hovercraft(card: UnitCard) -> bool:
    """Return whether a unit is a transport hovercraft (10.5)."""
    return card.base_unit_name in _HOVERCRAFT or card.traits.is_hovercraft


def printed_armour(unit: Unit) -> int:
    """Return the armour that a unit's second-edition card prints (10.2)."""
    return unit.printed_armour or unit.armour + STANDARD.armour_cut


def _bare_price(card: UnitCard) -> int:
    """Return the cost of one model, without options or a commander."""
    if card.famous is not None:
        return card.points - COMMANDER_POINTS.get(card.famous, 0)
    return (
        _INFANTRY_CHART[card.name].points
        if card.name in _INFANTRY_CHART and not card.own_price
        else card.points
    )


def _chart_row(card: UnitCard, options: Sequence[CardOption]) -> _ChartRow | None:
    keys = (*(f"{card.base_unit_name}: {option.name}" for option in options), card.base_unit_name)
    return next((_INFANTRY_CHART[key] for key in keys if key in _INFANTRY_CHART), None)


def _fitted_weapons(card: UnitCard, options: Sequence[CardOption]) -> Iterator[CardWeapon]:
    """Yield the weapons that a model has with some options, once for each copy."""
    taken = {"", *(option.name for option in options)}
    replaced = {option.replaces for option in options}
    for weapon in card.weapons:
        if weapon.option in taken and weapon.name not in replaced:
            yield from [weapon] * weapon.count


def _convert_weapon(weapon: CardWeapon) -> Weapon:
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


def _missile(rules: HouseRules, added_by: str) -> Weapon:
    return Weapon(
        name="Missile",
        shots=rules.missile_shots,
        accuracy=rules.missile_accuracy,
        energy=rules.missile_energy,
        arc=Arc.FRONT,
        range_full=rules.missile_range,
        range_countered=min(rules.missile_countered_range, rules.missile_range),
        move_fire=rules.missile_move_fire,
        special=("Penetrative",),
        added_by=added_by,
    )


def _ground_move(move: float, rules: HouseRules) -> float:
    """Return a card's move after the general decrease of ground movement (10.1)."""
    if move > rules.fast_move:
        return move - rules.fast_move_cut
    return move - rules.slow_move_cut if move >= rules.slow_move else move
