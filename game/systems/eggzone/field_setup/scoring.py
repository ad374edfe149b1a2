"""How each mission stands, and who has won (F3.3, F4.1 to F4.6)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import shapely

from game.engine.scene import Outcome
from game.engine.sides import Line, Pair, ahead, victory_points
from game.systems.eggzone.field_setup import areas, carrying
from game.systems.eggzone.field_setup.field import Field, Play
from game.systems.eggzone.field_setup.state import Goal, Mission
from game.systems.eggzone.rules.queries.commanders import whereabouts
from game.systems.eggzone.rules.queries.missions.victory import kill_points
from game.systems.eggzone.rules.state.changes import including
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.state import Phase
from game.table.measure import within

CLAIM = 6  # F4.2
_PRIMARY, _SECONDARY = 2, 1  # F3.3: so worth, one primary outweighs the secondary, which settles a tie


class Standing(NamedTuple):
    measure: str
    figures: Pair
    is_met: tuple[bool, bool]


def standing(field: Field, mission: Mission) -> Standing:
    match mission.goal:
        case Goal.KILL_POINTS:
            return _compared("points destroyed", (kill_points(field, 0), kill_points(field, 1)))
        case Goal.ARTIFACT:
            return _compared(f"points within {CLAIM}″", points_near(field, mission.markers[0] - 1))
        case Goal.OBJECTIVES:
            return _compared("worth held", _counted(holder(field, number - 1) for number in mission.markers))
        case Goal.ZONE_CONTROL:
            quarters = (areas.quarter(field.setup.table, i) for i in range(4))
            return _compared("quarters", _counted(ahead(points_in(field, box)) for box in quarters))
        case Goal.CAPTURE:
            held = [
                [ahead(points_in(field, areas.zone(field, side, number))) for number in numbers]
                for side, numbers in enumerate(field.state.zones)
            ]
            zones = _compared("zones", _counted([*held[0], *held[1]]))
            first, second = (zones.is_met[side] and side in held[0] and side in held[1] for side in (0, 1))
            return zones._replace(is_met=(first, second))
        case Goal.ASSASSINATE:
            first, second = (target is not None and is_killed(field, target) for target in mission.targets)
            return _compared("target killed", (int(first), int(second)))


def points_in(field: Field, box: areas.Box) -> Pair:
    table = field.setup.table
    return _points(
        field,
        (own for own in _scorers(field) if areas.holds(table, box, field.at(own), field.unit(own).radius)),
    )


def points_near(field: Field, marker: int) -> Pair:
    spot = shapely.Point(field.state.markers[marker].at)
    return _points(field, (own for own in _scorers(field) if within(field.origin(own).distance(spot), CLAIM)))


def holder(field: Field, index: int) -> int | None:
    marker = field.state.markers[index]
    if marker.carrier is not None:
        return field.side_of(marker.carrier)
    return ahead(
        _counted(field.side_of(own) for own in _scorers(field) if carrying.touches(field, own, marker.at))
    )


def is_killed(field: Field, target: ModelId) -> bool:
    """One that never comes on counts as killed, once it is too late."""
    return not field.is_alive(target) or (field.state.phase is Phase.OVER and target not in field.state.seen)


def watch_targets(play: Play) -> None:
    field = play.now
    for target in filter(field.is_alive, field.targets):
        if whereabouts(field, target) is not None or field.models[target].marker:
            play.now = play.now.replace(seen=including(play.now.state.seen, target))
            if field.state.turn == 1:
                play.now = play.now.replace(guarded=including(play.now.state.guarded, target))


def title(field: Field, mission: Mission) -> str:
    whose = "Secondary" if mission.side is None else f"{field.side_name(mission.side)}'s primary"
    return f"{whose}: {mission.goal}"


def ledger(field: Field) -> Iterator[Line]:
    met = [[0, 0], [0, 0]]  # primary, then secondary
    for mission in field.state.missions:
        own = standing(field, mission)
        whose = "Shared" if mission.side is None else f"{field.side_name(mission.side)}'s"
        yield Line(f"{whose} {mission.goal}: {own.measure}", own.figures, mission.goal.rule)
        for side in mission.sides:
            met[mission.side is None][side] = own.is_met[side]
    yield Line(
        f"VP for your own primary, {_PRIMARY}", (_PRIMARY * met[0][0], _PRIMARY * met[0][1]), "F3.3", True
    )
    yield Line(
        f"VP for the secondary, {_SECONDARY}", (_SECONDARY * met[1][0], _SECONDARY * met[1][1]), "F3.3", True
    )
    if any(field.state.awarded):
        yield Line("VP from the referee", field.state.awarded, "1.3", True)


def outcome(field: Field) -> Outcome | None:
    state = field.state
    if state.phase is not Phase.OVER:
        return None
    vp = victory_points(ledger(field))
    winner = ahead(vp) if state.conceded is None else 1 - state.conceded
    done = [own for own in state.missions if own.side is not None and standing(field, own).is_met[own.side]]
    primaries = "Both achieved their primary missions" if done else "Neither achieved its primary mission"
    if state.conceded is not None:
        reason = f"{field.side_name(state.conceded)} conceded."
    elif any(state.awarded):
        reason = f"By {max(vp)} VP to {min(vp)}, with the referee's."
    elif len(done) == 1:
        reason = f"It alone achieved its primary mission, {done[0].goal}."
    else:
        reason = f"{primaries}, and {'nobody' if winner is None else 'it'} won the secondary."
    return Outcome(winner, "A draw" if winner is None else f"{field.side_name(winner)} wins", reason)


def _scorers(field: Field) -> list[ModelId]:
    return [own for own in field.models if field.is_on_table(own) and not field.unit(own).is_aircraft]


def _points(field: Field, models: Iterable[ModelId]) -> Pair:
    totals = [0, 0]
    for model in models:
        totals[field.side_of(model)] += field.points(model)
    return totals[0], totals[1]


def _counted(sides: Iterable[int | None]) -> Pair:
    counts = Counter(sides)
    return counts[0], counts[1]


def _compared(measure: str, figures: Pair) -> Standing:
    return Standing(measure, figures, (figures[0] > figures[1], figures[1] > figures[0]))
