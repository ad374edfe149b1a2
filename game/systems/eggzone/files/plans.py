"""Saving and opening plans, as versioned JSON that holds the table, the armies and the position."""

import math
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from game import registry
from game.errors import InputError
from game.files.library import FileLibrary
from game.files.reading import read_json, refuse_if_newer, validate
from game.systems.eggzone.rehearsal.breaches import breaches
from game.systems.eggzone.rehearsal.plan import MAX_WAYPOINTS, Plan, PlanArrow, PlanNote, can_fly
from game.systems.eggzone.rules.ruleset import EggZone
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import Point

FORMAT = "eggzone-plan"
VERSION = 2  # `Ruleset.upgrade_setup` brings version 1 up to date
MAX_DRAWINGS = 1000  # arrows in a plan, and likewise notes

_Waypoints = Annotated[tuple[Point, ...], Meta(min_length=1, max_length=MAX_WAYPOINTS)]


class _PlanFile(Struct, omit_defaults=True):
    format: str
    version: int
    game: str
    name: Annotated[str, Meta(min_length=1, max_length=200)]
    setup: dict[str, Any]
    state: Any
    placed: tuple[SquadId, ...] = ()
    flights: dict[ModelId, _Waypoints] = {}
    arrows: Annotated[tuple[PlanArrow, ...], Meta(max_length=MAX_DRAWINGS)] = ()
    notes: Annotated[tuple[PlanNote, ...], Meta(max_length=MAX_DRAWINGS)] = ()


def plan_bytes(plan: Plan) -> bytes:
    battle, placed = plan.now, tuple(sorted(plan.placed))
    file = _PlanFile(
        FORMAT,
        VERSION,
        plan.ruleset.name,
        plan.name,
        msgspec.to_builtins(battle.setup),
        battle.state,
        placed,
        dict(plan.waypoints),
        plan.arrows,
        plan.notes,
    )
    return msgspec.json.encode(file)


def read_plan(path: Path) -> Plan:
    """Read a plan, which may break the rules. Raise `InputError` if the file is damaged or is no plan."""
    data = read_json(path)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(f"{path}: not an Egg Zone plan")
    refuse_if_newer(path, data.get("version"), VERSION, "plan")
    file = validate(path, data, _PlanFile)
    if not isinstance(ruleset := registry.rulesets().get(file.game), EggZone):
        raise InputError(f"{path}: planned for a game that this release does not have: “{file.game}”")
    battle = ruleset.view(
        validate(path, ruleset.upgrade_setup(file.setup), ruleset.setup_type),
        validate(path, file.state, ruleset.state_type),
    )
    plan = Plan(file.name, ruleset, battle, frozenset(file.placed), file.flights, file.arrows, file.notes)
    try:
        fault = _find_damage(plan)
    except Exception as error:  # well-formed data can still name pieces that do not exist
        fault = f"its parts do not fit together ({error!r})"
    if fault:
        raise InputError(f"{path}: this plan is damaged: {fault}")
    return plan


def _find_damage(plan: Plan) -> str:
    """Return why a plan makes no sense, or "" if it does. Breaking the rules is allowed."""
    battle, table = plan.now, plan.now.setup.table
    if faults := plan.ruleset.faults(battle, thorough=False):
        return faults[0]
    points = [
        *(model.at for model in battle.models.values() if model.at),
        *(point for way in plan.waypoints.values() for point in way),
        *(point for arrow in plan.arrows for point in (arrow.start, arrow.end)),
        *(note.at for note in plan.notes),
    ]
    if not all(math.hypot(*point) <= 2 * (table.width + table.height) for point in points):
        return "something in it is nowhere near the table"
    if not all(can_fly(battle, aircraft) for aircraft in plan.waypoints):
        return "it has a flight for something that cannot fly"
    _ = plan.scene, plan.flights, breaches(plan)  # these raise if it names something that is missing
    return ""


PLANS: FileLibrary[Plan] = FileLibrary("plan", (".eggplan",), read_plan, (), "plans")
UNSAVED_PLANS: FileLibrary[Plan] = FileLibrary("plan", PLANS.suffixes, read_plan, (), "plans/unsaved")
"""Each rehearsal's changes are kept here until they are saved or thrown away, in case the game stops."""
