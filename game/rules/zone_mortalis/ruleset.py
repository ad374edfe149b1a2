"""Zone Mortalis, as the engine sees it."""

from collections.abc import Sequence

from game.engine.answers import Route
from game.engine.events import Event
from game.engine.ruleset import Call, Ruleset, Topic
from game.engine.sides import CONCESSIONS, endings
from game.rules.zone_mortalis import (
    activation,
    arrivals,
    casualties,
    catastrophes,
    charge,
    deployment,
    display,
    faults,
    fight,
    movement,
    referee,
    result,
    shooting,
    sight_tool,
    stat_card,
    turn,
)
from game.rules.zone_mortalis.battle import Battle, Play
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


class ZoneMortalis(Ruleset[Battle]):
    name = "zone-mortalis"
    title = "Zone Mortalis"
    setup_type = Setup
    state_type = State
    orders = (
        Topic(charge.OVERWATCH, "Overwatch", "Be asked each time, always take the best shots, or never."),
        Topic(
            casualties.TOPIC, "Casualties", "Pick each model that falls, or give up the cheapest.", "Auto", ""
        ),
        Topic(
            fight.PILING_IN, "Piling in", "Be asked each time, or always close with the enemy.", "Auto", ""
        ),
        Topic(
            activation.AIRLOCKS,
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
    referee_rule = referee.RULE

    begin = staticmethod(deployment.begin)
    view = staticmethod(Battle)
    outcome = staticmethod(result.outcome)
    settle = staticmethod(faults.settle)
    faults = staticmethod(faults.faults)
    scene = staticmethod(display.scene)
    card = staticmethod(stat_card.card)
    field_of_view = staticmethod(sight_tool.field_of_view)
    sightline = staticmethod(sight_tool.sightline)
    check_change = staticmethod(referee.check)
    make_change = staticmethod(referee.overrule)

    async def step(self, play: Play) -> None:
        if turn.is_wiped_out(play.now):
            turn.end_game(play)
        else:
            await _STEPS[play.now.state.phase](play)
        self._announce(play)

    def calls(self, now: Battle) -> list[Call]:
        return endings(now)

    def make_call(self, play: Play, call: str) -> None:
        turn.end_game(play, CONCESSIONS.get(call))
        self._announce(play)

    def imagine(self, now: Battle, routes: Sequence[Route]) -> Battle:
        return now.after(routes)

    def _announce(self, play: Play) -> None:
        if ended := self.outcome(play.now):
            play.log(Event(f"{ended.headline}. {ended.reason}", "Z10.3", ended.winner))


ZONE_MORTALIS = ZoneMortalis()
