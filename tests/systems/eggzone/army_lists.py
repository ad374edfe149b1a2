"""Armies for whole games: small ones, and ones that field whichever units a test asks for.

It also has the readers of lists, under the standard rules.
"""

from dataclasses import replace
from functools import partial

from game.systems.eggzone.files import lists
from game.systems.eggzone.rules.army.army_limits import army_faults
from game.systems.eggzone.rules.army.army_list import Army, ArmyBattlegroup, ArmyEntry
from game.systems.eggzone.rules.house_rules import STANDARD

read_list = partial(lists.read_list, rules=STANDARD)
read_pasted = partial(lists.read_pasted, rules=STANDARD)


def half_of(army, seed):
    """Every other battlegroup. The seed says which."""
    return replace(army, battlegroups=army.battlegroups[seed % 2 :: 2])


def army_with(faction, cards, rng):
    """A legal one. A battlegroup each, so that 1.15 brings each on. Sizes, options and cargoes are random."""
    army = Army("Muster", faction.name, 2000, ())
    for i, card in enumerate(cards):
        army = army.with_groups(i, ArmyBattlegroup(card.short))
        lines = (_line(card, faction, rng) for _ in range(500))
        army = next(
            tried for line in lines if not army_faults(tried := army.with_appended((i,), line), STANDARD)
        )
    return army


def _line(card, faction, rng):
    options = tuple(rng.choice(group).name for group in card.option_groups)
    commander = rng.randint(0, 6) * (card.can_command(options) and not card.famous)
    line = ArmyEntry(card, rng.randint(*card.squad), options, commander)
    riders = [own for own in faction.ordinary_units if own.carried_as and not own.carries]
    return line.with_passengers(
        *(_line(rng.choice(riders), faction, rng) for _ in range(rng.randint(1, 2) * bool(card.carries)))
    )
