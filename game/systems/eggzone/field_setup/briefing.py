"""The field set-up's missions in words, before and after they are rolled (F3)."""

from game.engine.scene import MarkerIcon
from game.engine.story.briefing import Briefing, WayToScore
from game.systems.eggzone.field_setup import scoring
from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.field_setup.missions import describe_goal
from game.systems.eggzone.field_setup.state import Mission, MissionKind
from game.systems.eggzone.rules.display.briefing import army_lists

_KILLING = MissionKind.KILL_POINTS, MissionKind.ASSASSINATE
_UNROLLED = (
    WayToScore(
        "Achieve your own primary mission",
        f"{scoring.PRIMARY_VP} VP",
        "Each side rolls one, once the markers are placed. A Command check can change it.",
        "F3.1",
        MarkerIcon.SECRET,
    ),
    WayToScore(
        "Win the secondary mission",
        f"{scoring.SECONDARY_VP} VP",
        "One is rolled for both sides to fight over.",
        "F3.2",
        MarkerIcon.SECRET,
    ),
)


def mission(field: FieldPosition) -> str:
    """Return both sides' primary missions in a few words."""
    goals = dict.fromkeys(mission.goal for mission in field.state.missions if mission.side is not None)
    return " against ".join(goals).capitalize() or "Missions to be rolled"


def briefing(field: FieldPosition) -> Briefing:
    scenario = field.setup.scenario
    return Briefing(
        scenario.name,
        scenario.description,
        tuple(_way_to_score(field, mission) for mission in field.state.missions) or _UNROLLED,
        f"Most victory points (VP) after turn {field.last_turn} wins, "
        "so the secondary mission only settles a tie.",
        "Only the last position counts. Keep enough alive to get there, and to spoil the enemy's mission.",
        army_lists(field),
    )


def _way_to_score(field: FieldPosition, mission: Mission) -> WayToScore:
    return WayToScore(
        scoring.title(field, mission),
        f"{scoring.SECONDARY_VP if mission.side is None else scoring.PRIMARY_VP} VP",
        describe_goal(field.rules, mission.goal),
        mission.goal.rule,
        None if mission.goal in _KILLING else MarkerIcon.FLAG,
    )
