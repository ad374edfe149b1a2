"""Who holds each objective (Z10.2)."""

from game.engine.sides import Pair, leading_side
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import Point, distance, within
from game.table.terrain import MarkerPurpose

CLAIM_RANGE = 3.0  # inches from an objective within which a model counts for it


def sites(battle: Battle) -> list[Point]:
    """Return where the objectives are."""
    return [site.at for site in battle.setup.table.markers if site.purpose is not MarkerPurpose.INTEL]


def models_claiming(battle: Battle, at: Point) -> list[ModelId]:
    """Return the models of both sides that are near enough to an objective, and in its section."""
    near = (
        model
        for model, place in battle.places.items()
        if within(distance(place, at) - battle.radius(model), CLAIM_RANGE)
    )
    return [model for model in near if battle.section_of(model) == battle.deck.section_at(at)]


def model_counts(battle: Battle, at: Point) -> Pair:
    """Return how many models each side has at an objective."""
    sides = [battle.soldiers[model].side for model in models_claiming(battle, at)]
    return sides.count(0), sides.count(1)


def holder(battle: Battle, at: Point) -> int | None:
    """Return the side with more models at an objective, or None if they are level."""
    return leading_side(model_counts(battle, at))
