"""The headlines and the titles of rolls that every skirmish words alike."""

from game.engine.events import Headline, HeadlineKind, RollTitle
from game.systems.skirmish.rules.state.battle import AnyPosition
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.table.measure import Point, distance
from game.words import with_verb


def leader_killed(battle: AnyPosition, model: ModelId) -> Headline:
    """Return the news of a leader's death, from the position just before it."""
    side, title = battle.soldiers[model].side, f"{battle.name(model)} is killed"
    text = with_verb(battle.side_name(side), "loses a leader.")
    at = battle.places.get(model)
    return Headline(HeadlineKind.COMMANDER_KILLED, title, text, side, battle.art(model), at)


def unit_destroyed(battle: AnyPosition, unit: UnitId) -> Headline:
    side, vp = battle.units[unit].side, battle.vp_for_destroying(unit)
    title = with_verb(battle.name(unit), "is destroyed")
    text = f"{vp} VP to {battle.side_name(1 - side)}." if vp else ""
    return Headline(HeadlineKind.SQUAD_DESTROYED, title, text, side, battle.art(battle.units[unit].models[0]))


def ground_held(battle: AnyPosition, side: int, what: str, vp: int, at: Point | None = None) -> Headline:
    """Return the news that a side has scored for holding something, such as "the centre"."""
    title = with_verb(battle.side_name(side), f"holds {what}")
    return Headline(HeadlineKind.POINT_TAKEN, title, f"It scores {vp} VP.", side, at=at)


def title_of(battle: AnyPosition, unit: UnitId, predicate: str, subject: str = "") -> RollTitle:
    """Return the title of a roll that a unit makes for itself, such as a test, placed round its models."""
    text, side = with_verb(battle.name(unit), predicate), battle.units[unit].side
    if not (places := battle.places_of(unit)):
        return RollTitle(text, subject, side)
    xs, ys = zip(*places.values(), strict=True)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    radius = max(distance(middle, at) + battle.radius(model) for model, at in places.items())
    return RollTitle(text, subject, side, middle, radius)
