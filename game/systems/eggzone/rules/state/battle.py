"""A state with its set-up: the questions that every rule asks, and copies with something changed."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple, Self, Unpack

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine import ruleset
from game.engine.events import Event
from game.engine.marks import Mark
from game.engine.verdict import ALLOWED, Verdict
from game.records import replace
from game.systems.eggzone.rules.army.attack import Modifier
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.state.changes import ModelChanges, ObjectiveChanges, StateChanges
from game.systems.eggzone.rules.state.command_cards import Boon, Verb
from game.systems.eggzone.rules.state.ids import BattlegroupId, ModelId, SquadId
from game.systems.eggzone.rules.state.position import Body, Position
from game.systems.eggzone.rules.state.scenarios import on_table
from game.systems.eggzone.rules.state.setup import Setup, Squad
from game.systems.eggzone.rules.state.state import Objective, State, Status
from game.table.measure import Path, Point, distance
from game.table.routes import Line
from game.table.terrain import Kind, Piece, Table, Terrain, make_piece, terrain_of
from game.words import plural


class Prize(NamedTuple):
    """A place that the mission is about."""

    name: str
    at: Point
    reach: float  # how near a model's centre must come, on open ground
    is_by_contact: bool = False  # its base's rim, instead


class Battle:
    """Never changed once made, so that whatever is derived from it can be kept."""

    def __init__(self, setup: Setup, state: State) -> None:
        self.setup = setup
        self.state = state
        self.models = state.models
        self.squads = setup.squads

    @cached_property
    def terrain(self) -> Terrain:
        return terrain_of(_as_it_stands(self.setup.table, self.state.laid, self.state.razed))

    @cached_property
    def position(self) -> Position:
        present = {key: model for key, model in self.models.items() if self.is_on_table(key)}
        held = {
            (model.inside, self.side_of(key)) for key, model in present.items() if model.inside is not None
        }
        return Position(
            self.terrain, [self.body(key) for key, model in present.items() if not model.hidden], held
        )

    @property
    def focal_points(self) -> list[Point]:
        return [*on_table(self.setup.table, self.setup.scenario.focal_points), *self.state.found_points]

    def body(self, model: ModelId, at: Point | None = None, flying: bool | None = None) -> Body:
        """A model's base, where it is or where it might be."""
        now, squad = self.models[model], self.squad_of(model)
        unit, flying = squad.unit, now.flying if flying is None else flying
        inside = now.inside if at is None else None
        at = at or now.at or now.marker or self.at(model)
        return Body(
            model,
            squad.side,
            now.squad,
            at,
            unit.radius,
            unit.height,
            unit.type,
            flying,
            unit.is_large,
            self.name(model),
            inside,
            inside is not None and not now.hidden and self.terrain.pieces[inside].kind is Kind.BUILDING,
            unit.traits.is_fast,
        )

    def squad_of(self, model: ModelId) -> Squad:
        """Return the squad of a model, living or dead."""
        return self.squads[self.setup.squad_by_model[model]]

    def side_of(self, model: ModelId) -> int:
        return self.squad_of(model).side

    def garrison_of(self, squad: SquadId) -> int | None:
        return next((self.models[model].inside for model in self.on_table(squad)), None)

    def outermost(self, model: ModelId) -> ModelId:
        """The model itself, or the transport that it and its own transports are in."""
        carrier = self.models[model].aboard
        return self.outermost(carrier) if carrier else model

    def origin(self, model: ModelId) -> Shape:
        """What a model on the table measures from: its centre, or all of its garrison."""
        inside = self.models[model].inside
        shape: Shape = shapely.Point(self.at(model)) if inside is None else self.terrain.shapes[inside]
        return shape

    def commands(self, model: ModelId) -> bool:
        squad = self.squad_of(model)
        return bool(squad.command_value) and model == squad.models[0]

    def points(self, model: ModelId) -> int:
        """With its commander's."""
        squad = self.squad_of(model)
        return squad.unit.points + squad.commander_points * (model == squad.models[0])

    def strength(self, squad: SquadId) -> int:
        return sum(self.models[model].dp for model in self.members(squad))

    def boons(self, squad: SquadId, verb: Verb) -> list[Boon]:
        return [boon for boon in self.state.boons if boon.squad == squad and boon.effect.does is verb]

    def bonus(self, squad: SquadId, verb: Verb) -> int:
        return sum(boon.effect.amount for boon in self.boons(squad, verb))

    def carried_by(self, models: Iterable[ModelId]) -> list[int]:
        """The objectives that some models have."""
        carriers = set(models)
        return [i for i, objective in enumerate(self.state.objectives) if objective.carrier in carriers]

    def unit(self, model: ModelId) -> Unit:
        return self.squad_of(model).unit

    def at(self, model: ModelId) -> Point:
        at = self.models[model].at
        assert at is not None, f"{model} is not on the table"
        return at

    def is_alive(self, model: ModelId) -> bool:
        return model in self.models and self.models[model].dp > 0

    def is_on_table(self, model: ModelId) -> bool:
        return self.is_alive(model) and self.models[model].at is not None

    def members(self, squad: SquadId) -> list[ModelId]:
        return [model for model in self.squads[squad].models if self.is_alive(model)]

    def on_table(self, squad: SquadId) -> list[ModelId]:
        return [model for model in self.squads[squad].models if self.is_on_table(model)]

    def has_fired(self, squad: SquadId) -> bool:
        return any(self.models[model].fired for model in self.members(squad))

    def of_side(self, side: int) -> list[ModelId]:
        return [
            key
            for key, model in self.models.items()
            if model.dp > 0 and self.squads[model.squad].side == side
        ]

    def fielded(self, side: int) -> list[ModelId]:
        """A side's models on the table."""
        return [model for model in self.of_side(side) if self.is_on_table(model)]

    def markers(self, squad: SquadId) -> list[Point]:
        """Where its fast movers wait."""
        return [at for model in self.members(squad) if (at := self.models[model].marker)]

    def squads_in(self, battlegroup: BattlegroupId) -> list[SquadId]:
        return [
            key
            for key, squad in self.squads.items()
            if squad.battlegroup == battlegroup and self.members(key)
        ]

    def passengers(self, carrier: ModelId) -> list[ModelId]:
        return list(self._passengers.get(carrier, ()))

    @cached_property
    def _passengers(self) -> dict[ModelId, list[ModelId]]:
        found: dict[ModelId, list[ModelId]] = {}
        for key, model in self.models.items():
            if model.aboard:
                found.setdefault(model.aboard, []).append(key)
        return found

    def cargo(self, carrier: ModelId) -> list[ModelId]:
        """Passengers, and their passengers."""
        return [model for key in self.passengers(carrier) for model in (key, *self.cargo(key))]

    def squads_of(self, models: Iterable[ModelId]) -> list[SquadId]:
        return list(dict.fromkeys(self.models[model].squad for model in models))

    def edge(self, side: int) -> Line:
        table = self.setup.table
        y = 0.0 if side == (self.state.north or 0) else table.height
        return Line((0.0, y), (table.width, y))

    def nearest_entry(self, side: int, point: Point) -> Point:
        return min((line.nearest(point) for line in self.entries(side)), key=lambda at: distance(at, point))

    def side_name(self, side: int) -> str:
        return self.setup.forces[side].name

    def name(self, model: ModelId) -> str:
        squad = self.squad_of(model)
        number = str(squad.models.index(model) + 1) if len(squad.models) > 1 else ""
        return f"{squad.unit.short} {squad.letter}{number}".strip()

    def names_with_cargo(self, model: ModelId) -> str:
        return ", ".join(map(self.name, [model, *self.cargo(model)]))

    def squad_name(self, squad: SquadId) -> str:
        info = self.squads[squad]
        return f"{plural(info.unit.short, len(info.models))} {info.letter}".strip()

    def replace(self, **changes: Unpack[StateChanges]) -> Self:
        """Return a copy of the battle with some fields of its state changed."""
        return self._with_state(replace(self.state, **changes))

    def _with_state(self, state: State) -> Self:
        """Return the battle in another state, keeping whatever derived values still hold."""
        battle = type(self)(self.setup, state)
        if state.laid is self.state.laid and state.razed is self.state.razed:
            battle.terrain = self.terrain
            if state.models is self.state.models and "position" in vars(self):
                battle.position = self.position
        return battle

    def with_model(self, model: ModelId, **changes: Unpack[ModelChanges]) -> Self:
        return self.replace(models=self.models | {model: replace(self.models[model], **changes)})

    def with_objective(self, index: int, **changes: Unpack[ObjectiveChanges]) -> Self:
        objectives = list(self.state.objectives)
        objectives[index] = replace(objectives[index], **changes)
        return self.replace(objectives=tuple(objectives))

    def without(self, models: Iterable[ModelId]) -> Self:
        """With some models gone, and all that they carry."""
        gone = {lost for model in models for lost in (model, *self.cargo(model))}
        return self.replace(
            models={key: model for key, model in self.models.items() if key not in gone},
            objectives=tuple(
                self._let_go(own) if own.carrier in gone else own for own in self.state.objectives
            ),
        )

    def _let_go(self, objective: Objective) -> Objective:
        assert objective.carrier is not None
        holder = self.models[self.outermost(objective.carrier)]
        is_indoors = holder.inside is not None and self.terrain.pieces[holder.inside].kind is Kind.BUILDING
        at = self.terrain.middle(holder.inside) if is_indoors and holder.inside is not None else holder.at
        status = Status.FALLING if holder.flying else Status.DROPPED
        return replace(objective, at=at or objective.at, status=status, carrier=None)

    # What a set-up other than Egg Zone's own may answer otherwise.

    def entries(self, side: int) -> tuple[Line, ...]:
        """The stretches of table edge by which a side comes on."""
        return (self.edge(side),)

    def may_come_on(self, squad: SquadId) -> Verdict:
        return ALLOWED

    def may_stay_off(self, squad: SquadId) -> Verdict:
        """A squad that may not also goes before its side's others."""
        return ALLOWED

    def protections(self, model: ModelId) -> list[Modifier]:
        """To the roll to hit it."""
        return []

    def added_prizes(self) -> list[Prize]:
        return []

    async def on_activating(self, play: "ruleset.Play[Battle]", squad: SquadId) -> None:
        pass

    def after_move(self, paths: Mapping[ModelId, Path]) -> tuple[Self, list[Event]]:
        """Whatever else follows from some models' having come along these paths."""
        return self, []

    def move_marks(self, paths: Mapping[ModelId, Path]) -> list[Mark]:
        """The same, shown beforehand."""
        return []


@lru_cache(maxsize=8)
def _as_it_stands(table: Table, laid: tuple[Piece, ...], razed: tuple[int, ...]) -> Table:
    """A building leaves a ruin (8.4.1). Anything else leaves an empty outline, so that no number shifts."""
    pieces = [*table.pieces, *laid]
    for i in razed:
        old = pieces[i]
        if old.kind is Kind.BUILDING:
            pieces[i] = make_piece(
                Kind.AREA, old.outline, size=old.size, name=old.name and f"{old.name} ruins"
            )
        else:
            pieces[i] = Piece(Kind.DIFFICULT, (), 0.0, old.size)
    return replace(table, pieces=tuple(pieces))
