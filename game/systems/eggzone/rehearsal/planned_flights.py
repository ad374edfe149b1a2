"""A player that flies a plan's flights as they are drawn, and leaves all else to another player."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from game.bot.playout import Player
from game.engine.answers import Answer, Moves, Pick, Route
from game.engine.decisions import Decision, Routes
from game.engine.ruleset import View
from game.systems.eggzone.rules.decisions.movement import MoveOrder
from game.systems.eggzone.rules.overlays.flights import Flight
from game.systems.eggzone.rules.queries.movement.endings import Land, PlainMove, Unload, finish_of
from game.systems.eggzone.rules.state.battle import Battle
from game.table.measure import Path, distance, heading, length

_NEAR = 0.5  # inches off its line, within which an aircraft is still on its flight


@dataclass(frozen=True)
class FlightOrders:
    """A flight that the rules no longer allow, as to a site that has turned hot, is given up."""

    flights: Mapping[str, Flight]  # by aircraft
    player: Player

    def answer(self, decision: Decision[Any], now: View) -> Answer:
        assert isinstance(now, Battle)
        if isinstance(decision, MoveOrder) and (flown := self._flown(decision, now)):
            return flown
        answer = self.player.answer(decision, now)
        return next(self._duties(decision, now), answer) if answer in decision.passes() else answer

    def arrived(self, battle: Battle) -> set[str]:
        """The aircraft that are at the ends of their flights, on time."""
        return {
            aircraft
            for aircraft, flight in self.flights.items()
            if flight.turn == battle.state.turn
            and battle.is_on_table(aircraft)
            and distance(battle.at(aircraft), flight.hops[-1].path[-1]) <= _NEAR
            and not (flight.lands and battle.models[aircraft].flying)
        }

    def _hop(self, battle: Battle, aircraft: str) -> Path | None:
        """This turn's part of its flight, if it is at the start of that."""
        if aircraft not in self.flights or not battle.is_alive(aircraft):
            return None
        hops, at = self.flights[aircraft].hops, battle.models[aircraft].at
        hop = next((hop for hop in hops if hop.turn == battle.state.turn), None)
        if hop is None or at is None:
            return hop.path if hop is hops[0] else None
        return (at, *hop.path[1:]) if distance(at, hop.path[0]) <= _NEAR else None

    def _flown(self, order: MoveOrder, battle: Battle) -> Answer | None:
        hops = {own: hop for own in order.pieces if (hop := self._hop(battle, own))}
        has_stopped = order.leg.unit.carries and not order.leg.may_stop
        if not hops or has_stopped:
            return None
        lead = next(iter(hops))
        lands = self.flights[lead].lands and self.flights[lead].turn == battle.state.turn
        if not (lands or any(map(length, hops.values()))):
            return next(iter(order.passes()), None)
        landing = Unload() if Unload() in order.leg.endings else Land()
        finish = finish_of(landing if lands else PlainMove())
        answers = (Moves(routes, finish) for routes in _drafts(order, hops))
        return next(
            (own for own in answers if order.check(own) and not order.leg.stragglers(own.routes)), None
        )

    def _duties(self, decision: Decision[Any], battle: Battle) -> Iterator[Answer]:
        """What must be done in place of a pass: an aircraft has its turn, and its passengers get out."""
        if decision.prompt.picks_who_acts:
            for option in decision.options:
                if option.verdict and any(self._hop(battle, own) for own in option.pieces):
                    yield Pick(option.id)
        if isinstance(decision, MoveOrder) and battle.models[decision.pieces[0]].aboard in self.arrived(
            battle
        ):
            yield from decision.ways_on()


def _drafts(order: MoveOrder, hops: Mapping[str, Path]) -> Iterator[Routes]:
    """Each as it is drawn. A squadmate with no flight of its own keeps formation."""
    drawn = {own: Route(own, path, heading(path, 0)) for own, path in hops.items()}
    if len(drawn) == len(order.pieces):
        yield tuple(drawn.values())
    lead, path = next(iter(hops.items()))
    formation: Routes = ()
    for point in path[1:] or path:
        formation = order.steer(lead, point, formation)
    yield tuple(drawn.get(route.piece, route) for route in formation)
    yield formation
