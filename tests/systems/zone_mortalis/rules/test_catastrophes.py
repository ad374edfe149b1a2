import pytest

from game.engine.dice import Dice
from game.engine.events import Removed
from game.engine.game import Checkpoint, Game, Step
from game.engine.odds import mean
from game.systems.zone_mortalis.rules.army.attack import models_lost
from game.systems.zone_mortalis.rules.queries.targets import read_shots
from game.systems.zone_mortalis.rules.state.setup import Catastrophe
from tests.systems.eggzone.staging import covers
from tests.systems.zone_mortalis.staging import DOOR, Deck, column

SECOND_DOOR = 3


def ship(*catastrophes):
    """Three sections, with each side's stand-in at an end."""
    return Deck(catastrophes=tuple(map(Catastrophe, catastrophes))).bulkhead().bulkhead(30, "locked")


@covers("Z8.1")
@pytest.mark.parametrize("total", range(2, 13))
def test_the_table_of_catastrophic_damage(total):
    state = ship().start("catastrophe", [total // 2, total - total // 2, 2, 1, 2]).state
    effects = [bool(state.burning), state.is_quaking, state.is_dark, bool(state.breached)]
    assert effects == [total in (2, 3), total in (4, 5), total in (10, 11), total == 12]


@covers("Z8.1")
def test_a_mission_may_fix_a_rounds_result():
    assert ship("no effect", "hull quake").start("catastrophe", round=2).state.is_quaking
    assert ship("no effect", "hull quake").start("catastrophe", [3, 4], round=3).dice_rolled == 2


@covers("Z8.2")
def test_every_section_rolls_for_fire_until_one_catches():
    deck = ship("wildfire").start("catastrophe", [2, 3, 4, 1, 6, 1])
    assert (deck.state.burning, deck.dice_rolled) == ((0, 2), 6)


@covers("Z8.2")
def test_a_merged_section_is_one_and_the_void_is_none_so_no_die_is_needed():
    deck = ship("wildfire").start("catastrophe", [1], opened=(DOOR,), breached=(2,))
    assert (deck.state.burning, deck.dice_rolled) == ((0, 1), 0)
    assert ship("wildfire").start("catastrophe", burning=(0, 1), breached=(2,)).dice_rolled == 0


@covers("Z8.2")
def test_a_unit_takes_d6_saveable_wounds_as_its_own_movement_ends():
    deck = (
        ship().a("Space Marine", *column(5, 3)).b("Ork Boy", (10, 2)).start(dice=[3, 3, 2, 1], burning=(0,))
    )
    deck.pick("stay", "leave it")
    assert (deck.alive("A1"), deck.alive("B1"), deck.dice_rolled) == (1, 1, 4)


@covers("Z8.2")
@pytest.mark.parametrize(("x", "is_caught"), [(18, True), (22, False)])
def test_a_unit_that_gets_out_in_time_is_not_burnt(x, is_caught):
    deck = Deck().wall(20, 0, 21, 24).a("Space Marine", (x, 12)).start(dice=[1, 6], burning=(0,)).pick("stay")
    assert ("Z8.2" in deck.rules_used) == is_caught


@covers("Z8.3")
def test_a_quake_lasts_the_round():
    deck = ship("hull quake", "no effect").start("catastrophe").until("move B1")
    assert deck.state.is_quaking
    assert not deck.until("move A1").state.is_quaking


@covers("Z8.4")
@pytest.mark.parametrize(
    ("before", "dice", "after"),
    [((), [4, 5], (SECOND_DOOR,)), ((DOOR,), [5, 4], ()), ((DOOR,), [4, 6], (DOOR, SECOND_DOOR))],
)
def test_a_surge_moves_each_airlock_on_a_five_even_a_locked_one(before, dice, after):
    assert ship("power surge").start("catastrophe", dice, opened=before).state.opened == after


@covers("Z8.4")
def test_the_lights_stay_out_until_the_next_surge():
    deck = ship("power surge", "no effect", "power surge").start("catastrophe", [1] * 4)
    assert deck.until("move B1").until("move A1").game.scene.is_dark
    assert not deck.until("move B1").until("move A1").game.scene.is_dark


@covers("Z8.4", "Z8.7")
def test_a_surge_spares_a_model_in_the_doorway_skips_a_wreck_and_spreads_fire():
    deck = ship("power surge").a("Space Marine", (20.5, 12))
    deck.start("catastrophe", [6], opened=(DOOR,), destroyed=(SECOND_DOOR,))
    assert (deck.state.opened, deck.dice_rolled) == ((DOOR,), 1)
    assert ship("power surge").start("catastrophe", [1, 5], burning=(1,)).state.burning == (1, 2)


@covers("Z8.6")
def test_a_collapse_hits_every_model_of_a_unit_at_strength_4_and_a_vehicle_mortally():
    deck = ship("structural collapse").a("Guardsman", *column(25, 3)).b("Dreadnought", (28, 3))
    deck.start("catastrophe", [2, 2, 2, 2, 1, 2, 2, 3, 3, 4, 5, 5], burning=(1,)).pick("leave it")
    assert (deck.state.breached, deck.state.burning) == ((1,), ())
    assert (deck.alive("A1"), deck.wounds("B1.1"), deck.dice_rolled) == (2, 5, 12)


@covers("Z8.6", "Z7.4")
def test_losses_to_a_collapse_count_in_the_rounds_first_turn():
    deck = ship("structural collapse").b("Guardsman", *column(25, 2))
    deck.start("catastrophe", [2, 1, 2, 1, 6, 1]).pick("leave it")
    assert (deck.asked, deck.state.turn.lost) == ("move A1", {"B1": 1})


@covers("Z8.6")
def test_a_later_spread_of_the_void_does_no_damage():
    deck = ship().a("Space Marine", (19.5, 12)).start(breached=(1,)).move(finish=f"open {DOOR}")
    assert (deck.state.breached, deck.dice_rolled) == ((0, 1), 0)


@covers("Z9.2")
def test_the_odds_of_a_blast_count_a_dreadnought_thrown_into_space():
    deck = Deck().a("Space Marine", (5, 12), weapons=["Frag grenade", "Boltgun"]).b("Dreadnought", (10, 12))
    volley = deck.start("shooting", breached=(0,)).game.decision
    shots = read_shots(volley.attacker.battle, volley.opening())
    assert volley.attacker.odds(shots, "B1")[-1] == pytest.approx((1 - 1 / 3**6) / 6)


@pytest.mark.soak
@pytest.mark.parametrize(("profile", "count"), [("Dreadnought", 1), ("Terminator", 3), ("Guardsman", 4)])
def test_the_odds_of_a_blast_in_the_void_are_those_of_many_throws(profile, count):
    deck = Deck().a("Space Marine", (5, 12), weapons=["Frag grenade"]).b(profile, *column(10, count))
    volley = deck.start("shooting", breached=(0,)).game.decision
    shots, arms, slain = volley.opening(), volley.attacker, []
    for seed in range(300):
        game = Game(deck.game.ruleset, deck.game.setup, Step(Checkpoint(deck.state, Dice(seed))))
        game.answer(shots)
        while game.decision and game.decision.prompt.topic == "casualties":
            game.answer(game.decision.default())
        texts = [event.text for event in game.events]
        morale = next((i for i, text in enumerate(texts) if "morale" in text), len(texts))
        slain.append(sum(isinstance(event.effect, Removed) for event in game.events[:morale]))
    expected = mean(models_lost(arms.odds(read_shots(arms.battle, shots), "B1"), arms.wounds_of("B1")))
    assert expected > 0.15
    assert sum(slain) / len(slain) == pytest.approx(expected, abs=0.06 * count)
