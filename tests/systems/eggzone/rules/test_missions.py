import pytest
from msgspec.structs import replace

from game.systems.eggzone.rules.queries.missions.searching import search_modifiers
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus, Phase
from game.systems.eggzone.rules.state.upgrades import upgrade_setup
from tests.systems.eggzone.mission_staging import HIDDEN, INTEL, LYING, carried, field, first, recon, town
from tests.systems.eggzone.staging import Stage, around, covers


def bonus(stage):
    return sum(modifier.value for modifier in search_modifiers(stage.now, "a", 0))


@covers("9.2.1", "9.2", "7.4.1")
@pytest.mark.parametrize(("die", "status"), [(4, ObjectiveStatus.HIDDEN), (5, ObjectiveStatus.CARRIED)])
def test_a_search_needs_seven_and_the_squad_still_acts(die, status):
    stage = (
        town()
        .indoors("a", "Legionnaires")
        .place("a2", "Bear", (18, 22), group=2)
        .start([die], objectives=HIDDEN)
    )
    assert [bar.chance for bar in stage.game.decision.options[0].report.chart] == pytest.approx(
        [4 / 6, 2 / 6]
    )
    assert (first(stage.pick("search")).status, stage.asked) == (status, "garrison a")


@covers("9.2.1", "7.5.1", "7.6.1")
@pytest.mark.parametrize("friends", [0, 1])
def test_enemies_inside_take_one_off_but_a_six_always_finds(friends):
    stage = town().indoors("a", "Razorworms").indoors("b", "Warriors")
    (stage.indoors("a2", "Warriors", group=2) if friends else stage).start([6], objectives=HIDDEN)
    assert (bonus(stage), first(stage.pick("search")).squad) == (-3, "a")


@covers("9.2.1")
@pytest.mark.parametrize(("name", "counts"), [("Bear", True), ("Sabre", False), ("Raven Light Troop", False)])
@pytest.mark.parametrize(("gap", "is_near"), around(3))
def test_only_an_apc_within_three_helps(name, counts, gap, is_near):
    stage = (
        town()
        .indoors("a", "Praetorian Spec")
        .place("a2", name, (20 - gap, 22), group=2)
        .start(objectives=HIDDEN)
    )
    assert bonus(stage) == (counts and is_near)


@covers("9.2")
@pytest.mark.parametrize(("every_search", "expected"), [(False, 2), (True, 3)])
def test_earlier_searches_count_by_squad_or_by_option_each(every_search, expected):
    stage = (
        town(every_search_counts=every_search)
        .indoors("a", "Praetorian Spec")
        .place("a2", "Warriors", (5, 5), group=2)
    )
    stage.start([1], objectives=(replace(HIDDEN[0], searched_by=("a", "a2", "a", "b9")),))
    assert (bonus(stage), first(stage.pick("search")).searched_by[-1]) == (expected, "a")


def test_nobody_searches_a_building_from_outside_or_on_the_turn_of_entering():
    stage = town().place("a", "Legionnaires", (19.5, 21)).start(objectives=(Objective((20.5, 21)),))
    assert stage.asked == "move a"
    assert stage.move((19.5, 21), finish="enter 0").dice_rolled == 0


@covers("9.2.2")
@pytest.mark.parametrize(("gap", "may"), around(2))
def test_any_ground_unit_searches_the_open_from_within_two(gap, may):
    stage = field().place("a", "Sabre", (22 - gap, 22)).start([6], objectives=HIDDEN)
    assert stage.asked == ("search a" if may else "move a")
    assert not may or first(stage.pick("search")).carrier == "a.1"


@covers("9.2.2", "5.4")
@pytest.mark.parametrize(("flying", "asked"), [(True, "fly a"), (False, "search a")])
def test_an_aircraft_searches_only_as_a_ground_vehicle(flying, asked):
    assert field().place("a", "Condor", (22, 22), flying=flying).start(objectives=HIDDEN).asked == asked


@covers("9.2.3")
@pytest.mark.parametrize(("gap", "takes"), around(1))
def test_an_objective_is_picked_up_from_within_one_at_any_point_of_a_move(gap, takes):
    stage = field().place("a", "Wolf", (19, 22 - gap)).start(objectives=LYING).move((25, 22 - gap))
    assert (first(stage).carrier == "a.1") == takes


