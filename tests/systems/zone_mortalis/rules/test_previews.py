"""The figures in Zone Mortalis's previews, against worked values."""

import pytest

from game.engine.marks import percent
from tests.reports import bars_of, labels_of, overlay_report, rows_of
from tests.systems.zone_mortalis.staging import Deck, weapon


def opening_volley(deck):
    order = deck.start("shooting").game.decision
    return order.preview(order.opening()).report


def test_a_charge_shows_the_way_the_roll_and_the_fire_that_meets_it():
    deck = Deck().a("Ork Boy", (2, 12)).b("Guardsman", (10.5, 12), weapons=["Bolt pistol"]).start("charge")
    option = deck.game.decision.options[0]
    assert (option.report.summary, labels_of(option.marks)) == ("58% to get there.", ["Needs 7: 58%"])
    assert bars_of(option.report) == pytest.approx({"falls short": 15 / 36, "gets there": 21 / 36})
    # It hits on 4+ if it passes the test, and on 6 if not. It wounds on 4+, and the save is a 6.
    slain = (2 / 6 * 3 / 6 + 4 / 6 * 1 / 6) * 3 / 6 * 5 / 6
    assert rows_of(option.report) == {
        "The way to within 1″": "6.5″",
        "Needed on 2D6": "7",
        f"Guardsman fires first: {percent(slain)} to destroy": "",
        "Reaction fire, as Orks": "2 or less",
        "If that fails, Overwatch hits on": "6",
    }


def test_the_move_of_a_charge_counts_the_models_that_could_fight():
    deck = Deck().a("Ork Boy", (2, 12), (0.6, 14)).b("Guardsman", (8, 12), weapons=()).start("charge", [3, 3])
    draft = deck.pick("B1").moves((6.5, 12), (4, 13))
    assert rows_of(deck.game.decision.preview(draft.routes).report)["Models near enough to fight"] == "1 of 2"


def test_a_shot_at_one_model_shows_each_roll_after_its_modifiers():
    gun = weapon("Bolt pistol", to_hit=-1, ap=-1)
    report = opening_volley(Deck().a("Space Marine", (2, 12), weapons=[gun]).b("Guardsman", (10, 12)))
    assert [(row.label, row.value) for row in report.rows] == [
        ("Bolt pistol", "1 attack"),
        ("Bolt pistol", "−1"),
        ("Hit, with BS 3+", "4+"),
        ("Wound, S4 against T3", "3+"),
        ("Save 5+, AP −1", "6"),
    ]
    slain = 3 / 6 * 4 / 6 * 5 / 6
    assert report.summary == f"{percent(slain)} to destroy."
    assert bars_of(report) == pytest.approx({"unharmed": 1 - slain, "destroyed": slain})


def test_a_volley_at_a_unit_charts_the_models_slain_and_not_the_wounds():
    deck = Deck().a("Space Marine", (2, 12), weapons=["Boltgun"])
    report = opening_volley(deck.b("Guardsman", (10, 12), (10, 13.5), wounds=2))
    wound = 4 / 6 * 4 / 6 * 4 / 6  # both of the two shots must wound to slay a model
    assert report.summary == f"{2 * wound:.1f} damage and {wound**2:.1f} of 2 slain on average."
    assert bars_of(report) == pytest.approx({"none": 1 - wound**2, "1 slain": wound**2, "all": 0})


def test_a_move_shows_its_allowance_and_the_models_that_would_hold_an_objective():
    deck = Deck(objectives=[(10, 12)]).a("Space Marine", (2, 12), (2, 13.5)).start()
    preview = deck.game.decision.preview(deck.moves((7, 12), (5, 13.5)).routes)
    rows = rows_of(preview.report)
    assert (rows["Move"], rows["By objective 1"], labels_of(preview.marks)) == ("6″", "1 model", ["5″ of 6″"])


@pytest.mark.parametrize(
    ("state", "fire", "charge"),
    [({}, "24″", "14″"), ({"is_dark": True}, "12″", "14″"), ({"is_quaking": True}, "24″", "10″")],
)
def test_the_threat_reaches_as_far_as_its_guns_and_a_move_with_a_usual_charge(state, fire, charge):
    report = overlay_report(Deck().a("Space Marine", (2, 12)).start(**state), "threat", "A1.1")
    assert [row.value for row in report.rows[:2]] == [f"up to {fire}", charge]


def test_the_sight_tool_measures_from_base_to_base():
    deck = Deck().a("Space Marine", (2, 12)).b("Guardsman", (10, 12)).start()
    report = deck.game.ruleset.sightline(deck.now, "A1.1", "B1.1").report
    assert rows_of(report)["Distance, base to base"] == "7″"
