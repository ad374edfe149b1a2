"""One position of a game, with all that is derived from it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from msgspec import structs

from game.engine import ruleset
from game.engine.answers import Route
from game.engine.scene import Hazard
from game.rules.zone_mortalis.deck import Deck, deck_of
from game.rules.zone_mortalis.forces import Profile
from game.rules.zone_mortalis.muster import muster_of
from game.rules.zone_mortalis.setup import Setup
from game.rules.zone_mortalis.state import Figure, Phase, State
from game.table.measure import Path, Point, distance, within
from game.table.rooms import Rooms

ENGAGED = 1.0  # Z1.3
LINK = 2.0


class Battle:
    def __init__(self, setup: Setup, state: State) -> None:
        self.setup, self.state, self.turn, self.models = setup, state, state.turn, state.models
        muster = muster_of(setup.forces)
        self.units, self.soldiers, self._side_names = muster.units, muster.models, muster.side_names
        self._seen: dict[str, dict[str, list[str]]] = {}

    @cached_property
    def deck(self) -> Deck:
        return deck_of(self.setup.table, frozenset(self.state.opened + self.state.destroyed))

    def side_name(self, side: int) -> str:
        return self._side_names[side]

    def name(self, piece: str) -> str:
        """Of a unit or a model."""
        return self.units[piece].name if piece in self.units else self.soldiers[piece].name

    def profile(self, piece: str) -> Profile:
        return self.units[piece].profile if piece in self.units else self.soldiers[piece].profile

    def radius(self, model: str) -> float:
        return self.soldiers[model].profile.radius

    def at(self, model: str) -> Point:
        return self.places[model]

    @cached_property
    def places(self) -> dict[str, Point]:
        """Of every model on the board."""
        return {model: figure.at for model, figure in self.models.items() if figure.at}

    def members(self, unit: str) -> list[str]:
        return [model for model in self.units[unit].models if model in self.models]

    def places_of(self, unit: str) -> dict[str, Point]:
        return {model: self.places[model] for model in self.units[unit].models if model in self.places}

    def living(self, side: int) -> list[str]:
        """Its units, on the board or not."""
        return [unit for unit, squad in self.units.items() if squad.side == side and self.members(unit)]

    def on_board(self, *sides: int) -> list[str]:
        return [unit for side in sides for unit in self.living(side) if self.places_of(unit)]

    def enemies(self, side: int) -> list[str]:
        """The models on the board that are against a side."""
        return [model for model in self.places if self.soldiers[model].side != side]

    def gap(self, model: str, other: str, at: Point | None = None) -> float:
        """Z1.3: from base to base. With `at`, as if the first stood there."""
        return (
            distance(at or self.places[model], self.places[other]) - self.radius(model) - self.radius(other)
        )

    def reaches(self, model: str, other: str, limit: float, at: Point | None = None) -> bool:
        """Within a distance, and not through a wall."""
        is_near = within(self.gap(model, other, at), limit)
        return is_near and self.deck.is_clear(at or self.places[model], self.places[other])

    def foes_by(self, model: str, at: Point | None = None) -> list[str]:
        """The enemy models that engage a model."""
        return [
            foe for foe in self._enemies[self.soldiers[model].side] if self.reaches(model, foe, ENGAGED, at)
        ]

    def engaged_with(self, unit: str) -> list[str]:
        return self._engagements.get(unit, [])

    def parts(self, places: Mapping[str, Point]) -> list[list[str]]:
        """Z1.3: the chains that some models of a unit make, largest first."""
        unplaced, parts = list(places), []
        while unplaced:
            part = [unplaced.pop(0)]
            for member in part:
                linked = [own for own in unplaced if self.is_linked(member, places[member], own, places[own])]
                unplaced = [own for own in unplaced if own not in linked]
                part += linked
            parts.append(part)
        return sorted(parts, key=len, reverse=True)

    def is_linked(self, model: str, at: Point, other: str, others_at: Point) -> bool:
        gap = distance(at, others_at) - self.radius(model) - self.radius(other)
        return within(gap, LINK) and self.deck.is_clear(at, others_at)

    def seen(self, model: str) -> list[str]:
        """The enemy models that it sees, nearest first."""
        unit = self.soldiers[model].unit
        if unit not in self._seen:
            self._seen[unit] = self._look(unit)
        return self._seen[unit][model]

    def section_of(self, model: str) -> Rooms:
        return self.deck.section_at(self.places[model])

    def hazard_at(self, point: Point) -> Hazard | None:
        return self.hazard_in(self.deck.plan.room_at(point))

    def hazard_in(self, room: int) -> Hazard | None:
        return (
            Hazard.VOID
            if room in self.state.breached
            else Hazard.FIRE
            if room in self.state.burning
            else None
        )

    def is_in(self, unit: str, hazard: Hazard) -> bool:
        return any(self.hazard_at(at) is hazard for at in self.places_of(unit).values())

    def units_in(self, rooms: Rooms) -> list[str]:
        room_at = self.deck.plan.room_at
        return [
            unit
            for unit in self.on_board(0, 1)
            if any(room_at(at) in rooms for at in self.places_of(unit).values())
        ]

    def edge(self, side: int) -> Path:
        x = 0.0 if side == self.state.west else self.setup.table.width
        return (x, 0.0), (x, self.setup.table.height)

    def but(self, **changes: Any) -> "Battle":
        return Battle(self.setup, structs.replace(self.state, **changes))

    def this_turn(self, **changes: Any) -> "Battle":
        return self.but(turn=structs.replace(self.turn, **changes))

    def noting(self, deed: str, who: str | int) -> "Battle":
        """With a unit or an airlock added to one of the turn's lists."""
        return self.this_turn(**{deed: tuple(dict.fromkeys((*getattr(self.turn, deed), who)))})

    def in_phase(self, phase: Phase) -> "Battle":
        return self.this_turn(active="", acted=()).but(phase=phase)

    def with_model(self, model: str, **changes: Any) -> "Battle":
        return self.but(models=self.models | {model: structs.replace(self.models[model], **changes)})

    def after(self, routes: Iterable[Route]) -> "Battle":
        moved = {
            route.piece: Figure(self.models[route.piece].wounds, route.path[-1], route.facing)
            for route in routes
        }
        return self.but(models=self.models | moved)

    @cached_property
    def _enemies(self) -> tuple[list[str], list[str]]:
        return self.enemies(0), self.enemies(1)

    @cached_property
    def _engagements(self) -> dict[str, list[str]]:
        found: dict[str, dict[str, None]] = {}
        for model in self._enemies[1]:
            for foe in self.foes_by(model):
                unit, other = self.soldiers[model].unit, self.soldiers[foe].unit
                found.setdefault(unit, {})[other] = found.setdefault(other, {})[unit] = None
        return {unit: list(others) for unit, others in found.items()}

    def _look(self, unit: str) -> dict[str, list[str]]:
        seen: dict[str, list[str]] = {model: [] for model in self.places_of(unit)}
        foes = {foe: self.section_of(foe) for foe in self._enemies[self.units[unit].side]}
        pairs = [(model, foe) for model in seen for foe in foes if foes[foe] == self.section_of(model)]
        if pairs:
            pairs.sort(key=lambda pair: self.gap(*pair))
            viewers = np.array([self.places[model] for model, _ in pairs])
            bases = np.array([(*self.places[foe], self.radius(foe)) for _, foe in pairs])
            for (model, foe), is_seen in zip(pairs, self.deck.sees(viewers, bases), strict=True):
                seen[model] += [foe] * bool(is_seen)
        return seen


Play = ruleset.Play[Battle]
