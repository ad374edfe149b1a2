"""The overlay of a drop site: where passengers would disembark (4.4), and what could shoot them there."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import fsum

import shapely

from game.engine.marks import Mark, Preview, Report, Ring, Row, Stroke, Tone
from game.engine.odds import mean
from game.engine.slow_work import Slowly, at_once
from game.systems.eggzone.rules.overlays.common import aircraft_for, empty_overlay, imagine, transport_chain
from game.systems.eggzone.rules.overlays.flights import means_to_land
from game.systems.eggzone.rules.overlays.threat import threatened_areas
from game.systems.eggzone.rules.proposals.movement.formation import Formation
from game.systems.eggzone.rules.proposals.shooting.volleys import damage_by_target, split_fire
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.infantry.entering import check_transport_is_by
from game.systems.eggzone.rules.queries.landing import can_land, template_radius
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, aims, near_enough
from game.systems.eggzone.rules.queries.shooting.weapons import weapons_of
from game.systems.eggzone.rules.queries.turn import at_start_of_turn
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, models_among
from game.table.measure import Point, bearing, distance, step
from game.words import count_of

_STEP_OUT = 0.8  # inches from the transport's rim to its first passenger


@dataclass(frozen=True)
class ExpectedFire:
    """The expected result of every enemy shooting once at some models, without moving.

    It leaves out what a template does to models other than its target.
    """

    aims: tuple[Aim, ...]
    dp: float  # the expected DP lost
    models: float  # the expected number of models destroyed
    points: float  # the expected points lost, counting each model by the share of its DP that it loses

    @property
    def shooters(self) -> list[ModelId]:
        return list(dict.fromkeys(aim.shooter for aim in self.aims))


@dataclass(frozen=True)
class DropSite:
    """A drop site is the forecast of an aircraft landing at one point and unloading its passengers."""

    after: Battle  # the battle once they have disembarked
    passengers: tuple[ModelId, ...]  # the models that get out
    stranded: int  # how many models find no room to get out
    fire: ExpectedFire  # the enemy's shooting at those that get out
    closing: int  # how many other enemy models could move into range
    cover: tuple[int, ...]  # the garrisons that its infantry could go straight into (7.2)


def expected_fire_on(battle: Battle, models: Sequence[ModelId]) -> Slowly[ExpectedFire]:
    """Return the enemy's expected shooting at some models. Each enemy first turns to them, which is free."""
    bodies = battle.position.bodies
    targets = [bodies[model] for model in models if model in bodies]
    if not targets:
        return ExpectedFire((), 0, 0, 0)
    battle = at_start_of_turn(battle, battle.state.turn)
    enemies = battle.models_on_table(1 - targets[0].side)
    for enemy in enemies:
        nearest = min((distance(battle.at(enemy), body.at), body.at) for body in targets)[1]
        battle = battle.with_model(enemy, facing=bearing(battle.at(enemy), nearest))
    choices: list[Aim] = []
    for weapon in weapons_of(battle, enemies):
        if near := near_enough(battle, weapon, targets):
            yield
            choices += aims(battle, weapon, near)
    volley = split_fire(battle, choices)
    taken = damage_by_target(battle, volley)
    return ExpectedFire(
        tuple(volley),
        fsum(map(mean, taken.values())),
        fsum(damage[-1] for damage in taken.values()),
        fsum(
            battle.points(model) * mean(taken[model]) / battle.unit(model).dp for model in models_among(taken)
        ),
    )


def passengers_of(battle: Battle, aircraft: ModelId) -> list[ModelId]:
    """Return an aircraft's passengers, or for a gate, the models in holding that would come through it."""
    return [
        model
        for model in battle.living_models(battle.side_of(aircraft))
        if transport_chain(battle, model)[-2:-1] == [aircraft]
    ]


def after_unloading(battle: Battle, aircraft: ModelId, at: Point) -> Battle:
    """Return the battle with an aircraft landed at a point, and as many passengers outside as fit."""
    table, passengers = battle.setup.table, passengers_of(battle, aircraft)
    battle = at_start_of_turn(battle, battle.state.turn).with_model(
        aircraft, at=at, flying=False, aboard=None, in_holding=False
    )
    goal = step(
        at, bearing(at, (table.width / 2, table.height / 2)), battle.unit(aircraft).radius + _STEP_OUT
    )
    for model in passengers:
        battle = battle.with_model(model, aboard=aircraft, in_holding=False)
    for squad in battle.squads_of(passengers):
        movers = [model for model in passengers if battle.models[model].squad == squad]
        battle = imagine(battle, Formation(Leg(battle, squad, movers)).routes_toward(movers[0], goal))
    return battle


