"""Egg Zone, as the teaching code sees it."""

from collections.abc import Iterator
from pathlib import Path

from game.engine.decisions import Prompt
from game.files.armies import army_from
from game.files.house import standard
from game.rules.eggzone import doors, firing, reaction
from game.rules.eggzone.battle import Battle
from game.rules.eggzone.ruleset import EGG_ZONE
from game.rules.field_setup.field import Field
from game.rules.field_setup.ruleset import FIELD_SETUP
from game.table.measure import Point
from game.table.terrain import nearest_point
from game.teach.eggzone.army_drill import ARMY_ACTS, ARMY_GOALS
from game.teach.eggzone.blunders import BLUNDERS
from game.teach.eggzone.charts import CHARTS
from game.teach.eggzone.goals import GOALS
from game.teach.eggzone.moment import Moment
from game.teach.eggzone.positions import Position
from game.teach.eggzone.side_view import profile
from game.teach.eggzone.staging import staged
from game.teach.phrases import Place
from game.teach.profile import Profile
from game.teach.subject import Drill, Staged, Subject


class EggZone(Subject[Position, Battle]):
    name, book = EGG_ZONE.name, FIELD_SETUP.name
    position, moment, goals = Position, Moment, GOALS
    offers = "move", "land", "unload", "drop", "load", "leave", "fire", "place", "run", "enter ", "embark "
    unasked = (firing.TOPIC,)  # a shot that has only an empty garrison to hit
    is_taught_in_full = True
    blunders, charts = BLUNDERS, CHARTS

    stage = staticmethod(staged)

    def drill(self, position: Position) -> Drill | None:
        if position.army is None:
            return None
        return Drill(army_from(Path("army"), position.army, standard().factions), ARMY_GOALS, ARMY_ACTS)

    def is_seized(self, prompt: Prompt) -> bool:
        return prompt.topic == reaction.TOPIC

    def is_half_done(self, prompt: Prompt) -> bool:
        """1.8: the strays have yet to be lost."""
        return prompt.key.startswith("keep ")

    def mission_rules(self, now: Battle, side: int) -> Iterator[str]:
        if isinstance(now, Field):
            yield from (own.goal.rule for own in now.state.missions if side in own.sides)
        else:
            kinds = {
                "9.4.3": now.focal_points,
                "9.2.1": now.state.objectives,
                "9.3.1": now.state.intel_markers,
            }
            yield from (rule for rule, things in kinds.items() if things)

    def footing(self, now: Battle, model: str, at: Point) -> Point:
        """A base at a building's wall stays on it."""
        if (body := now.body(model)).at_wall and body.inside is not None:
            return nearest_point(doors.wall_line(now, body.inside), at)
        return at

    def side_view(self, staged: Staged, viewer: Place, target: Place) -> Profile:
        moment = Moment(staged.ruleset, staged.battle)
        return profile(moment.battle.position, moment.bodies(viewer)[0], moment.bodies(target)[0])
