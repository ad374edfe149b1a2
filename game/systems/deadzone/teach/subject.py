"""Deadzone, as the teaching code sees it."""

from game.engine.marks import Elevation
from game.systems.deadzone.rules.drawing import side_view
from game.systems.deadzone.rules.queries.centre import centre
from game.systems.deadzone.rules.queries.dice import SIDES
from game.systems.deadzone.rules.ruleset import DEADZONE
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.teach.blunders import BLUNDERS
from game.systems.deadzone.teach.charts import CHARTS
from game.systems.deadzone.teach.goals import GOALS, DeadzoneMoment
from game.systems.deadzone.teach.picker_goals import builder_scene_of
from game.systems.deadzone.teach.staging import DeadzonePosition, stage_position
from game.teach.phrases import Place
from game.teach.subject import BuilderScene, StagedPosition, Subject


class DeadzoneSubject(Subject[DeadzonePosition, Battle]):
    """Supplies Deadzone's positions, goals, blunders and charts to the lessons and the coach."""

    name = DEADZONE.name
    position, moment, goals = DeadzonePosition, DeadzoneMoment, GOALS
    faces = SIDES
    blunders, charts = BLUNDERS, CHARTS

    stage = staticmethod(stage_position)

    def builder_scene(self, position: DeadzonePosition) -> BuilderScene | None:
        return builder_scene_of(position.force) if position.force else None

    def mission_rules(self, now: Battle, side: int) -> list[str]:
        return ["D8.2", "D8.3"] if centre(now) else ["D8.3"]

    def side_view(self, staged: StagedPosition, viewer: Place, target: Place) -> Elevation | None:
        """Return the side view of the line of sight to a model, or of a blast at a place."""
        moment = DeadzoneMoment(staged.ruleset, staged.battle)
        ends = moment.square(viewer), moment.square(target)
        if target.models:
            return side_view.of_sight(moment.battle, *ends)
        return side_view.of_blast(moment.battle, *ends, moment.blast(viewer, target).cases)
