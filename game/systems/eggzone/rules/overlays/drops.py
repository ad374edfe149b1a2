"""A drop site: where the passengers would stand, who could shoot them, and the expected loss."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import fsum

import shapely

from game.engine.marks import Mark, Preview, Report, Ring, Row, Stroke, Tone
from game.engine.odds import mean
from game.systems.eggzone.rules.overlays.flights import means_to_land
from game.systems.eggzone.rules.overlays.subjects import aircraft_for, chain, imagine, nothing
from game.systems.eggzone.rules.overlays.threat import threats
from game.systems.eggzone.rules.proposals.formation import Formation
from game.systems.eggzone.rules.proposals.shooting import damage_by_target, spread
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.landing import can_land, template_radius
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, aims
from game.systems.eggzone.rules.queries.shooting.weapons import weapons_of
from game.systems.eggzone.rules.queries.turn import at_start_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, models_among
from game.table.measure import Point, bearing, distance, step
from game.words import counted

_STEP_OUT = 0.8  # from the transport's rim to its first passenger


@dataclass(frozen=True)
class Fire:
    """One round of the enemy's shooting at some models, from where it stands, less blasts' overspill."""

    aims: tuple[Aim, ...]
    dp: float
    models: float
    points: float  # each model's, by the share of its DP that it loses

    @property
    def shooters(self) -> list[ModelId]:
        return list(dict.fromkeys(aim.shooter for aim in self.aims))


@dataclass(frozen=True)
class Drop:
    after: Battle
    passengers: tuple[ModelId, ...]
    stranded: int  # models that find no room
    fire: Fire
    closing: int  # more enemy models that could move into range
    cover: tuple[int, ...]  # garrisons that its infantry could go straight into


def fire_on(battle: Battle, models: Sequence[ModelId]) -> Fire:
    """Each enemy first turns to face them, which is free."""
    if not (targets := [battle.position.bodies[own] for own in models if own in battle.position.bodies]):
        return Fire((), 0, 0, 0)
    battle = at_start_of(battle, battle.state.turn)
    enemies = battle.fielded(1 - targets[0].side)
    for enemy in enemies:
        nearest = min((distance(battle.at(enemy), body.at), body.at) for body in targets)[1]
        battle = battle.with_model(enemy, facing=bearing(battle.at(enemy), nearest))
    volley = spread(
        battle, (aim for weapon in weapons_of(battle, enemies) for aim in aims(battle, weapon, targets))
    )
    taken = damage_by_target(battle, volley)
    return Fire(
        tuple(volley),
        fsum(map(mean, taken.values())),
        fsum(own[-1] for own in taken.values()),
        fsum(
            battle.points(model) * mean(taken[model]) / battle.unit(model).dp for model in models_among(taken)
        ),
    )


def riders(battle: Battle, aircraft: ModelId) -> list[ModelId]:
    """Its passengers, or for a gate those in holding that would come by it."""
    return [
        own for own in battle.of_side(battle.side_of(aircraft)) if chain(battle, own)[-2:-1] == [aircraft]
    ]


def unloaded(battle: Battle, aircraft: ModelId, at: Point) -> Battle:
    """Landed, with its passengers just outside, as far as there is room."""
    table, everyone = battle.setup.table, riders(battle, aircraft)
    battle = at_start_of(battle, battle.state.turn).with_model(
        aircraft, at=at, flying=False, aboard=None, in_holding=False
    )
    goal = step(
        at, bearing(at, (table.width / 2, table.height / 2)), battle.unit(aircraft).radius + _STEP_OUT
    )
    for model in everyone:
        battle = battle.with_model(model, aboard=aircraft, in_holding=False)
    for squad in battle.squads_of(everyone):
        movers = [own for own in everyone if battle.models[own].squad == squad]
        battle = imagine(battle, Formation(Leg(battle, squad, movers)).toward(movers[0], goal))
    return battle


def drop(battle: Battle, aircraft: ModelId, at: Point, turn: int) -> Drop:
    everyone, after = riders(battle, aircraft), unloaded(at_start_of(battle, turn), aircraft, at)
    out = [own for own in everyone if after.is_on_table(own)]
    fire = fire_on(after, out)
    closing = {
        enemy
        for squad in after.squads_of(out)
        for enemy, area in threats(after, after.members(squad)[0]).items()
        if area.intersects(shapely.MultiPoint([after.at(own) for own in after.on_table(squad)]))
    }
    infantry = [squad for squad in after.squads_of(everyone) if after.squads[squad].unit.is_infantry]
    near = garrisons.near(after, shapely.Point(at), garrisons.ENTRY)
    cover = tuple(i for i in near if any(garrisons.has_room(after, squad, i) for squad in infantry))
    return Drop(after, tuple(out), len(everyone) - len(out), fire, len(closing - {*fire.shooters}), cover)


def drop_marks(site: Drop) -> Iterator[Mark]:
    after = site.after
    yield from (Ring(after.at(own), after.unit(own).radius, Tone.OWN, dashed=True) for own in site.passengers)
    for aim in site.fire.aims:
        yield Stroke((after.at(aim.shooter), after.at(ModelId(aim.target))), Tone.WARN, True, 1)


def drop_rows(site: Drop) -> Iterator[Row]:
    after, fire = site.after, site.fire
    for squad, count in Counter(after.models[own].squad for own in fire.shooters).items():
        yield Row(f"{after.squad_name(squad)} can shoot them", counted(count, "model"), "3.2", tone=Tone.WARN)
    dp = sum(after.models[own].dp for own in site.passengers)
    yield Row("Expected loss on the ground", f"{fire.dp:.1f} of {dp} DP", "3.4", True)
    yield Row("Expected models destroyed", f"{fire.models:.1f} of {len(site.passengers)}")
    yield Row("More enemies that could move into range", str(site.closing))
    yield from (
        Row(f"Infantry can go straight into {garrisons.title(after, i)}", "", "7.2", tone=Tone.GOOD)
        for i in site.cover
    )
    if site.stranded:
        yield Row("No room to get out", counted(site.stranded, "model"), "4.4.3", tone=Tone.BAD)


def drop_here(battle: Battle, model: ModelId) -> Preview:
    aircraft = aircraft_for(battle, model)
    if aircraft is None or not (means_to_land(battle, aircraft) and riders(battle, aircraft)):
        return nothing("Drop site", "Pick an aircraft that has passengers.")
    if (at := battle.models[aircraft].at) is None:
        return nothing("Drop site", f"Bring {battle.name(aircraft)} over the site first.")
    unit, squad = battle.unit(aircraft), battle.squad_of(aircraft)
    verdict, site = (
        can_land(battle.position, at, unit.dp, squad.side, squad.models),
        drop(battle, aircraft, at, battle.state.turn),
    )
    rows = [Row(verdict.text, "", verdict.rule, tone=Tone.BAD)] * (not verdict) + list(drop_rows(site))
    marks = Ring(at, template_radius(unit.dp), Tone.GOOD if verdict else Tone.BAD), *drop_marks(site)
    summary = "If every enemy in range and sight fires once at its passengers, from where it stands."
    return Preview(marks, Report(f"If {battle.name(aircraft)} unloads here", summary, tuple(rows)))
