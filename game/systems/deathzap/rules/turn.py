"""Morale, and the close of a turn and of the game (X5.1, X6.1, X6.2)."""

from game.engine.announcements import announce, end_roll
from game.engine.events import Event, Stakes
from game.engine.rolls import roll_for
from game.engine.sides import add_for_side
from game.systems.deathzap.rules.battle import Battle, Play
from game.systems.deathzap.rules.forces import Grade
from game.systems.deathzap.rules.setup import Mission
from game.systems.deathzap.rules.state import Phase, Turn
from game.systems.skirmish.rules.display.news import ground_held, title_of
from game.systems.skirmish.rules.state.ids import UnitId
from game.words import at_least, with_verb


def morale_roll_needed(mission: Mission, grade: Grade, lost: int) -> int:
    """Return the lowest roll that passes the morale test of a unit that has lost some models (X5.1)."""
    bonus = {Grade.ELITE: mission.elite_morale, Grade.RECRUIT: mission.recruit_morale}.get(grade, 0)
    return min(max(lost + 1 - bonus, 1), 6)


async def end_turn(play: Play) -> None:
    """Test morale, score the centre, and go on to the next turn or end the game."""
    is_last = play.now.state.round == play.now.rounds
    must_test = [
        unit for unit in play.now.units_on_board(0, 1) if play.now.turn.lost.get(unit) and not is_last
    ]
    panicked = tuple(unit for unit in must_test if not _passes_morale(play, unit))
    battle = _score_centre(play).replace(turn=Turn(), panicked=panicked)
    play.now = battle.ended() if is_last else battle.replace(round=battle.state.round + 1, phase=Phase.ORDER)


def _passes_morale(play: Play, unit: UnitId) -> bool:
    battle, lost = play.now, play.now.turn.lost[unit]
    side, name = battle.units[unit].side, battle.name(unit)
    needed = morale_roll_needed(battle.mission, battle.profile(unit).grade, lost)
    if needed == 1:
        return True
    title = title_of(battle, unit, "tests morale", f"{lost} lost")
    play.log(Event(with_verb(name, f"tests morale, having lost {lost}"), "X5.1", side, title=title))
    if roll_for(play, 1, needed, f"Morale on {at_least(needed)}", "X5.1", stakes=Stakes(side, "Morale")):
        end_roll(play, "Passed")
        return True
    end_roll(play, "Panicked for the next turn")
    play.log(Event(with_verb(name, "is panicked for the next turn"), "X3.2", side))
    return False


def _score_centre(play: Play) -> Battle:
    battle = play.now
    if (side := battle.holder) is None:
        return battle
    text = with_verb(battle.side_name(side), f"is alone at the centre: {battle.mission.centre_vp} VP")
    play.log(Event(text, "X6.1", side))
    announce(play, ground_held(battle, side, "the centre", battle.mission.centre_vp))
    return battle.replace(held=add_for_side(battle.state.held, side))
