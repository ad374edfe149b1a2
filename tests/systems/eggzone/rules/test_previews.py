"""The figures in Egg Zone's previews and overlays, against worked values."""

import math

import numpy as np
import pytest
from msgspec import structs

from game.engine.answers import Moves
from game.engine.marks import HeatMap
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.overlays.common import share_chart
from game.systems.eggzone.rules.overlays.threat import threatened_areas
from game.systems.eggzone.rules.queries.shooting.targeting import weapon_attack
from game.systems.eggzone.rules.state.command_cards import CardEffect, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.state import Objective, Phase
from tests.reports import bars_of, option_report, overlay_report, rows_of
from tests.systems.eggzone.staging import Stage, around, unit, volley


def house(**rest):
    return Stage(**rest).terrain("building", 20, 20, 24, 24).place("b9", "Sabre", (45, 45), group=9)


def values_of(report):
    return [row.value for row in report.rows]


def shot_report(stage, *shots):
    return stage.game.decision.preview(volley(*shots)).report


def test_a_search_shows_the_face_that_it_needs_after_its_modifiers():
    stage = house(mission={"objectives": ((0.5, 0.5),)}).indoors("a", "Legionnaires")
    stage.place("a2", "Bear", (18, 22), group=2).start(objectives=(Objective((22, 22)),))
    assert values_of(option_report(stage, "search")) == ["7+", "+1", "+1", "5+"]


def test_a_search_for_intel_has_one_face_for_a_bomb_and_one_for_a_find():
    stage = house(mission={"intel": "objective"}).indoors("a", "Legionnaires").start(intel_markers=((0, 0),))
    assert bars_of(option_report(stage, "search")) == pytest.approx(
        {"a bomb too": 1 / 6, "just intel": 4 / 6, "a find too": 1 / 6}
    )


def test_shooting_out_under_high_presence_shows_the_fortitude_test():
    stage = house().indoors("a", "Praetorian Spec").indoors("b", "Warriors").start()
    report = option_report(stage, "walls")
    assert rows_of(report) == {"Fortitude": "3+"}
    assert bars_of(report) == pytest.approx({"may not": 2 / 6, "may shoot": 4 / 6})


def test_a_fight_shows_our_blow_and_the_enemys_best_reply():
    stage = house().indoors("a", "Legionnaires", 2).indoors("b", "Firstborn", 1)
    report = option_report(stage.start().pick("stay"), "0")
    # Ten dice on 6, of which half are dodged. The reply is 4 dice for each of 3 DP, and not 2 heavy ones.
    wound = 1 / 6 * 3 / 6
    few = [math.comb(10, count) * wound**count * (1 - wound) ** (10 - count) for count in range(3)]
    assert list(bars_of(report).values()) == pytest.approx([*few, 1 - sum(few)])
    assert values_of(report)[:3] == ["10 dice on 6", "4+", "0.8 of 3 DP"]
    assert values_of(report)[4:6] == ["12 dice on 4+", "6.0 of 10 DP"]


def test_leaving_shows_the_worst_parting_blow():
    stage = house().indoors("a", "Legionnaires").indoors("a2", "Legionnaires", group=2)
    report = option_report(stage.indoors("b", "Firstborn", 1).start(), "leave")
    assert values_of(report)[:2] == ["12 dice on 4+", "6.0 of 10 DP"]


def test_a_shot_shows_each_roll_after_its_modifiers():
    stage = Stage().terrain("scattered", 18, 8, 22, 12).place("a", "Sabre", (10, 10))
    stage.place("b", "Hunter", (20, 10), figures={"passive_save": 5, "armour": 7}).start().pick("shoot")
    report = shot_report(stage, ("a.1", 0, "b.1"))
    assert report.summary.endswith(", 1 shot.")
    assert values_of(report) == ["1+", "+2", "+2", "5+", "2+, double on 4+", "5+"]


