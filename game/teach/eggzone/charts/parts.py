"""The example units and shots of Egg Zone's charts."""

from msgspec.structs import replace

from game.engine.marks import Bar
from game.engine.odds import Odds, capped, damage_chart
from game.files.house import standard
from game.rules.eggzone import matchup
from game.rules.eggzone.attack import Attack
from game.rules.eggzone.conversion import convert
from game.rules.eggzone.targets import unit_as_target
from game.rules.eggzone.units import Unit, Weapon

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
