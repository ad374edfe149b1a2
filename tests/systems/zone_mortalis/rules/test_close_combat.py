import pytest

from game.systems.zone_mortalis.rules.army.initiative import initiative
from game.systems.zone_mortalis.rules.queries.targets import AimedShot
from tests.systems.eggzone.staging import around, covers
from tests.systems.zone_mortalis.staging import DOOR, Deck, column


def charging(gap, dice=(), gun=None, faction="Adeptus Astartes", **state):
    deck = (
        Deck(("Orks", faction))
        .a("Ork Boy", (2, 12))
        .b("Space Marine", (3 + gap, 12), weapons=[gun] * bool(gun))
    )
    return deck.a("Warboss", (2, 0.5), move=0).wall(0, 1, 48, 2).start("charge", dice, **state)


@covers("Z6.1")
@pytest.mark.parametrize(("gap", "is_near"), around(12))
def test_a_target_is_within_twelve_inches(gap, is_near):
    assert (charging(gap).asked == "charge A1") == is_near


@covers("Z6.1")
@pytest.mark.parametrize(("gap", "gets_there"), around(8))
def test_the_roll_must_bring_a_model_within_an_inch(gap, gets_there):
    deck = charging(gap, [3, 4])
    assert deck.game.decision.options[0].report.chart[1].chance == pytest.approx(
        (21 if gets_there else 15) / 36
    )
    deck.pick("B1")
    assert (deck.asked == "close A1", deck.now.at("A1.1")) == (gets_there, (2, 12))
    if gets_there:
        assert deck.accept().now.engaged_with("A1") == ["B1"]


@covers("Z6.1")
def test_a_charge_must_end_engaged_and_keep_clear_of_units_that_were_not_named():
    def staged():
        deck = Deck().a("Ork Boy", (2, 12)).b("Guardsman", (8, 12), weapons=())
        return deck.b("Guardsman", (7, 14), weapons=()).start("charge", [6, 6]).pick("B1")

    deck = staged().pick("declare")
    assert [deck.try_move(at) for at in ((5.9, 12), (7, 12), (7, 11))] == ["Z6.1", "Z6.1", None]
    assert staged().pick("B2").try_move((7, 12)) is None


@covers("Z6.1")
def test_a_charge_is_measured_round_walls_and_a_closed_airlock_stops_it():
    def staged(y, **state):
        return Deck().bulkhead().a("Ork Boy", (19, y)).b("Guardsman", (22, y)).start("charge", **state)

    assert staged(12).asked != "charge A1"
    assert staged(2, opened=(DOOR,)).asked != "charge A1"
    option = staged(7, opened=(DOOR,)).game.decision.options[0]
    assert ("Needed on 2D6", "7") in [(row.label, row.value) for row in option.report.rows]


@covers("Z8.3")
@pytest.mark.parametrize(("gap", "gets_there"), around(6))
def test_a_quake_takes_two_inches_from_a_charge(gap, gets_there):
    assert (charging(gap, [3, 4], is_quaking=True).pick("B1").asked == "close A1") == gets_there


@covers("Z6.2", "Z6.3")
@pytest.mark.parametrize(
    ("test", "hit", "is_hit"), [(4, 3, True), (4, 2, False), (5, 5, False), (5, 6, True)]
)
def test_reaction_fire_hits_on_ballistic_skill_and_overwatch_on_a_six(test, hit, is_hit):
    deck = charging(8, [test, hit, 6, 1], "Bolt pistol").pick("B1")
    assert (deck.asked, deck.game.decision.prompt.side) == ("overwatch B1", 1)
    assert deck.accept().alive("A1") == (not is_hit)


@covers("Z6.3")
@pytest.mark.parametrize(
    ("value", "factions"),
    [
        (5, "Adeptus Custodes, Aeldari, Drukhari, Harlequins, Ynnari"),
        (4, "Adeptus Astartes, Heretic Astartes, Tyranids"),
        (
            4,
            "Chaos Daemons, The Inquisition, Sisters of Silence",
        ),
        (3, "Astra Militarum, Adeptus Mechanicus, Adeptus Ministorum, Genestealer Cults, Squats"),
        (2, "T’au Empire, Orks, Necrons"),
    ],
)
def test_each_faction_reacts_on_its_initiative_or_less(value, factions):
    assert {initiative(faction) for faction in factions.split(", ")} == {value}
    for die in (value, value + 1):
        deck = charging(8, [die, 5, 6, 1], "Bolt pistol", factions.split(", ")[0]).pick("B1").accept()
        assert deck.alive("A1") == (die > value)