def forecast_drop(battle: Battle, aircraft: ModelId, at: Point, turn: int) -> DropSite:
    """Return the forecast of an aircraft unloading at a point on a given turn."""
    passengers = passengers_of(battle, aircraft)
    after = after_unloading(at_start_of_turn(battle, turn), aircraft, at)
    disembarked = [model for model in passengers if after.is_on_table(model)]
    fire = at_once(expected_fire_on(after, disembarked))
    could_reach = {
        enemy
        for squad in after.squads_of(disembarked)
        for enemy, area in threatened_areas(after, after.members(squad)[0]).items()
        if area.intersects(shapely.MultiPoint([after.at(model) for model in after.on_table(squad)]))
    }
    infantry = [squad for squad in after.squads_of(passengers) if after.squads[squad].unit.is_infantry]
    near = (i for i in garrisons.all_garrisons(after) if check_transport_is_by(after, aircraft, i))
    cover = tuple(i for i in near if any(garrisons.has_capacity(after, squad, i) for squad in infantry))
    return DropSite(
        after,
        tuple(disembarked),
        len(passengers) - len(disembarked),
        fire,
        len(could_reach - {*fire.shooters}),
        cover,
    )


def drop_marks(site: DropSite) -> Iterator[Mark]:
    """Yield a ring where each passenger would stand, and the enemy's lines of fire."""
    after = site.after
    yield from (
        Ring(after.at(model), after.unit(model).radius, Tone.OWN, dashed=True) for model in site.passengers
    )
    for aim in site.fire.aims:
        yield Stroke((after.at(aim.shooter), after.at(ModelId(aim.target))), Tone.WARN, True, 1)


def drop_rows(site: DropSite) -> Iterator[Row]:
    """Yield the report's rows: who could shoot, the expected loss, and the garrisons in reach."""
    after, fire = site.after, site.fire
    for squad, count in Counter(after.models[model].squad for model in fire.shooters).items():
        yield Row(
            f"{after.squad_name(squad)} can shoot them", count_of(count, "model"), "3.2", tone=Tone.WARN
        )
    dp = sum(after.models[model].dp for model in site.passengers)
    yield Row("Expected loss on the ground", f"{fire.dp:.1f} of {dp} DP", "3.4", True)
    yield Row("Expected models destroyed", f"{fire.models:.1f} of {len(site.passengers)}")
    yield Row("More enemies that could move into range", str(site.closing))
    yield from (
        Row(f"Infantry can go straight into {garrisons.title(after, i)}", "", "7.2", tone=Tone.GOOD)
        for i in site.cover
    )
    if site.stranded:
        yield Row("No room to get out", count_of(site.stranded, "model"), "4.4.3", tone=Tone.BAD)


def drop_overlay(battle: Battle, model: ModelId) -> Preview:
    """Return the overlay for unloading a model's aircraft where it is."""
    aircraft = aircraft_for(battle, model)
    if aircraft is None or not (means_to_land(battle, aircraft) and passengers_of(battle, aircraft)):
        return empty_overlay("Drop site", "Pick an aircraft that has passengers.")
    if (at := battle.models[aircraft].at) is None:
        return empty_overlay("Drop site", f"Bring {battle.name(aircraft)} over the site first.")
    unit, squad = battle.unit(aircraft), battle.squad_of(aircraft)
    verdict = can_land(battle.position, at, unit, squad.side, squad.models)
    site = forecast_drop(battle, aircraft, at, battle.state.turn)
    rows = list(drop_rows(site))
    if not verdict:
        rows.insert(0, Row(verdict.text, "", verdict.rule, tone=Tone.BAD))
    marks = (
        Ring(at, template_radius(battle.rules, unit.dp), Tone.GOOD if verdict else Tone.BAD),
        *drop_marks(site),
    )
    summary = "If every enemy in range and sight fires once at its passengers, from where it stands."
    return Preview(marks, Report(f"If {battle.name(aircraft)} unloads here", summary, tuple(rows)))
