"""What the log says of a volley."""

from tests.systems.eggzone.staging import Stage, covers


def volley_lines(stage):
    """The volley's lines, each with its dice, from the first shot to the end of the activation."""
    events = [event for event in stage.game.events if event.text]
    first = next(i for i, event in enumerate(events) if " at " in event.text)
    return [(event.text, *event.dice) for event in events[first:]]


def two_sabres():
    stage = Stage().place("a", "Sabre", (10, 10), (10, 12)).place("b", "Hunter", (20, 10), (20, 12))
    return stage.place("b2", "Warriors", (16, 14), dp=1)


@covers("3.2")
def test_a_kill_comes_under_the_weapon_that_made_it_when_fire_is_split():
    stage = two_sabres().start([6, 6, 1]).pick("stay").fire(("a.1", 0, "b.1"), ("a.2", 0, "b.2"))
    assert volley_lines(stage)[:7] == [
        ("Sabre 1: Avenger Railgun at Hunter 1",),
        ("Hit on 3+", 6),
        ("Damage on 3+", 6),
        ("Hunter 1 is destroyed",),
        ("Sabre 2: Avenger Railgun at Hunter 2",),
        ("Hit on 3+", 1),
        ("Hunter 2 is unharmed",),
    ]


@covers("3.2")
def test_a_later_weapon_still_fires_at_a_model_that_an_earlier_one_destroyed():
    stage = two_sabres()
    stage.start([6, 6, 1, 1]).pick("stay").fire(("a.1", 0, "b2.1"), ("a.2", 1, "b2.1"))
    assert [line[0].split(" at ")[0] for line in volley_lines(stage)[3:7]] == [
        "Warriors 2 is destroyed",
        "Sabre 2: Gatling Gun",
        "Hit on 3+",
        "Already destroyed: Warriors 2",
    ]


def warriors_at(target, dice):
    stage = Stage().place("a", "Warriors", (10, 10), (10, 12)).place("b", target, (16, 11))
    return stage.start(dice).pick("stay").fire(("a.1", 0, "b.1"), ("a.2", 0, "b.1"))


@covers("12.7")
def test_each_weapon_that_would_focus_has_its_own_rows_of_dice():
    stage = warriors_at("Bear", [6, 6, 1, 1, 1, 6, 6, 6, 1, 1, 4])
    assert volley_lines(stage)[1:6] == [
        ("Warriors 1: hit on 3+", 6, 6, 1, 1, 1),
        ("Too few hits to Focus on armour 8",),
        ("Warriors 2: hit on 3+", 6, 6, 6, 1, 1),
        ("Focus to E9: damage on 4+", 4),
        ("Bear takes 1 damage, 1 DP left",),
    ]


@covers("12.7")
def test_weapons_that_gain_nothing_by_focus_share_a_row():
    assert volley_lines(warriors_at("Pungari", [1] * 10))[1] == ("Hit on 3+", *[1] * 10)


def test_hits_that_are_too_few_to_focus_say_so_among_the_dice():
    stage = warriors_at("Bear", [6, 6, 1, 1, 1] * 2)
    assert [event.label for event in stage.game.events].count("Too few hits to Focus on armour 8") == 2
