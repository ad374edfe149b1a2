"""Interception (6.2): whether to, the run that is proposed for it, and its risk to the enemy's run."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from game.engine.answers import Answer, Pick
from game.engine.decisions import Choose, Option, Prompt, Routes
from game.engine.marks import Bar, Label, Mark, Preview, Report, Ring, Row, Section, Stroke, Tone, percent
from game.engine.odds import Odds, cap_odds, mean, mixture_of, total
from game.engine.slow_work import Job, Slowly
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.display.shooting.preview import lines_of_fire
from game.systems.eggzone.rules.proposals.runs import STAND_OFF, survey_of
from game.systems.eggzone.rules.proposals.shooting.volleys import damage_by_target, volley_value
from game.systems.eggzone.rules.proposals.shooting.worth import ModelValues, shot_worth
from game.systems.eggzone.rules.queries.attack_runs import RunLines, at_point_of_attack, flights_along
from game.systems.eggzone.rules.queries.fast_movers import arrival_chance, interceptors_of
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.queries.shooting.weapons import weapons_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId, model_of
from game.table.measure import Path, inches, point_between
from game.table.terrain import nearest_point, path_shape
from game.words import and_list

INTERCEPT = "intercept"
_SHARES_OF_LINE = 0.1, 0.3, 0.5, 0.7, 0.9  # the places on an enemy's line to try, if the nearest is hidden


class InterceptionLosses(NamedTuple):
    """The odds of each number of models that an attack run loses, and the runs of those that intercept it."""

    runs: dict[SquadId, Path | None]  # None for an interceptor that has no shot
    alone: Odds  # if none of them arrives
    overall: Odds


class InterceptDecision(Choose):
    """A decision of whether a squad intercepts. The default is to, if that gains more than it risks.

    Its preview gives the odds of the line that the next decision proposes.
    """

    def __init__(self, battle: Battle, squad: SquadId, enemy: Routes) -> None:
        self._battle, self._squad, self._enemy = battle, squad, enemy
        self._has_shot = any(
            interception_volley(battle, squad, run, enemy) for run in _direct_runs(battle, squad, enemy)
        )
        self._run = Job(proposed_interception(battle, squad, enemy))
        self._is_worth_the_risk, self._preview = Job(self._weigh()), Job(self._find_preview())
        options = [Option(INTERCEPT, "Intercept"), Option("no", "Save its run", is_pass=True)]
        hint = "It spends its own run for this turn on reaction fire."
        if not self._has_shot:
            options.reverse()
            hint = self._why_no_shot()
        title = f"intercept with {battle.squad_name(squad)}?"
        prompt = Prompt(PromptKind.INTERCEPT, battle.squads[squad].side, title, hint, subject=squad)
        super().__init__(prompt, options, [Stroke(enemy[0].path, Tone.BAD, width=3)])

    def prepare(self) -> Slowly[None]:
        yield from self._preview.rest()

    def default(self) -> Answer:
        return Pick(INTERCEPT) if self._is_worth_the_risk.result else self.passes()[0]

    def _weigh(self) -> Slowly[bool]:
        """Return whether the proposed run gains more than it risks."""
        if not self._has_shot or (run := (yield from self._run.rest())) is None:
            return False
        battle, squad, worth_of = self._battle, self._squad, ModelValues(self._battle).target_worth
        reaction = yield from _reaction_to(battle, flights_along(battle, squad, run))
        risk = volley_value(battle, reaction.feared_volley(), worth_of)
        yield
        return volley_value(battle, interception_volley(battle, squad, run, self._enemy), worth_of) >= risk

    def preview(self, option: Option | None) -> Preview:
        return self._preview.result

    def _find_preview(self) -> Slowly[Preview]:
        if not self._has_shot or (run := (yield from self._run.rest())) is None:
            return Preview((), Report("It has no shot", f"{self.prompt.hint} Save its run for its own turn."))
        shown = yield from interception_preview(
            self._battle, self._squad, run, self._enemy, has_arrived=False
        )
        if (yield from self._is_worth_the_risk.rest()) or shown.report is None:
            return shown
        return Preview(shown.marks, replace(shown.report, summary="It risks more than it stands to gain."))

    def _why_no_shot(self) -> str:
        battle, target = self._battle, model_of(self._enemy[0])
        values, name = ModelValues(battle), battle.squad_name(battle.models[target].squad)
        weapons = weapons_of(battle, battle.members(self._squad))
        if not any(shot_worth(values, weapon, target, flying=True, reaction=True) for weapon in weapons):
            return f"None of its weapons can damage {name} (3.4)."
        return (
            f"No line was found with {name} in range and sight: "
            f"it cannot cross terrain over {inches(battle.rules.flight_ceiling)} high (5.1)."
        )


def interception_preview(
    battle: Battle, squad: SquadId, run: Path, enemy: Routes, has_arrived: bool
) -> Slowly[Preview]:
    """Return an interceptor's line and shots, with its chances of a kill and of being shot down."""
    flights, aims = flights_along(battle, squad, run), interception_volley(battle, squad, run, enemy)
    reaction = yield from _reaction_to(battle, flights)
    arrives = 1.0 if has_arrived else arrival_chance(battle, squad)
    kills, losses = _deaths(battle, enemy, aims), _deaths(battle, flights, reaction.feared_volley())
    kill, loss = arrives * (1 - kills[0]), arrives * (1 - losses[0])
    runner = battle.squad_name(_squad_flying(battle, enemy))
    damage = arrives * math.fsum(map(mean, damage_by_target(battle, aims).values()))
    gains = [
        Row(f"A kill on {runner}", percent(kill), "5.5", strong=True),
        Row("Damage, on average", f"{damage:.1f}", "3.4"),
    ]
    if not has_arrived:
        gains[:0] = (
            Row("It arrives", percent(arrives), "6.2"),
            Row("A kill, if it arrives", percent(1 - kills[0]), "5.5"),
        )
    risks = (
        Row("A loss to reaction fire", percent(loss), "5.5", strong=True),
        Row("Its own run this turn", rule="6.2"),
    )
    sections = (
        Section("You get", Tone.GOOD, tuple(gains)),
        Section("You risk", Tone.BAD, risks[:1] if has_arrived else risks),
    )
    text = f"{percent(kill)} to shoot one down" if aims else "No shot from here"
    marks = (
        Stroke(flights[0].path, Tone.OWN, width=2.5),
        Ring(run[-1], battle.squads[squad].unit.radius, Tone.OWN, dashed=True),
        *lines_of_fire(at_point_of_attack(battle, squad, run), aims),
        *reaction.risk_preview().marks,
        Label(run[-1], text, Tone.GOOD if kill > loss else Tone.WARN, 1),
    )
    return Preview(marks, Report("If you intercept", sections=sections))


