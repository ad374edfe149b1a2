"""Fast movers: where they wait, and the line of each attack run (6)."""

import math
from functools import cached_property

from game.bot.advice import Advice
from game.engine.answers import Moves
from game.engine.placement import PLACE
from game.systems.eggzone.bot.evaluation.position import Outlook
from game.systems.eggzone.bot.shooting import volley_worth
from game.systems.eggzone.rules.decisions.attack_run import RUN, AttackRun, whole_line
from game.systems.eggzone.rules.decisions.placement import Placement
from game.table.measure import Point, bearing, between, distance, step

_STAND_OFF = 7  # at most
_SHARES = 0.1, 0.3, 0.5, 0.7, 0.9  # along each edge


class Sortie:
    def __init__(self, outlook: Outlook, squad: str) -> None:
        self._outlook, self._battle, self._squad = outlook, outlook.battle, squad
        self._table, self._guns = outlook.battle.setup.table, outlook.firepower.gauntlet(squad)

    def run(self, order: AttackRun) -> Advice:
        """At the richest few targets, past as little AA as may be."""
        if order.quarry:
            return Advice(order.default(), "This brings it nearest to the enemy's run.")
        home, table = self._battle.markers(self._squad)[0], self._table
        attacks = [goal for _, goal in self._attacks_from(home)[: self._outlook.skill.tries]]
        corners = [(x, y) for x in (2, table.width - 2) for y in (2, table.height - 2)]
        found = []
        for goal in [*attacks, *sorted(corners, key=lambda own: distance(own, home))[:2]]:
            if order.check(moves := Moves(order.steer(order.pieces[0], goal), RUN)):
                route = moves.routes[0]
                gain = volley_worth(self._outlook, order.volley_from(route)) if goal in attacks else 0
                found.append((gain - self._risk(*route.path), gain, moves))
        if not found:
            return Advice(order.default(), "It must make a run, and this one is legal.")
        _, gain, moves = max(found, key=lambda own: own[0])
        if not gain:
            return Advice(moves, "No target is worth the AA, so keep the run short.")
        return Advice(moves, "This line gives its best shot for the AA that it must pass.")

    def markers(self, order: Placement) -> Advice | None:
        """Where its best run would start, if nobody moved."""
        if not self._outlook.stakes.turns_left:
            return None
        wide, deep = self._table.width, self._table.height
        places = [(wide * share, y) for share in _SHARES for y in (0, deep)]
        places += [(x, deep * share) for share in _SHARES for x in (0, wide)]
        runs = [(worth, at) for at in places for worth, _ in self._attacks_from(at, most=2)[:1]]
        if runs and order.check(moves := Moves(order.steer(order.pieces[0], max(runs)[1]), PLACE)):
            return Advice(moves, "From here its next run reaches a good target past the least AA.")
        return None

    def _attacks_from(self, home: Point, most: int = 8) -> list[tuple[float, Point]]:
        """Points to attack from, the best first."""
        found = []
        for worth, reach, at in self._prey[:most]:
            goal = step(home, bearing(home, at), max(distance(home, at) - min(0.8 * reach, _STAND_OFF), 0.5))
            found.append((worth - self._risk(home, goal) - 0.01 * distance(home, at), goal))
        return sorted(found, reverse=True)

    @cached_property
    def _prey(self) -> list[tuple[float, float, Point]]:
        """The worth of a volley at each, its range and its place, the richest first."""
        firepower, unit, found = self._outlook.firepower, self._battle.squads[self._squad].unit, []
        for foe in firepower.foes:
            if (
                foe.is_there
                and not foe.is_hidden
                and (guns := firepower.guns(unit, foe.unit, foe.body.flying))
            ):
                damage = len(self._battle.members(self._squad)) * math.fsum(gun.damage for gun in guns)
                found.append(
                    (foe.bounty * math.tanh(damage / foe.dp), min(gun.reach for gun in guns), foe.body.at)
                )
        return sorted(found, reverse=True)

    def _risk(self, start: Point, attack: Point) -> float:
        outlook, end = self._outlook, whole_line(self._table, start, attack)[-1]
        cells = [outlook.chart.cell(between(start, end, i / 30)) for i in range(31 if self._guns else 0)]
        lost = math.tanh(
            math.fsum(own for zone, own in self._guns if zone[cells].any())
            / self._battle.strength(self._squad)
        )
        return (
            0.6 * outlook.skill.caution * lost * outlook.stakes.of_models(self._battle.members(self._squad))
        )
