"""Who shoots next, and at what."""

from game.bot.advice import Advice
from game.engine.answers import Pick
from game.systems.deathzap.bot.evaluation import Judge
from game.systems.deathzap.rules.shooting import Targeting
from game.systems.deathzap.rules.volley import Volley, volleys
from game.systems.skirmish.rules.state.ids import UnitId


def next_to_shoot(judge: Judge, units: list[UnitId]) -> Advice:
    def best(unit: UnitId) -> float:
        return max(judge.volley(own) for own in volleys(judge.battle, unit) if own.verdict)

    return Advice(
        Pick(max(units, key=best)), "The best shot goes first, so the rest can finish what it leaves."
    )


def pick_target(judge: Judge, targeting: Targeting) -> Advice:
    def worth(volley: Volley) -> float:
        return judge.volley(volley) * (1 + judge.skill.whim * judge.slip(f"{volley.unit} {volley.target}"))

    best = max((own for own in targeting.volleys.values() if own.verdict), key=worth)
    sums = f"{best.fire.defence} defence dice and Size {best.fire.size}"
    return Advice(Pick(best.target), f"Against {sums}, that is {best.expectation}.")
