"""A board for Deadzone's rule tests. Squares go by their names, from A1 to H8."""

from msgspec import structs

from game.engine.dice import Dice
from game.engine.game import Checkpoint, Game, Step
from game.systems.deadzone.files.catalogue import catalogue
from game.systems.deadzone.rules.army.forces import Force, Model
from game.systems.deadzone.rules.ruleset import DEADZONE
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.deadzone.rules.state.state import Aggression, Phase, State, Turn
from game.systems.skirmish.rules.state.state import ModelState
from game.table.cubes import CUBE, centre_of, name_of, outline_of
from game.table.terrain import Ground, MarkerPurpose, Site, Table
from tests.systems.eggzone import staging


def square(name):
    return ord(name[0]) - ord("A"), int(name[1:]) - 1


def score(successes, dice):
    """Faces for a test of so many dice, with no 8."""
    return [7] * successes + [1] * (dice - successes)


class Yard(staging.Stage):
    """Models are A.1, A.2… for the north side, whose turn it is, and B.1, B.2… for the south."""

    def __init__(self, centre=(), **mission):
        self.pieces, self.forces, self.models, self.moods = [], ([], []), {}, {}
        self.centre, self.mission = centre, mission

    def block(self, level, *names):
        for name in names:
            self.terrain("building", *outline_of(square(name)).bounds, level * CUBE)
        return self

    def cover(self, *names):
        for name in names:
            self.terrain("scattered", *outline_of(square(name)).bounds)
        return self

    def wall(self, first, second, top=1):
        side = outline_of(square(first), -0.1).intersection(outline_of(square(second), -0.1))
        return self.terrain("wall", *side.bounds, top * CUBE)

    def a(self, profile, where, **rest):
        return self._enlist(0, profile, where, **rest)

    def b(self, profile, where, **rest):
        return self._enlist(1, profile, where, **rest)

    def _enlist(self, side, name, where, mood="alert", frags=0, injured=False, **figures):
        profile = structs.replace(catalogue().profiles[name], **figures)
        self.forces[side].append(Model(profile, frags))
        key = f"{'AB'[side]}.{len(self.forces[side])}"
        is_frail = injured or {"fragile", "sentry"}.intersection(profile.skills)
        self.models[key] = ModelState(1 if is_frail else 2, where and centre_of(square(where)))
        self.moods |= {key: Aggression[mood.upper()]} if mood != "alert" else {}
        return self

    def start(self, dice=(), turn=None, **state):
        """A.1 is active, unless the turn is given. A side with no models gets a dog in its far corner."""
        for side in (side for side in (0, 1) if not self.forces[side]):
            self._enlist(side, "Dog", ("H1", "H8")[side])
        sites = tuple(Site(MarkerPurpose.OBJECTIVE, centre_of(square(name))) for name in self.centre)
        mission, figures = catalogue().game
        setup = Setup(
            Table("Test", 24, 24, tuple(self.pieces), sites, Ground.CUBES),
            structs.replace(mission, **self.mission),
            figures,
            tuple(Force(name, "", tuple(self.forces[i])) for i, name in enumerate(("Blue", "Amber"))),
        )
        usual = {"phase": Phase.PLAY, "north": 0, "aggression": self.moods}
        begun = State(
            dict(self.models), **usual | state, turn=Turn(**{"active": "A.1"} if turn is None else turn)
        )
        assert DEADZONE.faults(Battle(setup, begun)) == []
        self.game = Game(DEADZONE, setup, Step(Checkpoint(begun, Dice(0, 0, tuple(dice)))))
        return self

    @property
    def unrolled(self):
        return len(self.game.dice.queued)

    def deed(self, option):
        return self.game.decision.actions[option]

    def where(self, model):
        return name_of(self.now.squares[model])

    def mood(self, model):
        return self.now.aggression(model).word
