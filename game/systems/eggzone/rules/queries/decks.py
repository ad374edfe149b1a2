"""Which command cards a side's deck holds: those that could do something in this battle (11.1).

The answer goes by the mission, the table, the rules and the armies as they began, so losses never change it.
A card that is left out keeps its index in `Setup.deck`, and is never drawn.
"""

from typing import assert_never

from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.queries.command_cards import is_of_named_type
from game.systems.eggzone.rules.queries.shooting.matchup import unaimed_attack_on_unit
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import CommandCard, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.position import GARRISONS
from game.systems.eggzone.rules.state.setup import Squad

_NO_SAVE = 7  # a roll that no die can make


def deck_of(battle: Battle, side: int) -> list[int]:
    """Return the indexes of the cards in a side's deck, whether or not it has drawn them."""
    return [
        index
        for index, card in enumerate(battle.setup.deck)
        if battle.rules.deal_useless_cards or _is_of_use(battle, side, card)
    ]


def _is_of_use(battle: Battle, side: int, card: CommandCard) -> bool:
    """Return whether either of a card's effects could do something. Free text is taken on trust."""
    if any(effect and isinstance(effect, str) for effect in (card.anywhere, card.sphere)):
        return True
    effects = (card.anywhere, card.sphere) if _has_a_sphere(battle, side) else (card.anywhere,)
    return any(isinstance(effect, PrintedEffect) and _can_matter(battle, side, effect) for effect in effects)


def _can_matter(battle: Battle, side: int, effect: PrintedEffect) -> bool:
    """Return whether an effect that a side plays could ever change anything."""
    if not effect.amount:
        return False
    rules, target_side = battle.rules, 1 - side if effect.to == "enemy" else side
    targets = [squad.unit for squad in _army(battle, target_side) if is_of_named_type(squad.unit, effect)]
    opponents = [squad.unit for squad in _army(battle, 1 - target_side)]
    # If every face either always misses or always hits, no modifier changes the roll to hit (3.3).
    modifiers_count = rules.always_misses + 1 < rules.always_hits
    match effect.does:
        case EffectKind.ACCURACY:
            return modifiers_count and _has_weapons(targets)
        case EffectKind.ENERGY:
            return _has_weapons(targets)
        case EffectKind.EVASION:
            return modifiers_count and bool(targets) and _has_weapons(opponents)
        case EffectKind.ARMOUR:
            return bool(targets) and _has_weapons(opponents)
        case EffectKind.SAVE:
            return any(effect.amount < (unit.passive_save or _NO_SAVE) for unit in targets)
        case EffectKind.MOVE:
            return any(not unit.traits.is_fast for unit in targets)
        case EffectKind.CQB | EffectKind.FORTITUDE:
            return _has_infantry(targets) and _has_infantry(opponents) and _has_garrisons(battle)
        case EffectKind.SEARCH:
            # An objective that comes of intel is found at once, and no card changes the roll for intel.
            has_hidden = any(not objective.is_intel for objective in battle.state.objectives)
            return has_hidden and any(not unit.traits.is_fast for unit in targets)
        case EffectKind.REPAIR:
            return any(unit.dp > 1 for unit in targets)
        case EffectKind.STRIKE:
            return effect.amount > 0 and any(_can_be_struck(battle, unit, effect) for unit in targets)
        case EffectKind.DEMOLISH:
            return effect.amount > 0 and _has_garrisons(battle)
        case EffectKind.DRAW:
            return effect.amount > 0
        case EffectKind.DISCARD:
            return effect.amount > 0 and (rules.least_hand > 0 or _has_a_commander(battle, 1 - side))
        case EffectKind.PRIORITY:
            return battle.setup.scenario.length_under(rules) > 1
        case _:
            assert_never(effect.does)


def _can_be_struck(battle: Battle, unit: Unit, effect: PrintedEffect) -> bool:
    """Return whether a strike could damage a unit. Fast movers are never on the table when one is played."""
    return (
        not unit.traits.is_fast and len(odds(unaimed_attack_on_unit(unit, battle.rules, effect.energy))) > 1
    )


def _has_a_sphere(battle: Battle, side: int) -> bool:
    """Return whether a side began with a scout or a commander that has a sphere of influence (11.2, 11.3)."""
    if battle.rules.scout_sphere and any(squad.unit.scout for squad in _army(battle, side)):
        return True
    return bool(battle.rules.sphere_per_cv) and _has_a_commander(battle, side)


def _has_a_commander(battle: Battle, side: int) -> bool:
    return any(squad.command_value for squad in _army(battle, side))


def _has_weapons(units: list[Unit]) -> bool:
    return any(unit.weapons for unit in units)


def _has_infantry(units: list[Unit]) -> bool:
    return any(unit.is_infantry for unit in units)


def _has_garrisons(battle: Battle) -> bool:
    """Return whether the table has had a garrison, on its map or placed by the players."""
    return any(piece.kind in GARRISONS for piece in (*battle.setup.table.pieces, *battle.state.placed_pieces))


def _army(battle: Battle, side: int) -> list[Squad]:
    return [squad for squad in battle.squads.values() if squad.side == side]
