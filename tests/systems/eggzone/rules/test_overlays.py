"""Each overlay against the engine's verdict, at points sampled from armies scattered over real maps."""

from functools import cache
from random import Random

import numpy as np
import pytest
import shapely

from game import new_game
from game.engine.answers import Moves, Route
from game.engine.dice import Dice
from game.engine.game import Checkpoint, Game, Step
from game.engine.odds import mean
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.overlays import drops, exposure, threat, timetable
from game.systems.eggzone.rules.overlays.common import imagine
from game.systems.eggzone.rules.overlays.flights import forecast_flight
from game.systems.eggzone.rules.proposals.movement.formation import Formation
from game.systems.eggzone.rules.queries.infantry import entering
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.shooting.targeting import aims
from game.systems.eggzone.rules.queries.sight import SightRequest, sightlines
from game.systems.eggzone.rules.queries.turn import at_start_of_turn
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.position import Body, garrison_at
from game.systems.eggzone.rules.state.state import Phase
from game.table.measure import distance
from game.table.terrain import TerrainKind
from tests.soaking import soaked
from tests.systems.eggzone.overlay_comparisons import (
    SPECK,
    aircraft,
    cells,
    compare_aa,
    compare_landing,
    compare_seen_by,
    compare_threat,
    grounded,
    heat_of,
    lone_aircraft,
)
from tests.systems.eggzone.staging import Stage, around, unit

GAMES = [
    ("meridian-square", "ucm-1000", "scourge-1000", "smash-and-grab"),
    ("harbour-district", "phr-1000", "ucm-1000", "house-to-house"),
    ("pinewatch-outpost", "resistance-1000", "shaltari-1000", "quick-battle"),
]
each_position = pytest.mark.parametrize("seed", range(len(GAMES)))


@cache
def position(index):
    """Return turn 4 of a game with one squad of vehicles whole, and one model of each other, all scattered.

    Each side's first infantry is inside a building, its aircraft are flying, and its fast movers are away.
    """
    table, first, second, scenario = GAMES[index]
    battle = new_game(table=table, armies=(first, second), scenario=scenario).now
    rng, terrain = Random(index), battle.terrain
    vehicles = [squad for squad in battle.squads.values() if not squad.unit.is_infantry]
    whole = max(
        (squad for squad in vehicles if not squad.unit.is_aircraft), key=lambda squad: len(squad.models)
    )
    survivors = [*(squad.models[0] for squad in battle.squads.values()), *whole.models[1:]]
    models = {model: battle.models[model] for model in survivors}
    battle = battle.replace(models=models, turn=4, north=0, phase=Phase.PRIORITY)
    spots = clear_spots(terrain, rng)
    for model in survivors:
        unit = battle.unit(model)
        if not unit.traits.is_fast:
            place = {"at": next(spots), "facing": rng.uniform(0, 360), "flying": unit.is_aircraft}
            battle = battle.with_model(model, aboard=None, in_holding=False, **place)
    for side, building in enumerate(terrain.of_kind(TerrainKind.BUILDING)[:2]):
        model = next(model for model in battle.living_models(side) if battle.unit(model).is_infantry)
        battle = battle.with_model(model, at=terrain.middle(building), inside=building, away_from_wall=True)
    assert EGG_ZONE.faults(battle) == []
    return battle


def clear_spots(terrain, rng):
    """Yield random points with room for a large base, away from the solid terrain and from each other."""
    solid, taken = terrain.of_kind(*set(TerrainKind) - {TerrainKind.ROAD, TerrainKind.SCATTERED}), []
    while True:
        at = rng.uniform(3, terrain.table.width - 3), rng.uniform(3, terrain.table.height - 3)
        is_apart = all(distance(at, other) > 3 for other in taken)
        if is_apart and terrain.first_within(solid, shapely.Point(at), 1.5) is None:
            taken.append(at)
            yield at


