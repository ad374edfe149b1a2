"""The run that is proposed for an interceptor, and the risk that interceptors pose to an attack run (6.2)."""

import math
from collections.abc import Mapping
from itertools import product

from game.engine.decisions import Routes
from game.engine.marks import Bar, Label, Mark, Preview, Report, Row, Stroke, Tone, percent
from game.engine.odds import Odds, cap_odds, mixture_of, total
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.proposals.shooting import damage_by_target
from game.systems.eggzone.rules.queries.attack_runs import RunLines, at_point_of_attack
from game.systems.eggzone.rules.queries.fast_movers import arrival_chance, interceptors_of
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId, model_of
from game.table.measure import Path, point_between
from game.table.terrain import nearest_point, path_shape
from game.words import and_list

STAND_OFF = 5  # how many inches short of its target a proposed run attacks
_SHARES_OF_LINE = 0.1, 0.3, 0.5, 0.7, 0.9  # the places on an enemy's line to try, if the nearest is hidden


def interception_volley(battle: Battle, squad: SquadId, run: Path, enemy: Routes) -> list[Aim]:
    """Return the reaction fire that a squad would be offered at an enemy's flights, after flying a run."""
    battle = at_point_of_attack(battle, squad, run)
    weapons = reacting_weapons(battle, _squad_flying(battle, enemy))
    reaction = ReactionFireDecision(
        battle, enemy, [weapon for weapon in weapons if weapon[0] in battle.members(squad)]
    )
    return reaction.strongest_volley


def proposed_interception(battle: Battle, squad: SquadId, enemy: Routes) -> Path | None:
    """Return a run that gives a squad a shot at an enemy's flights, or None if none is found.

    It first tries to meet the enemy before its point of attack.
    """
    lines, line = RunLines(battle, squad), enemy[0].path
    targets = [nearest_point(path_shape(part), lines.markers[0]) for part in (line[:2], line)]
    targets += [point_between(line[0], line[-1], share) for share in _SHARES_OF_LINE]
    runs = (lines.toward(target, STAND_OFF) for target in dict.fromkeys(targets))
    return next((run for run in runs if run and interception_volley(battle, squad, run, enemy)), None)


def interception_risk(battle: Battle, flights: Routes) -> Preview | None:
    """Return the preview of an attack run's losses to interceptors and other AA, or None with no interceptor.

    Each interceptor is taken to roll to arrive, fly its proposed run, and fire its proposed volley.
    """
    if not (squads := interceptors_of(battle, _squad_flying(battle, flights))):
        return None
    runs = {squad: run for squad in squads if (run := proposed_interception(battle, squad, flights))}
    alone = _losses(battle, flights, {})
    overall = _losses_over_arrivals(battle, flights, runs, alone)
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


def _losses_over_arrivals(battle: Battle, flights: Routes, runs: Mapping[SquadId, Path], alone: Odds) -> Odds:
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
            cases.append((chance, _losses(battle, flights, arrived) if arrived else alone))
    return mixture_of(cases)


def _losses(battle: Battle, flights: Routes, runs: Mapping[SquadId, Path]) -> Odds:
    """Return the odds of each number of models shot down, once some interceptors have flown their runs."""
    for squad, run in runs.items():
        battle = at_point_of_attack(battle, squad, run)
    reaction = ReactionFireDecision(battle, flights, reacting_weapons(battle, _squad_flying(battle, flights)))
    damage = damage_by_target(battle, reaction.strongest_volley)
    deaths = (
        cap_odds(damage.get(model, (1.0,)), battle.models[model].dp)[-1] for model in map(model_of, flights)
    )
    return total((1 - death, death) for death in deaths)


def _squad_flying(battle: Battle, flights: Routes) -> SquadId:
    return battle.models[model_of(flights[0])].squad
