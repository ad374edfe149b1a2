import pytest

from game.engine.answers import Shots
from game.engine.verdict import Verdict
from game.systems.eggzone.rules.army.units import Arc
from game.systems.eggzone.rules.queries.sight import SightRequest, sightlines
from game.table.measure import step
from tests.systems.eggzone.staging import Stage, around, covers

RAILGUN, GATLING = ("a.1", 0), ("a.1", 1)


def aiming(stage, dice=(), **state):
    """Hold position and aim. A spare target makes sure that the question is asked."""
    return stage.place("b9", "Warriors", (10, 6)).start(dice, **state).pick("stay")


def sabre():
    return Stage().place("a", "Sabre", (10, 10))


def line(stage, viewer="a.1", target="b.1", **rules):
    position = stage.start().now.position
    return sightlines(position, SightRequest(position.bodies[viewer], [position.bodies[target]], **rules))[0]


@pytest.mark.parametrize(("far", "legal"), around(24))
def test_active_countermeasures_shorten_the_range(far, legal):
    assert aiming(sabre().place("b", "Hunter", (10 + far, 10))).try_fire((*RAILGUN, "b.1")) == (
        None if legal else "3.2"
    )


@pytest.mark.parametrize(("far", "legal"), around(36))
def test_the_full_range_applies_without_them(far, legal):
    assert (
        aiming(sabre().place("b", "Warriors", (10 + far, 10))).try_fire((*GATLING, "b.1")) is None
    ) == legal


@pytest.mark.parametrize("hand", [1, -1])
@pytest.mark.parametrize(("angle", "legal"), around(45))
def test_the_targets_centre_must_be_in_the_arc(hand, angle, legal):
    stage = aiming(sabre().place("b", "Warriors", step((10, 10), hand * angle, 8)))
    assert stage.try_fire((*GATLING, "b.1")) == (None if legal else "1.9")


@pytest.mark.parametrize(
    ("arc", "covered"),
    [
        ("F", "ahead"),
        ("F/S", "ahead right left"),
        ("F/S (Left)", "ahead left"),
        ("F/S (Right)", "ahead right"),
        ("R", "behind"),
        ("F/S/R", "ahead right behind left"),
    ],
)
def test_each_arc_when_facing_south(arc, covered):
    ways = {"ahead": (0, 5), "right": (-5, 0), "behind": (0, -5), "left": (5, 0)}
    assert [way for way, at in ways.items() if Arc(arc).covers((0, 0), 90, at)] == covered.split()


@pytest.mark.parametrize(("y", "cover"), [(9.99, True), (10, True), (10.01, False)])
@covers("3.3")
def test_cover_starts_at_half_hidden(y, cover):
    stage = aiming(sabre().terrain("building", 14, 5, 16, 10).place("b", "Sabre", (20, y)))
    assert stage.attack(*RAILGUN, "b.1").hit_on == (3 if cover else 2)


def test_a_share_just_under_half_never_prints_as_fifty():
    assert (
        line(sabre().terrain("building", 14, 5, 16, 10).place("b", "Sabre", (20, 10.001))).percent_hidden
        == 49
    )


def test_a_hidden_target_is_refused_and_its_blocker_named():
    stage = aiming(sabre().terrain("building", 14, 5, 16, 15).place("b", "Sabre", (20, 10)))
    assert str(stage.game.decision.aim(Shots(()), "b.1")) == (
        "Avenger Railgun at Sabre: Out of sight behind the building. Move to where it can be seen (3.2)"
    )


def test_a_malformed_target_is_refused():
    decision = aiming(sabre()).game.decision
    assert str(decision.aim(Shots(()), "garrison x")) == "Pick an enemy model or a garrison (3.2)"


def test_the_targets_own_squad_gives_it_cover():
    assert line(sabre().place("b", "Sabre", (20, 10), (18, 10.3))).cover


@pytest.mark.parametrize(
    ("mates", "articulated", "visible"), [(1, False, True), (2, False, False), (2, True, True)]
)
@covers("3.2", "12.5")
def test_one_squadmate_is_seen_through_or_all_when_articulated(mates, articulated, visible):
    stage = (
        Stage()
        .place("a", "Sabre", *[(10 + 2 * i, 10) for i in range(1 + mates)])
        .place("b", "Sabre", (25, 10))
    )
    assert line(stage, articulated=articulated).visible == visible


def test_another_friendly_squad_blocks_even_an_articulated_weapon():
    assert not line(
        sabre().place("a2", "Sabre", (12, 10)).place("b", "Sabre", (25, 10)), articulated=True
    ).visible


def test_flying_aircraft_never_block_and_landed_ones_do():
    for flying in (True, False):
        assert (
            line(
                sabre().place("b2", "Marauder", (15, 10), flying=flying).place("b", "Sabre", (25, 10))
            ).visible
            == flying
        )


def test_a_large_unit_never_has_cover():
    stage = (
        sabre()
        .terrain("forest", 18, 8, 24, 12)
        .place("b", "Sabre", (20, 10), figures={"special": ("Large",)})
    )
    assert not line(stage).cover


