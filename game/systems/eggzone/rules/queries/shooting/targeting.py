"""Whether a weapon may fire on a model that can be seen, and with what attack (3.2, 5.5, 8.5.5, 12.4)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely

from game.engine.answers import Shot
from game.engine.verdict import Verdict, refused
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, Modifier, Note
from game.systems.eggzone.rules.army.keywords import apply_special_rules
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targets import as_target
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready, range_against, weapon_of
from game.systems.eggzone.rules.queries.sight import Look, Sightline, sightlines
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import Verb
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

UNSEEN_ACCURACY = 5
JUST_DISEMBARKED = Modifier("Just disembarked", 2, "10.5")


@dataclass(frozen=True)
class Aim:
    """The verdict on one shot. The overlay, the odds, the dice and the log all read it."""

    shot: Shot
    verdict: Verdict
    sightline: Sightline | None = None
    attack: Attack | None = None  # wherever the verdict allows it
    cover: str = ""  # what gives it, in words
    burns: int | None = None  # the garrison that takes flat damage (12.6)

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
    """Range and arc, and AA for a target that flies."""
    figures, at = weapon_of(battle, weapon), battle.at(weapon[0])
    if target.flying and not figures.traits.hits_aircraft:
        return refused("5.5", "Only AA weapons can shoot at a flying aircraft")
    if target.inside is not None and target.inside == battle.models[weapon[0]].inside:
        return refused("8.5.5", "Infantry in one garrison fight only in CQB")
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


def look(battle: Battle, weapon: WeaponRef, targets: Sequence[Body]) -> Look:
    return Look(
        battle.position.bodies[weapon[0]], targets, weapon_of(battle, weapon).traits.sees_through_squad
    )


def aims(battle: Battle, weapon: WeaponRef, targets: Sequence[Body], reaction: bool = False) -> Iterator[Aim]:
    """One weapon against many targets, in their order."""
    ready = is_ready(battle, weapon, reaction)
    verdicts = [
        refused("6.3", "Only reaction fire can hit a fast mover")
        if target.is_fast and not reaction
        else ready and is_in_reach(battle, weapon, target)
        for target in targets
    ]
    in_reach = [target for target, verdict in zip(targets, verdicts, strict=True) if verdict]
    lines = iter(sightlines(battle.position, look(battle, weapon, in_reach)) if in_reach else ())
    for target, verdict in zip(targets, verdicts, strict=True):
        shot = Shot(*weapon, target.id)
        yield aim_along(battle, shot, next(lines), verdict, reaction) if verdict else Aim(shot, verdict)


def aim_along(battle: Battle, shot: Shot, line: Sightline, in_reach: Verdict, reaction: bool) -> Aim:
    figures = weapon_of(battle, weapon_fired(shot))
    accuracy = figures.accuracy_against(line.target.flying)
    if figures.traits.is_indirect:
        line = min(
            [line, *spotted(battle, line.viewer, [line.target])],
            key=lambda seen: (not seen.visible, bool(seen.cover)),
        )
        accuracy = accuracy if line.visible else max(UNSEEN_ACCURACY, figures.accuracy)
    elif not line.visible:
        return Aim(shot, refused("3.2", f"Out of sight behind {line.blocker_name()}", 100, 100), line)
    attack = weapon_attack(
        battle,
        shot,
        accuracy,
        line.target.flying,
        cover=line.soft_cover.rule if line.soft_cover else "",
        body_cover=line.body_cover,
        hull_down=line.hull_down,
        reaction=reaction,
    )
    cover = line.cover if attack.hull_down else line.soft_cover if attack.cover else None
    return Aim(
        shot,
        in_reach,
        line,
        attack,
        cover.text if cover else "",
        line.target.inside if figures.traits.burns else None,
    )


def weapon_attack(
    battle: Battle,
    shot: Shot,
    accuracy: int | None,
    flying: bool = False,
    cover: str = "",
    body_cover: bool = False,
    hull_down: bool = False,
    reaction: bool = False,
) -> Attack:
    """With the keywords of both sides, and then the cards played on them."""
    weapon, aimed_at = weapon_fired(shot), as_target_id(shot.target)
    figures, shooter = weapon_of(battle, weapon), battle.models[weapon[0]]
    target, further, notes = as_target(battle, aimed_at, flying), [], []
    found = model_or_garrison(aimed_at)
    if not isinstance(found, int):  # 8.1: nothing but the first turn modifies a shot at a garrison
        victim = battle.models[found].squad
        target = replace(
            target,
            armour=max(target.armour + battle.bonus(victim, Verb.ARMOUR), 1),
            evasion=max(target.evasion + battle.bonus(victim, Verb.EVASION), 0),
        )
        further = [
            Modifier(boon.source, -boon.effect.amount, "11.1")
            for boon in battle.boons(shooter.squad, Verb.ACCURACY)
        ]
        further += [JUST_DISEMBARKED] * (shooter.squad in battle.state.storming)
        further += battle.protections(found)
        notes = [
            Note(boon.source, f"{boon.effect.amount:+} {verb}", "11.1")
            for verb in (Verb.ARMOUR, Verb.EVASION)
            for boon in battle.boons(victim, verb)
        ]
    notes += [
        Note(boon.source, f"{boon.effect.amount:+} energy", "11.1")
        for boon in battle.boons(shooter.squad, Verb.ENERGY)
    ]
    attack = Attack(
        figures.shots,
        accuracy,
        figures.energy,
        target,
        battle.state.turn,
        cover,
        body_cover,
        reaction,
        battle.setup.options.save_per_damage_point,
        battle.unit(weapon[0]).dp - shooter.dp,
        hull_down,
        further=tuple(further),
        notes=tuple(notes),
    )
    attack = apply_special_rules(attack, figures.special)
    return replace(attack, energy=max(attack.energy + battle.bonus(shooter.squad, Verb.ENERGY), 1))


def spotted(battle: Battle, shooter: Body, targets: Sequence[Body]) -> list[Sightline]:
    """What the shooter's scouts see of some targets."""
    scouts = [
        body
        for body in battle.position.bodies.values()
        if body.side == shooter.side and body.id != shooter.id and battle.unit(body.id).scout
    ]
    return sightlines(battle.position, *(Look(scout, targets) for scout in scouts))


def splash(battle: Battle, aim: Aim) -> dict[TargetId, Attack]:
    """12.4: what else each hit strikes. A blast is either in the air or on the ground."""
    radius = weapon_of(battle, aim.weapon).traits.template
    if not radius or aim.sightline is None or aim.attack is None:
        return {}
    position, centre = battle.position, aim.sightline.target
    if centre.flying:
        flyers = (body for body in position.bodies.values() if body.flying and not body.is_fast)
        bodies = [body for body in flyers if within(distance(body.at, centre.at), radius + body.radius)]
    else:
        bodies = position.under_template(centre.at, radius)
    pieces = [] if centre.flying else garrisons.near(battle, shapely.Point(centre.at), radius)
    dug_in = {body.id: position.has_body_cover(body) for body in bodies}
    return {
        target: replace(
            weapon_attack(battle, replace(aim.shot, target=target), None, centre.flying, body_cover=covered),
            shots=1,
        )
        for target, covered in (dug_in | dict.fromkeys(map(garrison_target, pieces), False)).items()
        if target != aim.target
    }
