"""A table for Deathzap's rule tests. Every base is 1″ across, so a gap is the distance less 1."""

from functools import cache

from msgspec import structs

from game.engine.answers import Moves, Route
from game.engine.dice import Dice
from game.engine.events import DiceLaid
from game.engine.game import Checkpoint, Game, Step
from game.systems.deathzap.files.library import deathzap_setup
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.forces import Force, Grade
from game.systems.deathzap.rules.ruleset import DEATHZAP
from game.systems.deathzap.rules.setup import Setup
from game.systems.deathzap.rules.state import Phase, State, Turn
from game.systems.deathzap.rules.volley import Volley
from game.systems.skirmish.rules.state.edges import Edge
from game.systems.skirmish.rules.state.state import ModelState
from game.table.terrain import Table
from tests.systems.eggzone import staging

usual = cache(deathzap_setup)


def profile(name):
    return next(unit for force in usual().forces for unit in force.units if unit.name == name)


class Square(staging.Stage):
    """48″ by 48″. Units are A1, A2… for the west side, which goes first, and B1, B2… for the east."""

    def __init__(self, **mission):
        self.pieces, self.units, self.models = [], ([], []), {}
        self.mission = structs.replace(usual().mission, **mission)

    def a(self, name, *places, **figures):
        return self._enlist(0, name, places, figures)

    def b(self, name, *places, **figures):
        return self._enlist(1, name, places, figures)

    def _enlist(self, side, name, places, figures):
        """A squad that is short of models has the last of them."""
        whole = profile(name)
        unit = structs.replace(whole, **{"base": 25.4, "models": whole.models[-len(places) :]} | figures)
        self.units[side].append(unit)
        for i, at in enumerate(places):
            self.models[f"{'AB'[side]}{len(self.units[side])}.{i + 1}"] = ModelState(unit.wounds, at)
        return self

    def start(self, phase="shooting", dice="", turn=None, typed=False, **state):
        """The dice are digits, spaced in any way."""
        forces = tuple(
            Force(name, tuple(own)) for name, own in zip(("Blue", "Amber"), self.units, strict=True)
        )
        setup = Setup(Table("Test", 48, 48, tuple(self.pieces)), self.mission, forces)
        begun = State(self.models, phase=Phase(phase), turn=Turn(**turn or {}), **{"edge": Edge.WEST} | state)
        assert DEATHZAP.faults(Battle(setup, begun)) == []
        queued = tuple(map(int, "".join(dice.split())))
        self.game = Game(DEATHZAP, setup, Step(Checkpoint(begun, Dice(0, 0, queued, typed))))
        return self

    @property
    def rows(self):
        return [event.text for event in self.game.events if isinstance(event.effect, DiceLaid)]

    def volley(self, unit="A1", target="B1"):
        return Volley(self.now, unit, target)

    def moves(self, *places, finish="move"):
        """A place or a path for each model. Those that are given none stay."""
        pieces, now = self.game.decision.pieces, self.now
        ends = [own if isinstance(own, list) else [own] for own in places] + [[]] * (
            len(pieces) - len(places)
        )
        routes = (Route(own, (now.at(own), *end), 0) for own, end in zip(pieces, ends, strict=True))
        return Moves(tuple(routes), finish)


def column(x, count, top=5):
    return [(x, top + 1.5 * i) for i in range(count)]


ELITE, REGULAR, RECRUIT = Grade
