"""Deadzone, as the engine sees it."""

from game.engine.ruleset import Topic
from game.systems.deadzone.rules.actions import melee
from game.systems.deadzone.rules.display import briefing as display_briefing
from game.systems.deadzone.rules.display import scene as display_scene
from game.systems.deadzone.rules.display import sight_tool, stat_card
from game.systems.deadzone.rules.queries import dice, invariants
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.deadzone.rules.state.state import Phase, State
from game.systems.deadzone.rules.steps import deployment, rounds
from game.systems.skirmish.rules.ruleset import SkirmishRuleset, Steps

_STEPS: Steps[Battle] = {
    Phase.EDGES: deployment.choose_edges,
    Phase.DEPLOY: deployment.deploy,
    Phase.PLAY: rounds.play_next_step,
}


class Deadzone(SkirmishRuleset[Battle, Setup, State]):
    """Deadzone's ruleset, which connects the engine to this package's steps and displays."""

    name = "deadzone"
    title = "Deadzone"
    setup_type = Setup
    state_type = State
    steps = _STEPS
    die_faces = dice.SIDES
    order_topics = (
        Topic(
            melee.TOPIC,
            "When attacked",
            "Pick Fight or Survive each time, or take the better odds.",
            "Auto",
            "",
        ),
    )
    overlays = sight_tool.OVERLAYS
    referee_rule = Battle.RULES.referee

    begin = staticmethod(deployment.begin)
    view = staticmethod(Battle)
    settle = staticmethod(invariants.settle)
    check_place = staticmethod(invariants.check_place)
    faults = staticmethod(invariants.faults)
    scene = staticmethod(display_scene.scene)
    briefing = staticmethod(display_briefing.briefing)
    card = staticmethod(stat_card.card)
    field_of_view = staticmethod(sight_tool.field_of_view)
    sightline = staticmethod(sight_tool.sightline)


DEADZONE = Deadzone()
