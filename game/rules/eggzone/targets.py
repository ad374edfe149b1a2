"""Models and garrisons as things to be hit. A target goes by a model's id, or by `garrisons.target_id`."""

from msgspec.structs import replace

from game.rules.eggzone import garrisons
from game.rules.eggzone.attack import Attack, Blow, Target
from game.rules.eggzone.battle import Battle
from game.rules.eggzone.cards import Verb
from game.rules.eggzone.keywords import apply_special_rules
from game.rules.eggzone.units import UnitType
from game.table.terrain import Kind

_ARMOUR_CUT = 5  # 10.2


def name_of(battle: Battle, target: str) -> str:
    garrison = garrisons.named_by(target)
    return battle.name(target) if garrison is None else garrisons.title(battle, garrison)


def dp_of(battle: Battle, target: str) -> int:
    garrison = garrisons.named_by(target)
    return battle.models[target].dp if garrison is None else garrisons.dp_left(battle, garrison)


def as_target(battle: Battle, target: str, flying: bool = False) -> Target:
    if (garrison := garrisons.named_by(target)) is not None:
        piece = battle.terrain.pieces[garrison]
        types = ("Scenery", "Flammable Scenery") if piece.kind is Kind.FOREST else ("Scenery",)
        bulk = garrisons.armour(piece) + _ARMOUR_CUT + garrisons.starting_dp(piece)
        return Target(garrisons.armour(piece), dp_of(battle, target), types=types, bulk=bulk)
    unit, squad = battle.unit(target), battle.models[target].squad
    kinds = ["Aircraft"] if flying else ["Vehicle"] if unit.is_aircraft else [unit.type.value]  # 5.4
    kinds += ["Vehicle"] * (unit.type in (UnitType.TANK, UnitType.SKIMMER, UnitType.WALKER)) + [
        "Large"
    ] * unit.is_large
    saves = [unit.passive, *(boon.effect.amount for boon in battle.boons(squad, Verb.SAVE))]
    return Target(
        unit.armour,
        battle.models[target].dp,
        unit.evasion,
        min(filter(None, saves), default=None),
        tuple(kinds),
        unit.special,
        (unit.printed_armour or unit.armour + _ARMOUR_CUT) + unit.dp,
    )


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
