"""Claiming and scoring focal points at the end of a turn (9.4)."""

from game.engine.announcements import announce
from game.engine.events import Event, Headline, HeadlineKind
from game.engine.sides import add_for_side
from game.systems.eggzone.rules.queries.missions.focal_points import (
    are_claimed_this_turn,
    loyalty_after,
    point_name,
)
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.steps.play import Play
from game.words import with_verb


def score_turn(play: Play) -> None:
    """Settle who holds each focal point and score them, from the first scoring turn on (9.4.3, 9.4.6)."""
    battle = play.now
    if not are_claimed_this_turn(battle):
        return
    loyalty = []
    for i, (point, before) in enumerate(zip(battle.focal_points, battle.state.loyalty, strict=True)):
        after, rule = loyalty_after(battle, point, before)
        loyalty.append(after)
        if after != before:
            fate = "turns neutral" if after is None else f"is claimed by {battle.side_name(after)}"
            play.log(Event(f"{point_name(i)} {fate}", rule, after, also=("9.4.1",)))
            announce(play, _change_of_hands(battle, i, before, after))
    play.now = battle.replace(loyalty=tuple(loyalty))
    scenario_points = len(battle.setup.scenario.focal_points)
    for side, name in enumerate(map(battle.side_name, (0, 1))):
        state = play.now.state
        if gained := loyalty[:scenario_points].count(side) * battle.rules.fp_per_point:
            play.now = play.now.replace(fp=add_for_side(state.fp, side, gained))
            play.log(
                Event(
                    f"{name} gains {gained} FP, and has {state.fp[side] + gained}",
                    "9.4.6",
                    side,
                    also=("9.4.2",),
                )
            )
        # A point that was found by an intel search scores intel (9.3.2).
        if gained := loyalty[scenario_points:].count(side) * battle.rules.found_point_intel:
            play.now = play.now.replace(intel=add_for_side(state.intel, side, gained))
            play.log(Event(f"{name} gains {gained} intel from the points found", "9.3.2", side))


def _change_of_hands(battle: Battle, index: int, before: int | None, after: int | None) -> Headline:
    """Return the news that a focal point has been taken, or has turned neutral."""
    name, at = point_name(index).lower(), battle.focal_points[index]
    if after is None:
        assert before is not None
        title = with_verb(battle.side_name(before), f"loses {name}")
        return Headline(HeadlineKind.POINT_LOST, title, "It is contested, and turns neutral.", before, at=at)
    title = with_verb(battle.side_name(after), f"takes {name}")
    text = "It was neutral." if before is None else f"It was held by {battle.side_name(before)}."
    return Headline(HeadlineKind.POINT_TAKEN, title, text, after, at=at)
