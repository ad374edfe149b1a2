"""Shooting at a model: range, fire arc (1.9), line of sight (3.2) and AA (5.5), and the attack that results.

It also finds what else an Area weapon hits (12.4).
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely

from game.engine.answers import Shot
from game.engine.verdict import ALLOWED, Verdict, refused
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, AttackNote, Modifier
from game.systems.eggzone.rules.army.keywords import apply_special_rules
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targets import as_target
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready_to_fire, range_against, weapon_of
from game.systems.eggzone.rules.queries.sight import Sightline, SightRequest, sightlines
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import EffectKind
from game.systems.eggzone.rules.state.ids import (
    ModelId,
    TargetId,
    WeaponRef,
    as_target_id,
    garrison_target,
    model_or_garrison,
    weapon_fired,
)
from game.systems.eggzone.rules.state.position import Body
from game.table.measure import distance, inches, within


@dataclass(frozen=True)
class Aim:
    """An aim is one weapon pointed at one target: whether the shot is legal, and its attack if so.

    The overlay, the odds, the dice and the log all read the same aim.
    """

    shot: Shot
    verdict: Verdict
    sightline: Sightline | None = None
    attack: Attack | None = None  # set whenever the verdict allows the shot
    cover: str = ""  # what gives the target cover, in words
    burns: int | None = None  # the garrison that takes a Flame weapon's flat damage (12.6)

    @property
    def weapon(self) -> WeaponRef:
        return weapon_fired(self.shot)

    @property
    def shooter(self) -> ModelId:
        return ModelId(self.shot.piece)

    @property
    def target(self) -> TargetId:
        return as_target_id(self.shot.target)


def is_in_reach(battle: Battle, weapon: WeaponRef, target: Body) -> Verdict:
    """Check a weapon's range and fire arc (1.9) to a target, without asking about line of sight.

    Only AA weapons may target flying aircraft (5.5), and infantry in one garrison may not shoot each other
    (8.5.5).
    """
    profile, at = weapon_of(battle, weapon), battle.at(weapon[0])
    if target.flying and not profile.traits.hits_aircraft:
        return refused("5.5", "Only AA weapons can shoot at a flying aircraft")
    own = battle.models[weapon[0]].inside
    if (
        own is not None
        and target.type is UnitType.INFANTRY
        and own == battle.position.garrison_around(target)
    ):
        return refused("8.5.5", "Infantry in one garrison fight only in CQB")
    gap, reach = distance(at, target.at), range_against(battle, weapon, target.id)
    in_contact = not target.flying and within(gap, battle.unit(weapon[0]).radius + target.radius)
    if not within(gap, reach) and not in_contact:
        countered = " against countermeasures" if reach != profile.range_full else ""
        return refused(
            "3.2", f"{inches(gap, reach)} away, and its range{countered} is {inches(reach)}", gap, reach
        )
    facing = battle.models[weapon[0]].facing
    if not profile.arc.covers(at, facing, target.at):
        excess = profile.arc.degrees_outside(at, facing, target.at)
        return refused("1.9", f"{math.ceil(excess)}° outside its {profile.arc} arc", excess, 0)
    return Verdict(True, "3.2", f"{inches(gap, reach)} of {inches(reach)}", gap, reach)


def near_enough(battle: Battle, weapon: WeaponRef, targets: Sequence[Body]) -> list[Body]:
    """Return the targets that may pass `is_in_reach`. This is a quick filter, with no reasons."""
    profile, at, radius = weapon_of(battle, weapon), battle.at(weapon[0]), battle.unit(weapon[0]).radius
    ranges = (math.inf if each is None else each for each in (profile.range_full, profile.range_countered))
    reach, hits_aircraft = max(ranges) + radius, profile.traits.hits_aircraft
    return [
        target
        for target in targets
        if (hits_aircraft or not target.flying) and within(distance(at, target.at), reach + target.radius)
    ]


def spares_friends(battle: Battle, weapon: WeaponRef, garrison: int) -> Verdict:
    """Check that a weapon is Flame, if it fires into a garrison that holds friendly infantry (12.6)."""
    holds_friends = (garrison, battle.side_of(weapon[0])) in battle.position.occupied_garrisons
    if holds_friends and not weapon_of(battle, weapon).traits.burns_garrisons:
        title = garrisons.title(battle, garrison)
        return refused("12.6", f"Your own infantry are in {title}, so only Flame may fire into it")
    return ALLOWED


def sight_request(battle: Battle, weapon: WeaponRef, targets: Sequence[Body]) -> SightRequest:
    """Return the request for the sightlines from a weapon's model to some targets."""
    return SightRequest(
        battle.position.bodies[weapon[0]], targets, weapon_of(battle, weapon).traits.sees_through_squad
    )


