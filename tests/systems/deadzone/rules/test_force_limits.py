from itertools import product

import pytest
from msgspec.structs import replace

from game.systems.deadzone.files.catalogue import catalogue
from game.systems.deadzone.rules.army import editing
from game.systems.deadzone.rules.army.forces import Force, Model, Skill
from game.systems.deadzone.rules.army.limits import (
    check_one_more,
    describe_slots,
    force_faults,
    slots,
    type_limit,
)
from tests.systems.eggzone.staging import covers

PROFILES = catalogue().profiles


def some(name, count=1, grenades=0):
    return (Model(PROFILES[name], grenades),) * count


def force(models):
    return Force("Ours", catalogue().force_limits().factions[models[0].profile.name], models)


def faults(models, budget=1000):
    return force_faults(force(models), catalogue().force_limits(budget))


def breaches(models, budget=1000):
    return [(fault.rule, fault.measured, fault.limit) for fault in faults(models, budget)]


@covers("D2.1")
def test_a_force_and_its_grenades_cost_no_more_than_the_budget():
    models = some("Tac", 2, grenades=1)
    assert [breaches(models, budget) for budget in (27, 26, 25)] == [[], [], [("D2.1", 26, 25)]]
    assert faults(models, 25)[0].text.endswith("Drop models or grenades worth 1 point")


@covers("D2.1")
def test_a_force_has_from_one_model_that_can_act_to_thirty():
    packs = [some("Stage 1A", 4) + some("Dog", dogs) for dogs in (25, 26, 27)]
    assert [breaches(pack) for pack in packs] == [[], [], [("D2.1", 31, 30)]]
    assert breaches(some("Dog")) == []
    assert ("D2.1", 0, 1) in breaches(some("Sentry gun"))
    assert [fault.rule for fault in force_faults(Force("None", "Rebs", ()), catalogue().force_limits())] == [
        "D2.1"
    ]


@covers("D2.2")
@pytest.mark.parametrize(
    ("leaders", "specialist", "trooper", "limits", "cause"),
    [
        ((), "Drone", "Human", (1, 2), "with no leader"),
        (some("Commander"), "Drone", "Human", (2, 6), "under a normal leader"),
        (some("Enforcer Captain"), "Engineer", "Tac", (4, 4), "under an Elite leader"),
        (some("Stage 1A"), "Stage 2A", "Dog", (4, 8), "under a Legion leader"),
        (some("Marauder Captain", 2), "Maw Beast", "Commando", (4, 12), "under its 2 leaders"),
    ],
)
def test_the_leaders_set_how_many_of_each_type_may_be_taken(leaders, specialist, trooper, limits, cause):
    for name, other, most in zip((specialist, trooper), (trooper, specialist), limits, strict=True):
        forces = [leaders + some(other) + some(name, count) for count in (most - 1, most, most + 1)]
        assert [breaches(own) for own in forces] == [[], [], [("D2.2", most + 1, most)]]
        assert type_limit(force(forces[2]), PROFILES[name]) == (most + 1, most)
        assert f"{cause} it may have {most} of each" in faults(forces[2])[0].text
    assert describe_slots(force(forces[0])).lower().startswith(cause.lower())


@covers("D2.2")
def test_each_type_has_an_allowance_of_its_own_and_leaders_have_none():
    assert breaches(some("Stage 3A HMG") + some("Stage 2A") + some("Stage 3A", 2) + some("Dog", 2)) == []
    assert breaches(some("Commander", 9)) == []
    assert type_limit(force(some("Commander", 9)), PROFILES["Commander"]) == (9, None)


@covers("D2.2")
def test_a_leader_who_is_both_elite_and_legion_counts_as_legion():
    both = Model(replace(PROFILES["Commander"], skills=(Skill.ELITE, Skill.LEGION)))
    assert slots(force((both,))) == (4, 8)
    assert slots(force((both, *some("Commander")))) == (6, 14)


@covers("D2.3")
def test_each_engineer_brings_one_sentry_gun_which_takes_no_slot():
    crew = some("Enforcer Captain") + some("Engineer", 4)
    assert [breaches(crew + some("Sentry gun", guns)) for guns in (3, 4, 5)] == [[], [], [("D2.3", 5, 4)]]
    assert faults(some("Tac") + some("Sentry gun"))[0].text.endswith("Drop 1, or add 1 Engineer")


@covers("D2.3")
def test_a_model_that_can_throw_buys_up_to_two_grenades():
    for name in ("Human", "Teraton"):  # the Teraton's own is not bought
        assert [breaches(some(name, grenades=count)) for count in (1, 2, 3)] == [[], [], [("D2.3", 3, 2)]]
    assert breaches(some("Dog", 2, grenades=1)) == [("D2.3", 1, 0)]
    assert breaches(some("Engineer") + some("Sentry gun", grenades=1)) == [("D2.3", 1, 0)]


@covers("D2.4")
def test_a_force_is_of_one_faction():
    (fault,) = faults(some("Human") + some("Commando", 2))
    assert (fault.rule, fault.measured, fault.limit) == ("D2.4", 2, 0)
    assert "Commando belongs to the Marauders" in fault.text


def test_every_breach_is_given_once_in_the_order_of_the_rules():
    models = some("Human", 2, grenades=3) + some("Dog") + some("Human")
    assert [rule for rule, *_ in breaches(models, 10)] == ["D2.1", "D2.2", "D2.3", "D2.4"]


def test_there_is_room_for_one_more_just_when_it_would_break_nothing():
    packs = some("Stage 1A", 4) + some("Dog", 26), some("Tac", 2), some("Engineer"), some("Commander", 4)
    for own, budget in product(map(force, packs), (29, 30, 70, 1000)):
        force_limits = catalogue().force_limits(budget)
        for profile in catalogue().factions[own.faction].values():
            breaks = force_faults(editing.with_one_more(own, profile), force_limits)
            room = check_one_more(own, profile, budget)
            assert room.rule in [fault.rule for fault in breaks] if breaks else room


def test_picked_models_stand_by_rank_and_the_last_to_go_is_the_one_with_grenades():
    own = Force("Ours", "Rebs", ())
    for name in ("Human", "Yndij", "Drone", "Human", "Commander"):
        own = editing.with_one_more(own, PROFILES[name])
    own = editing.with_one_fewer(editing.with_grenades(own, 3, 2), PROFILES["Human"])
    assert own.models == some("Commander") + some("Drone") + some("Human", grenades=2) + some("Yndij")
    assert editing.with_one_fewer(own, PROFILES["Teraton"]) == own
