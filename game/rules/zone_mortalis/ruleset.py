"""Zone Mortalis, as the engine sees it."""

from game.engine.ruleset import Topic
from game.rules.skirmish import casualties, footing
from game.rules.skirmish.ruleset import Skirmish
from game.rules.zone_mortalis import (
    airlocks,
    arrivals,
    catastrophes,
    charge,
    deployment,
    display,
    faults,
    fight,
    movement,
    shooting,
    sight_tool,
    stat_card,
    turn,
)
from game.rules.zone_mortalis.battle import Battle
from game.rules.zone_mortalis.initiative import INITIATIVE
from game.rules.zone_mortalis.overlays import OVERLAYS
from game.rules.zone_mortalis.setup import Setup
from game.rules.zone_mortalis.state import Phase, State
from game.words import listed

_STEPS = {
    Phase.ENDS: deployment.choose_ends,
    Phase.DEPLOY: deployment.deploy,
    Phase.CATASTROPHE: catastrophes.open_round,
    Phase.MOVEMENT: movement.movement_phase,
    Phase.ARRIVALS: arrivals.arrivals,
    Phase.SHOOTING: shooting.shooting_phase,
    Phase.CHARGE: charge.charge_phase,
    Phase.FIGHT: fight.fight_phase,
    Phase.MORALE: turn.end_turn,
}


class ZoneMortalis(Skirmish[Battle]):
    name = "zone-mortalis"
    title = "Zone Mortalis"
    setup_type = Setup
    state_type = State
    steps = _STEPS
    orders = (
        Topic(charge.OVERWATCH, "Overwatch", "Be asked each time, always take the best shots, or never."),
        casualties.STANDING_ORDER,
        Topic(
            fight.PILING_IN, "Piling in", "Be asked each time, or always close with the enemy.", "Auto", ""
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
        ("Z6.3", f"Initiative {value}: {listed(name for name, own in INITIATIVE.items() if own == value)}.")
        for value in dict.fromkeys(INITIATIVE.values())
    )
    overlays = OVERLAYS
    referee_rule = Battle.RULES.referee

    begin = staticmethod(deployment.begin)
    view = staticmethod(Battle)
    settle = staticmethod(faults.settle)
    faults = staticmethod(faults.faults)
    scene = staticmethod(display.scene)
    card = staticmethod(stat_card.card)
    field_of_view = staticmethod(sight_tool.field_of_view)
    sightline = staticmethod(sight_tool.sightline)
    check_place = staticmethod(footing.check_place)


ZONE_MORTALIS = ZoneMortalis()
