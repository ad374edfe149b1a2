from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.errors import InputError
from game.systems.eggzone.rules.army.attack import Attack, Target, energies_after_focus, odds, roll_attack
from game.systems.eggzone.rules.army.keywords import apply_special_rules, parse_keywords
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from tests.systems.eggzone.staging import covers

PER_POINT = HouseRules(save_per_damage_point=True)


def attack(
    shots=1,
    accuracy=3,
    energy=7,
    armour=7,
    rules=(),
    dp=None,
    evasion=0,
    passive=None,
    types=(),
    house=STANDARD,
    **rest,
):
    return apply_special_rules(
        Attack(shots, accuracy, energy, Target(armour, dp, evasion, passive, types), house, **rest), rules
    )


def damage(shot, *dice):
    queue = list(dice)
    rolled = roll_attack(shot, lambda count, _: tuple(queue.pop(0) for _ in range(count)))
    assert queue == []
    return rolled.damage


class MoreDice(Exception):
    pass


def by_listing_every_roll(shot):
    """Run the dice code on every sequence of faces that it could ask for."""
    chances, sequences = Counter(), [()]
    while sequences:
        faces = sequences.pop()
        left = list(faces)

        def roll(count, _, left=left):
            if count > len(left):
                raise MoreDice(count)
            return tuple(left.pop(0) for _ in range(count))

        try:
            chances[roll_attack(shot, roll).damage] += Fraction(1, 6 ** len(faces))
        except MoreDice as more:
            sequences += [faces + extra for extra in product(range(1, 7), repeat=more.args[0])]
    return [float(chances[amount]) for amount in range(max(chances) + 1)]


RULES = ["AA-2", "Penetrative", "Focus-3", "Resilient", "Devastator-2", "Destroyer 5+", "Area", "Flame"]
FIGURES = [
    *("first_turn_penalty", "cover_penalty", "always_misses", "always_hits", "equal_energy_roll"),
    *("best_damage_roll", "double_damage_margin", "aa_reaction_penalty", "body_cover_penalty"),
    *("garrison_hit_roll", "first_turn_garrison_hit_roll", "aa_evasion_ignored", "blast_wild_miss"),
    *("blast_miss_energy_cut", "flame_reaction_penalty", "focus_limit", "focus_multiple"),
]
ANY_HOUSE_RULES = st.builds(HouseRules, **{key: st.integers(*STANDARD.range_of(key)) for key in FIGURES})


@settings(max_examples=200)
@given(
    st.builds(
        attack,
        shots=st.integers(0, 2),
        accuracy=st.sampled_from([None, 1, 3, 4, 6]),
        energy=st.integers(3, 11),
        armour=st.integers(2, 10),
        rules=st.lists(st.sampled_from(RULES), unique=True),
        dp=st.sampled_from([None, 1, 3]),
        evasion=st.integers(0, 3),
        turn=st.integers(1, 2),
        soft_cover_rule=st.sampled_from(["", "3.3"]),
        body_cover=st.booleans(),
        reaction=st.booleans(),
        types=st.sampled_from([(), ("Infantry",), ("Scenery",)]),
        house=st.just(STANDARD) | ANY_HOUSE_RULES,
    )
)
def test_the_odds_are_what_the_dice_code_does(shot):
    assert odds(shot) == pytest.approx(by_listing_every_roll(shot), abs=1e-12)


@pytest.mark.parametrize(
    "shot",
    [
        attack(2, 4, 9, 7, passive=5),
        attack(1, 2, 11, 7, ["Devastator-2"], passive=4, house=PER_POINT),
        attack(2, 5, 7, 7, ["Destroyer 6+"], passive=5, house=PER_POINT),
        attack(3, 4, 3, 5, ["Focus-3"]),
        attack(4, 5, 4, 8, ["Focus-3"], dp=1),
        attack(2, 5, 8, 7, ["Area"], house=HouseRules(blast_wild_miss=0, blast_miss_energy_cut=0)),
        attack(2, 2, 8, 7, ["Area"], house=HouseRules(always_misses=3, blast_wild_miss=2)),
        attack(1, 4, 9, 7, ["Area"], passive=4, house=HouseRules(double_damage_margin=1, always_hits=4)),
        attack(3, 3, 3, 9, ["Focus-3"], house=HouseRules(focus_limit=1, focus_multiple=3)),
    ],
)
def test_the_odds_with_saves_and_long_bursts_are_what_the_dice_code_does(shot):
    assert odds(shot) == pytest.approx(by_listing_every_roll(shot), abs=1e-12)


