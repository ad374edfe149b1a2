"""Deadzone, as the engine sees it."""

from game.engine.ruleset import Topic
from game.rules.deadzone import deployment, dice, display, faults, melee, rounds, sight_tool, stat_card
from game.rules.deadzone.battle import Battle
from game.rules.deadzone.setup import Setup
from game.rules.deadzone.state import Phase, State
from game.rules.skirmish.ruleset import Skirmish

_STEPS = {Phase.EDGES: deployment.choose_edges, Phase.DEPLOY: deployment.deploy, Phase.PLAY: rounds.play_on}


class Deadzone(Skirmish[Battle]):
    name = "deadzone"
    title = "Deadzone"
    setup_type = Setup
    state_type = State
    steps = _STEPS
    sides = dice.SIDES
    orders = (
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
    settle = staticmethod(faults.settle)
    check_place = staticmethod(faults.check_place)
    faults = staticmethod(faults.faults)
    scene = staticmethod(display.scene)
    card = staticmethod(stat_card.card)
    field_of_view = staticmethod(sight_tool.field_of_view)
    sightline = staticmethod(sight_tool.sightline)


DEADZONE = Deadzone()