def assert_agrees(pairs, least):
    """Where a base's shadow has an end, that end is 5 straight sides. So 1 count in 200 may be out by one."""
    misses = [abs(shown - ruled) for shown, ruled in pairs if shown != ruled]
    assert len({ruled for _, ruled in pairs}) >= least
    assert len(misses) <= len(pairs) / 200
    assert max(misses, default=0) <= 1


@each_position
@pytest.mark.parametrize("side", [0, 1])
def test_seen_by_counts_the_enemies_whose_sightlines_reach_the_spot(seed, side):
    battle = position(seed)
    assert_agrees(compare_seen_by(battle, grounded(battle, side)[0], 1200, seed), 5)


@each_position
def test_a_squad_and_a_model_see_where_their_sightlines_reach(seed):
    battle, pairs = position(seed), []
    squads = battle.squads_of(battle.position.bodies)
    for squad in (max(squads, key=lambda squad: len(battle.members(squad))), *squads[::4]):
        viewers = [body for body in battle.position.bodies.values() if body.squad == squad]
        for look, bodies in (
            (exposure.squad_sight_overlay, viewers),
            (exposure.model_sight_overlay, viewers[:1]),
        ):
            heat = heat_of(look(battle, viewers[0].id))
            for at in cells(battle, heat, 25, len(pairs)):
                tank = Body("", 1 - viewers[0].side, "", at, SPECK, 0.6)
                lines = sightlines(battle.position, *(SightRequest(body, [tank]) for body in bodies))
                pairs.append((heat.reading(at), sum(line.visible for line in lines)))
    assert_agrees(pairs, 3)


def test_a_model_hides_the_ground_beside_it_from_an_aircraft_right_above():
    stage = (
        Stage()
        .place("a", "Sabre", (5, 5))
        .place("a2", "Leviathan", (20, 20))
        .place("b", "Marauder", (20.3, 20))
    )
    battle = stage.start().now
    heat = heat_of(exposure.seen_by_overlay(battle, "a.1"))
    rim = 20 - battle.unit("a2.1").radius
    spots = [(x, 20.125) for x in np.arange(15.125, rim, 0.25).tolist()]
    specks = [battle.body("a.1", at)._replace(radius=SPECK) for at in spots]
    lines = sightlines(battle.position, SightRequest(battle.body("b.1"), specks))
    assert [heat.reading(at) for at in spots] == [int(line.visible) for line in lines]
    assert (lines[0].visible, lines[-1].visible) == (True, False)


def test_a_base_at_a_wall_sees_outward_only():
    stage = Stage().terrain("building", 20, 20, 26, 26).place("a1", "Legionnaires", (19.98, 23), inside=0)
    heat = heat_of(
        exposure.model_sight_overlay(
            stage.place("b1", "Hunter", (45, 45)).start(phase=Phase.PRIORITY).now, "a1.1"
        )
    )
    assert [heat.reading(at) for at in [(5, 23), (19, 5), (45, 23), (23, 23)]] == [1, 1, 0, None]


@each_position
def test_aa_cover_counts_the_weapons_that_may_react_there(seed):
    battle = position(seed)
    models = [*aircraft(battle, 0)[:1], *aircraft(battle, 1)[:1]]
    assert_agrees([pair for model in models for pair in compare_aa(battle, model, 100, seed)], 2)


@each_position
def test_the_landing_overlay_is_where_a_move_that_lands_is_legal(seed):
    battle, rng = position(seed), Random(seed)
    pairs = [pair for model in lone_aircraft(battle)[:4] for pair in compare_landing(battle, model, 150, rng)]
    assert all(shown == ruled for shown, ruled in pairs)
    assert 5 < sum(ruled for _, ruled in pairs) < len(pairs) - 5


@each_position
def test_the_threat_is_only_where_a_legal_move_brings_a_weapon_into_range(seed):
    battle, rng = position(seed), Random(seed)
    target = grounded(battle, 0)[0]
    areas, heat = threat.threatened_areas(battle, target), heat_of(threat.threat_overlay(battle, target))
    for at in cells(battle, heat, 50, seed):
        assert heat.reading(at) <= sum(area.contains(shapely.Point(at)) for area in areas.values())
    pairs = compare_threat(battle, target, 5, 14, rng)
    assert all(shown == ruled for shown, ruled in pairs)
    assert (True, True) in pairs


