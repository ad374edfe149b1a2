"""The Movement phase: a few goals get real paths, and the one that leaves the unit best placed is taken."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from game.bot.advice import Advice
from game.engine.answers import Answer, Moves, Pick
from game.engine.decisions import Routes
from game.engine.odds import mean
from game.systems.skirmish.rules.queries.movement import MOVE, goes_somewhere, paths_of
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.bot import travel
from game.systems.zone_mortalis.bot.assignments import Postings, heart_of, is_character
from game.systems.zone_mortalis.bot.evaluation import Outlook
from game.systems.zone_mortalis.bot.prospects import Prospect
from game.systems.zone_mortalis.rules.army.attack import D6
from game.systems.zone_mortalis.rules.decisions.movement import WalkOrder
from game.systems.zone_mortalis.rules.proposals.formation import Formation
from game.systems.zone_mortalis.rules.queries import airlocks, hazards, objectives
from game.systems.zone_mortalis.rules.queries.movement import FallBack, Walk, shaken
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.steps.movement import ADVANCE, STAY
from game.table.measure import Point, bearing, distance, length, step
from game.words import listed

_BOTHER = 0.03  # the VP that a move, an advance or a closed airlock must gain to be worth making
_STRIKING_RANGE = 12.0  # past its move, within which an enemy is worth a look
_ADVANCE = mean(D6.odds)
_SHUT_OUT = "to shut the enemy out"


class Goal(NamedTuple):
    at: Point
    aim: str  # completes “Move ...”
    may_hurry: bool = False
    is_airlock: bool = False  # it is no use getting there without working it
    is_errand: bool = False


class Plan(NamedTuple):
    answer: Answer  # its first step
    battle: Battle  # after its last
    reason: str
    bother: int = 1


def next_to_move(outlook: Outlook, units: list[UnitId]) -> Advice:
    battle, postings = outlook.battle, Postings(outlook)

    def place(unit: UnitId) -> tuple[int, bool, float]:
        way = postings.way(unit)
        ahead = set(units).intersection(travel.blockers(battle, unit, way) if way else ())
        return len(ahead), is_character(battle, unit), way.nearest if way else 0.0

    return Advice(Pick(min(units, key=place)), "Move the units in front first, to clear the way.")


class Manoeuvre:
    def __init__(self, outlook: Outlook, order: WalkOrder) -> None:
        self._outlook, self._order, self._walk = outlook, order, order.stride
        self._battle, self._unit = order.stride.battle, order.stride.unit
        self._postings, self._left = Postings(outlook), max(self._walk.left.values())
        self._here, errand = Prospect(outlook, self._battle, self._unit), self._postings.errand(self._unit)
        # A hunter that is engaged has found its fight, and must not fall back towards it.
        self._errand = errand if errand and (errand.is_objective or not self._here.engaged) else None

    def advice(self) -> Advice:
        stay = Plan(Pick(STAY), self._battle, self._why_stay(), 0)
        weighed = [self._weighed(plan) for plan in (stay, *self._closings(self._walk, self._order.opening()))]
        for goal in islice(self._goals(), self._outlook.skill.tries):
            # A weak player is tempted from its errand, but does not dawdle on it.
            error = 0.0 if goal.is_errand else self._outlook.blur(f"{self._unit} {goal.aim}")
            weighed += [self._weighed(plan, error) for plan in self._plans(goal)]
        _, plan, prospect = max(weighed, key=lambda own: own[0])
        return Advice(plan.answer, f"{plan.reason}.{self._outcome(plan, prospect)}")

    def _weighed(self, plan: Plan, error: float = 0.0) -> tuple[float, Plan, Prospect]:
        outlook = self._outlook
        prospect = self._here if plan.battle is self._battle else Prospect(outlook, plan.battle, self._unit)
        return prospect.worth(self._errand) - plan.bother * _BOTHER * outlook.vp + error, plan, prospect

    def _goals(self) -> Iterator[Goal]:
        """The most pressing first."""
        battle, unit = self._battle, self._unit
        foe = self._postings.nearest(unit, battle.on_board(1 - self._outlook.side))
        retreats = self._retreats(foe) if foe else []
        yield from retreats[:1] if self._here.engaged else ()
        yield from self._errand_goals()
        yield from self._hazard_goals()
        yield from self._chances(None if self._here.engaged else foe)
        if self._here.engaged:
            yield from retreats[1:]
        elif self._here.danger:
            yield from self._shutting_goals()
            yield from retreats

    def _errand_goals(self) -> Iterator[Goal]:
        if self._errand and (way := self._postings.way(self._unit)):
            aim = f"towards {self._errand.name}"
            if way.barrier is not None:
                aim += f", by the short way, on which {self._battle.deck.name(way.barrier)} must be forced"
            yield Goal(travel.destination(self._battle, self._unit, way), aim, may_hurry=True, is_errand=True)

    def _chances(self, foe: UnitId | None) -> Iterator[Goal]:
        """The nearest enemy, and the objectives that are there for the taking."""
        battle, left, posted = self._battle, self._left, self._errand and self._errand.goal
        if foe and (at := heart_of(battle, foe)) != posted and self._way_to(at) <= left + _STRIKING_RANGE:
            yield Goal(at, f"towards {battle.name(foe)}")
        for site, at in enumerate(self._postings.sites):
            is_wanted = at != posted and objectives.holder(battle, at) != self._outlook.side
            if is_wanted and self._way_to(at) <= left + _ADVANCE + objectives.CLAIM:
                yield Goal(at, f"towards {self._postings.to_site(site).name}", may_hurry=True)

    def _retreats(self, foe: UnitId) -> list[Goal]:
        """Straight back, and to either side."""
        heart, name = heart_of(self._battle, self._unit), self._battle.name(foe)
        back = bearing(heart_of(self._battle, foe), heart)
        asides = (Goal(step(heart, back + turn, self._left / 2), f"aside from {name}") for turn in (70, -70))
        return [Goal(step(heart, back, self._left), f"away from {name}"), *asides]

    def _hazard_goals(self) -> Iterator[Goal]:
        battle, outlook = self._battle, self._outlook
        for airlock in self._in_reach(battle.deck.closed):
            if outlook.spreading(battle, airlock) > 0:
                at = battle.deck.terrain.middle(airlock)
                yield Goal(at, outlook.why_spread(battle, airlock), is_airlock=True)

    def _shutting_goals(self) -> Iterator[Goal]:
        for airlock in self._in_reach(self._battle.state.opened):
            if self._shuts_out(self._walk, self._order.opening(), airlock):
                yield Goal(self._battle.deck.terrain.middle(airlock), _SHUT_OUT, is_airlock=True)

    def _in_reach(self, among: Sequence[int]) -> list[int]:
        walk = self._walk
        return [own for own in among if walk.may_work(own) and walk.gap_to(own, walk.starts) <= self._left]

    def _way_to(self, at: Point) -> float:
        return travel.walk(
            self._battle, self._unit, at, travel.open_to(self._battle, self._outlook.side)
        ).nearest

    def _plans(self, goal: Goal) -> Iterator[Plan]:
        walk, battle = self._walk, self._battle
        yield from self._toward(walk, goal)
        may_advance = any(option.id == ADVANCE and option.verdict for option in self._order.options)
        if (
            goal.may_hurry
            and may_advance
            and self._outlook.skill.advances
            and self._way_to(goal.at) > self._left - 1
        ):
            left = {model: own + shaken(battle, _ADVANCE) for model, own in walk.left.items()}
            hurried = Walk(battle.with_advanced(self._unit), self._unit, left, walk.opened, walk.passed)
            for plan in islice(self._toward(hurried, goal), 1):
                reason = f"Advance {goal.aim}: the extra inches are worth more than any attack it gives up"
                yield Plan(Pick(ADVANCE), plan.battle, reason, plan.bother + 1)

    def _toward(self, walk: Walk, goal: Goal) -> Iterator[Plan]:
        """One stretch, with the rest of the move played on if it ends by opening an airlock."""
        formation = self._order.formation if walk is self._walk else Formation(walk)
        lead = min(walk.starts, key=lambda model: distance(walk.starts[model], goal.at))
        routes, airlock = formation.toward(lead, goal.at), formation.course(lead, goal.at).airlock
        if goal.is_airlock and airlock != airlocks.at_point(walk.battle, goal.at):
            return
        if airlock is not None and walk.check(moves := Moves(routes, walk.working(airlock))):
            if airlock in walk.battle.state.opened:
                yield from self._closings(walk, routes)
                return
            yield self._opening(walk, moves, airlock, goal)
            if not hazards.spreads_through(walk.battle, airlock):
                return
        if not goal.is_airlock and any(map(goes_somewhere, routes)) and walk.check(Moves(routes, MOVE)):
            yield Plan(Moves(routes, MOVE), self._moved(walk, routes), f"{walk.label} {goal.aim}")
            yield from self._closings(walk, routes)

    def _opening(self, walk: Walk, moves: Moves, airlock: int, goal: Goal) -> Plan:
        battle, name = self._worked(walk, moves.routes, airlock), walk.battle.deck.name(airlock)
        if goal.is_airlock:
            return Plan(moves, battle, f"Open {name} {goal.aim}")
        left = {
            model: max(walk.left[model] - length(path), 0) for model, path in paths_of(moves.routes).items()
        }
        onward = Walk(battle, walk.unit, left, walk.opened | {airlock}, walk.passes(moves.routes))
        goes_on = max(left.values()) > 1 and not battle.engaged_with(walk.unit)
        rest = next(self._toward(onward, goal), None) if goes_on else None
        return Plan(moves, rest.battle if rest else battle, f"Open {name} and go on {goal.aim}")

    def _closings(self, walk: Walk, routes: Routes) -> Iterator[Plan]:
        for airlock in walk.battle.state.opened:
            moves = Moves(routes, walk.working(airlock))
            if walk.check_finish(moves) and self._shuts_out(walk, routes, airlock) and walk.check(moves):
                battle, name = self._worked(walk, routes, airlock), walk.battle.deck.name(airlock)
                yield Plan(moves, battle, f"Close {name} {_SHUT_OUT}", 3)

    def _shuts_out(self, walk: Walk, routes: Routes, airlock: int) -> bool:
        """Never through the unit's middle, nor on a friend that has still to come that way."""
        if not self._outlook.skill.closes_airlocks:
            return False
        before, after = self._moved(walk, routes), self._worked(walk, routes, airlock)
        is_safer = (
            Prospect(self._outlook, after, walk.unit).danger
            < Prospect(self._outlook, before, walk.unit).danger
        )
        return (
            is_safer
            and len(set(map(after.section_of, walk.starts))) == 1
            and not self._is_needed(after, airlock)
        )

    def _is_needed(self, battle: Battle, airlock: int) -> bool:
        friends = (
            own for own in battle.on_board(self._outlook.side) if own not in (self._unit, *battle.turn.acted)
        )
        paths = (way.path for way in map(self._postings.way, friends) if way)
        return any(own == airlock for path in paths for _, own in travel.closed_on(battle, path, battle.deck))

    def _moved(self, walk: Walk, routes: Routes) -> Battle:
        if not any(map(goes_somewhere, routes)):
            return walk.battle
        battle = walk.battle.after(routes).with_moved(walk.unit)
        return battle.with_fallen_back(walk.unit) if isinstance(walk, FallBack) else battle

    def _worked(self, walk: Walk, routes: Routes, airlock: int) -> Battle:
        return hazards.settled(
            airlocks.flipped(self._moved(walk, routes), airlock).with_airlock_worked(airlock)
        )

    def _why_stay(self) -> str:
        if self._here.engaged:
            return "Stay and fight, since falling back would gain less"
        return "Stay, since no move would leave it better placed"

    def _outcome(self, plan: Plan, prospect: Prospect) -> str:
        battle, side, gains = prospect.battle, self._outlook.side, []
        for site, at in enumerate(self._postings.sites):
            is_there = not battle.places_of(self._unit).keys().isdisjoint(objectives.claimants(battle, at))
            if is_there and objectives.holder(battle, at) == side:
                gains.append(f"hold {self._postings.to_site(site).name}")
        attacks = ("shoot at", prospect.volley[1]), ("charge", prospect.charge[1])
        gains += [f"{verb} {battle.name(foe)}" for verb, foe in attacks if foe]
        when = "With an average roll" if plan.answer == Pick(ADVANCE) else "Then" if plan.bother else "Here"
        return f" {when} it can {listed(gains)}." * bool(gains)
