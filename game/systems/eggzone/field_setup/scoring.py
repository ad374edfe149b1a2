"""How each mission stands, and who has won (F3.3, F4.1 to F4.6)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import shapely

from game.engine.scene import Outcome
from game.engine.sides import Pair, ScoreLine, leading_side, victory_points
from game.records import append_unique
from game.systems.eggzone.field_setup import areas, carrying
from game.systems.eggzone.field_setup.field import FieldPosition, Play
from game.systems.eggzone.field_setup.state import Mission, MissionKind
from game.systems.eggzone.rules.queries.commanders import measured_from
from game.systems.eggzone.rules.queries.missions.measuring import model_shape
from game.systems.eggzone.rules.queries.missions.victory import kill_points
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.state import Phase
from game.table.measure import inches, within

# With these VP, a primary mission outweighs the secondary, which only settles a tie (F3.3).
PRIMARY_VP, SECONDARY_VP = 2, 1


class MissionStanding(NamedTuple):
    """How a mission stands, if the game were to end now."""

    measure: str  # what is counted, in words, such as "points destroyed"
    figures: Pair  # each side's count
    is_met: tuple[bool, bool]  # whether each side has achieved the mission


def standing(field: FieldPosition, mission: Mission) -> MissionStanding:
    """Return how a mission would be scored if the game ended now (F4.1 to F4.6)."""
    match mission.goal:
        case MissionKind.KILL_POINTS:
            return _higher_wins("points destroyed", (kill_points(field, 0), kill_points(field, 1)))
        case MissionKind.ARTIFACT:
            return _higher_wins(
                f"points within {inches(field.rules.artifact_range)}",
                points_near(field, mission.markers[0] - 1),
            )
        case MissionKind.OBJECTIVES:
            return _higher_wins(
                "worth held",
                _count_by_side(side_holding_marker(field, number - 1) for number in mission.markers),
            )
        case MissionKind.ZONE_CONTROL:
            quarters = (areas.quarter(field.setup.table, i) for i in range(4))
            return _higher_wins(
                "quarters", _count_by_side(leading_side(points_in(field, box)) for box in quarters)
            )
        case MissionKind.CAPTURE:
            held = [
                [leading_side(points_in(field, areas.zone(field, side, number))) for number in numbers]
                for side, numbers in enumerate(field.state.zones)
            ]
            zones = _higher_wins("zones", _count_by_side([*held[0], *held[1]]))
            first, second = (zones.is_met[side] and side in held[0] and side in held[1] for side in (0, 1))
            return zones._replace(is_met=(first, second))
        case MissionKind.ASSASSINATE:
            first, second = (target is not None and is_killed(field, target) for target in mission.targets)
            return _higher_wins("target killed", (int(first), int(second)))


def points_in(field: FieldPosition, box: areas.Box) -> Pair:
    """Return the points of each side's ground models in a zone or a quarter (F4.4, F4.5)."""
    table = field.setup.table
    return _points_by_side(
        field,
        (
            model
            for model in _scoring_models(field)
            if areas.contains_base(table, box, field.at(model), field.unit(model).radius)
        ),
    )


def points_near(field: FieldPosition, index: int) -> Pair:
    """Return the points of each side's ground models near a marker, which is given by its index (F4.2)."""
    spot = shapely.Point(field.state.markers[index].at)
    return _points_by_side(
        field,
        (
            model
            for model in _scoring_models(field)
            if within(model_shape(field, model).distance(spot), field.rules.artifact_range)
        ),
    )


def side_holding_marker(field: FieldPosition, index: int) -> int | None:
    """Return the side that carries a marker, or else has more models touching it, if either does (F4.3)."""
    marker = field.state.markers[index]
    if marker.carrier is not None:
        return field.side_of(marker.carrier)
    return leading_side(
        _count_by_side(
            field.side_of(model)
            for model in _scoring_models(field)
            if carrying.touches(field, model, marker.at)
        )
    )


