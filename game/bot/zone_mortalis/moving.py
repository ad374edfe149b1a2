"""The Movement phase: a few goals get real paths, and the one that leaves the unit best placed is taken."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from game.bot.advice import Advice
from game.bot.zone_mortalis import travel
from game.bot.zone_mortalis.outlook import Outlook
from game.bot.zone_mortalis.postings import Postings, heart_of, is_character
from game.bot.zone_mortalis.prospects import Prospect
from game.engine.answers import Answer, Moves, Pick
from game.engine.decisions import Routes
from game.engine.odds import mean
from game.engine.scene import Hazard
from game.rules.zone_mortalis import airlocks, hazards, objectives
from game.rules.zone_mortalis.attack import D6
from game.rules.zone_mortalis.battle import Battle
from game.rules.zone_mortalis.formation import Formation
from game.rules.zone_mortalis.gaits import FallBack, Walk, shaken
from game.rules.zone_mortalis.move_order import WalkOrder
from game.rules.zone_mortalis.movement import ADVANCE, STAY
from game.rules.zone_mortalis.stride import MOVE, ends_of, goes_somewhere
from game.table.measure import Point, bearing, distance, length, step
from game.table.terrain import nearest_point
from game.words import listed

_BOTHER = 0.03  # the VP that a move, an advance or a closed airlock must gain to be worth making
_STRIKING_RANGE = 12.0  # past its move, within which an enemy is worth a look


class Goal(NamedTuple):
    at: Point
    aim: str  # completes “Move ...”
    may_hurry: bool = False


class Plan(NamedTuple):
    answer: Answer  # its first step
    battle: Battle  # after its last
    reason: str
    bother: int = 1


def next_to_move(outlook: Outlook, units: list[str]) -> Advice:
    battle, postings = outlook.battle, Postings(outlook)

    def place(unit: str) -> tuple[bool, float]:
        way = postings.way(unit)
        return is_character(battle, unit), way.nearest if way else 0.0

    return Advice(
        Pick(min(units, key=place)), "Move the units in front first, to clear the way, and characters last."
    )


class Manoeuvre:
    def __init__(self, outlook: Outlook, order: WalkOrder) -> None:
        self._outlook, self._order, self._walk = outlook, order, order.stride
        self._battle, self._unit = order.stride.battle, order.stride.unit
        self._postings = Postings(outlook)
        self._errand = self._postings.errand(self._unit)
        self._here = Prospect(outlook, self._battle, self._unit)

    def advice(self) -> Advice:
        plans = [Plan(Pick(STAY), self._battle, "", 0), *self._closings(self._walk, self._order.opening())]
        for goal in islice(self._goals(), self._outlook.skill.tries):
            plans += self._plans(goal)
        prospects = [self._here, *(Prospect(self._outlook, plan.battle, self._unit) for plan in plans[1:])]
        plan, prospect = max(zip(plans, prospects, strict=True), key=lambda pair: self._worth(*pair))
        return Advice(plan.answer, f"{plan.reason or self._why_stay()}{self._outcome(prospect)}.")

    def _worth(self, plan: Plan, prospect: Prospect) -> float:
        outlook = self._outlook
        blur = outlook.blur(f"{self._unit} {plan.reason.rpartition(' to')[2]}")
        return prospect.worth(self._errand) - plan.bother * _BOTHER * outlook.vp + blur

    def _goals(self) -> Iterator[Goal]:
        """The most pressing first."""
        battle, unit, errand = self._battle, self._unit, self._errand
        heart, left = heart_of(battle, unit), max(self._walk.left.values())
        foe = self._postings.nearest(unit, battle.on_board(1 - self._outlook.side))
        away = foe and Goal(
            step(heart, bearing(heart_of(battle, foe), heart), left), f"away from {battle.name(foe)}"
        )
        if away and self._here.engaged:
            yield away
        if errand and (way := self._postings.way(unit)):
            barred = (
                ""
                if way.barrier is None
                else f"{airlocks.name(battle, way.barrier)}, to force the short way to "
            )
            yield Goal(travel.destination(battle, unit, way), f"towards {barred}{errand.name}", True)
        if battle.is_in(unit, Hazard.FIRE) and (refuge := self._refuge()):
            yield Goal(refuge, "out of the fire", True)
        if foe and not self._here.engaged and self._way_to(heart_of(battle, foe)) <= left + _STRIKING_RANGE:
            if not errand or errand.goal != heart_of(battle, foe):
                yield Goal(heart_of(battle, foe), f"towards {battle.name(foe)}")
        for site, at in enumerate(self._postings.sites):
            is_other = not errand or errand.goal != at
            if is_other and objectives.holder(battle, at) != self._outlook.side:
                if self._way_to(at) <= left + mean(D6.odds) + objectives.CLAIM:
                    yield Goal(at, f"towards objective {site + 1}", True)
        yield from self._airlock_goals()
        if away and self._here.danger and not self._here.engaged:
            yield away
            yield Goal(
                step(heart, bearing(heart, away.at) + 70, left / 2), "aside, out of the worst of the fire"
            )
            yield Goal(
                step(heart, bearing(heart, away.at) - 70, left / 2), "aside, out of the worst of the fire"
            )

    def _airlock_goals(self) -> Iterator[Goal]:
        """Those in reach that would let a hazard in on the enemy, or that might shut the enemy out."""
        battle, walk, outlook = self._battle, self._walk, self._outlook
        for airlock in filter(walk.may_work, airlocks.intact(battle)):
            at = battle.deck.terrain.middle(airlock)
            if walk.gap_to(airlock, walk.starts) > max(walk.left.values()):
                continue
            if airlock in battle.deck.closed and outlook.spreading(battle, airlock) > 0:
                yield Goal(at, "to let the hazard in on the enemy")
            elif airlock in battle.state.opened and self._here.danger and outlook.skill.closes_airlocks:
                yield Goal(at, "to shut the enemy out")

    def _refuge(self) -> Point | None:
        """Well inside the nearest room that is not burning."""
        battle, heart = self._battle, heart_of(self._battle, self._unit)
        cores = (
            room.buffer(-2) for i, room in enumerate(battle.deck.plan.rooms) if i not in battle.state.burning
        )
        places = sorted(
            (nearest_point(core, heart) for core in cores if not core.is_empty),
            key=lambda at: distance(at, heart),
        )
        return min(places[:3], key=self._way_to, default=None)

    def _way_to(self, at: Point) -> float:
        return travel.walk(
            self._battle, self._unit, at, travel.open_to(self._battle, self._outlook.side)
        ).nearest

    def _plans(self, goal: Goal) -> Iterator[Plan]:
        walk, battle = self._walk, self._battle
        yield from self._toward(walk, goal)
        may_advance = any(option.id == ADVANCE and option.verdict for option in self._order.options)
        if goal.may_hurry and may_advance and self._way_to(goal.at) > max(walk.left.values()) - 1:
            left = {model: own + shaken(battle, mean(D6.odds)) for model, own in walk.left.items()}
            hurried = Walk(battle.noting("advanced", self._unit), self._unit, left, walk.opened, walk.passed)
            for plan in islice(self._toward(hurried, goal), 1):
                reason = (
                    f"Advance, since the extra inches are worth more than an attack on the way {goal.aim}"
                )
                yield Plan(Pick(ADVANCE), plan.battle, reason, plan.bother + 1)

    def _toward(self, walk: Walk, goal: Goal) -> Iterator[Plan]:
        """One stretch, with the rest of the move played on if it ends by opening an airlock."""
        formation = self._order.formation if walk is self._walk else Formation(walk)
        lead = min(walk.starts, key=lambda model: distance(walk.starts[model], goal.at))
        routes, airlock = formation.toward(lead, goal.at), formation.course(lead, goal.at).airlock
        if airlock is not None and walk.check(moves := Moves(routes, walk.working(airlock))):
            battle, name = self._worked(walk, routes, airlock), airlocks.name(walk.battle, airlock)
            if airlock in walk.battle.state.opened:
                yield Plan(moves, battle, f"Close {name} {goal.aim}")
                return
            left = {own.piece: max(walk.left[own.piece] - length(own.path), 0) for own in routes}
            onward = Walk(battle, walk.unit, left, walk.opened | {airlock}, walk.passes(routes))
            goes_on = max(left.values()) > 1 and not battle.engaged_with(walk.unit)
            rest = next(self._toward(onward, goal), None) if goes_on else None
            yield Plan(moves, rest.battle if rest else battle, f"Open {name} and go on {goal.aim}")
            if not hazards.spreads_through(walk.battle, airlock):
                return
        if any(map(goes_somewhere, routes)) and walk.check(moves := Moves(routes, MOVE)):
            yield Plan(moves, self._moved(walk, routes), f"{walk.label} {goal.aim}")
            yield from self._closings(walk, routes)

    def _closings(self, walk: Walk, routes: Routes) -> Iterator[Plan]:
        """Never through the unit's middle, nor on a friend that has still to come that way."""
        for airlock in walk.battle.state.opened if self._outlook.skill.closes_airlocks else ():
            is_near = (
                airlock in walk.passes(routes) or walk.gap_to(airlock, ends_of(routes)) <= airlocks.CONTACT
            )
            if is_near and walk.check(moves := Moves(routes, walk.working(airlock))):
                battle = self._worked(walk, routes, airlock)
                if len(set(map(battle.section_of, walk.starts))) == 1 and not self._is_needed(
                    battle, airlock
                ):
                    yield Plan(
                        moves, battle, f"Close {airlocks.name(battle, airlock)} to shut the enemy out", 3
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
        battle = walk.battle.after(routes).noting("moved", walk.unit)
        return battle.noting("fell_back", walk.unit) if isinstance(walk, FallBack) else battle

    def _worked(self, walk: Walk, routes: Routes, airlock: int) -> Battle:
        return hazards.settled(airlocks.flipped(self._moved(walk, routes), airlock).noting("worked", airlock))

    def _why_stay(self) -> str:
        if self._here.engaged:
            return "Stay and fight, since falling back would gain less"
        return "Stay, since no move would leave it better placed"

    def _outcome(self, prospect: Prospect) -> str:
        battle, gains = prospect.battle, []
        for site, at in enumerate(self._postings.sites):
            is_there = any(
                battle.soldiers[own].unit == self._unit for own in objectives.claimants(battle, at)
            )
            gains += [f"hold objective {site + 1}"] * (
                is_there and objectives.holder(battle, at) == self._outlook.side
            )
        attacks = ("shoot at", prospect.volley[1]), ("charge", prospect.charge[1])
        gains += [f"{verb} {battle.name(foe)}" for verb, foe in attacks if foe]
        return f": there it can {listed(gains)}" * bool(gains)
