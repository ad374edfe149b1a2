"""Why a move was chosen, in words, from the same figures that chose it."""

from game.engine.answers import Moves
from game.engine.decisions import Routes
from game.systems.eggzone.bot.evaluation.destinations import Places
from game.systems.eggzone.bot.evaluation.position import Outlook
from game.systems.eggzone.bot.evaluation.prospects import Prospects
from game.systems.eggzone.bot.shooting import chief_target
from game.systems.eggzone.bot.transports import is_about_to_be_fetched
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.queries.movement.leg import DROP, EMBARK, LEAVE, LOAD, UNLOAD, Leg, entered_by

_WORTH_A_WORD = 3  # points
_NOTHING_IN_IT = "Of the places in reach, there is little to choose between this and the rest."
_LATER = "From here it should have targets in the turns to come."


class Reasons:
    def __init__(self, outlook: Outlook, leg: Leg, places: Places) -> None:
        self._outlook, self._battle, self._leg, self._places = outlook, outlook.battle, leg, places
        self._own, self._is_flying = places.prospects, leg.unit.is_aircraft and not leg.is_landed

    def to_stay(self, standing: Routes, finish: str) -> str:
        leg, own = self._leg, self._own
        if leg.arrives:
            return f"Stay where it is: getting out here would not help it to {_aim(own)}."
        if is_about_to_be_fetched(self._outlook, leg.squad):
            return "Keep still: its transport can load it later this turn, unless it runs or shoots."
        is_there = own.is_there([route.path[0] for route in standing], self._is_flying)
        why = (
            f"it is in place to {_aim(own)}"
            if is_there
            else "no place in reach would gain more than it risks"
        )
        if leg.squad not in self._battle.state.split and not is_coherent(self._battle, leg.squad):
            return (
                f"Stay: {why}. It is out of coherency, so a move that left it apart would cost models (1.8)."
            )
        return f"Stay: {why}.{self._shot(standing, finish)}"

    def to_move(self, moves: Moves) -> str:
        own, finish = self._own, moves.finish
        if finish == LEAVE:
            return "Leave the table: the objective then counts double, and cannot be lost."
        if finish.startswith(EMBARK):
            return f"{self._battle.name(finish.removeprefix(EMBARK))} is its quickest way to {_aim(own)}."
        if (garrison := entered_by(finish)) is not None:
            return self._to_enter(garrison)
        if finish == LOAD:
            purpose = f"Stop here to {_aim(own)}."
        else:
            purpose = self._for_its_riders(moves) or self._for_itself(moves)
        return purpose + (self._gauntlet(moves) or self._shot(moves.routes, finish))

    def _for_its_riders(self, moves: Moves) -> str:
        own, is_a_stop = self._own, moves.finish in (UNLOAD, DROP)
        if own.posting or not own.riders or not (is_a_stop or self._outlook.stakes.turns_left):
            return ""
        cell = self._outlook.chart.cell(moves.routes[0].path[-1])
        keenest = max(own.riders, key=lambda rider: own.gain_by_unloading(rider, cell))
        rider = max(keenest.party if is_a_stop else own.party[1:], key=_urgency)
        how = "Unload here" if is_a_stop else "Carry on, to stop on a later turn"
        return f"{how}, for {self._battle.squad_name(rider.squad)} to {_aim(rider)}."

    def _for_itself(self, moves: Moves) -> str:
        """The part of the worth that grows most by the move."""
        own, places, chart = self._own, self._places, self._outlook.chart
        ends, flying = [route.path[-1] for route in moves.routes], self._leg.is_airborne(moves.finish)
        if own.is_there(ends, flying):
            return f"From here it is in place to {_aim(own)}."
        mission, there = own.mission_at(ends, flying), chart.cell(ends[0])
        if self._leg.arrives:
            gains = {f"From here it can go on to {_aim(own)}.": mission, _LATER: own.shots_later[there]}
        else:
            starts = [route.path[0] for route in moves.routes]
            here, peril = chart.cell(starts[0]), own.peril(flying)[there]
            gains = {
                f"This is a step on its way to {_aim(own)}.": mission
                - own.mission_at(starts, self._is_flying),
                "This is its best place to shoot from.": places.shots[there] - places.shots[here],
                _LATER: own.shots_later[there] - own.shots_later[here],
                "Fewer of the enemy's weapons bear on this place.": own.worth
                * (own.peril(self._is_flying)[here] - peril),
            }
        best = max(gains, key=gains.__getitem__)
        return best if gains[best] > 0.5 else _NOTHING_IN_IT

    def _to_enter(self, garrison: int) -> str:
        own, title = self._own, garrisons.title(self._battle, garrison)
        if own.serves_from(garrison):
            return f"Enter {title}, to {_aim(own)}."
        if garrisons.squads_in(self._battle, garrison, 1 - self._outlook.side):
            return f"Enter {title}, to fight the enemies in it."
        is_on_its_way = own.posting and self._outlook.stakes.turns_left
        return f"Enter {title}, for shelter{f' on its way to {_aim(own)}' if is_on_its_way else ''}."

    def _gauntlet(self, moves: Moves) -> str:
        path, fire = moves.routes[0].path, "AA" if self._leg.unit.is_aircraft else "Flame"
        risk = self._places.flight.risk(path)
        if self._places.flight.risk((path[0], path[-1])) > risk + _WORTH_A_WORD:
            return f" The path bends to avoid {fire}."
        return f" {fire} can react on the way." * (risk > _WORTH_A_WORD)

    def _shot(self, routes: Routes, finish: str) -> str:
        """Only a player that has asked the rules names a target."""
        if not (self._outlook.skill.checks_its_shots and self._places.target_from(routes[0].path[-1])):
            return ""
        target = chief_target(self._outlook, self._places.volley_after(routes, finish))
        return f" It will have a shot at {target}." if target else ""


def to_lie_low(outlook: Outlook, squad: str, garrison: int) -> str:
    own = Prospects(outlook, squad)
    if own.serves_from(garrison):
        return f"Stay inside, to {_aim(own)}."
    if outlook.postings.wants_a_lift(squad):
        return f"Wait inside for a transport, to {_aim(own)}."
    return "Stay inside: neither leaving nor a shot would gain more than it risks."


def _aim(own: Prospects) -> str:
    return own.posting.errand.deed if own.posting else "join the fight"


def _urgency(own: Prospects) -> tuple[float, float]:
    return own.posting.worth(0) if own.posting else 0, own.worth
