"""Firing a volley that has been aimed (3.2, 8.1, 12.4, 12.6)."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from game.engine.events import Event, Fired, Removed
from game.engine.rolls import at_random
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, Rolled
from game.systems.eggzone.rules.army.keywords import keywords
from game.systems.eggzone.rules.queries.damage import weakest
from game.systems.eggzone.rules.queries.shooting.flame import burns, endangered, is_wild
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, splash, weapon_attack
from game.systems.eggzone.rules.queries.shooting.targets import name_of
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import (
    ModelId,
    TargetId,
    garrison_targeted,
    model_or_garrison,
)
from game.systems.eggzone.rules.steps.damage.casualties import harm_target
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.rolls import damage_of, roll_attacks
from game.words import plural


def fire(play: Play, aims: Sequence[Aim]) -> None:
    """3.2: the shots are simultaneous, so every die is rolled before anything is removed."""
    battle = play.now
    for shooter, index in dict.fromkeys(aim.weapon for aim in aims):
        now, is_limited = (
            play.now.models[shooter],
            weapon_of(battle, (shooter, index)).traits.uses is not None,
        )
        play.now = play.now.with_model(
            shooter, fired=(*now.fired, index), used=(*now.used, *[index] * is_limited)
        )
    alike: dict[tuple[str, TargetId, Attack], list[Aim]] = {}
    for aim in aims:
        assert aim.attack is not None
        alike.setdefault((weapon_of(battle, aim.weapon).name, aim.target, aim.attack), []).append(aim)
    taken = defaultdict[TargetId, list[tuple[ModelId, int]]](list)
    for (_, target, attack), group in alike.items():
        play.log(_declaration(battle, group))
        first, rule = group[0].shooter, "3.3" if garrison_targeted(target) is None else "8.1"
        results = roll_attacks(play, attack, len(group), rule, battle.side_of(first))
        taken[target] += [(aim.shooter, own.damage) for aim, own in zip(group, results, strict=True)]
        blast = _blast(play, battle, group[0], sum(result.hits for result in results))
        for other, damage in (*blast.items(), *_wild_shots(play, battle, group[0], results).items()):
            taken[other].append((first, damage))
    for target, shares in taken.items():
        harm_target(play, target, shares, "3.4")
    for target, damage in burns(battle, aims).items():
        burner = next(aim for aim in aims if aim.burns == garrison_targeted(target))
        harm_target(play, target, [(burner.shooter, damage)], "12.6")


def _blast(play: Play, battle: Battle, aim: Aim, hits: int) -> dict[TargetId, int]:
    radius, taken = weapon_of(battle, aim.weapon).traits.template, {}
    if hits and radius and aim.sightline:
        play.log(Event("", "12.4", effect=Removed((), aim.sightline.target.at, radius)))
        for target, attack in splash(battle, aim).items():
            play.log(Event(f"Under the template: {name_of(battle, target)}", "12.4", detail=True))
            side = battle.side_of(aim.shooter)
            found = model_or_garrison(target)
            is_friend = not isinstance(found, int) and battle.side_of(found) == side
            results = roll_attacks(play, attack, hits, side=None if is_friend else side)
            taken[target] = sum(result.damage for result in results)
    return taken


def _wild_shots(play: Play, battle: Battle, aim: Aim, results: list[Rolled]) -> Counter[TargetId]:
    friends, taken = endangered(battle, aim), Counter[TargetId]()
    for face in (face for result in results for face in result.hit_dice):
        if friends and aim.attack and is_wild(aim.attack, face):
            base = weakest(battle, at_random(play, friends, battle.squad_name, "12.6"))
            play.log(Event(f"A miss of {face} hits {battle.name(base)}", "12.6", detail=True))
            taken[base] += damage_of(
                play, replace(weapon_attack(battle, replace(aim.shot, target=base), None), shots=1)
            )
    return taken


def _declaration(battle: Battle, group: list[Aim]) -> Event:
    first, shooters = group[0], list(dict.fromkeys(aim.shooter for aim in group))
    assert first.sightline is not None
    weapon, target = weapon_of(battle, first.weapon), first.sightline.target
    who = (
        battle.name(shooters[0])
        if len(shooters) == 1
        else f"{len(shooters)} {plural(battle.unit(shooters[0]).short, 2)}"
    )
    text = f"{who}: {weapon.name} at {name_of(battle, first.target)}" + (
        f", {first.cover}" if first.cover else ""
    )
    lines = tuple((battle.at(shooter), target.at) for shooter in shooters)
    also = tuple(keyword.rule.paragraph for keyword in keywords(weapon.special) if keyword.rule.paragraph)
    rule = "5.5" if target.flying else "3.2" if garrison_targeted(first.target) is None else "8.1"
    return Event(text, rule, battle.side_of(shooters[0]), also=also, effect=Fired(lines))
