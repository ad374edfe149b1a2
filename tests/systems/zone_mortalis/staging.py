"""A board for Zone Mortalis's rule tests. Every base is 1″ across, so a gap is the distance less 1."""

from msgspec import structs

from game.engine.answers import Moves, Route, Shot, Shots
from game.engine.dice import Dice
from game.engine.game import Checkpoint, Game, Step
from game.systems.skirmish.rules.state.state import ModelState
from game.systems.zone_mortalis.files.catalogue import catalogue
from game.systems.zone_mortalis.rules.army.forces import Force, Model, Unit
from game.systems.zone_mortalis.rules.queries.targets import AimedShot, AirlockTarget, target_id
from game.systems.zone_mortalis.rules.ruleset import ZONE_MORTALIS
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.setup import Mission, Setup
from game.systems.zone_mortalis.rules.state.state import Phase, State, Turn
from game.table.terrain import Access, Ground, MarkerPurpose, Site, Table
from tests.systems.eggzone import staging

DOOR = 0  # the piece's number of a board's first airlock
AT_DOOR = target_id(AirlockTarget(DOOR))


class Deck(staging.Stage):
    """48″ by 24″. Units are A1, A2… for the west side, whose turn it is, and B1, B2… for the east."""

    def __init__(self, factions=("Adeptus Astartes", "Orks"), objectives=(), **mission):
        self.pieces, self.units, self.models = [], ([], []), {}
        self.factions, self.objectives, self.mission = factions, objectives, mission

    def bulkhead(self, x=20, access="accessible"):
        """Across the board from x to x + 1, with an airlock from y = 10 to 14."""
        self.terrain("airlock", x, 10, x + 1, 14)
        self.pieces[-1] = structs.replace(self.pieces[-1], access=Access(access))
        return self.wall(x, 0, x + 1, 10).wall(x, 14, x + 1, 24)

    def wall(self, *box):
        return self.terrain("impassable", *box)

    def a(self, profile, *places, **rest):
        return self._enlist(0, profile, places, **rest)

    def b(self, profile, *places, **rest):
        return self._enlist(1, profile, places, **rest)

    def _enlist(self, side, profile, places, weapons=None, left=None, **figures):
        """A weapon is a name, or one of its own."""
        known = catalogue()
        usual = known.model(profile)
        arms = usual.weapons if weapons is None else tuple(known.weapons.get(own, own) for own in weapons)
        model = Model(structs.replace(usual.profile, **{"base": 25.4} | figures), arms)
        self.units[side].append(Unit(profile, (model,) * len(places)))
        for i, at in enumerate(places):
            key = f"{'AB'[side]}{len(self.units[side])}.{i + 1}"
            self.models[key] = ModelState(left or model.profile.wounds, at)
        return self

    def start(self, phase="movement", dice=(), turn=None, **state):
        """A side with no units gets one in its corner, so that the game is not over."""
        for side in (side for side in (0, 1) if not self.units[side]):
            self._enlist(side, "Guardsman", [(0.5 + 47 * side, 23.5)], weapons=())
        sites = tuple(Site(MarkerPurpose.OBJECTIVE, at) for at in self.objectives)
        table = Table("Test", 48, 24, tuple(self.pieces), sites, Ground.DECK)
        forces = tuple(
            Force(name, self.factions[side], tuple(self.units[side]))
            for side, name in enumerate(("Blue", "Amber"))
        )
        setup = Setup(table, Mission("Test", **self.mission), forces)
        begun = State(dict(self.models), phase=Phase(phase), **{"west": 0} | state, turn=Turn(**turn or {}))
        assert ZONE_MORTALIS.faults(Battle(setup, begun)) == []
        self.game = Game(ZONE_MORTALIS, setup, Step(Checkpoint(begun, Dice(0, 0, tuple(dice)))))
        return self

    @property
    def sections(self):
        return len(self.game.scene.sections)

    def moves(self, *paths, finish="move"):
        """A path or a place for each model. One that is given None, or nothing, stays."""
        pieces = self.game.decision.pieces
        ends = [path if isinstance(path, list) else [path] * bool(path) for path in paths]
        ends += [[]] * (len(pieces) - len(ends))
        routes = (Route(own, (self.now.at(own), *end), 0) for own, end in zip(pieces, ends, strict=True))
        return Moves(tuple(routes), finish)

    def attack(self, model, weapon, target):
        return self.game.decision.attacker.attack(AimedShot(model, weapon, target))

    def fire_all(self, target, weapon=0):
        models = self.game.decision.attacker.models
        return self.answer(Shots(tuple(Shot(model, weapon, target) for model in models)))


def weapon(name, **figures):
    return structs.replace(catalogue().weapons[name], **figures)


def column(x, count, top=12):
    return [(x, top + 1.5 * i) for i in range(count)]
