"""Destroyed ground transports (4.5), and aircraft that crash and explode (5.6, 5.7)."""

import shapely

from game.engine.announcements import begin_roll, end_roll
from game.engine.events import Event, Removed
from game.engine.rolls import roll_for
from game.systems.eggzone.rules.display.roll_titles import title_at
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.landing import template_radius
from game.systems.eggzone.rules.queries.shooting.targets import as_target, unaimed_attack
from game.systems.eggzone.rules.queries.wrecks import Fate, Harm, crash_fate, objective_heir, wreck_fate
from game.systems.eggzone.rules.state.ids import ModelId, garrison_target
from game.systems.eggzone.rules.steps.damage.casualties import apply_damage, damage_garrison
from game.systems.eggzone.rules.steps.missions.objectives import give_objective
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.rolls import roll_whole_attack
from game.table.measure import Point, distance, within
from game.words import at_least


def roll_for_wreck(play: Play, wreck: ModelId) -> None:
    """Roll for a destroyed transport or aircraft, and damage everyone inside it and whatever is near it."""
    battle, at, starting_dp = play.now, play.now.at(wreck), play.now.unit(wreck).dp
    (face,) = play.roll(1, f"for the fate of {battle.name(wreck)}")
    fate = (crash_fate if battle.models[wreck].flying else wreck_fate)(battle.rules, face)
    radius = template_radius(battle.rules, starting_dp)
    name, side, is_flying = battle.name(wreck), battle.side_of(wreck), battle.models[wreck].flying
    play.log(
        Event(
            f"{name} {fate.text}",
            fate.rule,
            side,
            title=title_at(battle, wreck, f"{name} {'falls' if is_flying else 'is knocked out'}", side=side),
            label="For the crash" if is_flying else "For the wreck",
            dice=(face,),
            successes=(1,),
            effect=None if fate.energy is None else Removed((), at, radius),
        )
    )
    if fate.energy is not None:
        _crash(play, at, radius, fate.energy)
        _explode(play, at, starting_dp)
    if fate.harm is not Harm.NONE and (cargo := battle.cargo(wreck)):
        begin_roll(play, title_at(battle, wreck, f"Aboard {name}", side=side))
        for passenger in cargo:
            _harm_passenger(play, passenger, fate)
        end_roll(play, f"Survivors: {sum(map(play.now.is_alive, cargo))} of {len(cargo)}")


def _harm_passenger(play: Play, passenger: ModelId, fate: Fate) -> None:
    """Roll for one model inside a wreck. If it dies, its own passengers and its objectives outlive it."""
    battle, needed = play.now, fate.harm_roll
    name, dp = battle.name(passenger), battle.models[passenger].dp
    if fate.harm is Harm.EACH_DP:
        damage = roll_for(play, dp, needed, f"{name}: damaged on {at_least(needed)}", fate.rule)
    else:
        damage = dp if roll_for(play, 1, needed, f"{name}: destroyed on {at_least(needed)}", fate.rule) else 0
    if damage == dp:
        for inner in battle.passengers(passenger):
            play.now = play.now.with_model(inner, aboard=battle.outermost_carrier(passenger))
        if heir := objective_heir(battle, passenger):
            for index in battle.objectives_carried_by([passenger]):
                give_objective(play, index, heir, "takes over", fate.rule)
    if damage:
        apply_damage(play, passenger, damage, fate.rule)


def _crash(play: Play, at: Point, radius: float, energy: int) -> None:
    """Attack every model and garrison under a crashed aircraft's template, of either side (5.6)."""
    battle = play.now
    for body in battle.position.under_template(at, radius):
        title = title_at(battle, body.id, f"The crash hits {body.name}")
        play.log(Event(f"{body.name} is under the crash, energy {energy}", "5.6", detail=True, title=title))
        attack = unaimed_attack(battle, body.id, energy, accuracy=battle.rules.crash_hit_roll)
        apply_damage(play, body.id, roll_whole_attack(play, attack, "5.6"), "5.6")
    for i in garrisons.near(battle, shapely.Point(at), radius):
        title = title_at(battle, i, f"The crash hits {garrisons.title(battle, i)}")
        play.log(Event(f"{title.text}, energy {energy}", "5.6", detail=True, title=title))
        damage_garrison(
            play, i, roll_whole_attack(play, unaimed_attack(battle, garrison_target(i), energy)), "5.6"
        )


def _explode(play: Play, at: Point, starting_dp: int) -> None:
    """Hit each aircraft and garrison near an explosion, once for each starting DP of the wreck (5.7)."""
    battle = play.now
    reach, needed = battle.rules.explosion_range, battle.rules.explosion_damage_roll

    def roll_blast_damage(place: ModelId | int, name: str, save: int | None = None) -> int:
        begin_roll(play, title_at(battle, place, f"The explosion reaches {name}"))
        damage = roll_for(play, starting_dp, needed, f"Blast at {name}: needs {at_least(needed)}", "5.7")
        if damage and save:
            damage -= roll_for(play, damage, save, f"Saved on {at_least(save)}", "3.4")
        return damage

    for body in battle.position.bodies.values():
        if body.flying and not body.is_fast and within(distance(body.at, at), reach):
            save = as_target(battle, body.id, flying=True).passive_save
            if damage := roll_blast_damage(body.id, body.name, save):
                apply_damage(play, body.id, damage, "5.7")
            else:
                end_roll(play, f"No damage to {body.name}")
    for i in garrisons.near(battle, shapely.Point(at), reach):
        damage_garrison(play, i, roll_blast_damage(i, garrisons.title(battle, i)), "5.7")
