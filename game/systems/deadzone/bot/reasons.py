"""A plan in words, for a hint."""

from collections.abc import Sequence

from game.engine.marks import percent
from game.engine.odds import Odds
from game.systems.deadzone.bot.places import PlaceValues
from game.systems.deadzone.rules.actions.action import ModelAction
from game.systems.deadzone.rules.actions.aggression import GetMean
from game.systems.deadzone.rules.actions.blaze_away import BlazeAway
from game.systems.deadzone.rules.actions.grenades import ThrowGrenade
from game.systems.deadzone.rules.actions.melee import Fight, fights_of
from game.systems.deadzone.rules.actions.movement import BreakAway, MoveAction
from game.systems.deadzone.rules.actions.shooting import Shoot
from game.systems.deadzone.rules.army.forces import Skill
from game.table.cubes import Square, name_of
from game.words import and_list


def describe_plan(places: PlaceValues, actions: Sequence[ModelAction]) -> str:
    if not actions:
        return "Nothing that it can still do looks better than staying as it is."
    moves = [action for action in actions if isinstance(action, MoveAction)]
    why = _describe_place(places, moves[0].start, moves[-1].square) if moves and not moves[-1].enemies else ""
    return f"{', then '.join(map(describe_action, actions))}.{why}"


def describe_action(action: ModelAction) -> str:
    detail = _describe_odds(action)
    return f"{action.label} ({detail})" if detail else action.label


def _describe_odds(action: ModelAction) -> str:
    battle = action.battle
    match action:
        case Shoot():
            return _describe_kill_chance(action.odds)
        case Fight():
            return _describe_kill_chance(action.likeliest_exchange.damage_odds(1))
        case BlazeAway(blast=None):
            enemy = battle.occupants(action.square, 1 - action.side)[0]
            if battle.has(enemy, Skill.SENTRY):  # D5.7: its aggression cannot be lowered
                return f"{_describe_kill_chance(action.damage_odds(enemy))} {battle.name(enemy)}"
            return f"{percent(1 - action.degree_odds(enemy)[0])} to cow {battle.name(enemy)}"
        case BlazeAway(blast=blast) if blast:
            return f"the blast reaches {and_list(map(battle.name, blast.victims))}"
        case ThrowGrenade():
            caught = and_list(map(battle.name, action.blast(battle, action.square).victims)) or "nobody"
            return f"{percent(action.accuracy[-1])} to land there, and reach {caught}"
        case BreakAway():
            return f"{percent(action.chance)} to get away"
        case MoveAction() if action.enemies:
            fights = fights_of(battle.moved(action.model, action.square), action.model, is_moving_in=True)
            return f"{_describe_odds(fights[0])}, in a Fight with {battle.name(fights[0].target)}"
        case GetMean():
            return f"to be {action.after.word}"
    return ""


def _describe_kill_chance(damage: Odds) -> str:
    return f"{percent(damage[-1])} to kill"


def _describe_place(places: PlaceValues, start: Square, end: Square) -> str:
    """Return a sentence on why a plan's last square is good, or nothing if there is no clear reason."""
    battle, (worth, goal) = places.battle, places.goals[end]
    is_nearer = goal != end and worth > places.goals[start][0] and not places.evaluation.is_last_round
    enemies = and_list(map(battle.name, battle.occupants(goal, 1 - places.evaluation.side)))
    destination = "the centre" if goal in places.centre else enemies or f"a line of fire from {name_of(goal)}"
    merits = {
        "is on the centre": end in places.centre,
        "has cover": end in battle.cubes.cover,
        "is higher": battle.cubes.levels[end] > battle.cubes.levels[start],
        "is safer": places.danger(end) < places.danger(start),
        "has a better line of fire": not battle.engaged_with(places.model)
        and places.best_attack_gain(end) > places.best_attack_gain(start),
        f"is on the way to {destination}": is_nearer,
    }
    reasons = [merit for merit, holds in merits.items() if holds]
    return f" {name_of(end)} {and_list(reasons)}." if reasons else ""
