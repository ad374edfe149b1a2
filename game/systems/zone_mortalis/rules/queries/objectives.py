"""Who holds each objective (Z10.2)."""

from game.engine.events import Event
from game.engine.sides import Pair, ahead, credited
from game.systems.zone_mortalis.rules.state.battle import Battle, Play
from game.table.measure import Point, distance, within
from game.table.terrain import Purpose
from game.words import says

CLAIM = 3.0


def sites(battle: Battle) -> list[Point]:
    return [site.at for site in battle.setup.table.markers if site.purpose is not Purpose.INTEL]


def claimants(battle: Battle, at: Point) -> list[str]:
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


def score(play: Play) -> None:
    worth = play.now.setup.mission.objective_vp
    for i, at in enumerate(sites(play.now)):
        battle = play.now
        if (side := holder(battle, at)) is not None:
            models, name = counts(battle, at), battle.side_name(side)
            text = says(name, f"holds objective {i + 1}, {max(models)} to {min(models)}: {worth} VP")
            play.log(Event(text, "Z10.2", side))
            play.now = battle.replace(held=credited(battle.state.held, side))