def interception_volley(battle: Battle, squad: SquadId, run: Path, enemy: Routes) -> list[Aim]:
    """Return the reaction fire that a squad would be offered at an enemy's flights, after flying a run."""
    battle = at_point_of_attack(battle, squad, run)
    weapons = reacting_weapons(battle, _squad_flying(battle, enemy))
    reaction = ReactionFireDecision(
        battle, enemy, [weapon for weapon in weapons if weapon[0] in battle.members(squad)]
    )
    return reaction.strongest_volley


def _reaction_to(battle: Battle, flights: Routes) -> Slowly[ReactionFireDecision]:
    """Return the enemy's decision of reaction fire at some flights, with its aims worked out."""
    yield
    reaction = ReactionFireDecision(battle, flights, reacting_weapons(battle, _squad_flying(battle, flights)))
    yield from reaction.prepare_aims()
    return reaction


def proposed_interception(battle: Battle, squad: SquadId, enemy: Routes) -> Slowly[Path | None]:
    """Return a run that gives a squad a shot at an enemy's flights, or None if none is found.

    It avoids as much AA as it can, and then tries to meet the enemy before its point of attack.
    """
    survey, direct = survey_of(battle, squad), []
    yield from survey.prepare()
    for run in _direct_runs(battle, squad, enemy):
        direct.append(run)
        yield
    for run in survey.least_exposed_first(direct):
        yield
        if interception_volley(battle, squad, run, enemy):
            return run
    return None


