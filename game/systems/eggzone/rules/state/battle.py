"""The `Battle` class, through which the rules read a game's set-up and state and make changed copies."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, Self, Unpack

from shapely.geometry.base import BaseGeometry as Shape

from game.engine import ruleset
from game.engine.events import Event
from game.engine.marks import Mark
from game.engine.verdict import ALLOWED, Verdict
from game.records import replace
from game.systems.eggzone.rules.army.attack import Modifier
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.state.changes import ModelChanges, ObjectiveChanges, StateChanges
from game.systems.eggzone.rules.state.command_cards import CardEffect, EffectKind
from game.systems.eggzone.rules.state.current_table import current_table
from game.systems.eggzone.rules.state.ids import BattlegroupId, ModelId, SquadId
from game.systems.eggzone.rules.state.position import Body, TablePosition
from game.systems.eggzone.rules.state.scenarios import to_inches
from game.systems.eggzone.rules.state.setup import Setup, Squad
from game.systems.eggzone.rules.state.state import Model, Objective, ObjectiveStatus, State
from game.table.measure import Path, Point, distance
from game.table.routes import StartLine
from game.table.terrain import Terrain, TerrainKind, point_shape, terrain_of
from game.words import plural


class MissionSite(NamedTuple):
    """A place on the table that matters to the mission, such as an objective or a focal point."""

    name: str
    at: Point
    reach: float  # how near a model's centre must come, on open ground
    is_by_contact: bool = False  # the reach is measured from the rim of the model's base, not its centre


class Battle:
    """A battle is one moment of a game: its `Setup`, its `State`, and the look-ups that every rule needs.

    It never changes, so values derived from it are cached. `replace`, `with_model` and their like return a
    new battle. A garrison is known by its index in `terrain.pieces`, and a side is 0 or 1.
    """

    def __init__(self, setup: Setup, state: State) -> None:
        self.setup = setup
        self.state = state
        self.models = state.models
        self.squads = setup.squads
        self.rules = setup.rules
        # An earlier battle's models and their bodies, which hold for each model that has not changed since.
        self._earlier: tuple[Mapping[ModelId, Model], Mapping[ModelId, Body]] = {}, {}

    @cached_property
    def terrain(self) -> Terrain:
        """Return the terrain as it stands, with the pieces that have been placed and destroyed."""
        placed, destroyed = self.state.placed_pieces, self.state.destroyed_garrisons
        return terrain_of(current_table(self.setup.table, placed, destroyed, self.rules.ruin_height))

    @cached_property
    def position(self) -> TablePosition:
        """Return the bases on the table. Infantry deep inside a building have none to see or measure to."""
        present = {key: model for key, model in self.models.items() if model.at is not None and model.dp > 0}
        old_models, old_bodies = self._earlier
        occupied = {
            (model.inside, self.side_of(key)) for key, model in present.items() if model.inside is not None
        }
        return TablePosition(
            self.terrain,
            [
                old_bodies[key] if old_models.get(key) is model else self.body(key)
                for key, model in present.items()
                if not model.away_from_wall
            ],
            self.rules,
            occupied,
        )

    @property
    def last_turn(self) -> int:
        """Return the turn after which the game ends (1.16)."""
        return self.setup.scenario.length_under(self.rules)

    @property
    def focal_points(self) -> list[Point]:
        """Return where the focal points are: the scenario's, then those found as intel (9.3.2)."""
        return [*to_inches(self.setup.table, self.setup.scenario.focal_points), *self.state.found_points]

    def body(self, model: ModelId, at: Point | None = None, flying: bool | None = None) -> Body:
        """Return a model's base where it is, or as it would be at another point or height."""
        current, squad = self.models[model], self.squad_of(model)
        unit = squad.unit
        inside = current.inside if at is None else None
        at_wall = (
            inside is not None
            and not current.away_from_wall
            and self.terrain.pieces[inside].kind is TerrainKind.BUILDING
        )
        return Body(
            model,
            squad.side,
            current.squad,
            at or current.at or current.marker or self.at(model),
            unit.radius,
            unit.height,
            unit.type,
            current.flying if flying is None else flying,
            unit.is_large,
            self.name(model),
            inside,
            at_wall,
            unit.traits.is_fast,
        )

    def squad_of(self, model: ModelId) -> Squad:
        """Return the squad of a model, living or dead."""
        return self.squads[self.setup.squad_by_model[model]]

    def side_of(self, model: ModelId) -> int:
        return self.squad_of(model).side

    def garrison_of(self, squad: SquadId) -> int | None:
        """Return the garrison that a squad is inside, or None."""
        return next((self.models[model].inside for model in self.on_table(squad)), None)

    def outermost_carrier(self, model: ModelId) -> ModelId:
        """Return the outermost transport that a model is in, or the model itself if it is in none."""
        carrier = self.models[model].aboard
        return self.outermost_carrier(carrier) if carrier else model

    def origin(self, model: ModelId) -> Shape:
        """Return what a model on the table is measured from: its centre (1.7), or its whole garrison."""
        inside = self.models[model].inside
        shape: Shape = point_shape(self.at(model)) if inside is None else self.terrain.shapes[inside]
        return shape

    def is_commander(self, model: ModelId) -> bool:
        """Return whether a model carries a commander, who is always in a squad's first model."""
        squad = self.squad_of(model)
        return bool(squad.command_value) and model == squad.models[0]

    def points(self, model: ModelId) -> int:
        """Return a model's cost in points, its commander included."""
        squad = self.squad_of(model)
        if model == squad.models[0]:
            return squad.unit.points + squad.commander_points
        return squad.unit.points

    def squad_dp(self, squad: SquadId) -> int:
        """Return the DP that a squad's models have left between them."""
        return sum(self.models[model].dp for model in self.members(squad))

    def card_effects(self, squad: SquadId, kind: EffectKind) -> list[CardEffect]:
        """Return the command card effects of one kind that are on a squad this turn (11.1)."""
        return [
            active
            for active in self.state.card_effects
            if active.squad == squad and active.effect.does is kind
        ]

    def card_bonus(self, squad: SquadId, kind: EffectKind) -> int:
        """Return the total that command cards add to one of a squad's stats this turn (11.1)."""
        return sum(active.effect.amount for active in self.card_effects(squad, kind))

    def objectives_carried_by(self, models: Iterable[ModelId]) -> list[int]:
        """Return the indexes of the objectives that some models carry."""
        carriers = set(models)
        return [i for i, objective in enumerate(self.state.objectives) if objective.carrier in carriers]

    def unit(self, model: ModelId) -> Unit:
        return self.squad_of(model).unit

    def at(self, model: ModelId) -> Point:
        """Return the centre of a model, which must be on the table."""
        at = self.models[model].at
        assert at is not None, f"{model} is not on the table"
        return at

    def is_alive(self, model: ModelId) -> bool:
        return model in self.models and self.models[model].dp > 0

    def is_on_table(self, model: ModelId) -> bool:
        """Return whether a model is alive and on the table. One in a garrison is, and a passenger is not."""
        return self.is_alive(model) and self.models[model].at is not None

    def members(self, squad: SquadId) -> list[ModelId]:
        """Return a squad's living models, wherever they are."""
        return [model for model in self.squads[squad].models if self.is_alive(model)]

    def on_table(self, squad: SquadId) -> list[ModelId]:
        """Return those of a squad's models that are on the table."""
        return [model for model in self.squads[squad].models if self.is_on_table(model)]

    def has_fired(self, squad: SquadId) -> bool:
        """Return whether any of a squad's living models has fired this turn."""
        return any(self.models[model].fired for model in self.members(squad))

    def living_models(self, side: int) -> list[ModelId]:
        """Return a side's living models, wherever they are."""
        return [
            key
            for key, model in self.models.items()
            if model.dp > 0 and self.squads[model.squad].side == side
        ]

    def models_on_table(self, side: int) -> list[ModelId]:
        """Return a side's models that are on the table."""
        return [model for model in self.living_models(side) if self.is_on_table(model)]

    def fast_mover_markers(self, squad: SquadId) -> list[Point]:
        """Return the points on the table's edge at which a squad of fast movers waits (6.1)."""
        return [at for model in self.members(squad) if (at := self.models[model].marker)]

    def squads_in(self, battlegroup: BattlegroupId) -> list[SquadId]:
        """Return the squads of a battlegroup that have a living model."""
        return [
            key
            for key, squad in self.squads.items()
            if squad.battlegroup == battlegroup and self.members(key)
        ]

    def passengers(self, carrier: ModelId) -> list[ModelId]:
        """Return the models that are directly aboard a transport."""
        return list(self._passengers.get(carrier, ()))

    @cached_property
    def _passengers(self) -> dict[ModelId, list[ModelId]]:
        found: dict[ModelId, list[ModelId]] = {}
        for key, model in self.models.items():
            if model.aboard:
                found.setdefault(model.aboard, []).append(key)
        return found

    def cargo(self, carrier: ModelId) -> list[ModelId]:
        """Return a transport's passengers, and their passengers too."""
        return [model for key in self.passengers(carrier) for model in (key, *self.cargo(key))]

    def squads_of(self, models: Iterable[ModelId]) -> list[SquadId]:
        """Return the squads that some models belong to, in order and without repeats."""
        return list(dict.fromkeys(self.models[model].squad for model in models))

    def edge(self, side: int) -> StartLine:
        """Return a side's table edge."""
        table = self.setup.table
        y = 0.0 if side == (self.state.north or 0) else table.height
        return StartLine((0.0, y), (table.width, y))

    def nearest_entry(self, side: int, point: Point) -> Point:
        """Return the nearest place to a point at which a side may enter the table."""
        return min(
            (line.nearest(point) for line in self.entry_edges(side)), key=lambda at: distance(at, point)
        )

    def side_name(self, side: int) -> str:
        return self.setup.side_names[side]

    def name(self, model: ModelId) -> str:
        """Return a model's name for the player, such as "Sabre A2"."""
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
        if (
            state.placed_pieces is self.state.placed_pieces
            and state.destroyed_garrisons is self.state.destroyed_garrisons
        ):
            battle.terrain = self.terrain
            battle._earlier = self._earlier
            if "position" in vars(self):
                battle._earlier = self.models, self.position.bodies
                if state.models is self.state.models:
                    battle.position = self.position
        return battle

    def with_model(self, model: ModelId, **changes: Unpack[ModelChanges]) -> Self:
        return self.replace(models=self.models | {model: replace(self.models[model], **changes)})

    def with_objective(self, index: int, **changes: Unpack[ObjectiveChanges]) -> Self:
        objectives = list(self.state.objectives)
        objectives[index] = replace(objectives[index], **changes)
        return self.replace(objectives=tuple(objectives))

    def without(self, models: Iterable[ModelId]) -> Self:
        """Return the battle without some models and their passengers. Their objectives are dropped."""
        gone = {lost for model in models for lost in (model, *self.cargo(model))}
        return self.replace(
            models={key: model for key, model in self.models.items() if key not in gone},
            objectives=tuple(
                self._drop_objective(objective) if objective.carrier in gone else objective
                for objective in self.state.objectives
            ),
        )

    def _drop_objective(self, objective: Objective) -> Objective:
        """Return an objective as dropped where its carrier is, or in the middle of the carrier's building."""
        assert objective.carrier is not None
        holder = self.models[self.outermost_carrier(objective.carrier)]
        at = holder.at
        if holder.inside is not None and self.terrain.pieces[holder.inside].kind is TerrainKind.BUILDING:
            at = self.terrain.middle(holder.inside)
        return replace(objective, at=at or objective.at, status=ObjectiveStatus.DROPPED, carrier=None)

    # The methods below are hooks. The battle class in `field_setup` overrides them to add its rules.

    def entry_edges(self, side: int) -> tuple[StartLine, ...]:
        """Return the stretches of table edge by which a side may enter (2.1)."""
        return (self.edge(side),)

    def may_enter_table(self, squad: SquadId) -> Verdict:
        """Check that nothing keeps a squad off the table, such as being in reserve."""
        return ALLOWED

    def may_stay_off_table(self, squad: SquadId) -> Verdict:
        """Check that a squad need not enter now. One that must also goes before its side's others."""
        return ALLOWED

    def to_hit_modifiers(self, model: ModelId) -> list[Modifier]:
        """Return any extra modifiers to the roll needed to hit a model."""
        return []

    def extra_mission_sites(self) -> list[MissionSite]:
        """Return the places that matter to the mission, besides objectives, intel and focal points."""
        return []

    def mission_targets(self) -> list[ModelId]:
        """Return the models that the mission gives VP for destroying."""
        return []

    async def on_activating(self, play: "ruleset.Play[Battle]", squad: SquadId) -> None:
        """Do anything extra that happens when a squad activates."""

    def after_move(self, paths: Mapping[ModelId, Path]) -> tuple[Self, list[Event]]:
        """Apply anything extra that follows from models moving along some paths, and return its events."""
        return self, []

    def move_marks(self, paths: Mapping[ModelId, Path]) -> list[Mark]:
        """Return marks that preview what `after_move` would do."""
        return []