@pytest.mark.parametrize(("is_countered", "furthest"), [(True, 4 + 4 + 24), (False, 48)])
def test_the_threat_goes_by_the_picked_units_countermeasures(is_countered, furthest):
    stage = Stage().place("a1", "Bear", (40, 40), figures={"has_active_countermeasures": is_countered})
    battle = stage.place("b1", "Sabre", (4, 24)).start().now
    assert threat.threatened_areas(battle, "a1.1")["b1.1"].bounds[2] == pytest.approx(furthest, abs=0.03)


def test_the_threat_is_not_measured_from_the_top_of_a_low_wall():
    stage = Stage().terrain("wall", 6, 0, 6.5, 48, 1)
    stage.place("a1", "Warriors", (40, 40), figures={"has_active_countermeasures": True})
    battle = stage.place("b1", "Legionnaires", (4, 24)).start().now
    assert threat.threatened_areas(battle, "a1.1")["b1.1"].bounds[2] == pytest.approx(5.5 + 9, abs=0.03)


def threat_to_a_hunter(stage):
    return heat_of(threat.threat_overlay(stage.place("a1", "Hunter", (44, 44)).start().now, "a1.1"))


def test_in_the_open_the_threat_is_all_the_ground_in_range():
    stage = Stage().place("b1", "Sabre", (4, 24))
    heat = threat_to_a_hunter(stage)
    area = threat.threatened_areas(stage.now, "a1.1")["b1.1"]
    for at in cells(stage.now, heat, 300, 0):
        assert heat.reading(at) == area.contains(shapely.Point(at))


@pytest.mark.parametrize(("end", "count"), [(48, 0), (26, 1)])
def test_a_building_hides_ground_from_the_threat_unless_the_enemy_can_move_to_see_past_it(end, count):
    heat = threat_to_a_hunter(Stage().terrain("building", 10, 0, 12, end, 6).place("b1", "Sabre", (8, 24)))
    assert (heat.reading((20, 26)), heat.reading((5, 10)), heat.reading((11, 10))) == (count, 1, None)


def test_indirect_fire_threatens_what_it_cannot_see():
    stage = Stage().terrain("building", 10, 0, 12, 48, 6).place("b1", "Longbow", (8, 24))
    assert threat_to_a_hunter(stage).reading((20, 26)) == 1


def test_infantry_indoors_threaten_from_any_wall():
    heat = threat_to_a_hunter(Stage().terrain("building", 20, 20, 26, 26, 4).indoors("b1", "Legionnaires", 1))
    assert [heat.reading(at) for at in ((17, 23), (29, 23), (23, 17), (23, 29))] == [1] * 4


def test_the_threat_leaves_out_long_shots():
    stage = Stage().place("a1", "Sabre", (30, 24)).place("b1", "Marauder", (24, 24)).start()
    assert threat.threatened_areas(stage.now, "a1.1")
    assert not heat_of(threat.threat_overlay(stage.now, "a1.1")).counts.any()


def turn_to(battle, model, garrison=0):
    goal = next(
        own for own in timetable.destinations(battle, 0) if own.shape is battle.terrain.shapes[garrison]
    )
    return timetable.first_turns(battle, model, [goal])[0]


def column(wall):
    """Legionnaires in a Bear in a Condor, off the table, and a building straight ahead."""
    stage = Stage().terrain("building", 20, wall, 28, wall + 5).place("a1", "Condor", None)
    return (
        stage.place("a2", "Bear", "a1.1").place("a3", "Legionnaires", "a2.1").place("b1", "Hunter", (46, 46))
    )


