"""Who can be charged, what roll it would need, and the chance of that (Z6.1)."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import product

from game.engine.dice import FACES
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.queries.paths import Approach, Pathfinder, shortest_approach
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.squads import ENGAGEMENT_RANGE
from game.systems.zone_mortalis.rules.queries.movement import QUAKE_PENALTY, Charge
from game.systems.zone_mortalis.rules.queries.shooting import Overwatch
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.deck import Deck
from game.table.measure import TOLERANCE, Point, inches, within
from game.table.routes import Routes
from game.words import with_verb

CHARGE_RANGE = 12.0

_LOOK_AHEAD = 6.0  # inches searched beyond the range, so that a refusal can give the distance


def may_charge(battle: Battle, unit: UnitId) -> Verdict:
    """Check that a unit may declare a charge this turn."""
    name = battle.name(unit)
    if unit in battle.turn.advanced:
        return refused("Z4.2", f"{name} advanced, and cannot charge")
    if unit in battle.turn.fell_back:
        return refused("Z4.3", f"{name} fell back, and cannot charge")
    return refused("Z6.1", with_verb(name, "is engaged already")) if battle.engaged_with(unit) else ALLOWED


def may_be_charged(battle: Battle, unit: UnitId, target: UnitId) -> Verdict:
    """Check that a charge's target is within 12″, measured along the way that a model would walk."""
    name, enemies = battle.name(target), list(battle.places_of(target))
    # The enemy's open airlock stops the path, but a target just beyond it can still be reached.
    deck, open_deck = battle.floor_for_moving(unit), battle.floor_for_coherency(battle.units[unit].side)
    models = _models_in_a_section_with(battle, open_deck, unit, target)
    if not models:
        return refused("Z6.1", with_verb(name, "is behind a closed airlock"), math.inf, CHARGE_RANGE)
    models = [
        model
        for model in models
        if any(battle.gap(model, enemy) <= CHARGE_RANGE + _LOOK_AHEAD for enemy in enemies)
    ]
    approach = shortest_approach(
        battle,
        models,
        enemies,
        lambda model: _routes_around_walls(deck, battle.radius(model), battle.at(model)),
    )
    gap = approach.length + ENGAGEMENT_RANGE if approach else math.inf
    if within(gap, CHARGE_RANGE):
        return ALLOWED
    if not _models_in_a_section_with(battle, deck, unit, target):
        text = with_verb(name, "is behind an airlock that the enemy controls")
        return refused("Z3.5", text, gap, CHARGE_RANGE)
    how_far = inches(gap, CHARGE_RANGE) if approach else "too far"
    return refused(
        "Z6.1",
        with_verb(name, f"is {how_far} away on foot, and a charge needs 12″ or less"),
        gap,
        CHARGE_RANGE,
    )


def _models_in_a_section_with(battle: Battle, deck: Deck, unit: UnitId, target: UnitId) -> list[ModelId]:
    """Return the models of a unit that share one of a deck's sections with some model of a target."""
    sections = set(map(deck.section_at, battle.places_of(target).values()))
    return [model for model, at in battle.places_of(unit).items() if deck.section_at(at) in sections]


def overwatch_of(battle: Battle, target: UnitId, charger: UnitId) -> Overwatch:
    """Return the target of a charge, ready to fire Overwatch. Only the first charge allows reaction fire."""
    return Overwatch(battle, target, charger, may_react=target not in battle.turn.were_charged)


class ChargeOdds:
    """The path, the roll needed and the chance for one unit's charge at its targets, before any Overwatch."""

    def __init__(self, battle: Battle, unit: UnitId, targets: Sequence[UnitId]) -> None:
        self.battle, self.unit, self.targets = battle, unit, targets

    @cached_property
    def approach(self) -> Approach | None:
        """The shortest path to a target, or None if no roll would be enough."""
        charge = Charge(self.battle, self.unit, self.targets, 2 * max(FACES))
        return Pathfinder(charge).approach_to(charge.target_models)

    @property
    def needed(self) -> int:
        """The total needed on 2D6, which is over 12 if the charge cannot succeed."""
        if self.approach is None:
            return 13
        needed = math.ceil(self.approach.length - TOLERANCE)
        if self.battle.state.is_quaking:
            needed += QUAKE_PENALTY
        return max(needed, 2)

    @property
    def chance(self) -> float:
        return sum(sum(dice) >= self.needed for dice in product(FACES, repeat=2)) / 36


@lru_cache(maxsize=256)
def _routes_around_walls(deck: Deck, radius: float, start: Point) -> Routes:
    return Routes(deck.space(radius), start, CHARGE_RANGE + _LOOK_AHEAD)
