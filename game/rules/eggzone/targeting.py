"""Whether a weapon may fire on a target, and with what attack (1.9, 3.2, 4.2, 5.5)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from game.engine.answers import Shot
from game.engine.decisions import WeaponId
from game.engine.verdict import ALLOWED, Verdict, refused
from game.rules.eggzone.attack import Attack, Target
from game.rules.eggzone.battle import Battle
from game.rules.eggzone.position import Body
from game.rules.eggzone.sight import Look, Sightline, sightlines
from game.rules.eggzone.special_rules import AA, ALT, ARTICULATED, INDIRECT, apply_special_rules
from game.rules.eggzone.units import UnitType, Weapon
from game.table.measure import distance, inches, within

_UNSEEN_ACCURACY = 5


@dataclass(frozen=True)
class Aim:
    """The verdict on one shot. The overlay, the odds, the dice and the log all read it."""

    shot: Shot
    verdict: Verdict
    sightline: Sightline | None = None
    attack: Attack | None = None  # wherever the verdict allows it

    @property
    def weapon(self) -> WeaponId:
        return self.shot.piece, self.shot.weapon


def weapon_of(battle: Battle, weapon: WeaponId) -> Weapon:
    return battle.unit(weapon[0]).weapons[weapon[1]]


def weapons_of(battle: Battle, models: Sequence[str]) -> list[WeaponId]:
    return [(model, i) for model in models for i in range(len(battle.unit(model).weapons))]


def mount_of(battle: Battle, weapon: WeaponId) -> WeaponId:
    """The same for all the profiles of one weapon, of which only one fires in a turn."""
    alt = ALT.on(weapon_of(battle, weapon).special)
    return weapon if alt is None else (weapon[0], -alt.number)


def range_against(battle: Battle, weapon: WeaponId, target: str) -> float:
    figures = weapon_of(battle, weapon)
    reach = figures.range_countered if battle.unit(target).active else figures.range_full
    return math.inf if reach is None else reach


def is_ready(battle: Battle, weapon: WeaponId, reaction: bool = False) -> Verdict:
    """Whether a weapon may fire at all."""
    model, figures = battle.models[weapon[0]], weapon_of(battle, weapon)
    if model.squad in battle.state.disembarked:
        return refused("4.2", "A squad may not shoot in the turn that it disembarks")
    if mount_of(battle, weapon) in [mount_of(battle, (weapon[0], i)) for i in model.fired]:
        return refused("1.9", "It has already fired this turn")
    if figures.move_fire is not None and not within(model.moved, figures.move_fire):
        moved, limit = inches(model.moved, figures.move_fire), inches(figures.move_fire)
        text = f"Moved {moved}, over its move-and-fire limit of {limit}"
        return refused("1.9", text, model.moved, figures.move_fire)
    if reaction and (not AA.on(figures.special) or INDIRECT.on(figures.special)):
        return refused("5.5", "Only direct AA weapons react")
    if not _bare_attack(battle, weapon, Target(armour=1)).shots:
        return refused("1.5", "The base has lost too many DP to fire it")
    return ALLOWED


def is_in_reach(battle: Battle, weapon: WeaponId, target: Body) -> Verdict:
    """Range and arc, and AA for a target that flies."""
    figures, at = weapon_of(battle, weapon), battle.at(weapon[0])
    if target.flying and not AA.on(figures.special):
        return refused("5.5", "Only AA weapons can shoot at a flying aircraft")
    far, reach = distance(at, target.at), range_against(battle, weapon, target.id)
    in_contact = not target.flying and within(far, battle.unit(weapon[0]).radius + target.radius)
    if not within(far, reach) and not in_contact:
        countered = " against countermeasures" if reach != figures.range_full else ""
        return refused(
            "3.2", f"{inches(far, reach)} away, and its range{countered} is {inches(reach)}", far, reach
        )
    facing = battle.models[weapon[0]].facing
    if not figures.arc.bears(at, facing, target.at):
        excess = figures.arc.excess(at, facing, target.at)
        return refused("1.9", f"{math.ceil(excess)}° outside its {figures.arc} arc", excess, 0)
    return Verdict(True, "3.2", f"{inches(far, reach)} of {inches(reach)}", far, reach)


def look(battle: Battle, weapon: WeaponId, targets: Sequence[Body]) -> Look:
    articulated = bool(ARTICULATED.on(weapon_of(battle, weapon).special))
    return Look(battle.position.bodies[weapon[0]], targets, articulated)


def aims(battle: Battle, weapon: WeaponId, targets: Sequence[Body], reaction: bool = False) -> Iterator[Aim]:
    """One weapon against many targets, in their order."""
    ready = is_ready(battle, weapon, reaction)
    verdicts = [ready and is_in_reach(battle, weapon, target) for target in targets]
    in_reach = [target for target, verdict in zip(targets, verdicts, strict=True) if verdict]
    lines = iter(sightlines(battle.position, look(battle, weapon, in_reach)))
    for target, verdict in zip(targets, verdicts, strict=True):
        shot = Shot(*weapon, target.id)
        yield aim_along(battle, shot, next(lines), verdict, reaction) if verdict else Aim(shot, verdict)


def aim_along(battle: Battle, shot: Shot, line: Sightline, in_reach: Verdict, reaction: bool) -> Aim:
    weapon = shot.piece, shot.weapon
    figures, accuracy = weapon_of(battle, weapon), None
    if INDIRECT.on(figures.special):
        line = min([line, *_spotters(battle, line)], key=lambda seen: (not seen.visible, bool(seen.cover)))
        accuracy = None if line.visible else max(_UNSEEN_ACCURACY, figures.accuracy)
    elif not line.visible:
        return Aim(shot, refused("3.2", f"Out of sight behind {line.blocker_name()}", 100, 100), line)
    if accuracy is None:
        accuracy = (line.target.flying and figures.accuracy_vs_aircraft) or figures.accuracy
    attack = replace(
        _bare_attack(battle, weapon, as_target(battle, shot.target, line.target.flying)),
        accuracy=accuracy,
        turn=battle.state.turn,
        cover=line.cover.rule if line.cover else "",
        body_cover=line.body_cover,
        reaction=reaction,
    )
    return Aim(shot, in_reach, line, attack)


def as_target(battle: Battle, model: str, flying: bool = False) -> Target:
    unit = battle.unit(model)
    kind = "Aircraft" if flying else "Infantry" if unit.type is UnitType.INFANTRY else "Vehicle"  # 5.4
    types = (kind, "Large") if unit.is_large else (kind,)
    return Target(unit.armour, battle.models[model].dp, unit.evasion, unit.passive, types, unit.special)


def _bare_attack(battle: Battle, weapon: WeaponId, target: Target) -> Attack:
    figures = weapon_of(battle, weapon)
    attack = Attack(
        figures.shots,
        figures.accuracy,
        figures.energy,
        target,
        save_per_damage_point=battle.setup.options.save_per_damage_point,
        shooter_dp_lost=battle.unit(weapon[0]).dp - battle.models[weapon[0]].dp,
    )
    return apply_special_rules(attack, figures.special)


def _spotters(battle: Battle, line: Sightline) -> Iterator[Sightline]:
    for body in battle.position.bodies.values():
        if body.side == line.viewer.side and body.id != line.viewer.id and battle.unit(body.id).scout:
            yield from sightlines(battle.position, Look(body, [line.target]))