def test_the_timetable_gives_the_turn_on_which_the_engine_lets_them_in():
    """Half a flight, an inch out and half a drive, and 2″ from the Bear to the door."""
    far = 9 + 1 + 2.5 + 2
    stage = column(far).start()
    stage.move([(24, 0), (24, 9)], finish="unload").move([(24, 10), (24, 12.5)], finish="unload")
    stage.answer(Moves((), "enter 0"))
    assert stage.now.garrison_of("a3") == 0
    turns = [
        turn_to(column(wall).start().now, "a3.1") for wall in (far - 0.05, far + 0.05, far + 17.9, far + 18.1)
    ]
    assert turns == [2, 3, 3, 4]


@each_position
def test_the_timetable_agrees_with_the_engine_on_what_can_be_entered_this_turn(seed):
    base, rng, found = position(seed), Random(seed), []
    model = next(own for own in base.models if base.unit(own).is_infantry)
    squad, table = base.models[model].squad, base.setup.table
    for _ in range(40):
        at = rng.uniform(1, table.width - 1), rng.uniform(1, table.height - 1)
        battle = base.replace(models={model: base.models[model]}, objectives=())
        battle = battle.with_model(
            model, at=at, aboard=None, inside=None, away_from_wall=False, in_holding=False
        )
        if EGG_ZONE.faults(battle) or garrison_at(battle.terrain, at) is not None:
            continue
        goal = min(
            (own for own in timetable.destinations(battle, 0) if own.shape.area),
            key=lambda own: own.shape.distance(shapely.Point(at)),
        )
        leg, door = (
            Leg(battle, squad, [model]),
            shapely.shortest_line(goal.shape, shapely.Point(at)).coords[0],
        )
        after = imagine(battle, Formation(leg).routes_toward(model, door))
        verdict = entering.can_enter(after, squad, garrison_at(battle.terrain, goal.at))
        if verdict or (verdict.rule == "7.2" and verdict.measured - verdict.limit > 0.1):
            found.append(bool(verdict))
            assert (timetable.first_turns(battle, model, [goal]) == [4]) == bool(verdict), at
    assert {*found} == {True, False}


def test_the_timetable_measures_from_a_landing_template_and_waits_for_the_last_base():
    def turn_by_raven(wall):
        stage = Stage().terrain("building", 20, wall, 28, wall + 5).place("a1", "Raven Light Troopship", None)
        return turn_to(stage.place("a2", "Legionnaires", "a1.1").start().now, "a2.1")

    far = unit("Raven Light Troopship").move / 2 + 1 + 2
    assert [turn_by_raven(far - 0.05), turn_by_raven(far + 0.05)] == [2, 3]
    stage = Stage().terrain("building", 20, 20, 28, 25).place("a", "Legionnaires", (24, 17), (24, 15))
    assert turn_to(stage.start().now, "a.1") == 3


def test_a_transport_that_has_had_its_turn_gets_there_a_turn_later():
    stage = (
        Stage()
        .terrain("building", 20, 20, 26, 26)
        .place("a1", "Raven Light Troop", (23, 10))
        .place("a2", "Legionnaires", "a1.1")
    )
    battle = stage.place("b1", "Hunter", (46, 46)).start(phase=Phase.PRIORITY).now
    assert (
        turn_to(battle, "a2.1"),
        turn_to(battle.replace(activated=(*battle.state.activated, "a1")), "a2.1"),
    ) == (2, 3)


def gauntlet():
    stage = Stage().place("a1", "Condor", (24, 4)).place("a2", "Sabre", "a1.1", "a1.1")
    return stage.place("b1", "Reaper", (30, 11), (31.5, 11)).start()


def test_a_flight_has_the_odds_that_the_move_itself_shows():
    stage = gauntlet()
    path = (24, 4), (24, 12)
    shown = stage.game.decision.preview((Route("a1.1", path, 90),)).report.chart
    flight = forecast_flight(stage.now, "a1.1", path)
    assert [bar.chance for bar in shown] == pytest.approx(flight.damage)
    assert 0.05 < flight.chance_shot_down < 0.95


