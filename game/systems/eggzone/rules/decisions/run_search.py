"""The search for the attack run to propose: the best shot that can be had for the least risk (6.2, 5.5)."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from game.engine.odds import mean
from game.engine.slow_work import Slowly
from game.systems.eggzone.rules.decisions.interception import losses_to_interceptors
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.proposals.runs import RISK_WEIGHT, STAND_OFF, RunSurvey, RunTarget
from game.systems.eggzone.rules.proposals.shooting.volleys import split_fire, volley_value
from game.systems.eggzone.rules.queries.attack_runs import RunLines, at_point_of_attack, flights_along
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, garrison_target
from game.table.measure import Path

_TARGETS_SURVEYED = 8  # how many of the best targets the proposal looks at
_TARGETS_TRIED = 3  # at how many of their squads it works out the exact odds
_LINES_TRIED = 3  # how many lines it tries at each
_LINES_TRIED_ON_REQUEST = 10  # how many lines are tried at a target that the player picks
_RECKLESS = 0.5  # the jets lost on average, beyond which a run is proposed only if all are as bad
_NEARLY_AS_GOOD = 0.85  # a shot that is worth this share of the best is taken instead, if it is safer


class _Trial(NamedTuple):
    """A legal run, with the points that it would destroy and lose on average."""

    run: Path
    gain: float
    loss: float

    @property
    def worth(self) -> float:
        return self.gain - RISK_WEIGHT * self.loss


class RunSearch:
    """The search among one squad's runs. `best` proposes one, and `safest_at` finds one at a target."""

    def __init__(self, battle: Battle, squad: SquadId, lines: RunLines) -> None:
        self._battle, self._squad, self._lines = battle, squad, lines
        self._survey = RunSurvey(battle, squad)
        self._losses: dict[Path, float] = {}
        self._volleys: dict[Path, ShootingDecision] = {}

    def best(self) -> Slowly[Path | None]:
        """Return the run that is worth most for its risk, even one that only flies away, or None."""
        survey = self._survey
        yield from survey.prepare()
        lines = {}
        for target in survey.targets[:_TARGETS_SURVEYED]:
            yield
            lines[target] = self._lines_at(target, _LINES_TRIED)
        promise = {
            target: target.worth - RISK_WEIGHT * survey.exposure(runs[:1])[0]
            for target, runs in lines.items()
            if runs
        }
        by_squad: dict[SquadId, RunTarget] = {}
        for target in sorted(promise, key=lambda target: -promise[target]):
            by_squad.setdefault(self._battle.models[target.model].squad, target)
        runs: list[Path] = []
        for target in by_squad.values():
            if len(runs) < _TARGETS_TRIED and (
                run := (yield from self._safest_of(lines[target], target.model))
            ):
                runs.append(run)
        trials = []
        for run in dict.fromkeys([*runs, *self._least_exposed(survey.ways_out(self._lines.markers), 1)]):
            yield
            trial = yield from self._trial(run)
            yield
            trials.append((yield from self._with_interceptors(trial)))
        if not trials:
            return None
        limit = _RECKLESS * self._battle.squads[self._squad].unit.points
        trials = [trial for trial in trials if trial.loss <= limit] or trials
        return _safest_like(max(trials, key=lambda trial: trial.worth), trials).run

    def safest_at(self, model: ModelId) -> Slowly[Path | None]:
        """Return the safest run that has a good shot at a model, or None if no run has a shot at it."""
        yield from self._survey.prepare()
        runs = self._lines_at(self._survey.target(model), _LINES_TRIED_ON_REQUEST)
        return (yield from self._safest_of(runs, model))

    def volley_after(self, run: Path) -> ShootingDecision:
        """Return the shooting decision that the squad would have at a run's point of attack."""
        if run not in self._volleys:
            arrived = at_point_of_attack(self._battle, self._squad, run)
            self._volleys[run] = ShootingDecision.of_squad(arrived, self._squad)
        return self._volleys[run]

    def _lines_at(self, target: RunTarget, count: int) -> list[Path]:
        """Return some legal runs at a target, the least exposed first."""
        runs = self._least_exposed(self._survey.runs_at(target, self._lines.starts()), count)
        if not runs and (past_towers := self._lines.toward(target.at, STAND_OFF)):
            return [past_towers]
        return runs

    def _least_exposed(self, runs: Sequence[Path], count: int) -> list[Path]:
        return list(islice(filter(self._lines.check, self._survey.least_exposed_first(runs)), count))

    def _safest_of(self, runs: Sequence[Path], model: ModelId) -> Slowly[Path | None]:
        """Return the safest of the runs that have about the best shot at a model, or None if none has one."""
        trials = []
        for run in runs:
            yield from self.volley_after(run).prepare_aims()
            if gain := self._gain_at(run, model):
                yield
                trials.append(_Trial(run, gain, (yield from self._loss(run))))
                if not trials[-1].loss:
                    break
        return _safest_like(max(trials, key=lambda trial: trial.worth), trials).run if trials else None

    def _gain_at(self, run: Path, model: ModelId) -> float:
        """Return the points that a run could destroy of a model, or of the building that hides it."""
        state = self._battle.models[model]
        wanted = {model, garrison_target(state.inside)} if state.inside is not None else {model}
        volley = self.volley_after(run)
        return self._worth(
            split_fire(volley.battle, (aim for aim in volley.safe_aims if aim.target in wanted))
        )

    def _loss(self, run: Path) -> Slowly[float]:
        if run not in self._losses:
            battle = self._battle
            flights = flights_along(battle, self._squad, run)
            reaction = ReactionFireDecision(battle, flights, reacting_weapons(battle, self._squad))
            yield from reaction.prepare_aims()
            self._losses[run] = self._worth(reaction.feared_volley())
        return self._losses[run]

    def _trial(self, run: Path) -> Slowly[_Trial]:
        volley = self.volley_after(run)
        yield from volley.prepare()
        return _Trial(run, self._worth(volley.aims_for(volley.opening())), (yield from self._loss(run)))

    def _with_interceptors(self, trial: _Trial) -> Slowly[_Trial]:
        battle = self._battle
        threat = yield from losses_to_interceptors(battle, flights_along(battle, self._squad, trial.run))
        if threat is None:
            return trial
        points = (mean(threat.overall) - mean(threat.alone)) * battle.squads[self._squad].unit.points
        return trial._replace(loss=trial.loss + points)

    def _worth(self, aims: Sequence[Aim]) -> float:
        return volley_value(self._battle, aims, self._survey.values.target_worth)


def _safest_like(best: _Trial, trials: Sequence[_Trial]) -> _Trial:
    """Return the safest of the trials that gain nearly as much as the best does."""
    alike = (trial for trial in trials if trial.gain >= _NEARLY_AS_GOOD * best.gain)
    return min(alike, key=lambda trial: (round(trial.loss, 6), -round(trial.gain, 6)))
