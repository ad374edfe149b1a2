"""The Zone Mortalis ruleset, which tells the engine where to find each part of the rules."""

from game.engine.ruleset import Topic
from game.systems.skirmish.rules.queries import bases
from game.systems.skirmish.rules.ruleset import SkirmishRuleset, Steps
from game.systems.skirmish.rules.steps import casualties
from game.systems.zone_mortalis.rules.army.initiative import INITIATIVE
from game.systems.zone_mortalis.rules.display import briefing as display_briefing
from game.systems.zone_mortalis.rules.display import scene as display_scene
from game.systems.zone_mortalis.rules.display import sight_tool, stat_card
from game.systems.zone_mortalis.rules.display.overlays import OVERLAYS
from game.systems.zone_mortalis.rules.queries import airlocks, invariants
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.setup import Setup
from game.systems.zone_mortalis.rules.state.state import Phase, State
from game.systems.zone_mortalis.rules.steps import (
    arrivals,
    catastrophes,
    charging,
    deployment,
    fighting,
    movement,
    shooting,
    turn,
)
from game.words import and_list

_STEPS: Steps[Battle] = {
    Phase.ENDS: deployment.choose_ends,
    Phase.DEPLOY: deployment.deploy,
    Phase.CATASTROPHE: catastrophes.begin_round,
    Phase.MOVEMENT: movement.movement_phase,
    Phase.ARRIVALS: arrivals.arrivals_phase,
    Phase.SHOOTING: shooting.shooting_phase,
    Phase.CHARGE: charging.charge_phase,
    Phase.FIGHT: fighting.fight_phase,
    Phase.MORALE: turn.end_turn,
}


class ZoneMortalis(SkirmishRuleset[Battle, Setup, State]):
    """The rules of Zone Mortalis. The engine uses the one instance, `ZONE_MORTALIS`."""

    name = "zone-mortalis"
    title = "Zone Mortalis"
    setup_type = Setup
    state_type = State
    steps = _STEPS
    order_topics = (
        Topic(charging.OVERWATCH, "Overwatch", "Be asked each time, always take the best shots, or never."),
        casualties.STANDING_ORDER,
        Topic(
            fighting.PILING_IN, "Piling in", "Be asked each time, or always close with the enemy.", "Auto", ""
        ),
        Topic(
            airlocks.TOPIC,
            "Only airlocks",
            "With no enemy to attack, be asked or leave the airlocks be.",
            "",
            "Skip",
        ),
    )
    glossary = tuple(
        ("Z6.3", f"Initiative {value}: {and_list(name for name in INITIATIVE if INITIATIVE[name] == value)}.")
        for value in dict.fromkeys(INITIATIVE.values())
    )
    overlays = OVERLAYS
    referee_rule = Battle.RULES.referee

    begin = staticmethod(deployment.begin)
    view = staticmethod(Battle)
    settle = staticmethod(invariants.settle)
    faults = staticmethod(invariants.faults)
    scene = staticmethod(display_scene.scene)
    briefing = staticmethod(display_briefing.briefing)
    card = staticmethod(stat_card.card)
    field_of_view = staticmethod(sight_tool.field_of_view)
    sightline = staticmethod(sight_tool.sightline)
    check_place = staticmethod(bases.check_place)


ZONE_MORTALIS = ZoneMortalis()
