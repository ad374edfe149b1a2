"""Splitting a unit's fire, by adding a target or by aiming one model."""

from game.engine.answers import Shots
from tests.systems.zone_mortalis.staging import Deck


def test_a_target_is_added_one_model_at_a_time_or_given_to_a_model_that_is_named():
    deck = Deck().a("Space Marine", (2, 10), (2, 12), (2, 14), weapons=["Bolt pistol"])
    deck.b("Guardsman", (10, 10), (10, 12)).b("Guardsman", (10, 17))
    decision = deck.start("shooting").until("shoot").game.decision
    first, second = (deck.now.members(unit)[0] for unit in ("B1", "B2"))
    together = decision.aim(Shots(()), first)
    once = decision.add_target(together, second)
    twice = decision.add_target(once, second)
    assert [sum(shot.target == "B2" for shot in shots.shots) for shots in (together, once, twice)] == [
        0,
        1,
        2,
    ]
    last = deck.now.members("A1")[-1]
    named = decision.aim_only_at(together, second, last)
    assert decision.check(named) and [shot.piece for shot in named.shots if shot.target == "B2"] == [last]