def twice_charged(dice):
    deck = Deck(("Orks", "Aeldari")).a("Ork Boy", (2, 12)).a("Ork Boy", (18, 12))
    return (
        deck.b("Guardian", (10, 12), weapons=["Shuriken pistol"])
        .start("charge", dice)
        .pick("A1", "B1")
        .accept()
    )


@covers("Z6.3", "Z6.2")
def test_only_the_first_charger_meets_reaction_fire():
    deck = twice_charged([1, 1, 1, 1, 5, 1, 1]).pick("B1").accept()
    assert sum("react" in line for line in deck.log) == 1
    assert [line for line in deck.log if line.startswith("Hit on")] == ["Hit on 3+", "Hit on 6"]


@covers("Z6.2")
def test_an_engaged_unit_does_not_fire_at_a_second_charger():
    deck = twice_charged([1, 1, 6, 6, 6, 6]).accept().pick("B1")
    assert deck.asked == "close A2"


@covers("Z6.2", "Z6.3")
def test_overwatch_needs_sight_and_the_attempt_is_spent_without_it():
    deck = Deck().wall(5, 10, 6, 14).a("Ork Boy", (4, 12)).a("Ork Boy", (14, 12)).b("Space Marine", (7, 12))
    deck.start("charge", [1, 1]).pick("A1", "B1", "B1")
    assert (deck.asked, deck.game.decision.attacker.may_react) == ("overwatch B1", False)


@covers("Z6.3")
def test_the_attempt_renews_in_the_next_charge_phase():
    deck = charging(8, [1, 1, 1, 1, 3, 4], "Bolt pistol").pick("B1").accept().until("charge A1").pick("B1")
    assert (deck.state.round, deck.game.decision.attacker.may_react) == (2, True)


@covers("Z6.4")
@pytest.mark.parametrize(
    ("gun", "needed"),
    [
        ("Bolt pistol", 3),
        ("Shoota", 3),
        ("Boltgun", 3),
        ("Lascannon", 4),
        ("Assault cannon", 3),
        ("Frag grenade", 3),
    ],
)
def test_only_a_single_shot_heavy_weapon_reacts_at_minus_one(gun, needed):
    guns, shot = charging(5, (), gun).pick("B1").game.decision.attacker, AimedShot("B1.1", 0, "A1")
    assert (guns.reacting.attack(shot).hit_on, guns.attack(shot).hit_on) == (needed, 6)


@covers("Z6.4")
@pytest.mark.parametrize(("dice", "survivors"), [([1, 3], 1), ([1, 4, 2, 1], 0), ([6, 6, 2, 1], 0)])
def test_a_lascannon_in_reaction_fire_and_in_overwatch(dice, survivors):
    assert charging(5, dice, "Lascannon").pick("B1").accept().alive("A1") == survivors


def test_the_odds_of_overwatch_weigh_the_initiative_test():
    guns = charging(8, (), "Bolt pistol").pick("B1").game.decision.attacker
    hit = 4 / 6 * 4 / 6 + 2 / 6 * 1 / 6
    assert guns.odds([AimedShot("B1.1", 0, "A1")], "A1")[1] == pytest.approx(hit / 2 * 5 / 6)


@covers("Z7.1")
def test_chargers_fight_first_and_then_the_sides_take_turns():
    deck = Deck()
    for y in (2, 8, 14):
        deck.a("Guardsman", (9, y)).b("Guardsman", (10, y))
    deck.start("fight", turn={"charged": ("A3",)})
    order = []
    while deck.state.phase == "fight":
        order += [deck.asked] * deck.asked.startswith("fight")
        deck.answer((deck.game.decision.passes() or [deck.game.decision.default()])[0])
    assert order == [f"fight {unit}" for unit in ("A3", "A1", "B1", "A2", "B2", "B3")]


