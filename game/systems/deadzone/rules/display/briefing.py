"""A mission in words, worked out from its figures (D8)."""

from game.engine.scene import MarkerIcon
from game.engine.story.briefing import ArmySummary, Briefing, WayToScore
from game.systems.deadzone.rules.state.battle import Battle


def mission(battle: Battle) -> str:
    """Return how to win in a few words."""
    return f"Be first to {battle.setup.mission.winning_vp} VP"


def briefing(battle: Battle) -> Briefing:
    figures, ways = battle.setup.mission, []
    if figures.kill_vp or figures.cheap_kill_vp:
        text = f"One that cost {figures.cheap_points} points or less is worth {figures.cheap_kill_vp} VP."
        ways.append(WayToScore("Kill enemy models", f"{figures.kill_vp} VP each", text, "D8.2"))
    if figures.centre_vp:
        text = "End a round with only your models on its marked squares."
        ways.append(
            WayToScore("Hold the centre", f"{figures.centre_vp} VP a round", text, "D8.2", MarkerIcon.FLAG)
        )
    first, second = (ArmySummary(force.name, force.points) for force in battle.setup.forces)
    return Briefing(
        "Deadzone",
        "",
        tuple(ways),
        f"The first to {figures.winning_vp} victory points (VP) wins, "
        f"or else the leader after round {battle.rounds}.",
        "Every model that you lose scores for the enemy. Move from cover to cover, and shoot from above.",
        (first, second),
    )
