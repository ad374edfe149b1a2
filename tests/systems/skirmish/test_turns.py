"""Each game forgets the whole of its `Turn` when the turn ends."""

from msgspec import structs

from game.systems.deadzone.rules.state import state as deadzone
from game.systems.deathzap.rules import state as deathzap
from game.systems.zone_mortalis.rules.state import state as zone_mortalis
from tests.systems.deadzone.staging import Yard
from tests.systems.deathzap.staging import RECRUIT, Square, column
from tests.systems.zone_mortalis.staging import DOOR, Deck


def test_zone_mortalis_forgets_a_players_turn():
    lists = dict.fromkeys(("acted", "moved", "advanced", "fell_back", "charged", "were_charged"), ("A1",))
    turn = lists | {"lost": {"A1": 1}, "worked": (DOOR,), "is_defenders_pick": True}
    deck = Deck().bulkhead().a("Space Marine", (5, 5)).start("morale", turn=turn)
    assert deck.asked == "move B1"
    assert structs.replace(deck.state.turn, active="") == zone_mortalis.Turn()


def test_deathzap_forgets_a_turn():
    square = Square().a("Riflemen", *column(5, 2)).b("Riflemen", *column(40, 2))
    square.start("morale", "6 61", turn={"acted": ("A1",), "lost": {"A1": 1}, "grade": RECRUIT})
    assert (square.state.round, square.state.turn) == (2, deathzap.Turn())


def test_deadzone_forgets_a_round():
    turn = {"acted": ("A.1", "A.2", "B.1"), "lost": {"B.1": 1}, "activations": 1, "last": 1}
    yard = Yard().a("Human", "A1").a("Human", "B1").start(turn=turn)
    assert (yard.state.round, yard.state.turn) == (2, deadzone.Turn())
