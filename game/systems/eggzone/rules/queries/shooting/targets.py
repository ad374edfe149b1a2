"""Models and garrisons as targets: the armour, DP, save and type that an attack is rolled against."""

from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, AttackKind, Target
from game.systems.eggzone.rules.army.conversion import printed_armour
from game.systems.eggzone.rules.army.keywords import apply_special_rules
from game.systems.eggzone.rules.army.units import Unit, UnitType
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import EffectKind
from game.systems.eggzone.rules.state.ids import TargetId, model_or_garrison
from game.table.terrain import Piece, TerrainKind


def name_of(battle: Battle, target: TargetId) -> str:
    found = model_or_garrison(target)
    return garrisons.title(battle, found) if isinstance(found, int) else battle.name(found)


def dp_of(battle: Battle, target: TargetId) -> int:
    found = model_or_garrison(target)
    if isinstance(found, int):
        return garrisons.dp_left(battle, found)
    return battle.models[found].dp


def as_target(battle: Battle, target: TargetId, flying: bool = False) -> Target:
    """Return a model's or a garrison's stats as they stand, with the best save that it or a card gives."""
    found = model_or_garrison(target)
    if isinstance(found, int):
        return replace(piece_as_target(battle.terrain.pieces[found], battle.rules), dp=dp_of(battle, target))
    stats = unit_as_target(battle.unit(found), flying)
    cards = battle.card_effects(battle.models[found].squad, EffectKind.SAVE)
    saves = [stats.passive_save, *(card.effect.amount for card in cards)]
    return replace(stats, dp=battle.models[found].dp, passive_save=min(filter(None, saves), default=None))


def piece_as_target(piece: Piece, rules: HouseRules) -> Target:
    types = ("Scenery", "Flammable Scenery") if piece.kind is TerrainKind.FOREST else ("Scenery",)
    armour = garrisons.armour(piece, rules)
    bulk = armour + rules.armour_cut + garrisons.starting_dp(piece, rules)
    return Target(armour, types=types, bulk=bulk)


def unit_as_target(unit: Unit, flying: bool) -> Target:
    """Return a unit's stats as a target. A landed aircraft counts as a ground vehicle (5.4)."""
    if flying:
        kinds = ["Aircraft"]
    elif unit.is_aircraft:
        kinds = ["Vehicle"]
    else:
        kinds = [unit.type.value]
    if unit.type in (UnitType.TANK, UnitType.SKIMMER, UnitType.WALKER):
        kinds.append("Vehicle")
    if unit.is_large:
        kinds.append("Large")
    bulk = printed_armour(unit) + unit.dp
    return Target(unit.armour, None, unit.evasion, unit.passive_save, tuple(kinds), unit.special, bulk)


def unaimed_attack(
    battle: Battle,
    target: TargetId,
    energy: int,
    hits: int = 1,
    accuracy: int | None = None,
    kind: AttackKind = AttackKind.HAZARD,
) -> Attack:
    """Return an attack that no weapon makes, such as a crash's (5.6), falling masonry's (8.2) or CQB's."""
    found = model_or_garrison(target)
    flying = not isinstance(found, int) and battle.models[found].flying
    stats = as_target(battle, target, flying)
    return as_unaimed(Attack(hits, accuracy, energy, stats, battle.rules, kind=kind))


def as_unaimed(attack: Attack) -> Attack:
    """Return an attack as it is when no weapon makes it. Nothing modifies its roll to hit, if it has one."""
    return apply_special_rules(replace(attack, target=replace(attack.target, evasion=0)))
