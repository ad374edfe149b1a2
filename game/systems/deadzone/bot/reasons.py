"""A plan in words, for a hint."""

from collections.abc import Sequence

from game.engine.marks import percent
from game.engine.odds import Odds
from game.systems.deadzone.bot.places import Places
from game.systems.deadzone.rules.actions.action import Deed
from game.systems.deadzone.rules.actions.aggression import GetMean
from game.systems.deadzone.rules.actions.blaze_away import BlazeAway
from game.systems.deadzone.rules.actions.grenades import Throw
from game.systems.deadzone.rules.actions.melee import Fight, fights_of
from game.systems.deadzone.rules.actions.movement import BreakAway, Move
from game.systems.deadzone.rules.actions.shooting import Shoot
from game.systems.deadzone.rules.army.forces import Skill
from game.table.cubes import Square, name_of
from game.words import listed


def plan(places: Places, deeds: Sequence[Deed]) -> str:
    if not deeds:
        return "Nothing that it can still do looks better than staying as it is."
    moves = [deed for deed in deeds if isinstance(deed, Move)]
    why = _place(places, moves[0].start, moves[-1].square) if moves and not moves[-1].foes else ""
    return f"{', then '.join(map(step, deeds))}.{why}"


def step(deed: Deed) -> str:
    detail = _detail(deed)
    return f"{deed.label} ({detail})" if detail else deed.label


def _detail(deed: Deed) -> str:
    battle = deed.battle
    match deed:
        case Shoot():
            return _harm(deed.odds)
        case Fight():
            return _harm(deed.likeliest.damage(1))
        case BlazeAway(blast=None):
            foe = battle.occupants(deed.square, 1 - deed.side)[0]
            if battle.has(foe, Skill.SENTRY):  # D5.7: it cannot be cowed
                return f"{_harm(deed.damage(foe))} {battle.name(foe)}"
            return f"{percent(1 - deed.degrees(foe)[0])} to cow {battle.name(foe)}"
        case BlazeAway(blast=blast) if blast:
            return f"the blast reaches {listed(map(battle.name, blast.victims))}"
        case Throw():
            caught = listed(map(battle.name, deed.blast(battle, deed.square).victims)) or "nobody"
            return f"{percent(deed.accuracy[-1])} to land there, and reach {caught}"
        case BreakAway():
            return f"{percent(deed.chance)} to get away"
        case Move() if deed.foes:
            fights = fights_of(battle.moved(deed.model, deed.square), deed.model, is_moving_in=True)
            return f"{_detail(fights[0])}, in a Fight with {battle.name(fights[0].target)}"
        case GetMean():
            return f"to be {deed.after.word}"
    return ""


def _harm(damage: Odds) -> str:
    return f"{percent(damage[-1])} to kill"


def _place(places: Places, start: Square, end: Square) -> str:
    battle, (promise, goal) = places.battle, places.goals[end]
    is_nearer = goal != end and promise > places.goals[start][0] and not places.judge.is_last_round
    foes = listed(map(battle.name, battle.occupants(goal, 1 - places.judge.side)))
    errand = "the centre" if goal in places.centre else foes or f"a line of fire from {name_of(goal)}"
    merits = {
        "is on the centre": end in places.centre,
        "has cover": end in battle.cubes.cover,
        "is higher": battle.cubes.levels[end] > battle.cubes.levels[start],
        "is safer": places.danger(end) < places.danger(start),
        "has a better line of fire": not battle.engaged_with(places.model)
        and places.opening(end) > places.opening(start),
        f"is on the way to {errand}": is_nearer,
    }
    true = [merit for merit, holds in merits.items() if holds]
    return f" {name_of(end)} {listed(true)}." if true else ""
