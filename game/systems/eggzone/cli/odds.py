"""The `eggzone odds` command, which works out the chances of one shooting attack."""

from collections.abc import Iterator
from typing import Annotated

import typer

from game.cli.house_rules import HouseRulesOption, chosen_rules, rules_document, rules_lines
from game.cli.output import AsJson, report
from game.engine.odds import Odds, mean
from game.errors import InputError
from game.files.reading import look_up
from game.records import replace
from game.systems.eggzone.files.house import data_in_use
from game.systems.eggzone.files.lists.names import stems, unit_named
from game.systems.eggzone.rules.army.attack import Attack, Target
from game.systems.eggzone.rules.army.conversion import convert
from game.systems.eggzone.rules.army.keywords import parse_keywords, require_one_of
from game.systems.eggzone.rules.army.special_rules import TARGET_TYPES
from game.systems.eggzone.rules.army.units import Weapon
from game.systems.eggzone.rules.display.shooting.attack_odds import attack_rows
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.systems.eggzone.rules.queries.shooting import matchup
from game.systems.eggzone.rules.queries.shooting.targets import unit_as_target


def odds(
    shooter: Annotated[str, typer.Argument(help="A unit's name, in place of a weapon's figures.")] = "",
    target: Annotated[str, typer.Argument(help="A unit's name, in place of a target's figures.")] = "",
    weapon: Annotated[str, typer.Option(help="Only this weapon of the shooter's.")] = "",
    models: Annotated[int, typer.Option(min=1, max=24, help="How many of the shooter fire.")] = 1,
    landed: Annotated[bool, typer.Option("--landed", help="The named aircraft is on the ground.")] = False,
    accuracy: Annotated[
        int | None, typer.Option(min=1, max=20, help="The roll needed to hit, before modifiers.")
    ] = None,
    energy: Annotated[int | None, typer.Option(min=1, max=50, help="The weapon's.")] = None,
    armour: Annotated[
        int | None, typer.Option(min=1, max=50, help="As Egg Zone has it: after the cut of rule 10.2.")
    ] = None,
    shots: Annotated[int | None, typer.Option(min=0, max=100, help="1 if left out.")] = None,
    cover: Annotated[bool, typer.Option("--cover", help="Cover from terrain or a wall.")] = False,
    hull_down: Annotated[
        bool, typer.Option("--hull-down", help="Cover from being partly hidden, which Flame does not ignore.")
    ] = False,
    body_cover: Annotated[
        bool, typer.Option("--body-cover", help="The target is harder to damage (7.7).")
    ] = False,
    turn: Annotated[int, typer.Option(min=1, help="It is harder to hit in turn 1.")] = 2,
    evasion: Annotated[int, typer.Option(min=0, max=20, help="The target's, added to the roll to hit.")] = 0,
    passive: Annotated[int | None, typer.Option(min=1, max=6, help="The roll that saves.")] = None,
    reaction: Annotated[bool, typer.Option("--reaction", help="It is reaction fire.")] = False,
    rule: Annotated[
        list[str] | None, typer.Option(help="A keyword of the weapon or target, such as AA-2.")
    ] = None,
    target_type: Annotated[
        list[str] | None, typer.Option(help="Such as Infantry or Vehicle, for Devastator.")
    ] = None,
    starting_dp: Annotated[int, typer.Option(min=1, max=100, help="The target's, for Grav.")] = 1,
    house_rules: HouseRulesOption = None,
    as_json: AsJson = False,
) -> None:
    """The exact chance of each amount of damage on one target: by figures, or by two units' names."""
    special, rules = tuple(rule or ()), chosen_rules(house_rules, STANDARD)
    types = tuple(require_one_of(TARGET_TYPES, word) for word in target_type or ())
    attack = Attack(
        0,
        None,
        0,
        Target(1),
        rules,
        turn,
        "3.3" if cover else "",
        body_cover,
        reaction,
        hull_down=hull_down,
    )
    if target and {accuracy, energy, armour, shots, passive} == {None} and not (evasion or types):
        card, options = unit_named(target, data_in_use().factions)
        victim = convert(card, rules, options)
        attack = replace(attack, target=unit_as_target(victim, victim.is_aircraft and not landed))
        armed = tuple(
            replace(gun, special=(*gun.special, *special)) for gun in _weapons(shooter, weapon, rules)
        )
        weapons = matchup.weapons_to_fire(armed, attack)
    elif not (shooter or weapon) and accuracy and energy and armour:
        for text, keyword in zip(special, parse_keywords(special), strict=True):
            if set(keyword.words) & set(TARGET_TYPES) and "All" not in keyword.words and not types:
                raise InputError(
                    f"“{text}” depends on what the target is: add --target-type, or name two units"
                )
        bulk = armour + rules.armour_cut + starting_dp
        attack = replace(attack, target=Target(armour, None, evasion, passive, types, bulk=bulk))
        weapons = [
            Weapon(
                name="",
                shots=1 if shots is None else shots,
                accuracy=accuracy,
                energy=energy,
                special=special,
            )
        ]
    else:
        raise typer.BadParameter("give either SHOOTER and TARGET, or --accuracy, --energy and --armour")
    chances = matchup.total_damage_odds(weapons, attack, models)
    document = {
        "damage": chances,
        "mean": mean(chances),
        "weapons": [gun.name for gun in weapons if gun.name],
    }
    report(as_json, document | rules_document(rules), _in_words(weapons, attack, chances))


def _weapons(shooter: str, name: str, rules: HouseRules) -> tuple[Weapon, ...]:
    """Return a unit's weapons, or only the named one, which may come from any of its options."""
    card, options = unit_named(shooter, data_in_use().factions)
    if not name:
        return convert(card, rules, options).weapons
    every = [
        weapon
        for chosen in (options, *([option.name] for option in card.options))
        for weapon in convert(card, rules, chosen).weapons
    ]
    known = {weapon.name: weapon for weapon in every}
    alike = [weapon for weapon in known.values() if stems(name) <= stems(weapon.name)]
    return (alike[0] if len(alike) == 1 else look_up(known, name, f"{card.name}: the weapon"),)


def _in_words(weapons: list[Weapon], attack: Attack, chances: Odds) -> Iterator[str]:
    if lines := rules_lines(attack.rules):
        yield from (*lines, "")
    if not weapons:
        yield "It has no weapon that may make this shot (5.5).\n"
    for weapon in weapons:
        if weapon.name:
            yield weapon.name
        for row in attack_rows(matchup.attack_with(weapon, attack)):
            yield f"{row.label:<28}{row.value:<20}{row.rule}".rstrip()
        yield ""
    for amount, chance in enumerate(chances):
        yield f"{amount:>3} damage {chance:8.2%}  {'#' * round(40 * chance)}".rstrip()
    yield f"\nOn average: {mean(chances):.2f} damage"