def test_a_flight_of_two_turns_draws_two_volleys_whose_damage_adds_up():
    battle = gauntlet().now.with_model("a1.1", at=(24, 10))
    once, twice = (
        forecast_flight(battle, "a1.1", ((24, 10), *way)) for way in ([(24, 12)], [(24, 12), (24, 10)] * 4)
    )
    assert [(hop.turn, hop.weapons) for hop in twice.hops] == [(2, 2), (3, 2)]
    survives = sum(a * b for i, a in enumerate(once.damage) for j, b in enumerate(once.damage) if i + j < 3)
    assert twice.chance_shot_down == pytest.approx(1 - survives)


def test_a_flight_hangs_back_if_that_keeps_it_out_of_range_for_a_turn():
    flight = forecast_flight(gauntlet().now.with_model("a1.1", at=(8, 11)), "a1.1", ((8, 11), (24, 11)))
    assert [(hop.path[-1], hop.weapons) for hop in flight.hops] == [((15, 11), 0), ((24, 11), 2)]


def test_the_chance_of_being_shot_down_is_what_the_dice_give():
    stage, downed = gauntlet(), 0
    start, chance = (
        stage.game.step.checkpoint,
        forecast_flight(stage.now, "a1.1", ((24, 4), (24, 12))).chance_shot_down,
    )
    for seed in range(300):
        stage.game = Game(EGG_ZONE, stage.now.setup, Step(Checkpoint(start.state, Dice(seed))))
        downed += not stage.move((24, 12)).accept().dp("a1.1")
    assert downed / 300 == pytest.approx(chance, abs=0.08)


@pytest.mark.parametrize(("far", "is_this_turn"), around(9))
def test_a_flight_lands_this_turn_within_half_a_move(far, is_this_turn):
    assert (forecast_flight(gauntlet().now, "a1.1", ((24, 4), (24 - far, 4))).turn == 2) == is_this_turn


def test_a_flight_that_breaks_a_rule_says_which():
    stage = (
        Stage()
        .terrain("building", 10, 10, 14, 14, 9)
        .place("a1", "Condor", (12, 4))
        .place("b1", "Hunter", (30, 4))
    )
    battle = stage.start().now
    paths = [
        ((12, 20),),
        ((27, 4),),
        ((15, 9),),
        ((20, 4), (20, 40), (40, 40), (40, 20), (20, 30), (44, 44), (4, 44)),
        ((20, 4),),
    ]
    assert [
        (own := forecast_flight(battle, "a1.1", ((12, 4), *path)).verdict).rule * (not own) for path in paths
    ] == [
        "5.1",
        "5.3",
        "5.2",
        "1.16",
        "",
    ]


def test_a_drop_site_counts_those_who_may_shoot_and_what_their_volley_does():
    stage = (
        Stage().terrain("building", 4, 16, 10, 20).place("a1", "Condor", (24, 4)).place("a2", "Sabre", "a1.1")
    )
    battle = (
        stage.place("b1", "Hunter", (24, 22), facing=90)
        .place("b2", "Hunter", (14, 26))
        .place("b3", "Hunter", (44, 47))
        .start()
        .now
    )
    site = drops.forecast_drop(battle, "a1.1", (24, 10), 2)
    after = site.after.with_model("b1.1", facing=-90)
    (aim,) = aims(after, ("b1.1", 0), [after.body("a2.1")])
    assert (site.fire.shooters, site.closing) == (["b1.1"], 1)
    assert site.fire.dp == site.fire.models == pytest.approx(mean(odds(aim.attack), 1))
    assert site.fire.points == pytest.approx(site.fire.dp * battle.unit("a2.1").points)


@pytest.mark.parametrize("seed", soaked(range(len(GAMES))))
def test_every_overlay_has_something_to_say_about_every_squad(seed):
    battle = at_start_of_turn(position(seed), 4)
    for squad in battle.squads_of(battle.models)[seed::4]:
        assert all(
            overlay.look(battle, battle.members(squad)[0]).report.title for overlay in EGG_ZONE.overlays
        )