@covers("8.5.7")
@pytest.mark.parametrize(("gap", "takes"), around(2))
def test_from_an_empty_area_it_is_picked_up_within_two(gap, takes):
    stage = (
        town("area")
        .place("a", "Sabre", (15, 22))
        .start(objectives=(Objective((20.5, 22), ObjectiveStatus.LYING),))
    )
    assert (first(stage.move((20.5 - gap, 22))).carrier == "a.1") == takes


@covers("9.2.4")
def test_a_squad_that_has_one_picks_up_no_other():
    stage = field().place("a", "Sabre", (19, 22), (19, 24)).start(objectives=(*LYING, *carried("a.2")))
    assert first(stage.move((22, 22), (22, 24))).carrier is None


@covers("9.2.3")
@pytest.mark.parametrize(("gap", "may"), around(2))
def test_it_is_passed_to_a_friend_within_two_at_the_end_of_a_move(gap, may):
    stage = field().place("a", "Sabre", (10, 10)).place("a2", "Wolf", (12 + gap, 10), group=2)
    stage.start(objectives=carried("a.1")).move((12, 10))
    assert (stage.asked == "pass a") == may
    assert not may or first(stage.pick("a2.1")).carrier == "a2.1"


@covers("7.4.2", "7.5.3", "7.6.2")
@pytest.mark.parametrize(("gap", "friends", "refusal"), [(2, 1, None), (2.01, 1, "7.4.2"), (2, 0, "7.6.2")])
def test_a_base_hands_it_out_within_two_and_then_adds_no_dice(gap, friends, refusal):
    stage = (
        town()
        .indoors("a", "Legionnaires")
        .indoors("b", "Warriors")
        .place("a3", "Wolf", (20 - gap, 22), group=2)
    )
    (stage.indoors("a2", "Warriors", group=2) if friends else stage).start(
        [1] * 15, objectives=carried("a.1")
    )
    assert stage.why_not("hand over") == refusal
    if not refusal:
        assert "leave" not in stage.pick("hand over", "a3.1").option_ids
        assert (stage.pick("stay", "0").dice_rolled, first(stage).carrier) == (15, "a3.1")


@covers("8.5.7")
@pytest.mark.parametrize(("others", "carrier"), [([], None), (["a2"], "a2.1"), (["a2", "b2"], "b2.1")])
def test_it_is_dropped_where_its_carrier_dies_and_infantry_in_the_garrison_take_it(others, carrier):
    stage = town("area").place("a", "Sabre", (21, 23)).place("b", "Warriors", (21, 21), inside=0, dp=1)
    for i, squad in enumerate(others):
        stage.place(squad, "Warriors", (23, 22 + 1.5 * i), inside=0, group=2)
    stage.start([6, 6], objectives=carried("b.1")).pick("stay").fire(("a.1", 0, "b.1"))
    assert (first(stage).at, first(stage).carrier) == ((21, 21), carrier)


@pytest.mark.parametrize("flying", [True, False])
def test_it_drops_with_a_lone_passenger_that_dies_in_the_air_or_on_the_ground(flying):
    stage = field().place("a", "Rapier", (10, 10)).place("b", "Raven Light Troop", (20, 10), flying=flying)
    stage.place("b2", "Warriors", "b.1").start([6, 1, 1, 6, 6, 6], objectives=carried("b2.1")).pick("stay")
    assert first(stage.fire(("a.1", 0, "b.1"))).status is ObjectiveStatus.LYING


@covers("2.3", "9.2.5")
@pytest.mark.parametrize(("far", "may"), around(4))
def test_a_carrier_leaves_by_its_own_edge_scores_two_and_may_come_back(far, may):
    stage = field().place("a", "Sabre", (10, far)).start(objectives=carried("a.1"))
    assert stage.game.scene.vp == (1, 0)
    assert stage.try_move((10, 0), finish="leave") == (None if may else "2.2")
    assert stage.try_move((10, 1), finish="leave") == "2.3"
    if may:
        stage.move((10, 0), finish="leave")
        assert (stage.game.scene.vp, first(stage).status, stage.now.on_table("a")) == (
            (2, 0),
            ObjectiveStatus.EXTRACTED,
            [],
        )
        while stage.asked != "bring on a":
            stage.accept()
        assert stage.accept().now.on_table("a") == ["a.1"]


