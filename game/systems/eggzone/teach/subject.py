"""What Egg Zone supplies to the shared teaching code."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from game.engine.decisions import Prompt
from game.engine.marks import Report
from game.engine.rule_values import RuleValues
from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.files.armies import army_from
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.decisions import reaction_fire
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.systems.eggzone.rules.queries.infantry import entering
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.steps.shooting import squad_fire
from game.systems.eggzone.teach.blunders import BLUNDERS
from game.systems.eggzone.teach.builder_goals import ARMY_ACTS, ARMY_GOALS
from game.systems.eggzone.teach.charts import CHARTS
from game.systems.eggzone.teach.goals import GOALS
from game.systems.eggzone.teach.moment import EggZoneMoment
from game.systems.eggzone.teach.positions import EggZonePosition
from game.systems.eggzone.teach.rule_wording import rule_wording
from game.systems.eggzone.teach.side_view import side_view_between
from game.systems.eggzone.teach.staging import stage_position
from game.table.measure import Point
from game.table.terrain import nearest_point
from game.teach.phrases import Place
from game.teach.profile import SideProfile
from game.teach.subject import BuilderScene, StagedPosition, Subject


class EggZoneSubject(Subject[EggZonePosition, Battle]):
    """Egg Zone as a subject of lessons: its written positions, goals, charts and blunders."""

    name = EGG_ZONE.name
    position, moment, goals = EggZonePosition, EggZoneMoment, GOALS
    offers = "move", "land", "unload", "drop", "load", "leave", "fire", "place", "run", "enter ", "embark "
    declined_topics = (squad_fire.TOPIC,)  # a shot that has only an empty garrison to hit
    is_taught_in_full = True
    blunders = BLUNDERS

    def stage(self, position: EggZonePosition) -> StagedPosition:
        return stage_position(position, STANDARD)

    def stage_under(self, position: EggZonePosition, rules: RuleValues | None) -> StagedPosition:
        return stage_position(position, _or_standard(rules))

    def charts_under(self, number: str, rules: RuleValues | None) -> Iterable[Report]:
        return CHARTS[number](_or_standard(rules)) if number in CHARTS else ()

    def fill(self, text: str, rules: RuleValues | None) -> str:
        in_force = _or_standard(rules)
        return in_force.fill(text, rule_wording(in_force))

    def builder_scene(self, position: EggZonePosition) -> BuilderScene | None:
        if position.army is None:
            return None
        return BuilderScene(
            army_from(Path("army"), position.army, standard_data().factions), ARMY_GOALS, ARMY_ACTS
        )

    def enemy_always_takes(self, prompt: Prompt) -> bool:
        return prompt.topic == reaction_fire.TOPIC

    def is_mid_action(self, prompt: Prompt) -> bool:
        """Wait until the models that are out of coherency have been removed (1.8)."""
        return prompt.kind is PromptKind.KEEP_MODELS

    def mission_rules(self, now: Battle, side: int) -> Iterator[str]:
        if isinstance(now, FieldPosition):
            yield from (mission.goal.rule for mission in now.state.missions if side in mission.sides)
        else:
            kinds = {
                "9.4.3": now.focal_points,
                "9.2.1": now.state.objectives,
                "9.3.1": now.state.intel_markers,
            }
            yield from (rule for rule, things in kinds.items() if things)

    def standing_point(self, now: Battle, model: str, at: Point) -> Point:
        """Keep a base that is at a building's wall on that wall."""
        if (body := now.body(ModelId(model))).at_wall and body.inside is not None:
            return nearest_point(entering.wall_line(now, body.inside), at)
        return at

    def side_view(self, staged: StagedPosition, viewer: Place, target: Place) -> SideProfile:
        moment = EggZoneMoment(staged.ruleset, staged.battle)
        return side_view_between(moment.battle.position, moment.bodies(viewer)[0], moment.bodies(target)[0])


def _or_standard(rules: RuleValues | None) -> HouseRules:
    return rules if isinstance(rules, HouseRules) else STANDARD
