"""A mission in words, worked out from its figures and the board's objectives (Z10)."""

from game.engine.scene import MarkerIcon
from game.engine.story.briefing import ArmySummary, Briefing, WayToScore, the_number_of
from game.systems.skirmish.rules.display.briefing import aims_in_words, most_vp_wins
from game.systems.zone_mortalis.rules.queries import objectives
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import inches


def mission(battle: Battle) -> str:
    """Return how to win in a few words."""
    count, figures = len(objectives.sites(battle)), battle.setup.mission
    if count and figures.objective_vp:
        return f"Hold {the_number_of(count, 'objective')}"
    return aims_in_words({"destroy enemy units": figures.unit_vp})


def briefing(battle: Battle) -> Briefing:
    figures, ways = battle.setup.mission, []
    advice = "Corridors let few guns bear. Meet the enemy where more of yours can fire than theirs."
    if objectives.sites(battle) and figures.objective_vp:
        text = (
            f"End a round with more models within {inches(objectives.CLAIM_RANGE)} of one, "
            "and in its section. Each scores apart."
        )
        worth = f"{figures.objective_vp} VP a round"
        ways.append(WayToScore("Hold objectives", worth, text, "Z10.2", MarkerIcon.FLAG))
        advice = "Objectives score every round, so reach them early, and shut the airlocks on the enemy."
    if figures.unit_vp:
        text = "A unit that is lost to a hazard or to morale counts too."
        ways.append(WayToScore("Destroy enemy units", f"{figures.unit_vp} VP each", text, "Z10.2"))
    first, second = (ArmySummary(force.name, force.points) for force in battle.setup.forces)
    winning = most_vp_wins("round", battle.rounds)
    return Briefing(figures.name, figures.description, tuple(ways), winning, advice, (first, second))
