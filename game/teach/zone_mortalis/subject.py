"""Zone Mortalis, as the teaching code sees it."""

from game.engine.decisions import Prompt
from game.rules.skirmish import casualties
from game.rules.zone_mortalis import charge, fight, objectives
from game.rules.zone_mortalis.battle import Battle
from game.rules.zone_mortalis.ruleset import ZONE_MORTALIS
from game.teach.subject import Subject
from game.teach.zone_mortalis.blunders import BLUNDERS
from game.teach.zone_mortalis.charts import CHARTS
from game.teach.zone_mortalis.goals import GOALS, Moment
from game.teach.zone_mortalis.staging import Position, staged


class ZoneMortalis(Subject[Position, Battle]):
    name = book = ZONE_MORTALIS.name
    position, moment, goals = Position, Moment, GOALS
    offers = "move", "fire", "place", "open ", "close "
    blunders, charts = BLUNDERS, CHARTS

    stage = staticmethod(staged)

    def is_seized(self, prompt: Prompt) -> bool:
        return prompt.topic in (charge.OVERWATCH, fight.PILING_IN) or prompt.key.startswith(
            ("fight ", "close ")
        )

    def is_half_done(self, prompt: Prompt) -> bool:
        return prompt.topic == casualties.TOPIC

    def mission_rules(self, now: Battle, side: int) -> list[str]:
        return ["Z10.2"] * bool(objectives.sites(now))
