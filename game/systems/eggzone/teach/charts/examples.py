"""The example units and attacks that Egg Zone's charts are worked out for."""

from game.engine.marks import Bar
from game.engine.odds import Odds, cap_odds, damage_chart
from game.records import replace
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.army.attack import Attack, Modifier
from game.systems.eggzone.rules.army.conversion import convert
from game.systems.eggzone.rules.army.units import Unit, Weapon
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.shooting import matchup
from game.systems.eggzone.rules.queries.shooting.targets import unit_as_target

BASES = 2  # the size of each example squad of infantry


def unit(name: str, rules: HouseRules) -> Unit:
    """Return a unit from its standard card, which house data cannot change or remove."""
    card = next(card for (_, card_name), card in standard_data().cards.items() if card_name == name)
    return convert(card, rules)


def weapon(unit_name: str, name: str, rules: HouseRules) -> Weapon:
    return next(gun for gun in unit(unit_name, rules).armament if gun.name == name)


def example_attack(
    gun: Weapon,
    target: Unit,
    rules: HouseRules,
    *,
    turn: int = 2,
    soft_cover_rule: str = "",
    body_cover: bool = False,
    hull_down: bool = False,
    reaction: bool = False,
    extra_modifiers: tuple[Modifier, ...] = (),
) -> Attack:
    """Return one weapon's attack on a unit, which is in flight if it is an aircraft."""
    setting = replace(
        matchup.setting_against(unit_as_target(target, target.is_aircraft), rules),
        turn=turn,
        soft_cover_rule=soft_cover_rule,
        body_cover=body_cover,
        hull_down=hull_down,
        reaction=reaction,
        extra_modifiers=extra_modifiers,
    )
    return matchup.attack_with(gun, setting)


def capped_damage_chart(damage: Odds, dp: int, fate: str = "destroyed") -> tuple[Bar, ...]:
    """Return a bar for each amount of damage, where the last is `dp` or more and is labelled `fate`."""
    return damage_chart(cap_odds(damage, dp), fate)


def kill_chance(damage: Odds, dp: int) -> float:
    """Return the chance of at least `dp` damage."""
    return cap_odds(damage, dp)[-1]
