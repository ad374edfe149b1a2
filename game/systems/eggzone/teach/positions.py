"""An Egg Zone position as a lesson file writes it. The names of these fields are a file format."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from game.systems.eggzone.field_setup.state import Face, MissionKind, Stage
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.terrain import Ground, Size
from game.teach import positions
from game.teach.positions import MAX_ITEMS, Count, Inches, Names, Points

Start = Literal["game", "turn", "you", "enemy"]
Find = Literal["", "objective", "focal point"]


class EggZoneFeature(positions.WrittenTerrain, frozen=True, forbid_unknown_fields=True):
    """A piece of terrain in a written position."""

    height: Inches | None = None
    size: Size | None = None
    armoured: bool = False
    damage: Count = 0


class EggZoneTroops(positions.WrittenSquad, frozen=True, forbid_unknown_fields=True):
    """A squad in a written position."""

    aboard: str = ""  # the name of its transport
    inside: str = ""  # the name of its garrison
    landed: bool = False
    dp: Annotated[int, Meta(ge=1, le=MAX_ITEMS)] | None = None  # left to each model, if it is damaged
    commander: Annotated[int, Meta(ge=0, le=6)] = 0  # the CV of its commander, or 0 for none
    group: str = ""  # the name of its battlegroup
    activated: bool = False
    has_objective: bool = False
    in_reserve: bool = False

    @property
    def squad_id(self) -> SquadId:
        return SquadId(self.id)

    @property
    def model_ids(self) -> tuple[ModelId, ...]:
        return tuple(ModelId(f"{self.id}.{i + 1}") for i in range(self.size))


class WrittenFieldSetup(Struct, frozen=True, forbid_unknown_fields=True):
    """What a written position adds if it uses the field set-up."""

    stage: Stage = Stage.BATTLE
    markers: Annotated[tuple[tuple[Inches, Inches], ...], Meta(max_length=6)] = ()
    mission: MissionKind = MissionKind.KILL_POINTS  # the learner's primary mission
    numbers: Annotated[tuple[Face, ...], Meta(max_length=3)] = ()  # the numbers of that mission's markers
    target: str = ""  # the name of the model to assassinate
    zones: Annotated[tuple[Face, ...], Meta(min_length=1, max_length=3)] = (1, 2, 3)
    chosen_round: Annotated[int, Meta(ge=0, le=4)] = 0


class EggZonePosition(positions.WrittenPosition, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A whole written position. `staging.stage_position` turns it into a battle."""

    ground: Ground = Ground.PAVING
    turn: Annotated[int, Meta(ge=1, le=50)] = 2
    turns: Annotated[int, Meta(ge=1, le=50)] = 6
    start: Start = "you"  # the start of the game or of the turn, or whose activation comes next
    terrain: Annotated[tuple[EggZoneFeature, ...], Meta(max_length=MAX_ITEMS)] = ()
    squads: Annotated[tuple[EggZoneTroops, ...], Meta(max_length=MAX_ITEMS)] = ()
    last_activated: str = ""  # the learner's battlegroup that activated last in the turn before
    focal_points: Points = ()
    enemy_holds: bool = False  # every focal point starts loyal to the enemy
    fp: tuple[Count, Count] = (0, 0)
    objectives: Points = ()  # objectives that are still hidden
    found: Points = ()  # objectives that have been found, and can be picked up
    intel: Find = ""  # if set, buildings hold intel, and this is what a search may turn up
    barricades: Annotated[int, Meta(ge=0, le=10)] = 0
    cards: Names = ()  # the learner's hand
    field: WrittenFieldSetup | None = None
    army: dict[str, Any] | None = None  # for a scene in the builder, in place of the table
