"""What a click on a target does, what every target is marked with, and why a target is refused."""

import math
from itertools import product

import pytest

from game.engine.answers import Shots
from game.engine.marks import Label, Ring, Tone, percent
from game.records import replace
from game.systems.eggzone.rules.proposals.shooting.losses import losses
from game.systems.eggzone.rules.queries.shooting.targeting import area_attacks
from game.table.measure import step
from tests.systems.eggzone.rules.test_attack import by_listing_every_roll
from tests.systems.eggzone.staging import Stage, unit, volley

NOTHING = Shots(())
RAILGUN, GATLING = 0, 1


def sabres(count=3, **model):
    return Stage().place("a", "Sabre", *[(10, 10 + 2 * i) for i in range(count)], **model)


def aiming(stage):
    """Hold position and aim. A spare target, behind the tanks, makes sure that the question is asked."""
    return stage.place("b9", "Hunter", (2, 2)).start().pick("stay").game.decision


def hunters_and_warriors():
    return aiming(
        sabres().place("b", "Hunter", (24, 8), (24, 12), (24, 16)).place("b2", "Warriors", (20, 19))
    )


def targets(shots, weapon=RAILGUN):
    return sorted(shot.target for shot in shots.shots if shot.weapon == weapon)


def chances(decision, draft):
    marks = decision.preview(draft).marks
    return {mark.piece: (mark.text, mark.tone) for mark in marks if isinstance(mark, Label) and mark.piece}


def test_a_click_spreads_over_a_squad_and_insisting_does_not():
    decision = hunters_and_warriors()
    assert targets(decision.aim(NOTHING, "b.2")) == ["b.1", "b.2", "b.3"]
    assert targets(decision.aim_only_at(NOTHING, "b.2")) == ["b.2"] * 3


@pytest.mark.parametrize("clicked", ["b.1", "b.2", "b.3"])
def test_the_very_model_that_is_clicked_is_shot_at(clicked):
    decision = aiming(sabres(1).place("b", "Hunter", (24, 8), (24, 12), (24, 16)))
    assert targets(decision.aim(NOTHING, clicked)) == [clicked]


def test_one_models_weapons_are_aimed_and_the_rest_left():
    decision = hunters_and_warriors()
    aimed = decision.aim_only_at(decision.aim_only_at(NOTHING, "b.1"), "b9.1", "a.3")
    assert [shot.target for shot in aimed.shots if shot.weapon == RAILGUN] == ["b.1", "b.1", "b9.1"]


def test_adding_a_target_takes_the_idle_weapons_and_keeps_every_other_target():
    decision = hunters_and_warriors()
    added = decision.add_target(decision.aim(NOTHING, "b.1"), "b2.1")
    assert (targets(added), targets(added, GATLING)) == (["b.1", "b.2", "b.3"], ["b2.1"] * 3)


def test_adding_a_target_again_moves_one_more_weapon():
    decision = aiming(sabres().place("b", "Hunter", (24, 8), (24, 16)))
    once = decision.add_target(decision.aim_only_at(NOTHING, "b.1"), "b.2")
    assert targets(once) == ["b.1", "b.1", "b.2"]
    assert targets(decision.add_target(once, "b.2")) == ["b.1", "b.2", "b.2"]


def test_each_squad_in_reach_has_one_chance_which_is_that_of_listing_every_roll():
    decision = hunters_and_warriors()
    draft = decision.aim_only_at(NOTHING, "b.2")
    missed = math.prod(by_listing_every_roll(aim.attack)[0] for aim in decision.aims_for(draft))
    shown = chances(decision, draft)
    assert shown.keys() == {"b.1", "b2.1", "b9.1"}
    assert shown["b.1"] == (f"{percent(1 - missed)} to kill", Tone.BAD)
    assert shown["b9.1"] == (chances(decision, decision.aim(NOTHING, "b9.1"))["b9.1"][0], Tone.PLAIN)


def test_only_models_that_can_be_harmed_are_ringed():
    decision = aiming(sabres(1).place("b", "Hunter", (34, 10), (34.01, 12)).place("b2", "Marauder", (20, 20)))
    assert {mark.at for mark in decision.preview(NOTHING).marks if isinstance(mark, Ring)} == {
        (34, 10),
        (2, 2),
    }


def test_a_held_building_is_marked_once_and_an_empty_one_only_when_pointed_at():
    stage = sabres(1).terrain("building", 16, 4, 20, 8).terrain("building", 16, 14, 20, 18)
    decision = aiming(stage.indoors("b", "Warriors").indoors("b2", "Warriors"))

    def about_buildings(pointed):
        marks = decision.preview(NOTHING, pointed).marks
        return [mark.at for mark in marks if isinstance(mark, Label) and mark.text.endswith("building")]

    assert about_buildings(None) == [(18, 6)]
    assert about_buildings("garrison 1") == [(18, 6), (18, 16)]


