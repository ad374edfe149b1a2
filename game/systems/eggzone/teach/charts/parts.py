"""The example units and shots of Egg Zone's charts."""

from game.engine.marks import Bar
from game.engine.odds import Odds, capped, damage_chart
from game.records import replace
from game.systems.eggzone.files.house import standard
from game.systems.eggzone.rules.army.attack import Attack
from game.systems.eggzone.rules.army.conversion import convert
from game.systems.eggzone.rules.army.units import Unit, Weapon
from game.systems.eggzone.rules.queries.shooting import matchup
from game.systems.eggzone.rules.queries.shooting.targets import unit_as_target

BASES = 2  # in each squad of infantry that is an example


def unit(name: str) -> Unit:
    """From the game's own figures, which house data cannot take away."""
    return convert(next(card for (_, own), card in standard().cards.items() if own == name))


def weapon(unit_name: str, name: str) -> Weapon:
    return next(own for own in unit(unit_name).armament if own.name == name)


def shot(gun: Weapon, target: Unit, **circumstances: object) -> Attack:
    """At an aircraft, it is in flight."""
    setting = matchup.against(unit_as_target(target, target.is_aircraft))
    return matchup.aimed(gun, replace(setting, **circumstances))


def harm_chart(damage: Odds, dp: int, fate: str = "destroyed") -> tuple[Bar, ...]:
    return damage_chart(capped(damage, dp), fate)


def kills(damage: Odds, dp: int) -> float:
    return capped(damage, dp)[-1]
