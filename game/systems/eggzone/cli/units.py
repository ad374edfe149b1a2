"""The `eggzone units` command, which lists the units that players may field."""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from game.cli.house_rules import HouseRulesOption, chosen_rules, rules_document, rules_lines
from game.cli.output import AsJson, report
from game.files.reading import look_up
from game.systems.eggzone.files.house import data_in_use
from game.systems.eggzone.rules.army.catalogue import UnitCard
from game.systems.eggzone.rules.army.conversion import added_weapons, convert
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules


def units(
    faction: Annotated[str, typer.Option(help="Only this faction's.")] = "",
    house_rules: HouseRulesOption = None,
    as_json: AsJson = False,
) -> None:
    """The open units, as section 10 converts them, with every weapon option."""
    factions, rules = data_in_use().factions, chosen_rules(house_rules, STANDARD)
    chosen = [look_up(factions, faction, "the faction")] if faction else factions.values()
    entries = [_entry(listed.name, card, rules) for listed in chosen for card in listed.ordinary_units]
    report(as_json, {"units": entries, **rules_document(rules)}, [*_table(entries), *rules_lines(rules)])


def _entry(faction: str, card: UnitCard, rules: HouseRules) -> dict[str, Any]:
    unit = convert(card, rules)
    weapons: list[Any] = [
        *(weapon for weapon in card.weapons for _ in range(weapon.count)),
        *added_weapons(card, rules),
    ]
    weapon_fields = (
        "name",
        "energy",
        "shots",
        "accuracy",
        "range_full",
        "range_countered",
        "move_fire",
        "arc",
        "special",
    )
    return {
        "faction": faction,
        "name": card.name,
        "type": unit.type,
        "points": unit.points,
        "move": int(unit.move) if unit.move == int(unit.move) else unit.move,
        "armour": unit.armour,
        "dp": unit.dp,
        "scout": unit.scout,
        "squad": card.squad,
        "special": unit.special,
        "options": [
            {"name": option.name, "group": option.group, "points": option.points} for option in card.options
        ],
        "weapons": [
            {name: getattr(weapon, name) for name in weapon_fields}
            | {name: getattr(weapon, name, "") or None for name in ("option", "disabled")}
            for weapon in weapons
        ],
    }


def _table(entries: list[dict[str, Any]]) -> Iterator[str]:
    yield f"{'Faction':<11}{'Unit':<34}{'Points':>6}{'Move':>6}{'Armour':>7}{'DP':>4}  Weapons [options]"
    for unit in entries:
        weapons = []
        for weapon in unit["weapons"]:
            energy = "disabled" if weapon["disabled"] else f"E{weapon['energy'] or '*'}"
            words = f"{weapon['name']} {energy}"
            weapons.append(f"[{words}]" if weapon["option"] else words)
        figures = f"{unit['points']:>6}{unit['move']:>6g}{unit['armour']:>7}{unit['dp']:>4}"
        yield f"{unit['faction']:<11}{unit['name']:<34}{figures}  {', '.join(weapons)}".rstrip()