def test_focus_shows_the_rolls_of_the_most_energy_that_it_could_pool():
    stage = Stage().place("a", "Warriors", (10, 10)).place("b", "Sabre", (13, 10)).start().pick("stay")
    rows = rows_of(shot_report(stage, ("a.1", 0, "b.1")))
    assert (rows["Energy 3, armour 10"], rows["Focus, up to energy 9"]) == ("no damage", "6")


def test_a_volley_at_two_models_charts_how_many_are_destroyed():
    stage = Stage().place("a", "Hunter", (10, 10), (10, 12)).place("b", "Sabre", (20, 10), (20, 12))
    report = shot_report(stage.start().pick("shoot"), ("a.1", 0, "b.1"), ("a.2", 0, "b.2"))
    kill = 5 / 6 * 3 / 6  # it hits on 2+, and energy 11 damages armour 10 on 4+
    assert list(bars_of(report).values()) == pytest.approx([(1 - kill) ** 2, 2 * kill * (1 - kill), kill**2])


def test_a_template_shows_the_damage_of_a_hit_on_each_other_model_under_it():
    railgun = structs.replace(unit("Sabre").weapons[0], special=("Area",))
    stage = Stage().place("a", "Sabre", (10, 10), figures={"weapons": (railgun,)})
    stage.place("b", "Sabre", (20, 10), (20, 11.4)).start().pick("shoot")
    rows = rows_of(shot_report(stage, ("a.1", 0, "b.1")))
    assert rows["Template: Sabre 2"] == "0.3 damage a hit"  # energy 10 damages armour 10 on 5+


def test_a_move_shows_its_allowance_only_if_something_changes_it():
    stage = Stage().terrain("road", 0, 8, 48, 12).place("a", "Sabre", (10, 10))
    order = stage.start().game.decision
    assert order.preview(order.steer("a.1", (10, 13))).report is None
    assert values_of(order.preview(order.steer("a.1", (12, 10))).report) == ["4″", "6″"]


def test_a_move_shows_the_limit_of_each_weapon_that_it_would_silence():
    order = Stage().place("a", "Legionnaires", (10, 10)).start().game.decision
    (row,) = order.preview(order.steer("a.1", (11, 10))).report.rows
    assert (row.label, row.note) == ("No Missile Launcher shot", "after moving")


def test_the_sight_tool_gives_the_distance_and_the_hidden_share():
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Hunter", (16, 18)).start()
    assert values_of(stage.game.ruleset.sightline(stage.now, "a.1", "b.1").report) == ["10″", "0%", "none"]


def skirmish():
    """A Sabre faces a Hunter in the open, one in a barricade, and one behind a building."""
    stage = Stage().terrain("building", 20, 20, 28, 28).terrain("scattered", 32, 8, 36, 12)
    stage.place("a1", "Sabre", (24, 10)).place("b1", "Hunter", (14, 10)).place("b2", "Hunter", (34, 10))
    return stage.place("b3", "Hunter", (24, 46)).start(phase=Phase.PRIORITY)


@pytest.mark.parametrize(
    ("overlay", "values"), [("exposure", ["2"]), ("model", ["1", "1"]), ("threat", ["2", ""])]
)
def test_an_overlay_counts_the_enemies_that_see_are_seen_or_could_reach(overlay, values):
    assert values_of(overlay_report(skirmish(), overlay, "a1.1")) == values


@pytest.mark.parametrize(("is_countered", "count"), [(True, "0"), (False, "1")])
def test_the_threat_overlay_allows_for_countermeasures(is_countered, count):
    stage = Stage().place("a", "Sabre", (24, 4), figures={"has_active_countermeasures": is_countered})
    report = overlay_report(stage.place("b", "Sabre", (24, 44)).start(), "threat", "a.1")
    assert report.rows[0].value == count


def test_the_bars_of_an_overlay_deepen_in_colour_as_its_shading_does():
    bars = share_chart(np.array([[0, 1, 4, 7, 13]]))
    assert [bar.heat for bar in bars] == [None, 0, 3 / 12, 6 / 12, 1]


