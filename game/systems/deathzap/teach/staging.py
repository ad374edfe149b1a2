"""A position of Deathzap as a lesson writes it down, and the real one that it stands for."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta

from game.errors import InputError
from game.files.reading import named
from game.records import replace
from game.systems.deathzap.files.library import deathzap_setup
from game.systems.deathzap.rules.forces import Force, Grade
from game.systems.deathzap.rules.ruleset import DEATHZAP
from game.systems.deathzap.rules.setup import Setup
from game.systems.deathzap.rules.state import Phase, Turn
from game.systems.skirmish.rules.state.edges import Edge
from game.systems.skirmish.rules.state.state import Figure
from game.systems.skirmish.teach.squads import cast_of
from game.table.terrain import Ground, Table, make_piece
from game.teach import positions
from game.teach.moment import ENEMY, LEARNER
from game.teach.positions import MOST
from game.teach.subject import Staged

usual = cache(deathzap_setup)


class Troops(positions.Troops, frozen=True, forbid_unknown_fields=True):
    """Its `unit` is one of the game's own. With fewer points `at` than models, it has the last of them."""

    panicked: bool = False


class Position(positions.Position, frozen=True, forbid_unknown_fields=True, kw_only=True):
    squads: Annotated[tuple[Troops, ...], Meta(max_length=MOST)] = ()
    turn: Annotated[int, Meta(ge=1, le=20)] = 2
    start: Literal["you", "enemy"] = "you"  # who goes first in this turn
    phase: Literal["movement", "shooting"] = "movement"
    grade: Grade = Grade.ELITE  # that is the first still to shoot


def staged(position: Position) -> Staged:
    """The learner has the west edge."""
    pieces = tuple(make_piece(own.kind, own.corners(), name=own.name) for own in position.terrain)
    table = Table("Lesson", *position.table, pieces, ground=Ground.EARTH)
    yours, theirs = ([own for own in position.squads if own.enemy == side] for side in (LEARNER, ENEMY))
    begun = DEATHZAP.begin(
        Setup(table, usual().mission, (_force(yours, "your"), _force(theirs, "the enemy's")))
    )
    units = dict(zip(begun.units, yours + theirs, strict=True))
    side = ENEMY if position.start == "enemy" else LEARNER
    battle = begun.replace(
        models={
            model: Figure(begun.models[model].wounds, at, troops.bearing)
            for unit, troops in units.items()
            for model, at in zip(begun.units[unit].models, troops.at, strict=True)
        },
        phase=Phase(position.phase),
        round=position.turn,
        edge=Edge.WEST,
        first=side,
        side=side,
        turn=Turn(grade=position.grade),
        panicked=tuple(unit for unit, own in units.items() if own.panicked),
    )
    if faults := DEATHZAP.faults(battle):
        raise InputError(faults[0])
    return Staged(DEATHZAP, battle, dict(position.landmarks()) | dict(cast_of(battle, units)))


def _force(squads: Sequence[Troops], whose: str) -> Force:
    """It goes by the name of its first unit's."""
    if not squads:
        raise InputError(f"squads: {whose} side needs one, or the game is over before it begins")
    known = {unit.name: (force.name, unit) for force in usual().forces for unit in force.units}
    found = [named(known, own.unit, f"squad “{own.id}”: the unit") for own in squads]
    units = []
    for own, (_, unit) in zip(squads, found, strict=True):
        if not 1 <= len(own.at) <= len(unit.models):
            raise InputError(
                f"squad “{own.id}”: `at` needs a point for each model, {len(unit.models)} at most"
            )
        units.append(replace(unit, models=unit.models[-len(own.at) :]))
    return Force(found[0][0], tuple(units))
