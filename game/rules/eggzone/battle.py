"""A state with its set-up: the questions that every rule asks, and copies with something changed."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from msgspec import structs

from game.engine import ruleset
from game.rules.eggzone.position import Body, Position
from game.rules.eggzone.setup import Setup, Squad
from game.rules.eggzone.state import State
from game.rules.eggzone.units import Unit
from game.table.measure import Point
from game.table.routes import Line
from game.table.terrain import Terrain, terrain_of


class Battle:
    """Never changed once made, so that whatever is derived from it can be kept."""

    def __init__(self, setup: Setup, state: State) -> None:
        self.setup = setup
        self.state = state
        self.models = state.models
        self.squads = setup.squads

    @cached_property
    def terrain(self) -> Terrain:
        return terrain_of(self.setup.table)

    @cached_property
    def position(self) -> Position:
        return Position(self.terrain, [self.body(model) for model in self.models if self.is_on_table(model)])

    def body(self, model: str, at: Point | None = None, flying: bool | None = None) -> Body:
        """A model's base, where it is or where it might be."""
        now, squad = self.models[model], self.squad_of(model)
        unit, flying = squad.unit, now.flying if flying is None else flying
        at = at or self.at(model)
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
        )

    def squad_of(self, model: str) -> Squad:
        return self.squads[self.models[model].squad]

    def unit(self, model: str) -> Unit:
        return self.squad_of(model).unit

    def at(self, model: str) -> Point:
        at = self.models[model].at
        assert at is not None, f"{model} is not on the table"
        return at

    def is_alive(self, model: str) -> bool:
        return model in self.models and self.models[model].dp > 0

    def is_on_table(self, model: str) -> bool:
        return self.is_alive(model) and self.models[model].at is not None

    def members(self, squad: str) -> list[str]:
        return [model for model in self.squads[squad].models if self.is_alive(model)]

    def on_table(self, squad: str) -> list[str]:
        return [model for model in self.squads[squad].models if self.is_on_table(model)]

    def has_fired(self, squad: str) -> bool:
        return any(self.models[model].fired for model in self.members(squad))

    def of_side(self, side: int) -> list[str]:
        return [model for model in self.models if self.is_alive(model) and self.squad_of(model).side == side]

    def squads_in(self, battlegroup: str) -> list[str]:
        return [
            key
            for key, squad in self.squads.items()
            if squad.battlegroup == battlegroup and self.members(key)
        ]

    def passengers(self, carrier: str) -> list[str]:
        return [key for key, model in self.models.items() if model.aboard == carrier]

    def cargo(self, carrier: str) -> list[str]:
        """Passengers, and their passengers."""
        return [model for key in self.passengers(carrier) for model in (key, *self.cargo(key))]

    def squads_of(self, models: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(self.models[model].squad for model in models))

    def edge(self, side: int) -> Line:
        table = self.setup.table
        y = 0.0 if side == (self.state.north or 0) else table.height
        return Line((0.0, y), (table.width, y))

    def side_name(self, side: int) -> str:
        return self.setup.forces[side].name

    def name(self, model: str) -> str:
        squad = self.squad_of(model)
        number = str(squad.models.index(model) + 1) if len(squad.models) > 1 else ""
        return f"{squad.unit.short} {squad.letter}{number}".strip()

    def names_with_cargo(self, model: str) -> str:
        return ", ".join(map(self.name, [model, *self.cargo(model)]))

    def squad_name(self, squad: str) -> str:
        info = self.squads[squad]
        return f"{plural(info.unit.short, len(info.models))} {info.letter}".strip()

    def but(self, **changes: Any) -> "Battle":
        battle = Battle(self.setup, structs.replace(self.state, **changes))
        if "models" not in changes and "position" in vars(self):
            battle.position = self.position
        return battle

    def adding(self, **items: str) -> "Battle":
        """With one more id in some of the state's lists. `faults` catches any that is added twice."""
        return self.but(**{name: (*getattr(self.state, name), item) for name, item in items.items()})

    def including(self, **items: str) -> "Battle":
        """As `adding`, for ids that may rightly be there already."""
        return self.adding(
            **{name: item for name, item in items.items() if item not in getattr(self.state, name)}
        )

    def with_model(self, model: str, **changes: Any) -> "Battle":
        return self.but(models=self.models | {model: structs.replace(self.models[model], **changes)})

    def without(self, models: Iterable[str]) -> "Battle":
        """With some models gone, and all that they carry."""
        gone = {lost for model in models for lost in (model, *self.cargo(model))}
        return self.but(models={key: model for key, model in self.models.items() if key not in gone})


Play = ruleset.Play[Battle]


def plural(noun: str, count: int) -> str:
    return noun if count == 1 or noun.endswith("s") else noun + "s"


def counted(count: int, noun: str) -> str:
    return f"{count} {plural(noun, count)}"