@covers("Z7.2")
@pytest.mark.parametrize(("far", "is_within"), around(3))
def test_a_pile_in_is_three_inches_towards_the_nearest_enemy(far, is_within):
    deck = Deck().a("Ork Boy", (9, 12), (6, 12), (3, 12)).b("Guardsman", (10, 12)).start("fight")
    assert deck.asked == "pile A1"
    assert deck.try_move(None, (8, 12), (3 + far, 12)) == (None if is_within else "Z7.2")
    assert deck.try_move(None, None, (3.5, 13.5)) is None
    assert deck.try_move((8.5, 12)) == "Z7.2"


@covers("Z7.2")
def test_consolidating_may_reach_a_new_enemy_who_then_fights():
    deck = Deck().a("Ork Boy", (9, 12)).b("Guardsman", (10, 12)).b("Guardsman", (13, 12))
    deck.start("fight", [6, 1, 1, 6, 1]).accept()
    assert (deck.asked, deck.alive("B1")) == ("consolidate A1", 0)
    assert deck.accept().asked == "fight B2"


@covers("Z7.3")
@pytest.mark.parametrize(("gap", "is_near"), around(1))
def test_the_second_rank_fights_and_the_third_does_not(gap, is_near):
    deck = Deck().a("Ork Boy", (9, 12), (8 - gap, 12), (7 - gap, 12)).b("Guardsman", (9 + 2, 12))
    deck.start("fight").pick("stay")
    tries = [deck.try_fire((f"A1.{i}", 1, "B1")) for i in (1, 2, 3)]
    assert tries == [None, None if is_near else "Z7.3", "Z7.3"]


@covers("Z7.3")
def test_melee_weapons_change_attacks_strength_and_the_roll_to_hit():
    deck = Deck().terrain("scattered", 8, 8, 16, 16).a("Ork Nob", (9, 12), weapons=["Choppa", "Power klaw"])
    deck.b("Space Marine", (10, 12)).start("fight")
    attacks = [deck.attack("A1.1", i, "B1") for i in range(3)]
    assert [(own.shots.number, own.hit_on, own.wound_on, own.save_on) for own in attacks] == [
        (4, 3, 3, 3),
        (3, 4, 2, 6),
        (3, 3, 3, 3),
    ]
    assert deck.try_fire(("A1.1", 0, "B1"), ("A1.1", 1, "B1")) == "Z7.3"


@covers("Z7.3", "Z9.1")
def test_the_void_sharpens_blows_too():
    deck = Deck().a("Ork Boy", (9, 12)).b("Space Marine", (10, 12)).b("Guardsman", (40, 2))
    deck.start("fight", [3, 1, 1, 4, 3], breached=(0,)).accept()
    assert deck.alive("B1") == 0


def shaken(lost, die):
    deck = Deck().b("Ork Boy", *column(30, 5))
    return deck.start("morale", [die], turn={"lost": {"B1": lost}})


@covers("Z7.4")
@pytest.mark.parametrize(("lost", "die", "left"), [(3, 3, 5), (3, 4, 4), (3, 6, 2), (1, 6, 4)])
def test_a_model_flees_for_each_point_over_leadership(lost, die, left):
    deck = shaken(lost, die)
    assert (deck.pick("leave it") if left < 5 else deck).alive("B1") == left


@covers("Z7.4")
def test_no_die_is_rolled_for_a_test_that_cannot_fail_and_losses_are_forgotten():
    deck = Deck().b("Ork Boy", *column(30, 5), leadership=7).start("morale", turn={"lost": {"B1": 1}})
    assert (deck.dice_rolled, deck.state.turn.lost) == (0, {})


@covers("Z7.4")
def test_a_models_death_counts_towards_the_test_of_that_turn():
    deck = Deck().a("Space Marine", (2, 12)).b("Ork Boy", *column(20, 2)).b("Guardsman", (47, 1))
    deck.start("shooting", [3, 4, 1, 6]).fire_all("B1").pick("leave it")
    assert (deck.alive("B1"), deck.game.scene.vp) == (0, (1, 0))
