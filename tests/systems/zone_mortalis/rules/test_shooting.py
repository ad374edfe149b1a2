import math
from collections import Counter
from itertools import product

import pytest

from game.systems.zone_mortalis.rules.army.attack import wound_on
from game.systems.zone_mortalis.rules.queries.targets import AimedShot
from tests.systems.eggzone.staging import around, covers
from tests.systems.zone_mortalis.staging import DOOR, Deck, column, weapon


def duel(gap=15, dice=(), gun="Boltgun", target="Ork Boy", count=1, state=None, **figures):
    deck = Deck().a("Space Marine", (2, 12), weapons=[gun]).b(target, *column(3 + gap, count), **figures)
    return deck.b("Guardsman", (47, 1)).start("shooting", dice, **state or {})


@covers("Z5.1")
@pytest.mark.parametrize(("gap", "is_in_range"), around(24))
def test_range_is_from_base_to_base(gap, is_in_range):
    deck = (
        Deck().a("Space Marine", (2, 12)).b("Ork Boy", (3 + gap, 12)).b("Ork Boy", (9, 2)).start("shooting")
    )
    assert deck.try_fire(("A1.1", 0, "B1")) == (None if is_in_range else "Z5.1")


@covers("Z5.1")
@pytest.mark.parametrize(("y", "is_seen"), [(12.48, True), (12.52, False)])
def test_a_sliver_of_a_base_is_enough_to_see(y, is_seen):
    deck = Deck().wall(8, 12, 9, 24).a("Space Marine", (2, 12)).b("Ork Boy", (14, y)).b("Ork Boy", (9, 2))
    assert deck.start("shooting").try_fire(("A1.1", 0, "B1")) == (None if is_seen else "Z5.1")


@covers("Z5.1", "Z5.2")
def test_an_engaged_unit_fires_only_pistols_at_the_closest_and_nobody_fires_into_a_fight():
    deck = Deck().a("Space Marine", (9, 5)).a("Space Marine", (5, 9)).b("Ork Boy", (10, 5))
    deck.b("Ork Boy", (9, 3.2)).b("Ork Boy", (14, 9)).start("shooting").pick("A1")
    tries = [("A1.1", 0, "B1"), ("A1.1", 1, "B1"), ("A1.1", 1, "B2"), ("A1.1", 1, "B3")]
    assert list(map(deck.try_fire, tries)) == ["Z5.1", None, "Z5.2", "Z5.2"]
    deck.pick("hold")
    assert (deck.try_fire(("A2.1", 0, "B1")), deck.try_fire(("A2.1", 0, "B3"))) == ("Z5.1", None)


@covers("Z5.1")
@pytest.mark.parametrize(
    ("screen", "wounds", "is_target"), [(9.99, 6, False), (10, 6, True), (9, 9, False), (9, 10, True)]
)
def test_a_small_character_is_a_target_only_when_closest(screen, wounds, is_target):
    deck = Deck().a("Space Marine", (2, 2)).b("Warboss", (12, 2), wounds=wounds).b("Ork Boy", (2, 2 + screen))
    assert deck.start("shooting").try_fire(("A1.1", 0, "B1")) == (None if is_target else "Z5.1")


@covers("Z5.1")
def test_an_enemy_out_of_sight_shields_no_character():
    deck = Deck().wall(0, 4, 6, 5).a("Space Marine", (2, 2)).b("Warboss", (12, 2)).b("Ork Boy", (2, 7))
    assert deck.start("shooting").try_fire(("A1.1", 0, "B1")) is None


@covers("Z5.2")
@pytest.mark.parametrize(("gap", "is_close"), around(12))
def test_rapid_fire_doubles_within_half_range(gap, is_close):
    assert duel(gap).attack("A1.1", 0, "B1").shots.number == 1 + is_close


@covers("Z5.2")
@pytest.mark.parametrize(("gun", "needed"), [("Lascannon", 4), ("Boltgun", 3), ("Shoota", 3)])
def test_only_heavy_weapons_suffer_for_moving(gun, needed):
    assert duel(gun=gun, state={"turn": {"moved": ("A1",)}}).attack("A1.1", 0, "B1").hit_on == needed


@covers("Z5.2")
def test_a_model_picks_pistol_grenade_or_gun_and_a_unit_throws_one_grenade():
    deck = Deck().a("Space Marine", (2, 2), (2, 4)).b("Ork Boy", (6, 3)).start("shooting")
    gun, pistol, frag = (("A1.1", i, "B1") for i in range(3))
    assert [deck.try_fire(gun, pistol), deck.try_fire(gun, frag), deck.try_fire(gun, gun)] == [
        "Z5.2",
        "Z5.2",
        "Z5.3",
    ]
    assert (deck.try_fire(frag, ("A1.2", 3, "B1")), deck.try_fire(frag, ("A1.2", 0, "B1"))) == ("Z5.2", None)


