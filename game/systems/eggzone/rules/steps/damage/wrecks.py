"""Destroyed ground transports (4.5), and aircraft that crash and explode (5.6, 5.7)."""

import shapely

from game.engine.events import Event, Removed
from game.engine.rolls import roll_for
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.damage import (
    BURNS_ON,
    CRASH_ACCURACY,
    CRASH_TEXTS,
    EXPLOSION_DAMAGES_ON,
    EXPLOSION_RADIUS,
    IMPLODES_ON,
    WRECK_TEXTS,
    crash_energy,
    severity_of,
)
from game.systems.eggzone.rules.queries.landing import template_radius
from game.systems.eggzone.rules.queries.shooting.targets import unaimed_attack
from game.systems.eggzone.rules.state.ids import ModelId, garrison_target
from game.systems.eggzone.rules.steps.damage.casualties import apply_damage, damage_garrison
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.rolls import roll_whole_attack
from game.table.measure import Point, distance, within


def roll_for_wreck(play: Play, model: ModelId) -> None:
    """Roll for a destroyed transport or aircraft, and damage its passengers and whatever is near it."""
    battle = play.now
    crashes = battle.models[model].flying
    (face,) = play.roll(1, f"for the fate of {battle.name(model)}")
    severity = severity_of(face)
    rule, fate = ("5.6", CRASH_TEXTS[severity]) if crashes else ("4.5", WRECK_TEXTS[severity])
    blast = None
    if crashes and severity:
        blast = Removed((), battle.at(model), template_radius(battle.rules, battle.unit(model).dp))
    play.log(
        Event(
            f"{battle.name(model)} {fate}",
            rule,
            battle.squad_of(model).side,
            dice=(face,),
            successes=(1,),
            effect=blast,
        )
    )
    if blast:
        _crash(play, battle.at(model), blast.blast, crash_energy(severity))
        _explode(play, battle.at(model), battle.unit(model).dp)
    if not severity:
        return
    for passenger in battle.passengers(model):
        name, dp = battle.name(passenger), battle.models[passenger].dp
        if severity == 1:
            damage = roll_for(play, dp, BURNS_ON, f"{name}: damaged on {BURNS_ON}+", rule)
        else:
            is_destroyed = roll_for(play, 1, IMPLODES_ON, f"{name}: destroyed on {IMPLODES_ON}+", rule)
            damage = dp if is_destroyed else 0
        if damage:
            apply_damage(play, passenger, damage, rule)


def _crash(play: Play, at: Point, radius: float, energy: int) -> None:
    """Attack every model and garrison under a crashed aircraft's template, of either side (5.6)."""
    battle = play.now
    for body in battle.position.under_template(at, radius):
        play.log(Event(f"{body.name} is under the crash, energy {energy}", "5.6", detail=True))
        attack = unaimed_attack(battle, body.id, energy, accuracy=CRASH_ACCURACY)
        apply_damage(play, body.id, roll_whole_attack(play, attack, "5.6"), "5.6")
    for i in garrisons.near(battle, shapely.Point(at), radius):
        play.log(Event(f"The crash hits {garrisons.title(battle, i)}, energy {energy}", "5.6", detail=True))
        damage_garrison(
            play, i, roll_whole_attack(play, unaimed_attack(battle, garrison_target(i), energy)), "5.6"
        )


def _explode(play: Play, at: Point, starting_dp: int) -> None:
    """Hit each aircraft and garrison near an explosion, once for each starting DP of the wreck (5.7)."""

    def roll_blast_damage(name: str) -> int:
        return roll_for(
            play, starting_dp, EXPLOSION_DAMAGES_ON, f"Blast damages {name} on {EXPLOSION_DAMAGES_ON}", "5.7"
        )

    for body in list(play.now.position.bodies.values()):
        is_caught = body.flying and not body.is_fast and within(distance(body.at, at), EXPLOSION_RADIUS)
        if is_caught and (damage := roll_blast_damage(body.name)):
            apply_damage(play, body.id, damage, "5.7")
    for i in garrisons.near(play.now, shapely.Point(at), EXPLOSION_RADIUS):
        damage_garrison(play, i, roll_blast_damage(garrisons.title(play.now, i)), "5.7")