def _direct_runs(battle: Battle, squad: SquadId, enemy: Routes) -> Iterator[Path]:
    """Yield a squad's legal runs towards some places on an enemy's line, whether or not they have a shot."""
    lines, line = RunLines(battle, squad), enemy[0].path
    targets = [nearest_point(path_shape(part), lines.markers[0]) for part in (line[:2], line)]
    targets += [point_between(line[0], line[-1], share) for share in _SHARES_OF_LINE]
    return (run for target in dict.fromkeys(targets) if (run := lines.toward(target, STAND_OFF)))


def losses_to_interceptors(battle: Battle, flights: Routes) -> Slowly[InterceptionLosses | None]:
    """Return an attack run's losses to interceptors and other AA, or None if it has no interceptor.

    Each interceptor is taken to roll to arrive, fly its proposed run, and fire its proposed volley.
    """
    if not (squads := interceptors_of(battle, _squad_flying(battle, flights))):
        return None
    runs = {}
    for squad in squads:
        runs[squad] = yield from proposed_interception(battle, squad, flights)
    alone = yield from _losses(battle, flights, {})
    armed = {squad: run for squad, run in runs.items() if run}
    return InterceptionLosses(runs, alone, (yield from _losses_over_arrivals(battle, flights, armed, alone)))


def interception_risk(battle: Battle, flights: Routes) -> Slowly[Preview | None]:
    """Return the preview of `losses_to_interceptors`, or None if an attack run has no interceptor."""
    if (threat := (yield from losses_to_interceptors(battle, flights))) is None:
        return None
    squads, alone, overall = list(threat.runs), threat.alone, threat.overall
    runs = {squad: run for squad, run in threat.runs.items() if run}
    rows = [
        Row(
            f"{battle.squad_name(squad)} can intercept",
            f"{percent(arrival_chance(battle, squad))} to arrive" if squad in runs else "no shot found",
            "6.2",
            tone=Tone.WARN,
        )
        for squad in squads
    ]
    rows += [
        Row("A loss to other AA alone", percent(1 - alone[0]), "5.5"),
        Row("A loss, with interception", percent(1 - overall[0]), "5.5", strong=True),
    ]
    summary = (
        f"{and_list(map(battle.squad_name, squads))} may intercept. The odds count the roll to arrive and "
        "all other AA, but not your own AA's fire at an interceptor."
    )
    chart = tuple(Bar(f"{count or 'none'} shot down", odds, count > 0) for count, odds in enumerate(overall))
    marks: list[Mark] = [Stroke(run, Tone.BAD, dashed=True) for run in runs.values()]
    marks += [Label(run[-1], "It can be intercepted", Tone.BAD, 1) for run in runs.values()]
    return Preview(tuple(marks), Report("If you fly this path", summary, tuple(rows), chart))


def _losses_over_arrivals(
    battle: Battle, flights: Routes, runs: Mapping[SquadId, Path], alone: Odds
) -> Slowly[Odds]:
    """Return the odds of each number of models shot down, over all the ways that some runs may arrive.

    `alone` is those odds if none arrives.
    """
    cases = []
    for arrivals in product((True, False), repeat=len(runs)):
        arrived = {squad: runs[squad] for squad, arrives in zip(runs, arrivals, strict=True) if arrives}
        chance = math.prod(
            arrival_chance(battle, squad) if squad in arrived else 1 - arrival_chance(battle, squad)
            for squad in runs
        )
        if chance:
            cases.append((chance, (yield from _losses(battle, flights, arrived)) if arrived else alone))
    return mixture_of(cases)


def _losses(battle: Battle, flights: Routes, runs: Mapping[SquadId, Path]) -> Slowly[Odds]:
    """Return the odds of each number of models shot down, once some interceptors have flown their runs."""
    for squad, run in runs.items():
        battle = at_point_of_attack(battle, squad, run)
    reaction = yield from _reaction_to(battle, flights)
    return _deaths(battle, flights, reaction.feared_volley())


def _deaths(battle: Battle, flights: Routes, aims: list[Aim]) -> Odds:
    """Return the odds of each number of the flying models that some aims shoot down."""
    damage = damage_by_target(battle, aims)
    deaths = (
        cap_odds(damage.get(model, (1.0,)), battle.models[model].dp)[-1] for model in map(model_of, flights)
    )
    return total((1 - death, death) for death in deaths)


def _squad_flying(battle: Battle, flights: Routes) -> SquadId:
    return battle.models[model_of(flights[0])].squad