@pytest.mark.parametrize(
    ("over", "by_face"),
    [
        (-1, [0, 0, 0, 0, 0, 1]),
        (0, [0, 0, 0, 0, 1, 1]),
        (1, [0, 0, 0, 1, 1, 2]),
        (2, [0, 0, 1, 1, 2, 2]),
        (3, [0, 1, 1, 2, 2, 2]),
        (6, [0, 1, 1, 2, 2, 2]),
    ],
)
@covers("3.4")
def test_the_damage_chart(over, by_face):
    assert [damage(attack(energy=7 + over), 3, face) for face in range(1, 7)] == by_face


def test_energy_two_under_the_armour_cannot_damage_and_rolls_no_die():
    assert damage(attack(energy=5), 3) == 0


def test_body_cover_takes_one_off_for_both_tests():
    assert [damage(attack(energy=10, body_cover=True), 3, face) for face in range(1, 7)] == [0, 0, 1, 1, 2, 2]


@covers("3.3")
def test_modifiers_add_up_but_a_one_misses_and_a_six_hits():
    assert attack(accuracy=1).hit_on == 2
    assert attack(accuracy=1, turn=1, soft_cover_rule="3.3").hit_on == 5
    assert attack(accuracy=2, evasion=1, reaction=True).hit_on == 5
    assert attack(accuracy=5, turn=1, soft_cover_rule="3.3", evasion=4, reaction=True).hit_on == 6


@pytest.mark.parametrize(("rule", "evasion", "needed"), [("AA-0", 2, 2), ("AA-4", 4, 4), ("AA-2", 1, 2)])
@covers("12.3")
def test_aa_ignores_two_evasion_whatever_its_number(rule, evasion, needed):
    assert attack(accuracy=2, evasion=evasion, rules=[rule]).hit_on == needed


def test_penetrative_damages_anything_on_a_six():
    assert [damage(attack(energy=3, rules=["Penetrative"], body_cover=True), 3, face) for face in (5, 6)] == [
        0,
        1,
    ]


def test_resilient_takes_no_doubles():
    assert damage(attack(energy=12, rules=["Resilient"]), 3, 6) == 1


@pytest.mark.parametrize(
    ("types", "face", "expected"), [(("Infantry",), 2, 2), (("Infantry",), 4, 4), (("Vehicle",), 4, 2)]
)
@covers("12.8")
def test_devastator_multiplies_after_the_double_against_its_types(types, face, expected):
    assert (
        damage(attack(energy=12, rules=["Devastator-2 (Infantry, Scenery)"], types=types), 3, face)
        == expected
    )


@covers("12.9")
def test_destroyer_needs_a_shot_that_could_damage():
    assert damage(attack(energy=6, rules=["Destroyer 5+"]), 5) == 2
    assert damage(attack(energy=6, rules=["Destroyer 5+"]), 4, 5) == 0
    assert damage(attack(energy=5, rules=["Destroyer 5+"]), 5) == 0


def test_a_passive_save_cancels_a_hit_or_by_option_one_point():
    assert damage(attack(energy=12, passive=5), 3, 6, 5) == 0
    assert damage(attack(energy=12, passive=5), 3, 6, 4) == 2
    assert damage(attack(energy=12, passive=5, house=PER_POINT), 3, 6, 5, 4) == 1


@pytest.mark.parametrize(
    ("energy", "armour", "hits", "energies"),
    [(4, 10, 3, (9,)), (3, 10, 6, (9, 9)), (5, 11, 3, (10,)), (4, 2, 3, (4, 4, 4)), (4, 5, 2, (7,))],
)
@covers("12.7")
def test_focus_pools_hits_up_to_nine_or_double(energy, armour, hits, energies):
    assert (
        energies_after_focus(attack(shots=hits, energy=energy, armour=armour, rules=["Focus-3"]), hits)
        == energies
    )


def test_focus_cannot_pass_its_cap():
    assert odds(attack(shots=10, energy=4, armour=11, rules=["Focus-3"])) == pytest.approx([1])


@pytest.mark.parametrize(("lost", "shots"), [(0, 4), (1, 3), (4, 0), (5, 0)])
def test_reduced_loses_shots_with_dp(lost, shots):
    assert attack(shots=4, rules=["Reduced-1"], shooter_dp_lost=lost).shots == shots


@pytest.mark.parametrize("spelling", ["Destroyer 5+", "destroyer (5+)", " DESTROYER-5 "])
@covers("1.5")
def test_keywords_are_read_as_cards_spell_them(spelling):
    (keyword,) = parse_keywords((spelling,))
    assert (keyword.rule.name, keyword.number) == ("Destroyer", 5)


@pytest.mark.parametrize("spelling", ["Focus", "Sparkle-2", ""])
def test_unknown_or_unfinished_keywords_are_refused(spelling):
    with pytest.raises(InputError):
        parse_keywords((spelling,))
