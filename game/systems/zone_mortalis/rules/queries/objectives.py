"""Who holds each objective (Z10.2)."""

from game.engine.sides import Pair, ahead
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import Point, distance, within
from game.table.terrain import Purpose

CLAIM = 3.0


def sites(battle: Battle) -> list[Point]:
    return [site.at for site in battle.setup.table.markers if site.purpose is not Purpose.INTEL]


def claimants(battle: Battle, at: Point) -> list[ModelId]:
    """The models of both sides that are near enough, and in its section."""
    near = (
        own for own, place in battle.places.items() if within(distance(place, at) - battle.radius(own), CLAIM)
    )
    return [model for model in near if battle.section_of(model) == battle.deck.section_at(at)]


def counts(battle: Battle, at: Point) -> Pair:
    sides = [battle.soldiers[model].side for model in claimants(battle, at)]
    return sides.count(0), sides.count(1)


def holder(battle: Battle, at: Point) -> int | None:
    return ahead(counts(battle, at))