def test_the_bars_of_an_overlay_are_shares_of_the_ground_that_a_model_could_stand_on():
    stage = skirmish()
    look = next(overlay.look for overlay in stage.game.ruleset.overlays if overlay.id == "exposure")
    preview = look(stage.now, "a1.1")
    (counts,) = (mark.counts for mark in preview.marks if isinstance(mark, HeatMap))
    cells = [(counts == 0).sum(), (counts == 1).sum() + (counts == 2).sum(), (counts == 3).sum()]
    assert (counts < 0).any()
    assert list(bars_of(preview.report).values()) == pytest.approx([count / sum(cells) for count in cells])


def airlift():
    stage = Stage().place("a1", "Condor", (24, 24)).place("a2", "Sabre", "a1.1")
    return stage.place("b1", "Reaper", (4, 4), (6, 4)).start(phase=Phase.PRIORITY)


def test_the_aa_overlay_counts_the_weapons_that_are_ready():
    assert values_of(overlay_report(airlift(), "aa", "a1.1")) == ["2"]


def test_the_landing_overlay_gives_half_a_move_and_the_area_that_it_reaches():
    half_move, *_, area = values_of(overlay_report(airlift(), "landing", "a1.1"))
    assert (half_move, int(area)) == ("9″", pytest.approx(math.pi * 9**2, abs=1))


def test_a_drop_site_gives_the_loss_in_dp_and_in_models():
    stage = Stage().place("a1", "Condor", (24, 10)).place("a2", "Sabre", "a1.1", figures={"dp": 3})
    stage.place("b1", "Hunter", (24, 22)).place("b2", "Hunter", (14, 26)).start()
    # One Hunter hits on 2+, and does 1 damage on 4+ or 2 on a 6. The other would have to move first.
    loss = 5 / 6 * (2 / 6 + 2 * 1 / 6)
    assert values_of(overlay_report(stage, "drop", "a1.1")) == [
        "1 model",
        f"{loss:.1f} of 3 DP",
        "0.0 of 1",
        "1",
    ]


def test_the_timetable_gives_the_turn_on_which_a_squad_could_reach_a_focal_point():
    stage = Stage(focal_points=[(24, 10), (24, 17)]).place("a1", "Sabre", (24, 4))
    stage.place("b1", "Hunter", (44, 44)).start(phase=Phase.PRIORITY)
    # It drives 4″ a turn, and must come within 3″.
    assert values_of(overlay_report(stage, "reach", "a1.1")) == ["turn 2", "turn 4"]


@pytest.mark.parametrize(("gap", "is_in_range"), around(2))
@pytest.mark.parametrize(("transport", "rim"), [("Bear", 0), ("Raven Light Troopship", 1)])
def test_a_transports_preview_says_whether_its_infantry_could_enter(transport, rim, gap, is_in_range):
    stop = 20 - rim - gap, 22
    stage = house().place("a", transport, (stop[0] - 2, 22)).place("a2", "Legionnaires", "a.1").start()
    if "a" in stage.option_ids:
        stage.pick("a")
    row = stage.game.decision.preview(stage.moves(stop).routes).report.rows[-1]
    assert (row.rule, "in range to enter the building" in row.label) == ("7.2", is_in_range)
    assert ("2.01″ from the building, over 2″" in row.label) != is_in_range
    stage.move(stop, finish="unload")
    assert (stage.refusal(Moves((), "enter 0")) is None) == is_in_range


def test_the_threat_next_turn_leaves_out_this_turns_cards():
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Bear", (14, 10))
    energy = CardEffect("b", PrintedEffect(does=EffectKind.ENERGY, amount=9, to="friend"), "Test")
    battle = stage.start(card_effects=(energy,)).now
    assert len(odds(weapon_attack(battle, volley(("b.1", 0, "a.1")).shots[0], None))) > 1
    assert threatened_areas(battle, "a.1") == {}
