"""Deathzap, as the teaching code sees it."""

from typing import Any

from game.engine.answers import Answer, Moves, Pick
from game.engine.decisions import Decision, Prompt
from game.engine.verdict import Verdict
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.movement import DeathzapMoveDecision
from game.systems.deathzap.rules.ruleset import DEATHZAP
from game.systems.deathzap.rules.shooting import HOLD, TargetDecision
from game.systems.deathzap.teach.charts import CHARTS
from game.systems.deathzap.teach.goals import GOALS, DeathzapMoment
from game.systems.deathzap.teach.staging import DeathzapPosition, stage_position
from game.systems.skirmish.rules.state.prompts import SharedPromptKind
from game.teach.subject import Subject


def _gives_up_the_centre(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    side = decision.prompt.side
    if (
        not isinstance(decision, DeathzapMoveDecision)
        or not isinstance(answer, Moves)
        or battle.holder != side
    ):
        return None
    text = f"This gives up the centre, which is worth {battle.mission.centre_vp} VP a turn."
    return None if battle.after_moving(answer.routes).holder == side else Verdict(True, "X6.1", text)


def _holds_fire(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    if not isinstance(decision, TargetDecision) or answer != Pick(HOLD):
        return None
    best = next(iter(decision.volleys.values()))
    return Verdict(
        True, "X4.2", f"Firing costs nothing. At {battle.name(best.target)}: {best.odds_in_words}."
    )


class DeathzapSubject(Subject[DeathzapPosition, Battle]):
    """Supplies Deathzap's positions, goals, blunders and charts to the lessons and the coach."""

    name = DEATHZAP.name
    position, moment, goals = DeathzapPosition, DeathzapMoment, GOALS
    offers = "move", "place"
    blunders, charts = (_gives_up_the_centre, _holds_fire), CHARTS

    stage = staticmethod(stage_position)

    def is_mid_action(self, prompt: Prompt) -> bool:
        return prompt.kind == SharedPromptKind.CASUALTY

    def mission_rules(self, now: Battle, side: int) -> list[str]:
        return ["X6.1"]
