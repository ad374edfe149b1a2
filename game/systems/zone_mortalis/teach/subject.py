"""The entry point through which the shared teaching code reaches Zone Mortalis."""

from game.engine.decisions import Prompt
from game.systems.skirmish.rules.state.prompts import SharedPromptKind
from game.systems.zone_mortalis.rules.queries import objectives
from game.systems.zone_mortalis.rules.ruleset import ZONE_MORTALIS
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.prompts import PromptKind
from game.systems.zone_mortalis.teach.blunders import BLUNDERS
from game.systems.zone_mortalis.teach.charts import CHARTS
from game.systems.zone_mortalis.teach.goals import GOALS, BoardingMoment
from game.systems.zone_mortalis.teach.staging import BoardingPosition, stage_position
from game.teach.subject import Subject


class ZoneMortalisSubject(Subject[BoardingPosition, Battle]):
    """Supplies Zone Mortalis's positions, goals, blunders and charts to the lessons and the coach."""

    name = ZONE_MORTALIS.name
    position, moment, goals = BoardingPosition, BoardingMoment, GOALS
    # What a lesson file's `point_at` may name. An airlock's number follows "open " or "close ".
    offers = "move", "fire", "place", "open ", "close "
    blunders, charts = BLUNDERS, CHARTS

    stage = staticmethod(stage_position)

    def enemy_always_takes(self, prompt: Prompt) -> bool:
        return prompt.kind in (
            PromptKind.OVERWATCH,
            PromptKind.CHARGE_MOVE,
            PromptKind.PILE_IN,
            PromptKind.FIGHT,
            PromptKind.CONSOLIDATE,
        )

    def is_mid_action(self, prompt: Prompt) -> bool:
        return prompt.kind == SharedPromptKind.CASUALTY

    def mission_rules(self, now: Battle, side: int) -> list[str]:
        return ["Z10.2"] if objectives.sites(now) else []
