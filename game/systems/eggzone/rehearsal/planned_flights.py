"""A player that flies a plan's flights as they are drawn, and leaves all else to another player."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from game.bot.playout import Agent
from game.engine.answers import Answer, Pick, Route
from game.engine.decisions import Decision, Routes
from game.engine.ruleset import Position
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.overlays.flights import Flight
from game.systems.eggzone.rules.queries.movement.endings import Land, PlainMove, Unload, as_moves
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, model_of
from game.table.measure import Path, distance, heading, length

_NEAR = 0.5  # inches off its line, within which an aircraft is still on its flight


@dataclass(frozen=True)
class PlannedFlightPlayer:
    """A player that flies planned flights, and passes every other decision to `player`.

    It gives up a flight that the rules no longer allow, such as one to a site that has become hot.
    """

    flights: Mapping[ModelId, Flight]  # by aircraft
    player: Agent

    def answer(self, decision: Decision[Any], now: Position) -> Answer:
        assert isinstance(now, Battle)
        if isinstance(decision, SquadMoveDecision) and (flown := self._planned_move(decision, now)):
            return flown
        answer = self.player.answer(decision, now)
        return (
            next(self._answers_instead_of_passing(decision, now), answer)
            if answer in decision.passes()
            else answer
        )

    def arrived(self, battle: Battle) -> set[ModelId]:
        """Return the aircraft that are at the ends of their flights, on time."""
        return {
            aircraft
            for aircraft, flight in self.flights.items()
            if flight.turn == battle.state.turn
            and battle.is_on_table(aircraft)
            and distance(battle.at(aircraft), flight.hops[-1].path[-1]) <= _NEAR
            and not (flight.lands and battle.models[aircraft].flying)
        }

    def _path_this_turn(self, battle: Battle, aircraft: ModelId) -> Path | None:
        """Return this turn's part of an aircraft's flight, if the aircraft is at the start of that part."""
        if aircraft not in self.flights or not battle.is_alive(aircraft):
            return None
        hops, at = self.flights[aircraft].hops, battle.models[aircraft].at
        hop = next((hop for hop in hops if hop.turn == battle.state.turn), None)
        if hop is None or at is None:
            return hop.path if hop is hops[0] else None
        return (at, *hop.path[1:]) if distance(at, hop.path[0]) <= _NEAR else None

    def _planned_move(self, decision: SquadMoveDecision, battle: Battle) -> Answer | None:
        hops = {
            aircraft: hop for aircraft in decision.pieces if (hop := self._path_this_turn(battle, aircraft))
        }
        has_stopped = decision.leg.unit.carries and not decision.leg.may_stop
        if not hops or has_stopped:
            return None
        lead = next(iter(hops))
        lands = self.flights[lead].lands and self.flights[lead].turn == battle.state.turn
        if not (lands or any(map(length, hops.values()))):
            return next(iter(decision.passes()), None)
        landing = Unload() if Unload() in decision.leg.endings else Land()
        ending = landing if lands else PlainMove()
        answers = (as_moves(routes, ending) for routes in _routes_to_try(decision, hops))
        return next(
            (move for move in answers if decision.check(move) and not decision.leg.stragglers(move.routes)),
            None,
        )

    def _answers_instead_of_passing(self, decision: Decision[Any], battle: Battle) -> Iterator[Answer]:
        """Yield what the plan needs in place of a pass: an aircraft activates, or its passengers get out."""
        if decision.prompt.picks_who_acts:
            for option in decision.options:
                if option.verdict and any(
                    self._path_this_turn(battle, ModelId(piece)) for piece in option.pieces
                ):
                    yield Pick(option.id)
        if isinstance(decision, SquadMoveDecision):
            carrier = battle.models[decision.pieces[0]].aboard
            if carrier in self.arrived(battle):
                yield from decision.legal_answers()


def _routes_to_try(decision: SquadMoveDecision, hops: Mapping[ModelId, Path]) -> Iterator[Routes]:
    """Yield ways to fly the squad as drawn. An aircraft with no flight of its own keeps formation."""
    drawn = {aircraft: Route(aircraft, path, heading(path, 0)) for aircraft, path in hops.items()}
    if len(drawn) == len(decision.pieces):
        yield tuple(drawn.values())
    lead, path = next(iter(hops.items()))
    formation: Routes = ()
    for point in path[1:] or path:
        formation = decision.steer(lead, point, formation)
    yield tuple(drawn.get(model_of(route), route) for route in formation)
    yield formation
