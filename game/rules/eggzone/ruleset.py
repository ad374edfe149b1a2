"""Egg Zone, as the engine sees it."""

from game.engine.ruleset import Call, Ruleset
from game.rules.eggzone import display, faults, reaction, result, turn
from game.rules.eggzone.battle import Battle, Play
from game.rules.eggzone.setup import Setup
from game.rules.eggzone.state import Phase, State

_STEPS = {
    Phase.SIDES: turn.choose_edges,
    Phase.PRIORITY: turn.roll_for_priority,
    Phase.BATTLEGROUP: turn.pick_battlegroup,
    Phase.SQUAD: turn.activate_a_squad,
    Phase.END: turn.end_turn,
}
_CONCESSIONS = {"concede 0": 0, "concede 1": 1}


class EggZone(Ruleset[Battle]):
    name = "eggzone"
    setup_type = Setup
    state_type = State
    orders = ((reaction.TOPIC, "Reaction fire"),)

    begin = staticmethod(turn.begin)
    view = staticmethod(Battle)
    outcome = staticmethod(result.outcome)
    settle = staticmethod(faults.settle)
    faults = staticmethod(faults.faults)
    scene = staticmethod(display.scene)
    card = staticmethod(display.card)
    field_of_view = staticmethod(display.field_of_view)
    sightline = staticmethod(display.sightline)

    async def step(self, play: Play) -> None:
        await _STEPS[play.now.state.phase](play)

    def calls(self, now: Battle) -> list[Call]:
        concessions = [
            Call(call, f"{now.side_name(side)} concedes", f"{now.side_name(1 - side)} will win the game.")
            for call, side in _CONCESSIONS.items()
        ]
        return [
            Call("score", "Score the game now", "Both players must agree to end the game as it stands."),
            *concessions,
        ]

    def make_call(self, play: Play, call: str) -> None:
        play.now = self.settle(play.now)
        turn.end_game(play, _CONCESSIONS.get(call))


EGG_ZONE = EggZone()