def is_killed(field: FieldPosition, target: ModelId) -> bool:
    """Return whether an assassination target is dead, or has not come on by the end of the game (F4.6)."""
    return not field.is_alive(target) or (field.state.phase is Phase.OVER and target not in field.state.seen)


def record_targets_on_table(play: Play) -> None:
    """Record the assassination targets that are on the table, and whether it is in turn 1 (F4.6)."""
    field = play.now
    for target in filter(field.is_alive, field.targets):
        if measured_from(field, target) is not None or field.models[target].marker:
            play.now = play.now.replace(seen=append_unique(play.now.state.seen, target))
            if field.state.turn == 1:
                play.now = play.now.replace(guarded=append_unique(play.now.state.guarded, target))


def title(field: FieldPosition, mission: Mission) -> str:
    whose = "Secondary" if mission.side is None else f"{field.side_name(mission.side)}'s primary"
    return f"{whose}: {mission.goal}"


def ledger(field: FieldPosition) -> Iterator[ScoreLine]:
    """Yield the lines of the score sheet: each mission's count, and then the VP."""
    primary_vp, secondary_vp = [0, 0], [0, 0]
    for mission in field.state.missions:
        result = standing(field, mission)
        whose = "Shared" if mission.side is None else f"{field.side_name(mission.side)}'s"
        yield ScoreLine(f"{whose} {mission.goal}: {result.measure}", result.figures, mission.goal.rule)
        for side in mission.sides:
            if mission.side is None:
                secondary_vp[side] = SECONDARY_VP if result.is_met[side] else 0
            else:
                primary_vp[side] = PRIMARY_VP if result.is_met[side] else 0
    yield ScoreLine(
        f"VP for your own primary, {PRIMARY_VP}",
        (primary_vp[0], primary_vp[1]),
        "F3.3",
        True,
        "the primary mission",
    )
    yield ScoreLine(
        f"VP for the secondary, {SECONDARY_VP}",
        (secondary_vp[0], secondary_vp[1]),
        "F3.3",
        True,
        "the secondary mission",
    )
    if any(field.state.awarded):
        yield ScoreLine("VP from the referee", field.state.awarded, "1.3", True, "the referee’s awards")


def outcome(field: FieldPosition) -> Outcome | None:
    """Return who won and why, or None while the game goes on (F3.3)."""
    state = field.state
    if state.phase is not Phase.OVER:
        return None
    vp = victory_points(ledger(field))
    winner = leading_side(vp) if state.conceded is None else 1 - state.conceded
    achieved = [
        mission
        for mission in state.missions
        if mission.side is not None and standing(field, mission).is_met[mission.side]
    ]
    primaries = "Both achieved their primary missions" if achieved else "Neither achieved its primary mission"
    if state.conceded is not None:
        reason = f"{field.side_name(state.conceded)} conceded."
    elif any(state.awarded):
        reason = f"By {max(vp)} VP to {min(vp)}, with the referee's."
    elif len(achieved) == 1:
        reason = f"It alone achieved its primary mission, {achieved[0].goal}."
    else:
        reason = f"{primaries}, and {'nobody' if winner is None else 'it'} won the secondary."
    return Outcome(winner, "A draw" if winner is None else f"{field.side_name(winner)} wins", reason)


def _scoring_models(field: FieldPosition) -> list[ModelId]:
    """Return the models that count for zones and markers: those on the ground (F3.3, 5.4)."""
    grounded = (
        model for model in field.models if field.is_on_table(model) and not field.models[model].flying
    )
    return [
        model for model in grounded if field.rules.landed_aircraft_score or not field.unit(model).is_aircraft
    ]


def _points_by_side(field: FieldPosition, models: Iterable[ModelId]) -> Pair:
    totals = [0, 0]
    for model in models:
        totals[field.side_of(model)] += field.points(model)
    return totals[0], totals[1]


def _count_by_side(sides: Iterable[int | None]) -> Pair:
    counts = Counter(sides)
    return counts[0], counts[1]


def _higher_wins(measure: str, figures: Pair) -> MissionStanding:
    return MissionStanding(measure, figures, (figures[0] > figures[1], figures[1] > figures[0]))