def aims(battle: Battle, weapon: WeaponRef, targets: Sequence[Body], reaction: bool = False) -> Iterator[Aim]:
    """Judge one weapon's shot at each of some models, and yield the aims in the same order."""
    ready, position = is_ready_to_fire(battle, weapon, reaction), battle.position

    def check(target: Body) -> Verdict:
        if target.is_fast and not reaction:
            return refused("6.3", "Only reaction fire can hit a fast mover")
        if not (verdict := ready and is_in_reach(battle, weapon, target)):
            return verdict
        garrison = position.garrison_around(target)
        if garrison is None or garrison in position.areas_containing(battle.body(weapon[0])):  # 8.5.9
            return verdict
        return spares_friends(battle, weapon, garrison) and verdict

    verdicts = [check(target) for target in targets]
    in_reach = [target for target, verdict in zip(targets, verdicts, strict=True) if verdict]
    lines = iter(sightlines(position, sight_request(battle, weapon, in_reach)) if in_reach else ())
    for target, verdict in zip(targets, verdicts, strict=True):
        shot = Shot(*weapon, target.id)
        yield aim_along(battle, shot, next(lines), verdict, reaction) if verdict else Aim(shot, verdict)


def aim_along(battle: Battle, shot: Shot, line: Sightline, in_reach: Verdict, reaction: bool) -> Aim:
    """Finish judging a shot that is in reach: check line of sight (3.2), and apply cover (3.3).

    An Indirect weapon may use a friendly scout's sightline instead, or fire unseen with less accuracy.
    """
    profile = weapon_of(battle, weapon_fired(shot))
    accuracy = profile.accuracy_against(line.target.flying)
    if profile.traits.is_indirect:
        line = min(
            [line, *scout_sightlines(battle, line.viewer, [line.target])],
            key=lambda seen: (not seen.visible, bool(seen.cover)),
        )
        accuracy = accuracy if line.visible else max(battle.rules.unseen_accuracy, profile.accuracy)
    elif not line.visible:
        return Aim(shot, refused("3.2", f"Out of sight behind {line.blocker_name()}", 100, 100), line)
    attack = weapon_attack(
        battle,
        shot,
        accuracy,
        line.target.flying,
        soft_cover_rule=line.soft_cover.rule if line.soft_cover else "",
        body_cover=line.body_cover,
        hull_down=line.hull_down,
        reaction=reaction,
    )
    cover = None
    if attack.hull_down:
        cover = line.cover
    elif attack.soft_cover_rule:
        cover = line.soft_cover
    return Aim(
        shot,
        in_reach,
        line,
        attack,
        cover.text if cover else "",
        battle.position.garrison_around(line.target) if profile.traits.burns_garrisons else None,
    )


