"""The buttons that finish a drafted move: which are shown, what they say, and which one Enter presses.

A move can end by embarking or disembarking (4.4), landing (5.2), entering a garrison (7.2), or leaving the
table (2.3).
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import assert_never

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves, Route
from game.engine.decisions import Offer, Routes
from game.engine.verdict import refused
from game.systems.eggzone.rules.display.movement.refusals import explained
from game.systems.eggzone.rules.proposals.movement.closing_up import ClosingUp
from game.systems.eggzone.rules.queries import garrisons, transports
from game.systems.eggzone.rules.queries.missions import objectives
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
    as_moves,
    ending_of,
    finish_of,
    is_in_the_open,
)
from game.systems.eggzone.rules.queries.movement.leg import (
    Leg,
)
from game.systems.eggzone.rules.state.ids import ModelId, paths_by_model
from game.systems.eggzone.rules.state.position import garrison_at, roof_under
from game.table.measure import Point, distance, within
from game.table.terrain import nearest_point
from game.words import and_list, count_of

# Any other ending, such as embarking or entering a garrison, has the place 1.
_BUTTON_ORDER: dict[Ending, int] = {LeaveTable(): -1, Unload(): 0, PlainMove(): 2, Land(): 3}
_NEAR_MISS = 2  # an ending that is missed by fewer inches than this still gets a button, to say why
_BASE_MARGIN = 0.4  # inches outside a transport's base within which a drag still ends at the transport


def transport_at(leg: Leg, goal: Point | None) -> ModelId | None:
    """Return the transport at which a drag ends, of those that have room for the squad."""
    battle = leg.battle
    gaps = {
        ending.carrier: distance(goal, battle.at(ending.carrier)) - battle.unit(ending.carrier).radius
        for ending in leg.endings
        if goal is not None and isinstance(ending, Embark)
    }
    nearest = min(gaps, key=gaps.__getitem__, default=None)
    return nearest if nearest and gaps[nearest] <= _BASE_MARGIN else None


@dataclass(frozen=True)
class EndingButtons:
    """The buttons for one draft of a move. Make one for the draft, and call `offers`."""

    leg: Leg
    draft: Routes
    is_untouched: bool  # whether every model still stands where it was
    goal: Point | None  # where the player last dragged the squad, which shows what they intend
    closing_up: ClosingUp

    def offers(self) -> list[Offer]:
        """Return a button, legal or not, for each ending that the draft comes near."""
        leg, lost = self.leg, self.leg.stragglers(self.draft)
        warning = f"{count_of(len(lost), 'model')} would be out of coherency, and lost (1.8)." if lost else ""
        offers = []
        for ending in sorted(leg.endings, key=self._button_place):
            if (moves := self._answer_for(ending)) is None:
                continue
            verdict = explained(leg, ending, leg.check(moves))
            is_door_to_door = not moves.routes and leg.check_door_to_door(ending) is not None
            if len(self.draft) < len(leg.movers) and not is_door_to_door:
                verdict = refused(
                    "2.2", f"There is room there for {len(self.draft)} of {len(leg.movers)} models"
                )
            is_likely = isinstance(ending, PlainMove) or (not self.is_untouched and self._is_intended(ending))
            offers.append(
                Offer(
                    finish_of(ending),
                    self._label(ending, moves),
                    moves,
                    verdict,
                    warning if is_in_the_open(ending) else "",
                    is_likely,
                    terrain=ending.garrison if isinstance(ending, Enter) else None,
                )
            )
        if not leg.arrives or any(offer.verdict and offer.is_likely for offer in offers):
            return offers
        # A squad with no room to stand outside can still enter a garrison, so the Enter key does that.
        return [
            replace(offer, is_likely=True) if isinstance(ending_of(offer.id), Enter) else offer
            for offer in offers
        ]

    @property
    def _ends(self) -> list[Point]:
        return [route.path[-1] for route in self.draft]

    @cached_property
    def _ends_shape(self) -> Shape:
        return shapely.multipoints(self._ends) if self.draft else shapely.MultiPoint()

    @cached_property
    def _nearby_garrisons(self) -> list[int]:
        battle = self.leg.battle
        reach = battle.rules.garrison_entry_range + _NEAR_MISS
        return garrisons.near(battle, self._ends_shape, reach)

    @cached_property
    def _garrison_at_goal(self) -> int | None:
        return None if self.goal is None else garrison_at(self.leg.battle.terrain, self.goal)

    @cached_property
    def _transport_at_goal(self) -> ModelId | None:
        return transport_at(self.leg, self.goal)

    @cached_property
    def _picked_up_by_landing(self) -> list[int]:
        """Return the objectives that the squad would pick up by landing at the ends of the draft (9.2.3)."""
        leg = self.leg
        if not leg.battle.state.objectives or not isinstance(trips := leg.measure(self.draft), list):
            return []
        landed = leg.after_arrival(leg.battle, trips, Land())
        pick_ups = objectives.pick_ups(landed, leg.squad, paths_by_model(self.draft))
        return [pick_up.objective for pick_up in pick_ups]

    def _button_place(self, ending: Ending) -> int:
        """Return an ending's place among the buttons. Landing for an objective comes before flying on."""
        return 1 if ending == Land() and self._picked_up_by_landing else _BUTTON_ORDER.get(ending, 1)

    def _answer_for(self, ending: Ending) -> Moves | None:
        """Return the answer for an ending, or None if it is too unlikely for a place on the button bar."""
        leg = self.leg
        if leg.check_door_to_door(ending):
            return as_moves((), ending)
        if isinstance(ending, Enter):
            return self._into_garrison(ending)
        if isinstance(ending, Embark):
            return self._into_transport(ending)
        if isinstance(ending, LeaveTable):
            exits = [leg.battle.nearest_entry(leg.side, end) for end in self._ends]
            routes = tuple(
                Route(route.piece, (*route.path, at), route.facing)
                for route, at in zip(self.draft, exits, strict=True)
            )
            is_near = any(gap <= leg.unit.move + _NEAR_MISS for gap in map(distance, self._ends, exits))
            return as_moves(routes, ending) if is_near or self._is_intended(ending) else None
        # Staying put already has a button, among the decision's options.
        changes_nothing = self.is_untouched and ending == (Land() if leg.is_landed else PlainMove())
        return None if changes_nothing else as_moves(self.draft, ending)

    def _into_garrison(self, ending: Enter) -> Moves | None:
        leg, is_aimed_at = self.leg, ending.garrison == self._garrison_at_goal
        is_beside = ending.garrison in self._nearby_garrisons
        gap = leg.battle.terrain.gap(ending.garrison, self._ends_shape) if is_beside else math.inf
        is_in_range = within(gap, leg.battle.rules.garrison_entry_range)
        if not leg.may_walk_into_garrison:  # it cannot go straight in, and the button says why
            return as_moves((), ending) if is_aimed_at or is_in_range else None
        if is_in_range:
            return self._closed_up(ending)
        return as_moves(self.draft, ending) if is_aimed_at else None

    def _closed_up(self, ending: Embark | Enter) -> Moves:
        """Return the draft with an ending or, if only some models are in reach, a move that brings all in."""
        drafted = as_moves(self.draft, ending)
        is_out_of_reach = not (verdict := self.leg.check(drafted)) and verdict.rule in ("4.1", "4.4.3", "7.2")
        routes = self.closing_up.routes_for(ending) if is_out_of_reach else None
        return as_moves(routes, ending) if routes else drafted

    def _into_transport(self, ending: Embark) -> Moves | None:
        leg, battle, carrier = self.leg, self.leg.battle, ending.carrier
        is_aimed_at = carrier == self._transport_at_goal
        if battle.models[carrier].flying:
            return as_moves(self.draft, ending) if is_aimed_at else None
        if (refusal := leg.check_door_to_door(ending)) is not None:
            shortfall = (refusal.measured or 0) - (refusal.limit or 0)
            return as_moves((), ending) if is_aimed_at or shortfall <= _NEAR_MISS else None
        reach = transports.embark_reach(battle, carrier, leg.movers[0])
        gap = min((distance(end, battle.at(carrier)) for end in self._ends), default=math.inf)
        if within(gap, reach):
            return self._closed_up(ending)
        is_near = is_aimed_at or gap <= reach + _NEAR_MISS
        return as_moves(self.draft, ending) if is_near or not battle.unit(carrier).traits.is_gate else None

    def _is_intended(self, ending: Ending) -> bool:
        """Return whether the draft looks meant for an ending.

        The Enter key takes only such an ending, so that it never embarks or strands a squad by accident.
        """
        leg, battle, goal = self.leg, self.leg.battle, self.goal
        match ending:
            case Enter(garrison):
                return garrison == self._garrison_at_goal or any(
                    garrison_at(battle.terrain, end) == garrison for end in self._ends
                )
            case LeaveTable():
                goal = goal and nearest_point(battle.terrain.outline, goal)
                return goal is not None and distance(goal, battle.nearest_entry(leg.side, goal)) <= _NEAR_MISS
            case Embark(carrier):
                return carrier == self._transport_at_goal
            case Load():
                return leg.unit.is_aircraft and self._has_squad_worth_loading()
            case Unload():
                is_on_a_roof = any(roof_under(battle.terrain, end) is not None for end in self._ends)
                return leg.unit.is_aircraft and not is_on_a_roof
            case Land():
                return bool(self._picked_up_by_landing)
            case PlainMove() | Drop():
                return False
            case _:
                assert_never(ending)

    def _has_squad_worth_loading(self) -> bool:
        """Return whether a squad in reach is worth loading: it holds an objective, or is done in the open."""
        battle, trips = self.leg.battle, self.leg.measure(self.draft)
        worth = {
            squad
            for squad in battle.squads_in(battle.squads[self.leg.squad].battlegroup)
            if objectives.carried_by(battle, squad)
            or (squad in battle.state.activated and battle.garrison_of(squad) is None)
        }
        if not worth or not isinstance(trips, list):
            return False
        return any(verdict and squad in worth for squad, verdict in self.leg.loading_verdicts(trips).items())

    def _label(self, ending: Ending, moves: Moves) -> str:
        leg, stays = self.leg, self.leg.stays(self.draft)
        stays_landed = stays and leg.is_landed
        verb = "Disembark" if leg.disembarks else "Fly" if leg.unit.is_aircraft else "Move"
        closes_up = moves.routes not in ((), self.draft)
        match ending:
            case Embark(carrier):
                name = leg.battle.name(carrier)
                return f"Close up and embark in {name}" if closes_up else f"Embark in {name}"
            case Enter(garrison):
                title = garrisons.title(leg.battle, garrison)
                return f"Close up and enter {title}" if closes_up else f"Enter {title}"
            case Drop():
                return "Drop without landing"
            case LeaveTable():
                return "Leave the table"
            case Land() if self._picked_up_by_landing:
                return (
                    f"Land and pick up {and_list(map(objectives.objective_name, self._picked_up_by_landing))}"
                )
            case Land():
                return "Turn on the spot" if stays_landed else "Land"
            case Unload() | Load() | PlainMove() if leg.garrison_left is not None:
                return "Come out here"
            case Unload() | Load():
                action = "unload" if isinstance(ending, Unload) else "load"
                if leg.unit.is_aircraft and not stays_landed:
                    return f"Land and {action}"
                return f"{action.capitalize()} here" if stays else f"{verb} and {action}"
            case PlainMove():
                if stays_landed:
                    return "Lift off"
                return "Turn on the spot" if stays else f"{verb} here"
            case _:
                assert_never(ending)