def test_a_mixed_volley_gives_the_expected_loss_of_each_target():
    decision = hunters_and_warriors()
    draft = volley(("a.1", RAILGUN, "b.1"), ("a.2", RAILGUN, "b.2"), ("a.3", GATLING, "b2.1"))
    first, second, third = (by_listing_every_roll(aim.attack) for aim in decision.aims_for(draft))
    wounds = sum(chance * min(amount, unit("Warriors").dp) for amount, chance in enumerate(third))
    (section,) = decision.preview(draft).report.sections
    assert [row.value for row in section.rows] == [
        f"{2 - first[0] - second[0]:.1f} destroyed",
        f"{wounds:.1f} DP",
    ]


def test_a_squads_loss_counts_the_squadmates_under_a_template():
    blast = {"weapons": (replace(unit("Sabre").weapons[RAILGUN], special=("Area",)),)}
    decision = aiming(sabres(1, figures=blast).place("b", "Hunter", (24, 10), (24, 11.4)))
    (aim,) = decision.aims_for(volley(("a.1", 0, "b.1")))
    splash, attack = area_attacks(decision.battle, aim)["b.2"], aim.attack
    kills = []
    for to_hit, on_target, on_mate in product(range(1, 7), repeat=3):
        is_hit = to_hit >= attack.hit_on
        energy = attack.energy if is_hit else attack.near_miss_energy
        is_struck = is_hit or to_hit in attack.near_miss_faces
        dead = (
            is_struck and attack.damage_result(on_target, energy),
            is_hit and splash.damage_result(on_mate, energy),
        )
        kills.append(sum(map(bool, dead)))
    loss = losses(decision.battle, [aim])["b"]
    assert loss.destroyed == pytest.approx(sum(kills) / len(kills))
    assert loss.kill_chance == pytest.approx(1 - kills.count(0) / len(kills))


def refusal(stage, target="b.1", weapon=None):
    return aiming(stage).aim(NOTHING, target, weapon and ("a.1", weapon))


def test_out_of_range_is_about_the_weapon_that_could_hurt_and_its_remedy_works():
    why = refusal(sabres(1).place("b", "Hunter", (36.25, 10)))
    assert (why.rule, why.measured, why.limit) == ("3.2", 26.25, 24)
    assert why.text.startswith("Avenger Railgun at Hunter") and why.text.endswith("Move 2.3″ closer")
    assert targets(refusal(sabres(1).place("b", "Hunter", (36.25 - 2.3, 10)))) == ["b.1"]


@pytest.mark.parametrize(("angle", "turn", "way"), [(64.5, 20, "right"), (-64.5, -20, "left")])
def test_out_of_arc_says_which_way_to_turn_and_that_works(angle, turn, way):
    at = step((10, 10), angle, 8)
    why = refusal(sabres(1).place("b", "Warriors", at), weapon=GATLING)
    assert (why.rule, why.text.split(". ")[-1]) == ("1.9", f"Turn 20° {way}")
    assert refusal(sabres(1, facing=turn).place("b", "Warriors", at), weapon=GATLING).shots


def test_out_of_sight_shows_a_place_from_which_it_can_be_shot():
    def behind_a_building(at):
        return (
            Stage().terrain("building", 14, 9, 16, 13).place("a", "Sabre", at).place("b", "Hunter", (20, 10))
        )

    why = refusal(behind_a_building((10, 10)))
    (spot,) = (mark.at for mark in why.marks if isinstance(mark, Ring))
    assert why.text.endswith(f"Move {10 - spot[1]:g}″ along the arrow to see it")
    assert targets(refusal(behind_a_building(spot))) == ["b.1"]


def test_an_aircraft_a_friend_and_thick_armour_each_have_their_own_reason():
    stage = sabres(2, figures={"weapons": (unit("Sabre").weapons[GATLING],)})
    stage.place("b", "Marauder", (20, 20)).place("b2", "Hunter", (20, 10)).place("b3", "Warriors", (20, 14))
    decision = aiming(stage)
    flying, friend = decision.aim(NOTHING, "b.1"), decision.aim(NOTHING, "a.2")
    assert (flying.rule, flying.text.endswith("Any weapon can once it has landed")) == ("5.5", True)
    assert friend.text == "Sabre 2 is on your own side. Click an enemy"
    harmless = decision.aim(NOTHING, "b2.1")
    enough = unit("Hunter").armour - 1  # with which a 6 does damage
    assert (harmless.rule, harmless.limit) == ("3.4", enough)
    assert harmless.text.endswith(f"It takes energy {enough} or more")
    wasted = decision.aim(NOTHING, "b2.1", ("a.1", 0))  # which the rules allow
    assert decision.weapons(wasted)[0].detail == "cannot damage it"


def test_hidden_infantry_out_of_reach_are_explained_by_their_building():
    stage = sabres(1).terrain("building", 14, 4, 16, 16, 8).terrain("building", 24, 9, 26, 11, 2)
    why = refusal(stage.indoors("b", "Warriors", piece=1))
    assert (why.rule, "deep inside" in why.text, "Out of sight" in why.text) == ("8.1", True, True)


def test_a_weapon_with_no_target_names_the_nearest_miss():
    decision = aiming(sabres(1).place("b", "Warriors", step((10, 10), 64.5, 8)))
    row = decision.weapons(NOTHING)[GATLING]
    assert (row.verdict.rule, row.detail) == ("1.9", "Warriors: Turn 20° right")
