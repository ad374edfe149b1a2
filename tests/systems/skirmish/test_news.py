"""The headlines of the three skirmishes."""

import pytest

from game.engine.edits import Remove
from game.engine.events import HeadlineKind as Kind
from tests.systems.deadzone.staging import Yard, score
from tests.systems.deathzap.staging import Square, column
from tests.systems.eggzone.rules.test_headlines import news
from tests.systems.zone_mortalis.rules.test_catastrophes import ship
from tests.systems.zone_mortalis.rules.test_mission import closing
from tests.systems.zone_mortalis.staging import Deck


@pytest.mark.parametrize(
    ("victim", "kind"), [("Dog", Kind.SQUAD_DESTROYED), ("Commander", Kind.COMMANDER_KILLED)]
)
def test_a_kill_in_deadzone_has_one_headline(victim, kind):
    yard = Yard().a("Tac", "A1").b(victim, "A3").b("Drone", "H8").start([8, 8, 8, *[7] * 6, *score(0, 6)])
    assert [item[:2] for item in news(yard.pick("shoot B.1"))] == [(kind, 1)]


def test_a_unit_is_announced_when_its_last_model_goes():
    square = Square().a("Riflemen", (5, 5)).b("Riflemen", *column(40, 2)).b("Wartomata", (30, 30)).start()
    square.game.edit(Remove("B1.1"))
    assert news(square) == []
    square.game.edit(Remove("B1.2"))
    assert [item[:3] for item in news(square)] == [(Kind.SQUAD_DESTROYED, 1, "Riflemen are destroyed")]


def test_a_character_is_a_leader_in_zone_mortalis():
    deck = Deck().a("Space Marine", (5, 5)).b("Warboss", (15, 5)).b("Ork Boy", (15, 15)).start()
    deck.game.edit(Remove("B1.1"))
    assert news(deck) == [(Kind.COMMANDER_KILLED, 1, "Warboss is killed", "Amber loses a leader.")]


def test_each_game_announces_the_ground_that_scores():
    yard = Yard(centre=("D4",)).a("Human", "D4").b("Dog", "H8").start(turn={"acted": ("A.1", "B.1")})
    square = Square().a("Riflemen", (24, 24)).b("Riflemen", (45, 45)).start("morale")
    deck = closing(Deck(objectives=[(10, 12), (10, 14)], objective_vp=2).a("Space Marine", (11, 13)))
    assert [
        item for stage in (yard, square, deck) for item in news(stage) if item[0] is Kind.POINT_TAKEN
    ] == [
        (Kind.POINT_TAKEN, 0, "Blue holds the centre", "It scores 1 VP."),
        (Kind.POINT_TAKEN, 0, "Blue holds the centre", "It scores 1 VP."),
        (Kind.POINT_TAKEN, 0, "Blue holds objectives 1 and 2", "It scores 4 VP."),
    ]


@pytest.mark.parametrize(("dice", "titles"), [([2, 2], ["Hull quake"]), ([3, 4], [])])
def test_a_catastrophe_is_announced_unless_it_has_no_effect(dice, titles):
    deck = ship().start("catastrophe", dice)
    assert [title for kind, _, title, _ in news(deck) if kind is Kind.CATASTROPHE] == titles
