"""How a lesson file describes a position of Zone Mortalis, and how that becomes a real one."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta

from game.errors import InputError
from game.records import replace
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.state import ModelState
from game.systems.skirmish.teach.squads import named_units
from game.systems.zone_mortalis.files.catalogue import catalogue
from game.systems.zone_mortalis.rules.army.forces import Force, Unit
from game.systems.zone_mortalis.rules.army.restrictions import force_faults
from game.systems.zone_mortalis.rules.queries import hazards
from game.systems.zone_mortalis.rules.ruleset import ZONE_MORTALIS
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.setup import Mission, Setup
from game.systems.zone_mortalis.rules.state.state import Phase, Turn
from game.table.measure import Point
from game.table.rooms import WALLS, floor_plan
from game.table.terrain import (
    CEILING,
    Access,
    Ground,
    MarkerPurpose,
    Piece,
    Site,
    Table,
    TerrainKind,
    make_piece,
)
from game.teach import positions
from game.teach.moment import ENEMY, LEARNER
from game.teach.phrases import Place
from game.teach.positions import MAX_ITEMS, Name, Names, Points
from game.teach.subject import StagedPosition

_Round = Annotated[int, Meta(ge=1, le=20)]


class BoardingFeature(positions.WrittenTerrain, frozen=True, forbid_unknown_fields=True):
    """A piece of terrain in a lesson file. Only an airlock may set `access` or `open`."""

    access: Access = Access.ACCESSIBLE
    open: bool = False


class BoardingTroops(positions.WrittenSquad, frozen=True, forbid_unknown_fields=True):
    """A unit in a lesson file. `unit` names a profile in the catalogue. Without `at`, it is in reserve."""

    name: Name | None = None
    weapons: Names | None = None
    wounds: Annotated[int, Meta(ge=1, le=MAX_ITEMS)] | None = None  # the wounds left on its first model
    acted: bool = False  # whether it has acted in this phase
    charged: bool = False


class BoardingPosition(positions.WrittenPosition, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A whole position in a lesson file."""

    terrain: Annotated[tuple[BoardingFeature, ...], Meta(max_length=MAX_ITEMS)] = ()
    squads: Annotated[tuple[BoardingTroops, ...], Meta(max_length=MAX_ITEMS)] = ()
    round: _Round = 2
    rounds: _Round = 5
    start: Literal["you", "enemy"] = "you"  # who has the first turn of each round
    phase: Literal["catastrophe", "movement", "shooting", "charge", "fight"] = "movement"
    objectives: Points = ()
    fire: Points = ()  # a point in each section that is on fire
    void: Points = ()  # a point in each section that is open to the void
    dark: bool = False
    quake: bool = False


def stage_position(position: BoardingPosition) -> StagedPosition:
    """Build the real position that a lesson describes. The learner has the west end."""
    sites = tuple(Site(MarkerPurpose.OBJECTIVE, at) for at in position.objectives)
    table = Table("Lesson", *position.table, tuple(map(_piece, position.terrain)), sites, Ground.DECK)
    if not (plan := floor_plan(table)).rooms:
        raise InputError("terrain: it leaves no floor")
    yours, theirs = (
        [troops for troops in position.squads if troops.enemy == side] for side in (LEARNER, ENEMY)
    )
    mission = Mission("Lesson", rounds=position.rounds)
    begun = ZONE_MORTALIS.begin(Setup(table, mission, (_force(yours, "your"), _force(theirs, "the enemy's"))))
    units = dict(zip(begun.units, yours + theirs, strict=True))
    side = ENEMY if position.start == "enemy" else LEARNER
    battle = hazards.with_hazards_spread(
        begun.replace(
            models=dict(
                pair for unit, troops in units.items() for pair in _model_states(begun, unit, troops)
            ),
            phase=Phase(position.phase),
            round=position.round,
            west=LEARNER,
            first=side,
            side=side,
            turn=Turn(
                acted=tuple(unit for unit, troops in units.items() if troops.acted),
                charged=tuple(unit for unit, troops in units.items() if troops.charged),
            ),
            reserves=tuple(unit for unit, troops in units.items() if not troops.at),
            burning=tuple(map(plan.room_at, position.fire)),
            breached=tuple(map(plan.room_at, position.void)),
            is_dark=position.dark,
            is_quaking=position.quake,
        )
    )
    if faults := ZONE_MORTALIS.faults(battle):
        raise InputError(faults[0])
    return StagedPosition(
        ZONE_MORTALIS, battle, dict(position.landmarks()) | dict(_named_places(position, battle, units))
    )


def _piece(feature: BoardingFeature) -> Piece:
    if feature.kind is not TerrainKind.AIRLOCK and (feature.open or feature.access is not Access.ACCESSIBLE):
        raise InputError(f"terrain: the {feature.kind} is no airlock, so it has neither `open` nor `access`")
    height = CEILING if feature.kind in WALLS else None
    piece = make_piece(feature.kind, feature.corners(), height, name=feature.name)
    return replace(piece, access=feature.access, starts_open=feature.open)


def _force(squads: Sequence[BoardingTroops], whose: str) -> Force:
    """Build one side's force, which takes the faction of its first unit."""
    if not squads:
        raise InputError(f"squads: {whose} side needs one, or the game is over before it begins")
    known, units = catalogue(), []
    for troops in squads:
        model = known.model(troops.unit, troops.weapons, f"squad “{troops.id}”: the ")
        units.append(Unit(troops.name or model.profile.name, (model,) * troops.size))
    faction = known.factions[units[0].profile.name]
    if faults := force_faults(force := Force(faction, faction, tuple(units))):
        raise InputError(f"squads: {faults[0]}")
    return force


def _model_states(
    battle: Battle, unit: UnitId, troops: BoardingTroops
) -> Iterator[tuple[ModelId, ModelState]]:
    models, full_wounds = battle.units[unit].models, battle.profile(unit).wounds
    places: Sequence[Point | None] = troops.at or [None] * len(models)
    for model, at in zip(models, places, strict=True):
        wounds = troops.wounds if troops.wounds and model == models[0] else full_wounds
        yield model, ModelState(wounds, at, troops.bearing)


def _named_places(
    position: BoardingPosition, battle: Battle, units: dict[UnitId, BoardingTroops]
) -> Iterator[tuple[str, Place]]:
    for airlock in battle.deck.plan.airlocks:
        yield battle.deck.label(airlock), Place(battle.deck.name(airlock), piece=airlock)
    for i, at in enumerate(position.objectives, 1):
        yield f"objective {i}", Place(f"objective {i}", point=at)
    yield from named_units(battle, units)
