"""The buttons that finish a drafted move: which are worth showing, what they say, and which Enter takes."""

from dataclasses import dataclass, replace
from functools import cached_property

import shapely

from game.engine.answers import Moves, Route
from game.engine.decisions import Offer, Routes
from game.engine.verdict import refused
from game.systems.eggzone.rules.queries import garrisons, objectives, transports
from game.systems.eggzone.rules.queries.movement.leg import (
    DROP,
    EMBARK,
    LAND,
    LEAVE,
    LOAD,
    MOVE,
    UNLOAD,
    Leg,
    entered_by,
)
from game.systems.eggzone.rules.state.position import garrison_at, roof_under
from game.table.measure import Point, distance, within
from game.table.terrain import nearest_point
from game.words import counted

_BUTTON_ORDER = {LEAVE: -1, UNLOAD: 0, MOVE: 2, LAND: 3}  # getting into things comes between
_NEARLY = 2  # what is missed by less than this still gets a button, to say why


@dataclass(frozen=True)
class Finishes:
    leg: Leg
    draft: Routes
    is_untouched: bool  # everyone still stands where they were
    goal: Point | None  # of the latest drag, which says what the player means by it

    def offers(self) -> list[Offer]:
        leg, lost = self.leg, self.leg.stragglers(self.draft)
        warning = f"{counted(len(lost), 'model')} would be out of coherency, and lost (1.8)." if lost else ""
        offers = []
        for finish in sorted(leg.finishes, key=lambda finish: _BUTTON_ORDER.get(finish, 1)):
            if (moves := self._answer(finish)) is None:
                continue
            verdict, is_straight = leg.check(moves), not moves.routes and leg.straight(finish) is not None
            if len(self.draft) < len(leg.movers) and not is_straight:
                verdict = refused(
                    "2.2", f"There is room there for {len(self.draft)} of {len(leg.movers)} models"
                )
            is_likely = finish == MOVE or (not self.is_untouched and self._is_meant(finish))
            offers.append(
                Offer(
                    finish,
                    self._label(finish),
                    moves,
                    verdict,
                    warning * (moves.routes == self.draft),
                    is_likely,
                )
            )
        if not leg.arrives or any(offer.verdict and offer.is_likely for offer in offers):
            return offers
        # With no room outside, Enter still has a way on.
        return [
            replace(offer, is_likely=True) if entered_by(offer.id) is not None else offer for offer in offers
        ]

    @property
    def _ends(self) -> list[Point]:
        return [route.path[-1] for route in self.draft]

    @cached_property
    def _nearby(self) -> list[int]:
        return garrisons.near(self.leg.battle, shapely.MultiPoint(self._ends), garrisons.ENTRY + _NEARLY)

    @cached_property
    def _aimed_at(self) -> int | None:
        return None if self.goal is None else garrison_at(self.leg.battle.terrain, self.goal)

    def _answer(self, finish: str) -> Moves | None:
        """None if it is too far-fetched for a button, since the bar is short of room."""
        leg = self.leg
        if leg.straight(finish):
            return Moves((), finish)
        if (garrison := entered_by(finish)) is not None:
            return self._into_garrison(finish, garrison)
        if finish.startswith(EMBARK):
            return self._into_transport(finish, finish.removeprefix(EMBARK))
        if finish == LEAVE:
            exits = [leg.battle.nearest_entry(leg.side, end) for end in self._ends]
            routes = tuple(
                Route(own.piece, (*own.path, at), own.facing)
                for own, at in zip(self.draft, exits, strict=True)
            )
            is_near = any(gap <= leg.unit.move + _NEARLY for gap in map(distance, self._ends, exits))
            return Moves(routes, finish) if is_near else None
        is_the_pass = self.is_untouched and finish == (LAND if leg.is_landed else MOVE)
        return None if is_the_pass else Moves(self.draft, finish)

    def _into_garrison(self, finish: str, garrison: int) -> Moves | None:
        is_leaving, is_aimed_at = self.leg.leaves is not None, garrison == self._aimed_at
        reach = 0 if is_leaving else garrisons.ENTRY + _NEARLY * is_aimed_at
        if garrison in self._nearby and within(
            self.leg.battle.terrain.gap(garrison, shapely.MultiPoint(self._ends)), reach
        ):
            return Moves(self.draft, finish)
        return Moves((), finish) if is_leaving and is_aimed_at else None

    def _into_transport(self, finish: str, carrier: str) -> Moves | None:
        leg, battle = self.leg, self.leg.battle
        if battle.models[carrier].flying:
            return None
        if (refusal := leg.straight(finish)) is not None:
            return Moves((), finish) if (refusal.measured or 0) - (refusal.limit or 0) <= _NEARLY else None
        reach = transports.embark_reach(battle, carrier, leg.movers[0]) + _NEARLY
        is_near = any(distance(end, battle.at(carrier)) <= reach for end in self._ends)
        return Moves(self.draft, finish) if is_near or not battle.unit(carrier).traits.is_gate else None

    def _is_meant(self, finish: str) -> bool:
        """Whether the draft looks meant for a finish, so that Enter does not embark or strand by accident."""
        leg, battle, goal = self.leg, self.leg.battle, self.goal
        if (garrison := entered_by(finish)) is not None:
            return garrison == self._aimed_at or any(
                garrison_at(battle.terrain, end) == garrison for end in self._ends
            )
        if finish == LEAVE:
            goal = goal and nearest_point(battle.terrain.outline, goal)
            return goal is not None and distance(goal, battle.nearest_entry(leg.side, goal)) <= _NEARLY
        if finish.startswith(EMBARK):
            at = battle.at(finish.removeprefix(EMBARK))
            if leg.leaves is not None:
                return goal is not None and distance(goal, at) <= _NEARLY
            before, after = (
                min((distance(route.path[end], at) for route in self.draft), default=0) for end in (0, -1)
            )
            return after < before
        if finish == LOAD:
            return leg.unit.is_aircraft and self._has_a_fare()
        is_on_a_roof = any(roof_under(battle.terrain, end) is not None for end in self._ends)
        return leg.unit.is_aircraft and finish == UNLOAD and not is_on_a_roof

    def _has_a_fare(self) -> bool:
        """A squad in reach that loses no activation by being loaded, or has an objective to get away."""
        battle, trips = self.leg.battle, self.leg.measure(self.draft)
        return isinstance(trips, list) and any(
            squad in battle.state.activated or objectives.held_by(battle, squad) is not None
            for squad, verdict in self.leg.loadable(trips).items()
            if verdict
        )

    def _label(self, finish: str) -> str:
        leg, stays = self.leg, self.leg.stays(self.draft)
        if finish.startswith(EMBARK):
            return f"Embark in {leg.battle.name(finish.removeprefix(EMBARK))}"
        if (garrison := entered_by(finish)) is not None:
            return f"Enter {garrisons.title(leg.battle, garrison)}"
        if finish in (DROP, LEAVE):
            return "Drop without landing" if finish == DROP else "Leave the table"
        if leg.unit.is_aircraft and finish != MOVE and not (stays and leg.is_landed):
            return "Land" if finish == LAND else f"Land and {finish}"
        if leg.leaves is not None:
            return "Come out here"
        verb = "Disembark" if leg.disembarks else "Fly" if leg.unit.is_aircraft else "Move"
        if finish in (UNLOAD, LOAD):
            return f"{finish.capitalize()} here" if stays else f"{verb} and {finish}"
        if stays:
            return "Lift off" if leg.is_landed and finish == MOVE else "Turn on the spot"
        return f"{verb} here"
