"""A loss in plain words, and the working of the volley that would cause it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from game.engine.marks import Picture, Report, Row, percent
from game.engine.odds import mean
from game.systems.eggzone.rules.army.units import Unit, UnitType
from game.systems.eggzone.rules.display.consequences.plan import Finding, Plan
from game.systems.eggzone.rules.display.shooting.attack_odds import attack_rows
from game.systems.eggzone.rules.proposals.shooting.losses import Loss
from game.systems.eggzone.rules.proposals.shooting.volleys import damage_odds, outcome_chart
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.words import and_list, at_least, count_of

_TELLING_KILLS = 0.1  # with fewer models than this destroyed on average, the damage says more
_LEAST_SHOWN = 0.05  # anything less would be rounded to nothing


def picture_of(battle: Battle, squad: SquadId) -> Picture:
    return Picture(battle.squads[squad].unit.art, battle.squads[squad].side)


def names_of(battle: Battle, squads: Sequence[SquadId]) -> str:
    """Return the names of some squads. Lettered squads of one unit share theirs: "Warriors A and B"."""
    first, *others = (battle.squads[squad] for squad in squads)
    if first.letter and all(other.letter and other.unit.short == first.unit.short for other in others):
        return and_list([battle.squad_name(squads[0]), *(other.letter for other in others)])
    return and_list(map(battle.squad_name, squads))


def for_each_squad(plan: Plan, find: Callable[[Plan, SquadId], Iterable[Finding]]) -> Iterator[Finding]:
    """Yield the findings on each squad that ends on the table. Like ones are told once, and say for whom."""
    found = [
        (each, squad) for squad in plan.squads if plan.after.on_table(squad) for each in find(plan, squad)
    ]
    for i, (finding, _) in enumerate(found):
        if any(finding == earlier for earlier, _ in found[:i]):
            continue
        squads = [squad for other, squad in found if other == finding]
        is_obvious = len(plan.squads) == 1 or (squads == [plan.squads[0]] and not plan.aims)
        note = finding.row.note or ("" if is_obvious else f"for {names_of(plan.after, squads)}")
        yield finding._replace(row=replace(finding.row, note=note))


def amount(figure: float) -> str:
    """Write an average to one decimal place, but never as nothing if it is something."""
    return "<0.1" if 0 < figure < _LEAST_SHOWN else f"{figure:.1f}"


def counts_models(battle: Battle, squad: SquadId, loss: Loss) -> bool:
    """Return whether a squad's loss is best told in models, and not in damage."""
    return len(battle.members(squad)) > 1 and loss.destroyed >= _TELLING_KILLS


def average_loss(battle: Battle, squad: SquadId, loss: Loss) -> str:
    """Return what a squad would lose on average, such as "1.4 tanks" or "0.8 damage"."""
    if counts_models(battle, squad, loss):
        return f"{amount(loss.destroyed)} {_plural_noun(battle.squads[squad].unit)}"
    return f"{amount(loss.damage)} damage"


def own_loss(battle: Battle, squad: SquadId, loss: Loss) -> str:
    """Return the figure that says most about a loss. For a lone model, that may be the chance of it."""
    if len(battle.members(squad)) == 1 and loss.kill_chance >= _TELLING_KILLS:
        return f"{percent(loss.kill_chance)} lost"
    return average_loss(battle, squad, loss)


def points_at_stake(battle: Battle, squad: SquadId, loss: Loss) -> float:
    """Return the points that a loss would cost a squad on average, with those of any passengers."""
    models = battle.on_table(squad)
    points = sum(battle.points(each) for model in models for each in (model, *battle.cargo(model)))
    return points * loss.damage / battle.squad_dp(squad)


def threat_note(plan: Plan, squad: SquadId, is_this_turn: bool, how: str) -> str:
    """Return when and how an enemy would fire, and on an order with several squads, at which of them."""
    target = f"at {plan.after.squad_name(squad)}" if len(plan.squads) > 1 else ""
    return ", ".join(filter(None, ("this turn" if is_this_turn else "next turn", how, target)))


def volley_working(
    battle: Battle, title: str, summary: str, aims: Sequence[Aim], first_rows: Sequence[Row] = ()
) -> Report:
    """Return the working of a volley: each kind of shot, the rolls of the most harmful, and a chart."""
    kinds: dict[tuple[str, int], list[Aim]] = {}
    best_first = sorted(aims, key=lambda aim: -mean(damage_odds(aim)))
    for aim in best_first:
        if aim.attack and aim.attack.shots:
            kinds.setdefault((weapon_of(battle, aim.weapon).name, aim.attack.hit_on), []).append(aim)
    rows = list(first_rows)
    for (name, hit_on), alike in kinds.items():
        shots = count_of(sum(aim.attack.shots for aim in alike if aim.attack), "shot")
        rows.append(Row(name, f"{shots} on {at_least(hit_on)}", strong=True))
    best = best_first[0]
    if best.attack and best.attack.shots:
        rows += [Row("", note="The rolls for the first of those:")] if len(kinds) > 1 else []
        rows += attack_rows(best.attack, best.cover)
    return Report(title, summary, tuple(rows), outcome_chart(battle, aims))


def _plural_noun(unit: Unit) -> str:
    if unit.is_infantry:
        return "bases"
    if unit.is_aircraft:
        return "aircraft"
    if unit.carries:
        return "carriers"
    return "walkers" if unit.type is UnitType.WALKER else "tanks"