@covers("2.3")
def test_only_a_carrier_or_its_transport_leaves_and_not_by_the_enemys_edge():
    assert field().place("a", "Sabre", (10, 2)).start().try_move((10, 0), finish="leave") == "4.4.1"
    assert (
        field()
        .place("a", "Sabre", (10, 46))
        .start(objectives=carried("a.1"))
        .try_move((10, 48), finish="leave")
        == "2.3"
    )
    stage = (
        field().place("a", "Condor", (10, 17)).place("a2", "Bear", "a.1").place("a3", "Legionnaires", "a2.1")
    )
    stage.start(objectives=carried("a3.1")).move((10, 0), finish="leave")
    assert stage.game.scene.vp == (2, 0)


@covers("9.3.1", "9.3.2")
@pytest.mark.parametrize(("die", "left"), [(1, ()), (2, ((0, 1),)), (5, ((0, 1),)), (6, ())])
def test_intel_is_always_found_and_a_first_one_or_six_takes_the_enemys_too(die, left):
    stage = recon().start([die, 1, 1], intel_markers=INTEL).pick("search")
    assert (stage.now.state.intel, stage.now.state.intel_markers) == ((1, 0), left)


@covers("9.3.1")
def test_a_side_searches_only_for_its_own_intel():
    assert recon().start(intel_markers=((0, 1),)).asked == "garrison a"


@covers("9.3.2")
@pytest.mark.parametrize(("die", "damage"), [(3, 1), (4, 2)])
def test_a_bomb_does_d2_to_a_base_and_the_building_with_no_save(die, damage):
    stage = recon(name="Praetorian Spec").start([2, die, 1, 1], intel_markers=INTEL).pick("search")
    assert (stage.dp("a.1"), stage.now.state.garrison_damage) == (5 - damage, {0: damage})


@covers("9.3.2")
def test_high_presence_takes_one_off_the_intel_roll():
    stage = recon().indoors("b", "Warriors").start([6], intel_markers=INTEL)
    assert [bar.chance for bar in stage.game.decision.options[0].report.chart] == pytest.approx(
        [2 / 6, 4 / 6, 0]
    )
    assert stage.pick("search").now.state.objectives == ()


@covers("9.3.2", "9.3.3", "9.3.4")
def test_a_six_finds_an_objective_that_by_option_is_worth_intel_once():
    stage = recon(finds_score_once=True).start([6], intel_markers=INTEL).pick("search")
    assert (first(stage).carrier, stage.game.scene.vp) == ("a.1", (1, 0))
    gone = (Objective((22, 22), ObjectiveStatus.EXTRACTED, None, "a", is_intel=True),)
    stages = (recon(finds_score_once=True).start(objectives=gone, intel=(own, 1)) for own in (0, 1, 2, 3, 30))
    assert [stage.game.scene.vp for stage in stages] == [
        (0, 0),
        (1, 0),
        (1, 0),
        (2, 0),
        (5, 0),
    ]


@covers("9.3.2")
def test_a_six_may_find_a_focal_point_that_gives_intel_and_ignores_air_cover():
    stage = recon("focal point").place("a2", "Condor", (22, 18), group=2)
    stage.start([6], intel_markers=INTEL, turn=6).pick("search")
    stage.idle(until=lambda: stage.game.outcome)
    assert (stage.now.state.intel, stage.now.state.fp, stage.game.scene.vp) == ((2, 0), (0, 0), (1, 0))


@covers("9.1")
def test_a_mixed_mission_adds_up_its_parts_and_explains_each():
    stage = Stage([(40, 8)], mission={"objectives": ((0.5, 0.5),), "intel": "objective"}).place(
        "a", "Sabre", (5, 5)
    )
    stage.place("b", "Sabre", (5, 40)).start(
        phase=Phase.END, turn=6, objectives=carried("a.1"), intel=(0, 4), fp=(7, 0)
    )
    vp = [row.figures for row in stage.game.scene.tally if row.label.startswith("VP") and any(row.figures)]
    assert (stage.game.scene.vp, vp) == ((4, 2), [(1, 0), (0, 2), (3, 0)])