@covers("8.5.4")
def test_infantry_in_a_ruin_have_cover_and_body_cover():
    attack = aiming(sabre().terrain("area", 18, 8, 24, 12).place("b", "Warriors", (20, 10))).attack(
        *GATLING, "b.1"
    )
    assert (attack.hit_on, attack.damage_roll_needed(1)) == (5, 5)


@pytest.mark.parametrize(("shooter", "cover"), [("Legionnaires", False), ("Sabre", True)])
@covers("8.5.10")
def test_a_vehicle_has_no_cover_from_infantry_in_the_same_ruin(shooter, cover):
    stage = Stage().terrain("area", 8, 8, 16, 12).place("a", shooter, (10, 10)).place("b", "Sabre", (14, 10))
    assert bool(line(stage).cover) == cover


@pytest.mark.parametrize(("depth", "clear"), around(2))
@covers("8.5.8")
def test_deep_in_a_forest_a_shooter_gives_cover_away(depth, clear):
    assert (
        bool(line(sabre().terrain("forest", 5, 5, 10 + depth, 15).place("b", "Sabre", (25, 10))).cover)
        != clear
    )


@pytest.mark.parametrize(
    ("x", "articulated", "cover"), [(12, False, True), (12, True, False), (20, True, True)]
)
@covers("8.6.3", "12.5")
def test_articulated_ignores_only_the_nearer_barricades(x, articulated, cover):
    stage = sabre().terrain("scattered", x, 9, x + 2, 11).place("b", "Sabre", (25, 10))
    assert bool(line(stage, articulated=articulated).cover) == cover


def test_a_model_on_a_roof_sees_over_a_lower_building():
    stage = sabre().terrain("building", 6, 8, 10.7, 12, 8).terrain("building", 14, 8, 16, 12, 4)
    assert line(stage.place("b", "Sabre", (45, 10))).hidden == 0


@covers("3.1")
def test_turn_one_is_two_harder():
    assert aiming(sabre().place("b", "Hunter", (20, 10)), turn=1).attack(*RAILGUN, "b.1").hit_on == 1 + 2 + 2


def test_fire_is_simultaneous_and_damage_does_not_spill():
    stage = Stage().place("a", "Sabre", (10, 10), (10, 12)).place("b", "Hunter", (20, 10), (20, 12))
    stage = aiming(stage, dice=[6, 6, 6, 6]).fire(("a.1", 0, "b.1"), ("a.2", 0, "b.1"))
    assert (stage.dp("b.1"), stage.dp("b.2"), stage.dice_rolled) == (0, 1, 4)


@covers("3.2")
def test_different_weapons_split_fire_but_one_weapon_does_not():
    stage = aiming(
        sabre().place("b", "Hunter", (20, 12)).place("b2", "Warriors", (20, 8)), dice=[3, 3, 3, 3, 4, 6]
    )
    assert stage.try_fire((*GATLING, "b.1"), (*GATLING, "b2.1")) == "3.2"
    stage.fire((*RAILGUN, "b.1"), (*GATLING, "b2.1"))
    assert (stage.dp("b.1"), stage.dp("b2.1")) == (0, 2)


def test_friends_are_not_targets():
    assert aiming(sabre().place("a2", "Sabre", (20, 10), group=2)).try_fire((*RAILGUN, "a2.1")) == "3.2"


def test_only_one_alt_profile_fires():
    stage = aiming(Stage().place("a", "Rapier", (10, 10), facing=270))
    assert stage.try_fire(("a.1", 0, "b9.1"), ("a.1", 1, "b9.1")) == "3.2"
    assert stage.try_fire(("a.1", 1, "b9.1"), ("a.1", 2, "b9.1")) is None


@pytest.mark.parametrize(("flying", "weapon", "rule"), [(True, 0, None), (True, 1, "5.5"), (False, 1, None)])
def test_only_aa_shoots_at_a_flying_aircraft(flying, weapon, rule):
    stage = aiming(Stage().place("a", "Rapier", (10, 10)).place("b", "Marauder", (18, 10), flying=flying))
    assert stage.try_fire(("a.1", weapon, "b.1")) == rule


@pytest.mark.parametrize(("flying", "needed"), [(True, 2), (False, 6)])
def test_an_arc_caster_is_accurate_only_against_what_flies(flying, needed):
    stage = aiming(Stage().place("a", "Reaper", (10, 10)).place("b", "Condor", (18, 10), flying=flying))
    assert stage.attack("a.1", 0, "b.1").hit_on == needed


@pytest.mark.parametrize(("far", "legal"), around(9))
def test_a_long_move_silences_a_move_and_fire_weapon(far, legal):
    stage = Stage().place("a", "Condor", (5, 10)).place("b", "Warriors", (20, 10)).start().move((5 + far, 10))
    assert stage.try_fire(("a.1", 1, "b.1")) == (None if legal else "1.9")
    assert stage.try_fire(("a.1", 0, "b.1")) is None


