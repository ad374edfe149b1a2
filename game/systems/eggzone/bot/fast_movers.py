"""Fast movers: where they wait, and the line of each attack run (6)."""

import math
from functools import cached_property

from game.bot.advice import Advice
from game.engine.answers import Moves
from game.engine.placement import PLACE
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.shooting import volley_worth
from game.systems.eggzone.rules.decisions.attack_run import RUN, AttackRunDecision
from game.systems.eggzone.rules.decisions.placement import PlacementDecision
from game.systems.eggzone.rules.queries.attack_runs import RunLines, flight_line
from game.systems.eggzone.rules.state.ids import SquadId
from game.table.measure import Path, Point, distance, point_between, within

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
        if decision.intercepted:
            return Advice(decision.default(), "This brings it nearest to the enemy's run.")
        lines, table = RunLines(self._battle, self._squad), self._table
        attacks = [run for _, run in self._attacks(lines)[: self._evaluation.difficulty.max_tries]]
        corners = [(x, y) for x in (2, table.width - 2) for y in (2, table.height - 2)]
        corners.sort(key=lambda corner: distance(corner, lines.markers[0]))
        escapes = [run for corner in corners[:2] if (run := lines.toward(corner, 0))]
        gains = dict.fromkeys(escapes, 0.0)
        gains |= {run: volley_worth(self._evaluation, decision.volley_after(run)) for run in attacks}
        best = max([*attacks, *escapes], key=lambda run: gains[run] - self._risk(*run), default=None)
        if best is None:
            return Advice(decision.default(), "It must make a run, and this one is legal.")
        moves = Moves(decision.routes_of(best), RUN)
        if not gains[best]:
            return Advice(moves, "No target is worth the AA, so keep the run short.")
        return Advice(moves, "This line gives its best shot for the AA that it must pass.")

    def markers(self, decision: PlacementDecision) -> Advice | None:
        """Place its markers where its best run would start if nobody moved, if it has a target."""
        if not self._evaluation.values.turns_left:
            return None
        width, height = self._table.width, self._table.height
        places = [(width * share, y) for share in _EDGE_SHARES for y in (0, height)]
        places += [(x, height * share) for share in _EDGE_SHARES for x in (0, width)]
        runs = [
            (worth, at)
            for at in places
            for worth, _ in self._attacks(RunLines(self._battle, self._squad, [at]), max_targets=2)[:1]
        ]
        if runs and decision.check(moves := Moves(decision.steer(decision.pieces[0], max(runs)[1]), PLACE)):
            return Advice(moves, "From here its next run reaches a good target past the least AA.")
        return None

    def _attacks(self, lines: RunLines, max_targets: int = 8) -> list[tuple[float, Path]]:
        """Return the legal runs that come in range of a target, each after its worth, the best first."""
        found = []
        for worth, reach, at in self._targets[:max_targets]:
            run = lines.toward(at, min(0.8 * reach, _STAND_OFF))
            if run and within(distance(run[-1], at), reach):
                found.append((worth - self._risk(*run) - 0.01 * distance(run[0], at), run))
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
