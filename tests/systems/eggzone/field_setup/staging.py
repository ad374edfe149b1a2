"""The rule tests' table, with a field set-up."""

from msgspec import structs

from game.engine.answers import Moves, Route
from game.engine.game import Checkpoint, Game, Step
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.field_setup.state import (
    FieldSetup,
    FieldState,
    Mission,
    MissionKind,
    ObjectiveMarker,
)
from game.systems.eggzone.field_setup.state import Stage as Part
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.staging import Stage

PLACES = (8, 18), (24, 18), (40, 18), (8, 30), (24, 30), (40, 30)
PLAIN = tuple(Mission(MissionKind.KILL_POINTS, side) for side in (0, 1, None))


class FieldStage(Stage):
    """The first side is in the north, where its zone 1 is in the east. Both have zones 1, 2 and 3."""

    def at_stage(self, part, dice=(), **state):
        done = list(Part).index(part)
        usual = {
            "phase": Phase.DEPLOY if done > 2 else Phase.SIDES,
            "north": 0 if done > 2 else None,
            "turn": 1,
            "markers": tuple(map(ObjectiveMarker, PLACES)) * (done > 1),
            "missions": PLAIN * (done > 3),
            "zones": ((1, 2, 3) * (done > 4),) * 2,
        }
        return self.start(dice, stage=part, **usual | state)

    def on_mission(self, goal, numbers=(), targets=(None, None), dice=(), **state):
        """The first side's primary."""
        return self.start(dice, missions=(Mission(goal, 0, numbers, targets), *PLAIN[1:]), **state)

    def begin(self, setup, state, dice):
        usual = {
            "stage": Part.BATTLE,
            "markers": tuple(map(ObjectiveMarker, PLACES)),
            "missions": PLAIN,
            "zones": ((1, 2, 3),) * 2,
        }
        own = FieldSetup(**structs.asdict(setup))
        begun = FieldState(dict(self.models), **usual | state)
        assert FIELD_SETUP.faults(FIELD_SETUP.view(own, begun)) == []
        return Game(FIELD_SETUP, own, Step(Checkpoint(begun, dice)))

    def site(self, at, facing=0):
        return Moves((Route(self.game.decision.pieces[0], (at,), facing),), "place")

    @property
    def side(self):
        return self.game.decision.prompt.side
