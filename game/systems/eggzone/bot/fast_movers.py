"""Fast movers: where they wait, and the line of each attack run (6)."""

import math
from functools import cached_property

from game.bot.advice import Advice
from game.engine.answers import Moves
from game.engine.placement import PLACE
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.shooting import volley_worth
from game.systems.eggzone.rules.decisions.attack_run import RUN, AttackRunDecision, flight_line
from game.systems.eggzone.rules.decisions.placement import PlacementDecision
from game.systems.eggzone.rules.state.ids import SquadId
from game.table.measure import Point, bearing, distance, point_between, step

_STAND_OFF = 7  # the most inches short of its target from which it attacks
_EDGE_SHARES = 0.1, 0.3, 0.5, 0.7, 0.9  # the places tried for a marker, along each table edge


class FastMoverTactics:
    """The computer's choices for one squad of fast movers."""

    def __init__(self, evaluation: Evaluation, squad: SquadId) -> None:
        self._evaluation, self._battle, self._squad = evaluation, evaluation.battle, squad
        self._table = evaluation.battle.setup.table
        self._reaction_zones = evaluation.firepower.reaction_zones(squad)

    def run(self, decision: AttackRunDecision) -> Advice:
        """Choose an attack run at one of the most valuable targets, past as little AA as it can."""
        if decision.intercepted_line:
            return Advice(decision.default(), "This brings it nearest to the enemy's run.")
        home, table = self._battle.fast_mover_markers(self._squad)[0], self._table
        attacks = [goal for _, goal in self._attacks_from(home)[: self._evaluation.difficulty.max_tries]]
        corners = [(x, y) for x in (2, table.width - 2) for y in (2, table.height - 2)]
        found = []
        for goal in [*attacks, *sorted(corners, key=lambda corner: distance(corner, home))[:2]]:
            if decision.check(moves := Moves(decision.steer(decision.pieces[0], goal), RUN)):
                route = moves.routes[0]
                gain = volley_worth(self._evaluation, decision.volley_from(route)) if goal in attacks else 0
                found.append((gain - self._risk(*route.path), gain, moves))
        if not found:
            return Advice(decision.default(), "It must make a run, and this one is legal.")
        _, gain, moves = max(found, key=lambda run: run[0])
        if not gain:
            return Advice(moves, "No target is worth the AA, so keep the run short.")
        return Advice(moves, "This line gives its best shot for the AA that it must pass.")

    def markers(self, decision: PlacementDecision) -> Advice | None:
        """Place its markers where its best run would start if nobody moved, if it has a target."""
        if not self._evaluation.values.turns_left:
            return None
        width, height = self._table.width, self._table.height
        places = [(width * share, y) for share in _EDGE_SHARES for y in (0, height)]
        places += [(x, height * share) for share in _EDGE_SHARES for x in (0, width)]
        runs = [(worth, at) for at in places for worth, _ in self._attacks_from(at, max_targets=2)[:1]]
        if runs and decision.check(moves := Moves(decision.steer(decision.pieces[0], max(runs)[1]), PLACE)):
            return Advice(moves, "From here its next run reaches a good target past the least AA.")
        return None

    def _attacks_from(self, home: Point, max_targets: int = 8) -> list[tuple[float, Point]]:
        """Return the points that it could attack from, each after its worth, the best first."""
        found = []
        for worth, reach, at in self._targets[:max_targets]:
            goal = step(home, bearing(home, at), max(distance(home, at) - min(0.8 * reach, _STAND_OFF), 0.5))
            found.append((worth - self._risk(home, goal) - 0.01 * distance(home, at), goal))
        return sorted(found, reverse=True)

    @cached_property
    def _targets(self) -> list[tuple[float, float, Point]]:
        """Return for each target the worth of a volley at it, the range and its place, the best first."""
        firepower, unit, found = self._evaluation.firepower, self._battle.squads[self._squad].unit, []
        models = len(self._battle.members(self._squad))
        for enemy in firepower.enemies:
            if enemy.is_hidden or not enemy.is_on_table:
                continue
            if estimates := firepower.weapon_estimates(unit, enemy.unit, enemy.body.flying):
                damage = models * math.fsum(estimate.damage for estimate in estimates)
                reach = min(estimate.reach for estimate in estimates)
                found.append((enemy.worth * math.tanh(damage / enemy.dp), reach, enemy.body.at))
        return sorted(found, reverse=True)

    def _risk(self, start: Point, attack: Point) -> float:
        """Return the points that it can expect to lose to AA on a run."""
        if not self._reaction_zones:
            return 0.0
        evaluation, end = self._evaluation, flight_line(self._table, start, attack)[-1]
        cells = [evaluation.grid.cell(point_between(start, end, i / 30)) for i in range(31)]
        total = math.fsum(damage for zone, damage in self._reaction_zones if zone[cells].any())
        share_lost = math.tanh(total / self._battle.squad_dp(self._squad))
        worth = evaluation.values.total_worth(self._battle.members(self._squad))
        return 0.6 * evaluation.difficulty.caution * share_lost * worth
