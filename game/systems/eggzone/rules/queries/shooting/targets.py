"""Models and garrisons as things to be hit. A target goes by a model's id, or by `garrisons.target_id`."""

from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, Blow, Target
from game.systems.eggzone.rules.army.conversion import ARMOUR_CUT, printed_armour
from game.systems.eggzone.rules.army.keywords import apply_special_rules
from game.systems.eggzone.rules.army.units import Unit, UnitType
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import Verb
from game.table.terrain import Kind, Piece


def name_of(battle: Battle, target: str) -> str:
    garrison = garrisons.named_by(target)
    return battle.name(target) if garrison is None else garrisons.title(battle, garrison)


def dp_of(battle: Battle, target: str) -> int:
    garrison = garrisons.named_by(target)
    return battle.models[target].dp if garrison is None else garrisons.dp_left(battle, garrison)


def as_target(battle: Battle, target: str, flying: bool = False) -> Target:
    if (garrison := garrisons.named_by(target)) is not None:
        return replace(piece_as_target(battle.terrain.pieces[garrison]), dp=dp_of(battle, target))
    own, boons = (
        unit_as_target(battle.unit(target), flying),
        battle.boons(battle.models[target].squad, Verb.SAVE),
    )
    saves = [own.passive, *(boon.effect.amount for boon in boons)]
    return replace(own, dp=battle.models[target].dp, passive=min(filter(None, saves), default=None))


def piece_as_target(piece: Piece) -> Target:
    types = ("Scenery", "Flammable Scenery") if piece.kind is Kind.FOREST else ("Scenery",)
    bulk = garrisons.armour(piece) + ARMOUR_CUT + garrisons.starting_dp(piece)
    return Target(garrisons.armour(piece), types=types, bulk=bulk)


def unit_as_target(unit: Unit, flying: bool) -> Target:
    kinds = ["Aircraft"] if flying else ["Vehicle"] if unit.is_aircraft else [unit.type.value]  # 5.4
    kinds += ["Vehicle"] * (unit.type in (UnitType.TANK, UnitType.SKIMMER, UnitType.WALKER))
    kinds += ["Large"] * unit.is_large
    bulk = printed_armour(unit) + unit.dp
    return Target(unit.armour, None, unit.evasion, unit.passive, tuple(kinds), unit.special, bulk)


def blow(
    battle: Battle,
    target: str,
    energy: int,
    hits: int = 1,
    accuracy: int | None = None,
    kind: Blow = Blow.SHOT,
) -> Attack:
    """Hits that nobody aimed, such as a crash's. Nothing modifies the roll to hit, if there is one."""
    flying = target in battle.models and battle.models[target].flying
    struck = replace(as_target(battle, target, flying), evasion=0)
    per_point = battle.setup.options.save_per_damage_point
    return apply_special_rules(
        Attack(hits, accuracy, energy, struck, save_per_damage_point=per_point, blow=kind)
    )