@pytest.mark.parametrize("carrier", ["a3.1", "a3.2"])
def test_transports_that_share_the_squad_follow_one_another_off(carrier):
    stage = (
        field()
        .place("a", "Bear", (10, 3))
        .place("a2", "Bear", (15, 3))
        .place("a3", "Legionnaires", "a.1", "a2.1")
    )
    stage.start(objectives=carried(carrier)).pick("a").move((10, 0), finish="leave").move(
        (15, 0), finish="leave"
    )
    assert (stage.game.scene.vp, stage.now.on_table("a2")) == ((2, 0), [])


def test_a_move_within_an_area_picks_up_and_a_walk_on_the_roof_does_not():
    stage = (
        town("area")
        .place("a", "Legionnaires", (21, 22), inside=0)
        .start(objectives=(Objective((24.5, 22), ObjectiveStatus.LYING),))
    )
    assert first(stage.pick("walls").put((23.9, 22))).carrier == "a.1"
    assert (
        first(town().place("a", "Legionnaires", (21, 22)).start(objectives=LYING).move((22, 22))).carrier
        is None
    )


@covers("9.3.3")
@pytest.mark.parametrize(("once", "from_the_find"), [(False, 5), (True, 1)])
def test_a_find_made_in_turn_two_scores_five_times_or_by_option_once(once, from_the_find):
    stage = recon(finds_score_once=once).start([6], intel_markers=INTEL).pick("search")
    stage.idle(until=lambda: stage.game.outcome)
    intel = [row.figures[0] for row in stage.game.scene.tally if row.label.startswith("Intel")]
    assert (sum(intel), stage.game.scene.vp) == (1 + from_the_find, ((1 + from_the_find) // 2, 0))


@covers("9.3.3")
@pytest.mark.parametrize(
    ("status", "intel"),
    [(ObjectiveStatus.EXTRACTED, 4), (ObjectiveStatus.LYING, 0), (ObjectiveStatus.DESTROYED, 0)],
)
def test_a_find_off_the_table_scores_two_each_turn_and_one_that_is_lost_nothing(status, intel):
    find = Objective((40, 8), status, None, "a", is_intel=True)
    stage = recon().start(objectives=(find,), phase=Phase.END, turn=5)
    assert stage.idle(until=lambda: stage.game.outcome).state.intel == (intel, 0)


def loyalty(stage):
    return stage.start(phase=Phase.END).state.loyalty


@covers("9.4.3")
@pytest.mark.parametrize(("gap", "contests"), [*around(3), (11, False)])
def test_infantry_in_a_forest_contest_a_point_only_from_where_they_stand(gap, contests):
    stage = Stage([(20, 20)]).terrain("forest", 22.5, 15, 33, 25).place("a", "Sabre", (19, 20))
    assert loyalty(stage.place("b", "Warriors", (20 + gap, 20), inside=0)) == (None if contests else 0,)


@covers("9.4.3")
@pytest.mark.parametrize(("gap", "claims"), around(3))
def test_a_point_in_an_area_is_measured_to_itself_and_one_in_a_building_to_the_edge(gap, claims):
    area = Stage([(20, 20)]).terrain("area", 15, 15, 25, 25).place("a", "Sabre", (20 + gap, 20))
    building = Stage([(20, 20)]).terrain("building", 15, 15, 25, 25).place("a", "Sabre", (25 + gap, 20))
    assert loyalty(area) == loyalty(building) == (0 if claims else None,)


@covers("9.4.7")
@pytest.mark.parametrize(("gap", "is_near"), around(6))
def test_air_cover_over_an_area_is_measured_to_the_point(gap, is_near):
    stage = Stage([(20, 20)]).terrain("area", 15, 15, 25, 25).place("a", "Condor", (20 + gap, 20))
    assert stage.start(phase=Phase.END, turn=6).game.scene.vp == (int(is_near), 0)


def test_a_finished_game_from_an_older_save_keeps_its_air_cover_and_its_finds():
    readings = upgrade_setup({"options": {}})["rules"]
    stage = Stage([(20, 20)], mission={"intel": "objective"}, **readings).terrain("area", 15, 15, 25, 25)
    find = Objective((5, 5), ObjectiveStatus.EXTRACTED, None, "a", is_intel=True)
    stage.place("a", "Condor", (30, 20)).start(phase=Phase.OVER, turn=6, objectives=(find,))
    assert stage.game.outcome.reason == "By 2 VP to 0."


def raven(at=(22, 16), **model):
    return field().place("a", "Raven Light Troop", at, **model)


@covers("9.2.3", "5.4")
@pytest.mark.parametrize(("gap", "takes"), around(1))
def test_an_aircraft_picks_one_up_from_within_one_of_where_it_lands(gap, takes):
    stage = raven().start(objectives=LYING).move((22, 22 - gap), finish="land")
    assert (first(stage).carrier == "a.1") == takes


@covers("9.2.3")
@pytest.mark.parametrize(("end", "finish"), [((22, 22), "move"), ((22, 25), "land")])
def test_an_aircraft_picks_nothing_up_from_the_air(end, finish):
    assert first(raven().start(objectives=LYING).move(end, finish=finish)).carrier is None


@covers("9.2.3", "5.2")
def test_an_aircraft_may_fly_off_with_it_on_what_is_left_of_a_half_move():
    stage = raven().start(objectives=LYING).move((22, 21), finish="land")
    left = stage.now.unit("a.1").move / 2 - 5
    assert stage.try_move((22, 21 - left - 0.01)) is not None
    assert stage.move((22, 21 - left)).now.models["a.1"].flying
    assert first(stage).carrier == "a.1"


@covers("9.2.3", "2.3")
def test_an_aircraft_that_starts_landed_beside_one_takes_it_off_the_table():
    stage = raven((22, 21.5), flying=False).start(objectives=LYING).move((22, 0), finish="leave")
    assert stage.game.scene.vp == (2, 0)


@covers("9.2.3")
def test_an_aircraft_that_is_shot_down_drops_it():
    stage = field().place("a", "Rapier", (10, 10)).place("b", "Raven Light Troop", (20, 10))
    stage.start([6, 1, 1, 6, 1], objectives=carried("b.1")).pick("stay").fire(("a.1", 0, "b.1"))
    assert (first(stage).status, first(stage).at) == (ObjectiveStatus.LYING, (20, 10))


def test_the_enter_key_lands_an_aircraft_that_is_over_an_objective():
    stage = raven().start(objectives=LYING)

    def likeliest(end):
        offers = stage.game.decision.offers(stage.game.decision.steer("a.1", end))
        return next(offer.label for offer in offers if offer.verdict and offer.is_likely)

    assert (likeliest((22, 22)), likeliest((26, 20))) == ("Land and pick up Objective 1", "Fly here")


@covers("9.2.3")
@pytest.mark.parametrize("flying", [True, False])
def test_only_a_landed_aircraft_is_handed_one(flying):
    stage = field().place("a", "Sabre", (10, 10))
    stage.place("a2", "Raven Light Troop", (14, 10), group=2, flying=flying)
    stage.start(objectives=carried("a.1")).move((12, 10))
    assert (stage.asked == "pass a") != flying
    assert flying or first(stage.pick("a2.1")).carrier == "a2.1"


@covers("7.4.2")
@pytest.mark.parametrize(("gap", "may"), around(2))
def test_it_is_handed_out_of_a_garrison_to_a_landed_aircrafts_template(gap, may):
    stage = town().indoors("a", "Legionnaires")
    stage.place("a2", "Raven Light Troop", (19 - gap, 22), group=2, flying=False)
    assert stage.start(objectives=carried("a.1")).why_not("hand over") == (None if may else "7.4.2")


@covers("9.2.3")
@pytest.mark.parametrize(("gap", "may"), around(2))
def test_infantry_in_an_area_are_handed_one_where_they_stand(gap, may):
    stage = town("area").place("a", "Sabre", (17, 22))
    stage.place("a2", "Legionnaires", (19 + gap, 22), group=2, inside=0)
    assert (stage.start(objectives=carried("a.1")).move((19, 22)).asked == "pass a") == may


@covers("9.2.3", "7.4.2")
@pytest.mark.parametrize(("gap", "may"), [(1.2, True), *around(2)])
def test_a_pass_is_offered_after_leaving_a_garrison_on_foot(gap, may):
    stage = town().indoors("a", "Legionnaires", 1).place("a2", "Sabre", (18.5 - gap, 22), group=2)
    stage.start(objectives=carried("a.1")).pick("leave").move([(19.2, 22), (18.5, 22)])
    assert (stage.asked == "pass a") == may
    assert not may or first(stage.pick("a2.1")).carrier == "a2.1"
