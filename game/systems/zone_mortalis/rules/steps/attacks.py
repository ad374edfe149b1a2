"""Rolling the attacks of a volley or a fight, and applying their results."""

from collections.abc import Sequence

from game.engine.answers import Shots
from game.engine.events import Dealt, Event, Fired, WeaponKind
from game.engine.weapon_kinds import weapon_kind
from game.systems.zone_mortalis.rules.army.attack import Attack, merge_attacks
from game.systems.zone_mortalis.rules.army.forces import Weapon, WeaponType
from game.systems.zone_mortalis.rules.queries.attacking import AttackingUnit
from game.systems.zone_mortalis.rules.queries.targets import AimedShot, AirlockTarget, read_shots
from game.systems.zone_mortalis.rules.state.battle import Play
from game.systems.zone_mortalis.rules.steps.airlocks import destroy_airlock
from game.systems.zone_mortalis.rules.steps.casualties import BoardingCasualties
from game.systems.zone_mortalis.rules.steps.rolls import roll_attack


async def resolve_attacks(play: Play, attacker: AttackingUnit, volley: Shots) -> None:
    """Roll a volley's attacks and apply the damage, one target at a time.

    Range, sight and cover stay as they were when the targets were chosen.
    """
    aimed = read_shots(attacker.battle, volley)
    for target in dict.fromkeys(shot.target for shot in aimed):
        shots = [shot for shot in aimed if shot.target == target]
        results = []
        for attack in merge_attacks(map(attacker.attack, shots)):
            play.log(
                _attack_event(
                    attacker, attack, [shot for shot in shots if attacker.weapon(shot).name == attack.name]
                )
            )
            results.append((attack, roll_attack(play, attack, attacker.side, attacker.rule)))
        by = shots[0].model
        if not any(rolled.damage for _, rolled in results):
            play.log(Event("No wounds get through", detail=True))
        elif isinstance(target, AirlockTarget):
            play.log(Event("", dealt=(Dealt(by, None, 1),)))
            destroy_airlock(play, target.airlock)
        if not isinstance(target, AirlockTarget):
            casualties, tests = BoardingCasualties(play, target), 0
            for attack, rolled in results:
                slain = await casualties.take_damage(rolled.damage, "Z5.6", by=by)
                if attack.is_blast:
                    tests += rolled.hits - slain
            await casualties.roll_for_hungry_stars(tests, by)


def _attack_event(attacker: AttackingUnit, attack: Attack, shots: Sequence[AimedShot]) -> Event:
    battle, target = attacker.battle, shots[0].target
    lines = tuple(
        (battle.at(shot.model), at) for shot in shots if (at := attacker.aiming_point(shot.model, target))
    )
    rules = tuple(dict.fromkeys(row.rule for row in attack.rows if not row.strong))
    text = f"{battle.name(attacker.unit)}: {attack.name} at {attacker.name_of(target)}"
    shooters = tuple(dict.fromkeys(shot.model for shot in shots))
    targets = () if isinstance(target, AirlockTarget) else tuple(battle.places_of(target))
    fired = Fired(lines, _kind_of(attacker.weapon(shots[0])), shooters, targets)
    return Event(text, attacker.rule, attacker.side, also=rules, effect=fired)


def _kind_of(weapon: Weapon) -> WeaponKind:
    if weapon.type is WeaponType.MELEE:
        return WeaponKind.MELEE
    if weapon.type is WeaponType.GRENADE or weapon.indirect:
        return WeaponKind.ARTILLERY
    return WeaponKind.FLAME if weapon.hits_automatically else weapon_kind(weapon.name)