@covers("Z5.3", "Z5.4", "Z5.5")
@pytest.mark.parametrize(("dice", "survivors"), [([2], 1), ([3, 3], 1), ([3, 4, 6], 1), ([3, 4, 5], 0)])
def test_a_shot_hits_wounds_and_is_saved_in_turn(dice, survivors):
    deck = duel(dice=dice).fire_all("B1")
    assert (deck.alive("B1"), deck.dice_rolled) == (survivors, len(dice))


@covers("Z5.3", "Z5.5")
def test_a_one_always_misses_and_always_fails_to_save():
    deck = (
        Deck().terrain("scattered", 10, 0, 20, 24).a("Captain", (2, 2), weapons=[weapon("Boltgun", to_hit=2)])
    )
    attack = deck.b("Terminator", (15, 2)).start("shooting").attack("A1.1", 0, "B1")
    assert (attack.hit_on, attack.save_on) == (2, 2)


@covers("Z5.3")
def test_a_flamer_rolls_for_its_hits_and_not_to_hit():
    deck = duel(6, [3, 4, 4, 1, 1, 1], "Flamer", count=2).fire_all("B1")
    assert (deck.alive("B1"), deck.dice_rolled) == (0, 6)


@covers("Z5.4")
def test_the_wound_table():
    assert [wound_on(strength, 4) for strength in range(1, 10)] == [6, 6, 5, 4, 3, 3, 3, 2, 2]
    assert [wound_on(strength, 7) for strength in (3, 4, 13, 14)] == [6, 5, 3, 2]


@covers("Z5.5")
@pytest.mark.parametrize(("ap", "needed"), [(0, 2), (-2, 4), (-3, 5), (-4, 5)])
def test_the_invulnerable_save_is_taken_when_it_is_better(ap, needed):
    assert duel(gun=weapon("Boltgun", ap=ap), target="Terminator").attack("A1.1", 0, "B1").save_on == needed


@covers("Z5.5")
@pytest.mark.parametrize(
    ("target", "y", "needed"), [("Space Marine", 3.9, 2), ("Space Marine", 4.1, 3), ("Dreadnought", 3.9, 3)]
)
def test_cover_is_for_infantry_that_is_all_in_it(target, y, needed):
    deck = Deck().terrain("scattered", 10, 0, 20, 4).a("Space Marine", (2, 2)).b(target, (15, 2), (15, y))
    assert deck.start("shooting").attack("A1.1", 0, "B1").save_on == needed


@covers("Z5.6")
def test_damage_does_not_spill_and_the_owner_picks_who_takes_it():
    deck = duel(dice=[3, 2, 6], gun="Lascannon", target="Ork Nob", count=3).fire_all("B1")
    assert (deck.asked, deck.game.decision.prompt.side) == ("casualty B1", 1)
    deck.pick("B1.3")
    assert [deck.wounds(f"B1.{i}") for i in (1, 2, 3)] == [2, 2, 0]


@covers("Z5.6")
def test_a_wounded_model_takes_the_next_wound():
    deck = duel(6, [3, 3, 4, 4, 1, 1], target="Ork Nob", count=3).fire_all("B1").pick("B1.2")
    assert [deck.wounds(f"B1.{i}") for i in (1, 2, 3)] == [2, 0, 2]


@covers("Z5.6")
def test_left_to_itself_the_game_keeps_the_chain_whole():
    deck = Deck().a("Space Marine", (2, 12)).b("Ork Boy", (19, 9.5), (20, 12), (19, 14.5))
    deck.start("shooting", [3, 4, 1]).fire_all("B1").pick("leave it")
    assert (deck.alive("B1"), deck.wounds("B1.2")) == (2, 1)


@covers("Z5.7")
def test_a_grenade_makes_its_most_attacks_and_rerolls_each_failed_wound_once():
    hits, wounds, again, saves = [3, 3, 3, 1, 1, 1], [5, 4, 1], [5, 4], [1, 1]
    deck = duel(6, hits + wounds + again + saves, "Frag grenade", count=2).fire_all("B1")
    assert (deck.alive("B1"), deck.dice_rolled) == (0, 13)


@covers("Z5.7")
def test_a_krak_grenade_has_one_attack_and_still_rolls_its_damage():
    deck = duel(6, [3, 1, 3, 1, 3], "Krak grenade", "Dreadnought", toughness=5).fire_all("B1")
    assert (deck.wounds("B1.1"), deck.dice_rolled) == (6, 5)


@covers("Z5.8")
@pytest.mark.parametrize(("gap", "is_within"), around(6))
def test_an_aura_rerolls_ones_within_its_range(gap, is_within):
    deck = Deck().a("Space Marine", (2, 12)).a("Captain", (2, 11 - gap)).b("Ork Boy", (20, 12))
    deck.b("Ork Boy", (40, 2)).start("shooting", [1, 3, 4, 1]).fire_all("B1")
    assert (deck.alive("B1"), "Z5.8" in deck.rules_used) == (not is_within, is_within)