@pytest.mark.parametrize(("far", "legal"), around(9))
def test_firing_first_caps_the_move(far, legal):
    stage = Stage().place("a", "Condor", (5, 10)).place("b", "Warriors", (20, 10)).start([1])
    assert stage.pick("shoot").fire(("a.1", 1, "b.1")).try_move((5 + far, 10)) == (None if legal else "1.9")


@covers("1.9")
def test_a_squad_that_shot_first_does_not_shoot_again_after_moving():
    stage = sabre().place("b", "Warriors", (20, 10)).start([1]).pick("shoot").fire((*RAILGUN, "b.1"))
    assert stage.move((12, 10)).asked == "move b"


def test_holding_fire_first_still_allows_it_after_the_move():
    assert (
        sabre().place("b", "Warriors", (20, 10)).start().pick("shoot", "hold").move((12, 10)).asked
        == "shoot a"
    )


def test_nobody_is_asked_to_shoot_without_a_shot_that_could_harm():
    stage = Stage().place("a", "Bear", (10, 10)).place("b", "Hunter", (15, 10)).start()
    assert stage.option_ids == ["stay"]
    assert stage.pick("stay").asked == "move b"


@pytest.mark.parametrize(("spotter", "needed"), [("Sabre", 5), ("Wolf", 2)])
def test_indirect_fire_is_blind_unless_a_scout_sees(spotter, needed):
    stage = (
        Stage()
        .terrain("building", 14, 5, 16, 15)
        .place("a", "Wolf", (10, 10))
        .place("b", "Warriors", (20, 10))
    )
    assert aiming(stage.place("a2", spotter, (20, 20), group=2)).attack("a.1", 1, "b.1").hit_on == needed


def test_one_click_spreads_the_weapons_and_leaves_out_the_useless():
    stage = (
        Stage()
        .place("a", "Sabre", (10, 10), (10, 12), (10, 14))
        .place("b", "Hunter", (20, 10), (20, 12), (20, 14))
    )
    shots = stage.start().pick("stay").game.decision.aim(Shots(()), "b.2").shots
    assert sorted((shot.weapon, shot.target) for shot in shots) == [(0, "b.1"), (0, "b.2"), (0, "b.3")]


def test_a_click_on_what_cannot_be_harmed_says_so():
    stage = aiming(Stage().place("a", "Bear", (10, 10)).place("b", "Hunter", (15, 10)))
    refusal = stage.game.decision.aim(Shots(()), "b.1")
    assert isinstance(refusal, Verdict)
    assert (refusal.allowed, refusal.rule) == (False, "3.4")


def test_the_chart_shown_is_what_every_roll_of_the_volley_gives():
    def stage(dice):
        made = Stage().place("a", "Sabre", (10, 10), (10, 12)).place("b", "Invader", (20, 11))
        return made.start(dice).pick("stay")

    decision = stage(()).game.decision
    draft, seen = decision.opening(), [0, 0, 0, 0]
    for dice in (divmod(roll // 36, 6) + divmod(roll % 36, 6) for roll in range(6**4)):
        seen[3 - stage([face + 1 for face in dice]).answer(draft).dp("b.1")] += 1

    chart = decision.preview(draft).report.chart
    assert [bar.chance for bar in chart] == pytest.approx([count / 6**4 for count in seen])


def test_a_landed_aircraft_and_a_friend_under_it_do_not_hide_each_other():
    stage = sabre().place("a2", "Condor", (10, 10.2), flying=False).place("b", "Hunter", (10, 20))
    pairs = [("a.1", "b.1"), ("b.1", "a.1"), ("a2.1", "b.1"), ("b.1", "a2.1")]
    assert [line(stage, *pair).hidden for pair in pairs] == [0, 0, 0, 0]


def test_many_looks_at_once_give_what_each_gives_alone():
    stage = Stage().terrain("building", 16, 11, 18, 14).place("a", "Sabre", (10, 10), (12, 10.4), (14, 9.6))
    position = (
        stage.place("b", "Hunter", (24, 10), (22, 10.5), (20, 12))
        .place("b2", "Marauder", (20, 15))
        .start()
        .now.position
    )
    bodies = list(position.bodies.values())
    looks = [
        SightRequest(body, [other for other in bodies if other != body], i == 1)
        for i, body in enumerate(bodies)
    ]
    alone = [seen.hidden for look in looks for seen in sightlines(position, look)]
    assert [seen.hidden for seen in sightlines(position, *looks)] == pytest.approx(alone)
    assert len({round(share, 2) for share in alone}) > 8


@covers("3.3")
@pytest.mark.parametrize("kind", ["area", "forest", "scattered"])
@pytest.mark.parametrize(("x", "has_cover"), [(19.99, False), (20, True), (20.01, True)])
def test_a_vehicle_in_an_area_has_cover_by_our_ruling_and_not_the_infantrys_rule(kind, x, has_cover):
    cover = line(sabre().terrain(kind, 20, 8, 24, 12).place("b", "Sabre", (x, 10))).cover
    assert (bool(cover), cover.rule) == (has_cover, "3.3")
