"""A position of Deadzone as a lesson's file gives it, and how it becomes a real one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, field

from game.errors import InputError
from game.files.reading import look_up
from game.systems.deadzone.files.catalogue import catalogue
from game.systems.deadzone.rules.army.forces import Force, Model, Small
from game.systems.deadzone.rules.queries.passage import is_beside
from game.systems.deadzone.rules.ruleset import DEADZONE
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.roster import unit_of
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.deadzone.rules.state.state import Aggression, Phase, Turn
from game.systems.deadzone.teach.picker_goals import ForceListing
from game.systems.skirmish.rules.state.ids import NO_UNIT, ModelId
from game.systems.skirmish.rules.state.state import ModelState
from game.table.cubes import CUBE, Square, centre_of, cubes_of, name_of, outline_of
from game.table.terrain import Ground, Piece, Table, TerrainKind, make_piece
from game.teach import positions
from game.teach.moment import ENEMY, LEARNER
from game.teach.phrases import Place
from game.teach.positions import MAX_ITEMS, Name, Names
from game.teach.subject import StagedPosition

_WALL = 0.1  # inches, to either side of the line between two cubes

_Level = Annotated[int, Meta(ge=1, le=6)]
_Squares = Mapping[str, Square]
"""The board's squares, by name."""


class DeadzoneTroops(positions.WrittenSquad, frozen=True, forbid_unknown_fields=True):
    """A model in a lesson file, which stands in a `cube` or at a point."""

    cube: str = ""
    grenades: Small = 0
    aggression: Literal["suppressed", "pinned", "alert", "enraged", "berserk"] = "alert"
    injured: bool = False
    active: bool = False
    acted: bool = False


class DeadzonePosition(positions.WrittenPosition, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A whole position in a lesson file.

    `blocks` holds the level of each raised cube, by name.
    """

    squads: Annotated[tuple[DeadzoneTroops, ...], Meta(max_length=MAX_ITEMS)] = ()
    blocks: Annotated[dict[Name, _Level], Meta(max_length=MAX_ITEMS)] = field(default_factory=dict)
    walls: Names = ()
    cover: Names = ()
    round: Annotated[int, Meta(ge=1, le=6)] = 2
    start: Literal["you", "enemy"] = "you"
    force: ForceListing | None = None


def stage_position(position: DeadzonePosition) -> StagedPosition:
    """Build the battle that a lesson's position describes. Raise `InputError` if it is not a legal one."""
    squares = {name_of(square): square for square in cubes_of(Table("Lesson", *position.table, ())).squares}
    table = Table("Lesson", *position.table, tuple(_pieces(position, squares)), ground=Ground.CUBES)
    yours, theirs = (
        [troops for troops in position.squads if troops.enemy == side] for side in (LEARNER, ENEMY)
    )
    begun = DEADZONE.begin(
        Setup(table, *catalogue().game, (_force(yours, "your"), _force(theirs, "the enemy's")))
    )
    models = dict(zip(begun.models, yours + theirs, strict=True))
    active, *others = [unit_of(model) for model, troops in models.items() if troops.active] or [NO_UNIT]
    if others:
        raise InputError("squads: only one can be `active`")
    battle = begun.replace(
        models={model: _model_state(begun, model, troops, squares) for model, troops in models.items()},
        phase=Phase.PLAY,
        round=position.round,
        north=ENEMY,
        side=ENEMY if position.start == "enemy" else LEARNER,
        turn=Turn(
            acted=tuple(unit_of(model) for model, troops in models.items() if troops.acted), active=active
        ),
    )
    for model, troops in models.items():
        battle = battle.with_aggression(model, Aggression[troops.aggression.upper()])
    if faults := DEADZONE.faults(battle):
        raise InputError(faults[0])
    named_places = {name: Place(name, point=centre_of(square)) for name, square in squares.items()}
    named_places |= {troops.id: Place(battle.name(model), (model,)) for model, troops in models.items()}
    return StagedPosition(DEADZONE, battle, named_places | dict(position.landmarks()))


def _pieces(position: DeadzonePosition, squares: _Squares) -> Iterator[Piece]:
    def piece(
        kind: TerrainKind, bounds: tuple[float, float, float, float], height: float | None = None
    ) -> Piece:
        return make_piece(kind, positions.WrittenTerrain(kind, bounds).corners(), height)

    yield from (
        make_piece(feature.kind, feature.corners(), name=feature.name) for feature in position.terrain
    )
    levels = {look_up(squares, name, "blocks: the cube"): level for name, level in position.blocks.items()}
    for square, level in levels.items():
        yield piece(TerrainKind.BUILDING, outline_of(square).bounds, level * CUBE)
    for name in position.cover:
        yield piece(TerrainKind.SCATTERED, outline_of(look_up(squares, name, "cover: the cube")).bounds)
    for wall in position.walls:
        sides = [look_up(squares, name, "walls: the cube") for name in wall.split()]
        if len(sides) != 2 or not is_beside(*sides):
            raise InputError(f"walls: “{wall}” must name two cubes that share a side, such as “A1 B1”")
        footprint = outline_of(sides[0], -_WALL) & outline_of(sides[1], -_WALL)
        yield piece(
            TerrainKind.WALL, footprint.bounds, (max(levels.get(square, 0) for square in sides) + 1) * CUBE
        )


def _force(squads: Sequence[DeadzoneTroops], whose: str) -> Force:
    """Return the force for one side's models. Its faction is that of the first model."""
    if not squads:
        raise InputError(f"squads: {whose} side needs one, or the game is over before it begins")
    known = catalogue()
    models = tuple(
        Model(look_up(known.profiles, troops.unit, f"squad “{troops.id}”: the unit"), troops.grenades)
        for troops in squads
    )
    faction = known.force_limits().factions[models[0].profile.name]
    return Force(faction, faction, models)


def _model_state(battle: Battle, model: ModelId, troops: DeadzoneTroops, squares: _Squares) -> ModelState:
    place = f"squad “{troops.id}”"
    if troops.size > 1 or bool(troops.at) == bool(troops.cube):
        raise InputError(f"{place}: it is one model, and needs either a `cube` or one point `at`")
    at = troops.at[0] if troops.at else centre_of(look_up(squares, troops.cube, f"{place}: the cube"))
    return ModelState(1 if troops.injured else battle.soldiers[model].wounds, at, troops.bearing)
