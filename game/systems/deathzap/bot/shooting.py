"""Who shoots next, and at what."""

from game.bot.advice import Advice
from game.engine.answers import Pick
from game.systems.deathzap.bot.evaluation import Evaluation
from game.systems.deathzap.rules.shooting import TargetDecision
from game.systems.deathzap.rules.volley import Volley, volleys
from game.systems.skirmish.rules.state.ids import UnitId


def next_to_shoot(evaluation: Evaluation, units: list[UnitId]) -> Advice:
    """Pick the unit that has the most valuable volley."""

    def best(unit: UnitId) -> float:
        return max(
            evaluation.volley_value(volley) for volley in volleys(evaluation.battle, unit) if volley.verdict
        )

    return Advice(
        Pick(max(units, key=best)), "The best shot goes first, so the rest can finish what it leaves."
    )


def pick_target(evaluation: Evaluation, decision: TargetDecision) -> Advice:
    def worth(volley: Volley) -> float:
        return evaluation.volley_value(volley) * (
            1 + evaluation.difficulty.target_error * evaluation.noise(f"{volley.unit} {volley.target}")
        )

    best = max((volley for volley in decision.volleys.values() if volley.verdict), key=worth)
    dice = f"{best.dice.defence} defence dice and Size {best.dice.size}"
    return Advice(Pick(best.target), f"Against {dice}, that is {best.odds_in_words}.")
