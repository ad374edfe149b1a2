"""Egg Zone, as the teaching code sees it."""

from collections.abc import Iterator
from pathlib import Path

from game.engine.decisions import Prompt
from game.systems.eggzone.field_setup.field import Field
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.files.armies import army_from
from game.systems.eggzone.files.house import standard
from game.systems.eggzone.rules.decisions import reaction_fire
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.steps.garrisons import doors
from game.systems.eggzone.rules.steps.shooting import squad_fire
from game.systems.eggzone.teach.army_drill import ARMY_ACTS, ARMY_GOALS
from game.systems.eggzone.teach.blunders import BLUNDERS
from game.systems.eggzone.teach.charts import CHARTS
from game.systems.eggzone.teach.goals import GOALS
from game.systems.eggzone.teach.moment import Moment
from game.systems.eggzone.teach.positions import Position
from game.systems.eggzone.teach.side_view import profile
from game.systems.eggzone.teach.staging import staged
from game.table.measure import Point
from game.table.terrain import nearest_point
from game.teach.phrases import Place
from game.teach.profile import Profile
from game.teach.subject import Drill, Staged, Subject


class EggZone(Subject[Position, Battle]):
    name, book = EGG_ZONE.name, FIELD_SETUP.name
    position, moment, goals = Position, Moment, GOALS
    offers = "move", "land", "unload", "drop", "load", "leave", "fire", "place", "run", "enter ", "embark "
    unasked = (squad_fire.TOPIC,)  # a shot that has only an empty garrison to hit
    is_taught_in_full = True
    blunders, charts = BLUNDERS, CHARTS

    stage = staticmethod(staged)

    def drill(self, position: Position) -> Drill | None:
        if position.army is None:
            return None
        return Drill(army_from(Path("army"), position.army, standard().factions), ARMY_GOALS, ARMY_ACTS)

    def is_seized(self, prompt: Prompt) -> bool:
        return prompt.topic == reaction_fire.TOPIC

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