def weapon_attack(
    battle: Battle,
    shot: Shot,
    accuracy: int | None,
    flying: bool = False,
    soft_cover_rule: str = "",
    body_cover: bool = False,
    hull_down: bool = False,
    reaction: bool = False,
) -> Attack:
    """Build a shot's attack, with the special rules and command cards of both shooter and target."""
    weapon, aimed_at = weapon_fired(shot), as_target_id(shot.target)
    profile, shooter = weapon_of(battle, weapon), battle.models[weapon[0]]
    target, modifiers, notes = as_target(battle, aimed_at, flying), [], []
    found = model_or_garrison(aimed_at)
    if not isinstance(found, int):  # 8.1: nothing but the first turn modifies a shot at a garrison
        target_squad = battle.models[found].squad
        target = replace(
            target,
            armour=max(target.armour + battle.card_bonus(target_squad, EffectKind.ARMOUR), 1),
            evasion=max(target.evasion + battle.card_bonus(target_squad, EffectKind.EVASION), 0),
        )
        modifiers = [
            Modifier(card.source, -card.effect.amount, "11.1")
            for card in battle.card_effects(shooter.squad, EffectKind.ACCURACY)
        ]
        if shooter.squad in battle.state.left_hovercraft:
            modifiers.append(just_disembarked(battle.rules))
        modifiers += battle.to_hit_modifiers(found)
        notes = [
            AttackNote(card.source, f"{card.effect.amount:+} {kind}", "11.1")
            for kind in (EffectKind.ARMOUR, EffectKind.EVASION)
            for card in battle.card_effects(target_squad, kind)
        ]
    notes += [
        AttackNote(card.source, f"{card.effect.amount:+} energy", "11.1")
        for card in battle.card_effects(shooter.squad, EffectKind.ENERGY)
    ]
    attack = Attack(
        profile.shots,
        accuracy,
        profile.energy,
        target,
        battle.rules,
        battle.state.turn,
        soft_cover_rule,
        body_cover,
        reaction,
        battle.unit(weapon[0]).dp - shooter.dp,
        hull_down,
        extra_modifiers=tuple(modifiers),
        notes=tuple(notes),
    )
    attack = apply_special_rules(attack, profile.special)
    return replace(attack, energy=max(attack.energy + battle.card_bonus(shooter.squad, EffectKind.ENERGY), 1))


def just_disembarked(rules: HouseRules) -> Modifier:
    """Return the modifier for shooting in the turn of leaving a hovercraft (10.5)."""
    return Modifier("Just disembarked", rules.hovercraft_penalty, "10.5")


def scout_sightlines(battle: Battle, shooter: Body, targets: Sequence[Body]) -> list[Sightline]:
    """Return the sightlines from the shooter's friendly scouts to some targets, for Indirect fire."""
    scouts = [
        body
        for body in battle.position.bodies.values()
        if body.side == shooter.side and body.id != shooter.id and battle.unit(body.id).scout
    ]
    return sightlines(battle.position, *(SightRequest(scout, targets) for scout in scouts))


def area_attacks(battle: Battle, aim: Aim) -> dict[TargetId, Attack]:
    """Return an attack on each other model and garrison under an Area weapon's template (12.4).

    Each is made once for every hit. The template is either in the air or on the ground, as its target is.
    """
    if not weapon_of(battle, aim.weapon).traits.has_template or aim.sightline is None or aim.attack is None:
        return {}
    position, centre, radius = battle.position, aim.sightline.target, battle.rules.blast_radius
    if centre.flying:
        flyers = (body for body in position.bodies.values() if body.flying and not body.is_fast)
        bodies = [body for body in flyers if within(distance(body.at, centre.at), radius + body.radius)]
    else:
        bodies = position.under_template(centre.at, radius)
    pieces = [] if centre.flying else garrisons.near(battle, shapely.Point(centre.at), radius)
    body_cover = {body.id: position.has_body_cover(body) for body in bodies}
    return {
        target: replace(
            weapon_attack(battle, replace(aim.shot, target=target), None, centre.flying, body_cover=covered),
            shots=1,
        )
        for target, covered in (body_cover | dict.fromkeys(map(garrison_target, pieces), False)).items()
        if target != aim.target
    }
