"""A mission in words, worked out from its figures (X6)."""

from game.engine.scene import MarkerIcon
from game.engine.story.briefing import ArmySummary, Briefing, WayToScore
from game.systems.deathzap.rules.battle import Battle
from game.systems.skirmish.rules.display.briefing import aims_in_words, most_vp_wins
from game.table.measure import inches


def mission(battle: Battle) -> str:
    """Return how to win in a few words."""
    return aims_in_words(
        {"destroy units": battle.mission.unit_vp, "hold the centre": battle.mission.centre_vp}
    )


def briefing(battle: Battle) -> Briefing:
    figures, ways = battle.mission, []
    if figures.unit_vp:
        text = "A unit counts only when its last model is gone."
        ways.append(WayToScore("Destroy enemy units", f"{figures.unit_vp} VP each", text, "X6.1"))
    if figures.centre_vp:
        text = f"End a turn with the only units within {inches(figures.centre_reach)} of it."
        ways.append(
            WayToScore("Hold the centre", f"{figures.centre_vp} VP a turn", text, "X6.1", MarkerIcon.FLAG)
        )
    if figures.centre_vp > figures.unit_vp:
        advice = "A turn at the centre is worth more than a kill. Get there first, and stay in cover."
    else:
        advice = "Range and cover both add defence dice. Close in, and finish one unit before the next."
    first, second = (ArmySummary(force.name) for force in battle.setup.forces)
    return Briefing(
        figures.name, "", tuple(ways), most_vp_wins("turn", battle.rounds), advice, (first, second)
    )
