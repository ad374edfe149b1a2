"""Morale tests, and the end of a turn, a round and the game (Z1.2, Z7.4, Z10.3)."""

from game.engine.announcements import announce
from game.engine.events import Event, Stakes
from game.engine.sides import add_for_side
from game.systems.skirmish.rules.display.news import ground_held, title_of
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.rules.queries import objectives
from game.systems.zone_mortalis.rules.state.battle import Battle, Play
from game.systems.zone_mortalis.rules.state.state import Phase, Turn
from game.systems.zone_mortalis.rules.steps.casualties import BoardingCasualties
from game.words import and_list, plural, possessive_of, with_verb


def begin_turn(play: Play, side: int) -> None:
    play.log(Event(f"{possessive_of(play.now.side_name(side))} turn", "Z1.2", side))
    play.now = play.now.in_phase(Phase.MOVEMENT).replace(side=side)


async def end_turn(play: Play) -> None:
    """Test morale, then start the other side's turn, or score the round and go on to the next."""
    state = play.now.state
    for unit in play.now.units_on_board(state.side, 1 - state.side):
        await _test_morale(play, unit)
    play.now = play.now.replace(turn=Turn())
    if play.now.is_wiped_out:
        return
    if state.side == state.first:
        begin_turn(play, 1 - state.side)
        return
    _score_objectives(play)
    if state.round == play.now.setup.mission.rounds:
        play.now = play.now.ended()
    else:
        play.now = play.now.replace(
            round=state.round + 1, side=state.first, phase=Phase.CATASTROPHE, is_quaking=False
        )


def highest_safe_morale_roll(battle: Battle, unit: UnitId) -> int:
    """Return the highest roll with which a unit passes its morale test (Z7.4)."""
    leadership = max(battle.profile(model).leadership for model in battle.members(unit))
    return leadership - battle.turn.lost.get(unit, 0)


async def _test_morale(play: Play, unit: UnitId) -> None:
    battle, lost = play.now, play.now.turn.lost.get(unit, 0)
    if not lost or (highest_safe := highest_safe_morale_roll(battle, unit)) >= 6:
        return
    side, name = battle.units[unit].side, battle.name(unit)
    dice = play.roll(1, f"for {possessive_of(name)} morale")
    fleeing = max(dice[0] - highest_safe, 0)
    working = f"{dice[0]} + {lost} lost, against Leadership {highest_safe + lost}"
    text = with_verb(name, f"{'fails' if fleeing else 'passes'} morale: {working}")
    play.log(
        Event(
            text,
            "Z7.4",
            side,
            dice=dice,
            successes=(int(not fleeing),),
            stakes=Stakes(side, "Morale", max(highest_safe, 0)),
            title=title_of(battle, unit, "tests morale", f"{lost} lost"),
            label=f"Pass on {highest_safe} or less" if highest_safe > 0 else "No roll passes",
            result="Failed" if fleeing else "Passed",
        )
    )
    if fleeing:
        await BoardingCasualties(play, unit).flee(fleeing)


def _score_objectives(play: Play) -> None:
    vp = play.now.setup.mission.objective_vp
    numbers_by_side: dict[int, list[str]] = {}
    for i, at in enumerate(objectives.sites(play.now)):
        battle = play.now
        if (side := objectives.holder(battle, at)) is not None:
            models, name = objectives.model_counts(battle, at), battle.side_name(side)
            text = with_verb(name, f"holds objective {i + 1}, {max(models)} to {min(models)}: {vp} VP")
            play.log(Event(text, "Z10.2", side))
            play.now = battle.replace(held=add_for_side(battle.state.held, side))
            numbers_by_side.setdefault(side, []).append(str(i + 1))
    for side, numbers in numbers_by_side.items():
        held = f"{plural('objective', len(numbers))} {and_list(numbers)}"
        announce(play, ground_held(play.now, side, held, vp * len(numbers)))
