"""Why a move was chosen, in words, from the same figures that chose it."""

from typing import assert_never

from game.engine.decisions import Routes
from game.systems.eggzone.bot.evaluation.destinations import Destinations
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.evaluation.prospects import SquadProspects
from game.systems.eggzone.bot.evaluation.reach import SquadMove
from game.systems.eggzone.bot.shooting import main_target_name
from game.systems.eggzone.bot.transports import is_about_to_be_picked_up
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.missions.victory import objective_worth
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.queries.movement.endings import (
    Drop,
    Embark,
    Ending,
    Enter,
    Land,
    LeaveTable,
    Load,
    PlainMove,
    Unload,
)
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.ids import SquadId

_WORTH_MENTIONING = 3  # points of risk from reaction fire
_NO_CLEAR_GAIN = "Of the places in reach, there is little to choose between this and the rest."
_LATER = "From here it should have targets in the turns to come."


class MoveReasons:
    """Writes the sentences that explain one leg of a move, or the choice to stay, for a hint."""

    def __init__(self, evaluation: Evaluation, leg: Leg, destinations: Destinations) -> None:
        self._evaluation, self._battle, self._leg = evaluation, evaluation.battle, leg
        self._destinations, self._prospects = destinations, destinations.prospects
        self._is_flying = leg.unit.is_aircraft and not leg.is_landed

    def reason_to_stay(self, standing: Routes, ending: Ending) -> str:
        """Explain why the squad stays put. `standing` and `ending` are the move that changes nothing."""
        leg, prospects = self._leg, self._prospects
        if leg.arrives:
            return f"Stay where it is: getting out here would not help it to {_purpose(prospects)}."
        if is_about_to_be_picked_up(self._evaluation, leg.squad):
            return "Keep still: its transport can load it later this turn, unless it runs or shoots."
        is_in_place = prospects.is_in_place([route.path[0] for route in standing], self._is_flying)
        why = (
            f"it is in place to {_purpose(prospects)}"
            if is_in_place
            else "no place in reach would gain more than it risks"
        )
        if leg.squad not in self._battle.state.split and not is_coherent(self._battle, leg.squad):
            return (
                f"Stay: {why}. It is out of coherency, so a move that left it apart would cost models (1.8)."
            )
        return f"Stay: {why}.{self._shot_note(standing, ending)}"

    def reason_to_move(self, move: SquadMove) -> str:
        match move.ending:
            case LeaveTable():
                return self._reason_to_leave()
            case Embark(carrier):
                return f"{self._battle.name(carrier)} is its quickest way to {_purpose(self._prospects)}."
            case Enter(garrison):
                return self._reason_to_enter(garrison)
            case Load():
                reason = f"Stop here to {_purpose(self._prospects)}."
            case PlainMove() | Land() | Unload() | Drop():
                reason = self._riders_reason(move) or self._main_gain(move)
            case _:
                assert_never(move.ending)
        return reason + (self._reaction_note(move) or self._shot_note(move.routes, move.ending))

    def _riders_reason(self, move: SquadMove) -> str:
        """Explain a transport's move by its passengers' task, or return "" if they are not the reason."""
        prospects, is_a_stop = self._prospects, move.ending in (Unload(), Drop())
        if (
            prospects.assignment
            or not prospects.riders
            or not (is_a_stop or self._evaluation.values.turns_left)
        ):
            return ""
        cell = self._evaluation.grid.cell(move.routes[0].path[-1])
        gains_most = max(prospects.riders, key=lambda rider: prospects.gain_by_unloading(rider, cell))
        rider = max(gains_most.with_riders if is_a_stop else prospects.with_riders[1:], key=_urgency)
        how = "Unload here" if is_a_stop else "Carry on, to stop on a later turn"
        return f"{how}, for {self._battle.squad_name(rider.squad)} to {_purpose(rider)}."

    def _main_gain(self, move: SquadMove) -> str:
        """Explain a move by the part of the squad's worth that it raises most."""
        prospects, destinations, grid = self._prospects, self._destinations, self._evaluation.grid
        ends, flying = [route.path[-1] for route in move.routes], self._leg.is_airborne(move.ending)
        if prospects.is_in_place(ends, flying):
            return f"From here it is in place to {_purpose(prospects)}."
        mission, there = prospects.mission_worth_at(ends, flying), grid.cell(ends[0])
        if self._leg.arrives:
            gains = {
                f"From here it can go on to {_purpose(prospects)}.": mission,
                _LATER: prospects.shots_later[there],
            }
        else:
            starts = [route.path[0] for route in move.routes]
            here = grid.cell(starts[0])
            progress = mission - prospects.mission_worth_at(starts, self._is_flying)
            danger_avoided = prospects.danger(self._is_flying)[here] - prospects.danger(flying)[there]
            gains = {
                f"This is a step on its way to {_purpose(prospects)}.": progress,
                "This is its best place to shoot from.": destinations.shots[there] - destinations.shots[here],
                _LATER: prospects.shots_later[there] - prospects.shots_later[here],
                "Fewer of the enemy's weapons bear on this place.": prospects.worth * danger_avoided,
            }
        best = max(gains, key=gains.__getitem__)
        return best if gains[best] > 0.5 else _NO_CLEAR_GAIN

    def _reason_to_leave(self) -> str:
        battle = self._battle
        if not (held := objectives.carried_with_cargo(battle, self._leg.movers)):
            return "Leave the table, with the rest of the squad that has the objective."
        carried = battle.state.objectives[held[0]]
        if_held = objective_worth(battle.rules, carried.is_intel, is_extracted=False)
        if_extracted = objective_worth(battle.rules, carried.is_intel, is_extracted=True)
        if if_extracted <= if_held:
            return "Leave the table: the objective then cannot be lost."
        worth = f"{if_extracted} {'intel' if carried.is_intel else 'VP'}"
        return f"Leave the table: the objective is then worth {worth}, not {if_held}, and cannot be lost."

    def _reason_to_enter(self, garrison: int) -> str:
        prospects, title = self._prospects, garrisons.title(self._battle, garrison)
        if prospects.can_do_task_from(garrison):
            return f"Enter {title}, to {_purpose(prospects)}."
        if garrisons.squads_in(self._battle, garrison, 1 - self._evaluation.side):
            return f"Enter {title}, to fight the enemies in it."
        if prospects.assignment and self._evaluation.values.turns_left:
            return f"Enter {title}, for shelter on its way to {_purpose(prospects)}."
        return f"Enter {title}, for shelter."

    def _reaction_note(self, move: SquadMove) -> str:
        path, fire = move.routes[0].path, "AA" if self._leg.unit.is_aircraft else "Flame"
        risk = self._destinations.reaction_risk.risk(path)
        if self._destinations.reaction_risk.risk((path[0], path[-1])) > risk + _WORTH_MENTIONING:
            return f" The path bends to avoid {fire}."
        return f" {fire} can react on the way." if risk > _WORTH_MENTIONING else ""

    def _shot_note(self, routes: Routes, ending: Ending) -> str:
        """Name the target that the squad will have. Only a player that checks its shots by the rules does."""
        if not (
            self._evaluation.difficulty.checks_shots and self._destinations.target_from(routes[0].path[-1])
        ):
            return ""
        target = main_target_name(self._evaluation, self._destinations.volley_after(routes, ending))
        return f" It will have a shot at {target}." if target else ""


def reason_to_stay_inside(evaluation: Evaluation, squad: SquadId, garrison: int) -> str:
    prospects = SquadProspects(evaluation, squad)
    if prospects.can_do_task_from(garrison):
        return f"Stay inside, to {_purpose(prospects)}."
    if evaluation.assignments.wants_lift(squad):
        return f"Wait inside for a transport, to {_purpose(prospects)}."
    return "Stay inside: neither leaving nor a shot would gain more than it risks."


def _purpose(prospects: SquadProspects) -> str:
    return prospects.assignment.task.purpose if prospects.assignment else "join the fight"


def _urgency(prospects: SquadProspects) -> tuple[float, float]:
    """Rank a rider by the worth of its task, and then by its own worth."""
    return (prospects.assignment.worth(0) if prospects.assignment else 0), prospects.worth
