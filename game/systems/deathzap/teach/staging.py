"""A position of Deathzap as a lesson's file gives it, and how it becomes a real one."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta

from game.errors import InputError
from game.files.reading import look_up
from game.records import replace
from game.systems.deathzap.files.library import deathzap_setup
from game.systems.deathzap.rules.forces import Force, Grade
from game.systems.deathzap.rules.ruleset import DEATHZAP
from game.systems.deathzap.rules.setup import Setup
from game.systems.deathzap.rules.state import Phase, Turn
from game.systems.skirmish.rules.state.edges import Edge
from game.systems.skirmish.rules.state.state import ModelState
from game.systems.skirmish.teach.squads import named_units
from game.table.terrain import Ground, Table, make_piece
from game.teach import positions
from game.teach.moment import ENEMY, LEARNER
from game.teach.positions import MAX_ITEMS
from game.teach.subject import StagedPosition

default_setup = cache(deathzap_setup)


class DeathzapTroops(positions.WrittenSquad, frozen=True, forbid_unknown_fields=True):
    """A unit in a lesson file. `unit` names one of the units in the default forces.

    With fewer points in `at` than the unit has models, it keeps its last models.
    """

    panicked: bool = False


class DeathzapPosition(positions.WrittenPosition, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A whole position in a lesson file."""

    squads: Annotated[tuple[DeathzapTroops, ...], Meta(max_length=MAX_ITEMS)] = ()
    turn: Annotated[int, Meta(ge=1, le=20)] = 2
    start: Literal["you", "enemy"] = "you"  # who goes first in this turn
    phase: Literal["movement", "shooting"] = "movement"
    grade: Grade = Grade.ELITE  # the first grade that has still to shoot


def stage_position(position: DeathzapPosition) -> StagedPosition:
    """Build the battle that a lesson's position describes, with the learner at the west edge."""
    pieces = tuple(
        make_piece(feature.kind, feature.corners(), name=feature.name) for feature in position.terrain
    )
    table = Table("Lesson", *position.table, pieces, ground=Ground.EARTH)
    yours, theirs = (
        [troops for troops in position.squads if troops.enemy == side] for side in (LEARNER, ENEMY)
    )
    begun = DEATHZAP.begin(
        Setup(table, default_setup().mission, (_force(yours, "your"), _force(theirs, "the enemy's")))
    )
    units = dict(zip(begun.units, yours + theirs, strict=True))
    side = ENEMY if position.start == "enemy" else LEARNER
    battle = begun.replace(
        models={
            model: ModelState(begun.models[model].wounds, at, troops.bearing)
            for unit, troops in units.items()
            for model, at in zip(begun.units[unit].models, troops.at, strict=True)
        },
        phase=Phase(position.phase),
        round=position.turn,
        edge=Edge.WEST,
        first=side,
        side=side,
        turn=Turn(grade=position.grade),
        panicked=tuple(unit for unit, troops in units.items() if troops.panicked),
    )
    if faults := DEATHZAP.faults(battle):
        raise InputError(faults[0])
    return StagedPosition(DEATHZAP, battle, dict(position.landmarks()) | dict(named_units(battle, units)))


def _force(squads: Sequence[DeathzapTroops], whose: str) -> Force:
    """Return the force for one side's units, named after the default force that its first unit is from."""
    if not squads:
        raise InputError(f"squads: {whose} side needs one, or the game is over before it begins")
    known = {unit.name: (force.name, unit) for force in default_setup().forces for unit in force.units}
    found = [look_up(known, troops.unit, f"squad “{troops.id}”: the unit") for troops in squads]
    units = []
    for troops, (_, unit) in zip(squads, found, strict=True):
        if not 1 <= len(troops.at) <= len(unit.models):
            raise InputError(
                f"squad “{troops.id}”: `at` needs a point for each model, {len(unit.models)} at most"
            )
        units.append(replace(unit, models=unit.models[-len(troops.at) :]))
    return Force(found[0][0], tuple(units))