@covers("Z5.8")
@pytest.mark.parametrize(
    ("y", "opened", "reaches"), [(12, (DOOR,), True), (12, (), False), (7, (DOOR,), False)]
)
def test_an_aura_does_not_work_through_a_wall_or_a_closed_airlock(y, opened, reaches):
    deck = (
        Deck().bulkhead().a("Space Marine", (22, y)).a("Captain", (19, y), weapons=()).b("Ork Boy", (30, y))
    )
    assert deck.start("shooting", opened=opened).attack("A1.1", 0, "B1").rerolls_ones == reaches


@covers("Z8.5")
@pytest.mark.parametrize(("gap", "is_near"), around(12))
def test_night_fighting_stops_shots_past_twelve_inches(gap, is_near):
    deck = Deck().a("Space Marine", (2, 12)).b("Ork Boy", (3 + gap, 12)).b("Ork Boy", (2, 2))
    assert deck.start("shooting", is_dark=True).try_fire(("A1.1", 0, "B1")) == (None if is_near else "Z8.5")


@covers("Z9.1")
@pytest.mark.parametrize(
    ("gun", "target", "wound", "save"),
    [
        ("Lasgun", "Space Marine", 5, 3),
        ("Boltgun", "Space Marine", 4, 4),
        ("Boltgun", "Terminator", 4, 2),
        ("Boltgun", "Dreadnought", 5, 3),
        ("Frag grenade", "Space Marine", 4, 4),
        ("Flamer", "Space Marine", 3, 4),
        ("Krak grenade", "Ork Nob", 3, 6),
    ],
)
def test_the_cold_void(gun, target, wound, save):
    attack = duel(5, (), gun, target, state={"breached": (0,)}).attack("A1.1", 0, "B1")
    assert (attack.wound_on, attack.save_on) == (wound, save)


def blasted(target, count, tests, hits=1, **figures):
    dice = [3] * hits + [1] * (6 - hits) + [1] * 2 * hits + tests
    return duel(5, dice, "Frag grenade", target, count, {"breached": (0,)}, **figures).fire_all("B1")


@covers("Z9.2")
@pytest.mark.parametrize(
    ("target", "die", "survivors"),
    [("Ork Boy", 4, 1), ("Ork Boy", 5, 0), ("Dreadnought", 5, 1), ("Dreadnought", 6, 0)],
)
def test_a_survivor_of_a_blast_must_roll_its_strength_and_never_a_six(target, die, survivors):
    assert blasted(target, 1, [die]).alive("B1") == survivors


@covers("Z9.2")
@pytest.mark.parametrize(("die", "survivors"), [(4, 1), (5, 0)])
def test_a_flamer_is_a_blast_too(die, survivors):
    deck = duel(5, [1, 1, die], "Flamer", state={"breached": (0,)}).fire_all("B1")
    assert ("Z9.2" in deck.rules_used, deck.alive("B1")) == (True, survivors)


@covers("Z9.2")
def test_each_hit_tests_a_different_survivor_of_the_owners_choice():
    deck = blasted("Ork Boy", 3, [1, 6], hits=2).pick("B1.2")
    assert deck.option_ids == ["leave it", "B1.1", "B1.3"]
    assert deck.pick("B1.3").now.members("B1") == ["B1.1", "B1.2"]
    assert blasted("Ork Boy", 1, [1], hits=3).dice_rolled == 6 + 6 + 1


@covers("Z9.2")
@pytest.mark.parametrize(("gun", "breached"), [("Frag grenade", ()), ("Flamer", ()), ("Boltgun", (0,))])
def test_the_stars_take_nobody_without_both_a_blast_and_the_void(gun, breached):
    deck = duel(5, [3, 1] + [1] * 12, gun, state={"breached": breached}).fire_all("B1")
    assert "Z9.2" not in deck.rules_used


def test_the_odds_are_those_of_every_fall_of_the_dice():
    """One rokkit with a re-roll and D3 damage, against every combination of its five dice."""
    gun = weapon("Krak grenade", range=24)

    def staged(dice=()):
        deck = Deck().a("Space Marine", (2, 12), weapons=[gun]).b("Dreadnought", (9, 12), left=2)
        return deck.b("Guardsman", (47, 1)).start("shooting", dice)

    odds, lost = staged().game.decision.attacker.odds([AimedShot("A1.1", 0, "B1")], "B1"), Counter()
    # One face stands for all that do the same, and is weighted by how many those are.
    stages = [{1: 2, 3: 4}, {1: 4, 5: 2}, {1: 4, 5: 2}, {1: 3, 4: 3}, {1: 2, 3: 2, 5: 2}]
    for dice in product(*stages):
        thrown = [*dice[:2], *dice[2:3] * (dice[1] == 1), *dice[3:]]
        weight = math.prod(stage[face] for stage, face in zip(stages, dice, strict=True)) / 6**5
        lost[2 - staged(thrown).fire_all("B1").wounds("B1.1")] += weight
    assert odds == pytest.approx([lost[0], lost[1], lost[2]])
