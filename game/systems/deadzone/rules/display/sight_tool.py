"""The sight tool and the threat overlay: which cubes a model or a spot can see and strike."""

from collections.abc import Iterator

from game.engine.marks import Label, Mark, Preview, Report, Row, Stroke, Tone
from game.engine.ruleset import Overlay
from game.systems.deadzone.rules.actions.movement import moves_of
from game.systems.deadzone.rules.actions.shooting import is_in_cover, weapons_for
from game.systems.deadzone.rules.drawing import layout, side_view
from game.systems.deadzone.rules.queries import sight
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.state import Action, Aggression, Turn
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import Square, centre_of, name_of
from game.table.measure import Point, distance
from game.words import count_of


def field_of_view(battle: Battle, viewer: str | Point) -> tuple[Mark, ...]:
    """Return marks that shade the cubes out of sight, and hatch those where only the floor's edge shows."""
    cubes, start = battle.cubes, _square_of(battle, viewer)
    return tuple(
        layout.tint(square, Tone.WARN, hatched=True)
        if sight.sees_floor(cubes, start, square)
        else layout.tint(square, Tone.SHADE)
        for square in cubes.squares
        if sight.obstacle(cubes, start, square)
    )


def sightline(battle: Battle, viewer: str | Point, target: str | Point) -> Preview:
    """Return the sight tool's report on the range, sight and cover from one model or point to another."""
    cubes, start, end = battle.cubes, _square_of(battle, viewer), _square_of(battle, target)
    cubes_away, sees_floor = cubes.range(start, end), sight.sees_floor(cubes, start, end)
    seen = sight.check_range_and_sight(cubes, start, end, cubes_away, is_area=False)
    if seen:
        words, tone = "in sight", Tone.GOOD
    elif sees_floor:
        words, tone = "area fire only", Tone.WARN
    else:
        words, tone = "out of sight", Tone.BAD
    rows = (
        Row("Range", count_of(cubes_away, "cube"), "D1.2"),
        Row("A model there can be seen", "yes" if seen else "no", "D5.1", True),
        Row("The cube can take area fire", "yes" if sees_floor else "no", "D5.2", True),
        Row("A model there is in cover", "yes" if is_in_cover(battle, end, start) else "no", "D5.3"),
    )
    marks = (
        *(seen.marks or [Stroke((centre_of(start), centre_of(end)), tone)]),
        layout.tint(end, tone, filled=False),
        Label(centre_of(end), f"{count_of(cubes_away, 'cube')} · {words}", tone, 1.0),
    )
    summary = f"From {name_of(start)} to {name_of(end)}: {words}."
    return Preview(marks, Report("Sight", summary, rows, elevation=side_view.of_sight(battle, start, end)))


def threat(battle: Battle, piece: str) -> Preview:
    """Return the overlay of the cubes that a model could fire on, or move into to fight."""
    model = ModelId(piece)
    title = f"Threat of {battle.name(model)}"
    if model not in battle.places:
        return Preview((), Report(title, "It is not on the board."))
    rows = (
        Row("Red: it could fire on a model there", rule="D5.1"),
        Row("Hatched: one action would take it in to fight", rule="D5.6"),
    )
    return Preview(
        tuple(_threat_marks(battle, model)),
        Report(title, "From where it stands, were it alert and fresh.", rows),
    )


def _threat_marks(battle: Battle, model: ModelId) -> Iterator[Mark]:
    cubes, start = battle.cubes, battle.squares[model]
    # Each of its attacks, as its range and whether it is area fire.
    attacks = [
        (weapon.range, action is Action.BLAZE_AWAY)
        for action in (Action.SHOOT, Action.BLAZE_AWAY)
        for weapon in weapons_for(battle, model, action)
    ]
    if battle.grenades(model) > 0:
        attacks.append((battle.figures.throw_range, True))
    for square in cubes.squares:
        if square != start and any(
            sight.check_range_and_sight(cubes, start, square, *attack) for attack in attacks
        ):
            yield layout.tint(square, Tone.BAD)
    if battle.profile(model).fight:
        fresh = battle.replace(turn=Turn()).with_aggression(model, Aggression.ALERT)
        yield from (
            layout.tint(move.square, Tone.WARN, hatched=True)
            for move in moves_of(fresh, model)
            if move.verdict
        )


def _square_of(battle: Battle, model_or_point: str | Point) -> Square:
    if isinstance(model_or_point, str):
        return battle.squares[ModelId(model_or_point)]
    return battle.cubes.square_at(model_or_point) or min(
        battle.cubes.squares, key=lambda square: distance(centre_of(square), model_or_point)
    )


OVERLAYS = (Overlay("threat", "Threat", "The cubes that a model could fire on or charge into.", threat),)
