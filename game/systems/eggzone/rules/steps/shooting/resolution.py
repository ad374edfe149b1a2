"""Firing shots that have been aimed (3.2, 8.1), with area weapons (12.4) and flame weapons (12.6)."""

from collections import Counter
from collections.abc import Sequence

from game.engine.events import Event, Fired, Removed
from game.engine.rolls import at_random
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, AttackRoll
from game.systems.eggzone.rules.army.keywords import parse_keywords
from game.systems.eggzone.rules.display.roll_titles import squad_does, title_at
from game.systems.eggzone.rules.display.shooting.weapon_kinds import kind_of
from game.systems.eggzone.rules.queries.damage import most_damaged_model
from game.systems.eggzone.rules.queries.shooting.flame import (
    burning_aims,
    is_friendly_fire,
    squads_at_risk_from_flame,
)
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, area_attacks, weapon_attack
from game.systems.eggzone.rules.queries.shooting.targets import dp_of, name_of
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import (
    ModelId,
    TargetId,
    garrison_target,
    garrison_targeted,
    model_or_garrison,
)
from game.systems.eggzone.rules.steps.damage.casualties import damage_target
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.rolls import roll_attacks, roll_whole_attack
from game.words import plural


def fire(play: Play, aims: Sequence[Aim], verb: str = "fires") -> None:
    """Roll some shots and apply their damage. They are simultaneous, so all are rolled, come what may (3.2).

    Each weapon's damage follows its own dice, so that the log shows which one made a kill. `verb` is for
    the title of the dice.
    """
    battle = play.now
    for shooter, index in dict.fromkeys(aim.weapon for aim in aims):
        model_state = play.now.models[shooter]
        used = model_state.limited_weapons_fired
        if weapon_of(battle, (shooter, index)).traits.uses_per_game is not None:
            used = (*used, index)
        play.now = play.now.with_model(shooter, fired=(*model_state.fired, index), limited_weapons_fired=used)
    identical_shots: dict[tuple[str, TargetId, Attack], list[Aim]] = {}
    for aim in aims:
        assert aim.attack is not None
        identical_shots.setdefault((weapon_of(battle, aim.weapon).name, aim.target, aim.attack), []).append(
            aim
        )
    burning = burning_aims(battle, aims)
    for group in identical_shots.values():
        play.log(_firing_event(battle, group, verb))
        for target, shares in _roll_group(play, battle, group).items():
            if dp_of(play.now, target):
                damage_target(play, target, shares, "3.4")
            else:
                text = f"Already destroyed: {name_of(battle, target)}"
                play.log(Event(text, "3.2", detail=True, result=text))
        burners = [aim for aim in burning if any(aim is other for other in group)]
        if burners and (garrison := burners[0].burns) is not None:
            shares = [(aim.shooter, battle.rules.flame_damage) for aim in burners]
            damage_target(play, garrison_target(garrison), shares, "12.6")


def _roll_group(play: Play, battle: Battle, group: list[Aim]) -> dict[TargetId, list[tuple[ModelId, int]]]:
    """Roll some identical shots, and return each shooter's share of the damage to all that they hit."""
    first = group[0]
    assert first.attack is not None
    rule = "3.3" if garrison_targeted(first.target) is None else "8.1"
    names = [battle.name(aim.shooter) for aim in group]
    results = roll_attacks(play, first.attack, len(group), rule, battle.side_of(first.shooter), names)
    shares = {
        first.target: [(aim.shooter, result.damage) for aim, result in zip(group, results, strict=True)]
    }
    blast = _roll_area_damage(play, battle, first, sum(result.hits for result in results))
    friendly_fire = _roll_friendly_fire(play, battle, first, results)
    for other, damage in (*blast.items(), *friendly_fire.items()):
        shares.setdefault(other, []).append((first.shooter, damage))
    return shares


def _roll_area_damage(play: Play, battle: Battle, aim: Aim, hits: int) -> dict[TargetId, int]:
    """Roll an area weapon's hits against the others under its template, and return their damage (12.4)."""
    damage_by_target = {}
    if hits and weapon_of(battle, aim.weapon).traits.has_template and aim.sightline:
        play.log(Event("", "12.4", effect=Removed((), aim.sightline.target.at, battle.rules.blast_radius)))
        for target, attack in area_attacks(battle, aim).items():
            text = f"Under the template: {name_of(battle, target)}"
            play.log(Event(text, "12.4", detail=True, label=text))
            side = battle.side_of(aim.shooter)
            found = model_or_garrison(target)
            is_friend = not isinstance(found, int) and battle.side_of(found) == side
            results = roll_attacks(play, attack, hits, side=None if is_friend else side)
            damage_by_target[target] = sum(result.damage for result in results)
    return damage_by_target


def _roll_friendly_fire(play: Play, battle: Battle, aim: Aim, results: list[AttackRoll]) -> Counter[TargetId]:
    """Roll the flame misses that hit friends in the garrison, and return each base's damage (12.6)."""
    friends, damage_by_target = squads_at_risk_from_flame(battle, aim), Counter[TargetId]()
    for face in (face for result in results for face in result.hit_dice):
        if friends and aim.attack and is_friendly_fire(aim.attack, face):
            base = most_damaged_model(battle, at_random(play, friends, battle.squad_name, "12.6"))
            text = f"A miss of {face} hits {battle.name(base)}"
            play.log(Event(text, "12.6", detail=True, label=text))
            attack = weapon_attack(battle, replace(aim.shot, target=base), None)
            damage_by_target[base] += roll_whole_attack(play, replace(attack, shots=1))
    return damage_by_target


def _firing_event(battle: Battle, group: list[Aim], verb: str) -> Event:
    """Return the log's line that says who fires a group of identical shots, and at what."""
    first, shooters = group[0], list(dict.fromkeys(aim.shooter for aim in group))
    assert first.sightline is not None
    weapon, target = weapon_of(battle, first.weapon), first.sightline.target
    if len(shooters) == 1:
        who = battle.name(shooters[0])
    else:
        who = f"{len(shooters)} {plural(battle.unit(shooters[0]).short, 2)}"
    text = f"{who}: {weapon.name} at {name_of(battle, first.target)}"
    if first.cover:
        text += f", {first.cover}"
    lines = tuple((battle.at(shooter), target.at) for shooter in shooters)
    also = tuple(
        keyword.rule.paragraph for keyword in parse_keywords(weapon.special) if keyword.rule.paragraph
    )
    if target.flying:
        rule = "5.5"
    elif garrison_targeted(first.target) is None:
        rule = "3.2"
    else:
        rule = "8.1"
    targets = (first.target,) if garrison_targeted(first.target) is None else ()
    shots = Fired(lines, kind_of(weapon), tuple(shooters), targets)
    side, squad = battle.side_of(shooters[0]), battle.models[shooters[0]].squad
    subject = f"{weapon.name} at {name_of(battle, first.target)}"
    title = title_at(battle, model_or_garrison(first.target), squad_does(battle, squad, verb), subject, side)
    return Event(text, rule, side, also=also, effect=shots, title=title)
