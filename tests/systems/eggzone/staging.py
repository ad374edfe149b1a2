"""Rule tests place pieces, queue dice, act and check. This is their table."""

import pytest
from msgspec import structs

from game.engine.answers import Moves, Pick, Route, Shot, Shots
from game.engine.dice import Dice
from game.engine.game import Checkpoint, Game, Step
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.army.conversion import convert
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.scenarios import Scenario
from game.systems.eggzone.rules.state.setup import Battlegroup, Force, Setup, Squad
from game.systems.eggzone.rules.state.state import Model, Phase, State
from game.table.measure import heading
from game.table.terrain import Table, TerrainKind, footprint, make_piece

covers = pytest.mark.covers


def unit(name, options=(), rules=STANDARD):
    cards = [card for faction in standard_data().factions.values() for card in faction.ordinary_units]
    return convert(next(card for card in cards if card.name.startswith(name)), rules, options)


class Stage:
    """Squads named a... are the first side's, and enter from the north. Those named b... are the second's.

    Unless told otherwise it is turn 2, and the first side's first battlegroup is active.
    """

    def __init__(self, focal_points=(), deck=(), mission=None, **house_rules):
        self.pieces, self.squads, self.models = [], {}, {}
        self.focal_points, self.rules = focal_points, HouseRules(**house_rules)
        self.deck, self.mission, self.game = deck, mission or {}, None

    def terrain(self, kind, left, top, right, bottom, height=None, **piece):
        outline = [(left, top), (right, top), (right, bottom), (left, bottom)]
        self.pieces.append(make_piece(TerrainKind(kind), outline, height, **piece))
        return self

    def place(self, squad, name, *places, group=1, cv=0, figures=None, options=(), **model):
        """Each place is a point, the id of a transport to be inside, or None for off the table."""
        side, own = "ab".index(squad[0]), structs.replace(unit(name, options, self.rules), **figures or {})
        ids = tuple(f"{squad}.{i + 1}" for i in range(len(places)))
        self.squads[squad] = Squad(side, f"{'AB'[side]}{group}", own, ids, squad[1:], (), cv, 10 * cv)
        for key, place in zip(ids, places, strict=True):
            at, aboard = (None, place) if isinstance(place, str) else (place, None)
            self.models[key] = Model(
                squad, **{"dp": own.dp, "flying": own.is_aircraft and bool(at)} | model, at=at, aboard=aboard
            )
        return self

    def indoors(self, squad, name, bases=2, piece=0, **rest):
        """Out of sight in a building."""
        middle = footprint(self.pieces[piece].outline).centroid.coords[0]
        return self.place(squad, name, *[middle] * bases, inside=piece, away_from_wall=True, **rest)

    def start(self, dice=(), typed=False, **state):
        groups = {
            squad.battlegroup: Battlegroup(squad.side, squad.battlegroup) for squad in self.squads.values()
        }
        scenario = Scenario(
            "Test", focal_points=tuple((x / 48, y / 48) for x, y in self.focal_points), **self.mission
        )
        forces = Force("Blue", ""), Force("Amber", "")
        setup = Setup(
            Table("Test", 48, 48, tuple(self.pieces)),
            scenario,
            self.rules,
            forces,
            groups,
            self.squads,
            self.deck,
        )
        usual = {"turn": 2, "north": 0, "playing_on": True, "loyalty": (None,) * len(self.focal_points)}
        if "phase" not in state:
            usual |= {"phase": Phase.SQUAD, "battlegroup": "A1", "spent": ("A1",)}
        self.game = self.begin(setup, usual | state, Dice(0, 0, tuple(dice), typed))
        return self

    def begin(self, setup, state, dice):
        begun = State(dict(self.models), **state)
        assert EGG_ZONE.faults(Battle(setup, begun)) == []
        return Game(EGG_ZONE, setup, Step(Checkpoint(begun, dice)))

    @property
    def now(self):
        return self.game.now

    @property
    def state(self):
        return self.now.state

    @property
    def log(self):
        return [event.text for event in self.game.events if event.text]

    @property
    def asked(self):
        return self.game.decision.prompt.key

    @property
    def option_ids(self):
        return [option.id for option in self.game.decision.options if option.verdict]

    @property
    def dice_rolled(self):
        return sum(len(event.dice) for event in self.game.events)

    @property
    def rules_used(self):
        return {rule for event in self.game.events for rule in (event.rule, *event.also)}

    def why_not(self, option):
        return self.refusal(Pick(option))

    def places(self, *points, facing=0):
        """For a decision that sets models down."""
        pieces = self.game.decision.pieces
        return Moves(
            tuple(Route(piece, (at,), facing) for piece, at in zip(pieces, points, strict=False)), "place"
        )

    def put(self, *points, facing=0):
        return self.answer(self.places(*points, facing=facing))

    def accept(self):
        return self.answer(self.game.decision.default())

    def idle(self, until):
        """Both sides pass whenever they can."""
        while not until():
            self.answer((self.game.decision.passes() or [self.game.decision.default()])[0])
        return self

    def until(self, key):
        return self.idle(lambda: self.game.decision is None or self.asked.startswith(key))

    def alive(self, unit):
        return len(self.now.members(unit))

    def wounds(self, model):
        """In a skirmish."""
        return self.now.models[model].wounds if model in self.now.models else 0

    def dp(self, model):
        return self.now.models[model].dp if model in self.now.models else 0

    def answer(self, answer):
        self.game.answer(answer)
        assert self.game.ruleset.faults(self.now) == []
        return self

    def pick(self, *options):
        for option in options:
            self.answer(Pick(option))
        return self

    def moves(self, *paths, finish="move"):
        """A path for each moving model. One that is on the table starts where it stands."""
        routes = []
        for model, path in zip(self.game.decision.pieces, paths, strict=True):
            here = self.now.models[model]
            whole = (
                *([here.at] if here.at and here.inside is None else []),
                *(path if isinstance(path, list) else [path]),
            )
            routes.append(Route(model, whole, heading(whole, here.facing)))
        return Moves(tuple(routes), finish)

    def move(self, *paths, finish="move"):
        return self.answer(self.moves(*paths, finish=finish))

    def refusal(self, answer):
        """The rule that refuses an answer, or None."""
        verdict = self.game.decision.check(answer)
        return None if verdict else verdict.rule

    def try_move(self, *paths, finish="move"):
        return self.refusal(self.moves(*paths, finish=finish))

    def fire(self, *shots):
        """Each shot is a model, the index of its weapon, a target, and for a reaction how far along."""
        return self.answer(volley(*shots))

    def try_fire(self, *shots):
        return self.refusal(volley(*shots))

    def attack(self, *shot):
        return self.game.decision.aims_for(volley(shot))[0].attack


def volley(*shots):
    return Shots(tuple(Shot(*shot) for shot in shots))


def around(limit):
    """Just inside a limit, on it, and just outside, each with whether it is within."""
    return [(limit - 0.01, True), (limit, True), (limit + 0.01, False)]
