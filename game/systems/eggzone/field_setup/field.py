"""`FieldPosition`, which is a `Battle` with the field set-up, and the helpers that all the stages share."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Self, Unpack, cast

from msgspec import structs

from game.engine import ruleset
from game.engine.decisions import Option
from game.errors import InputError
from game.records import replace
from game.systems.eggzone.field_setup.changes import FieldStateChanges, MarkerChanges
from game.systems.eggzone.field_setup.state import FieldSetup, FieldState, Mission, MissionKind
from game.systems.eggzone.rules.army.army_list import Army
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state import battle
from game.systems.eggzone.rules.state.command_cards import CommandCard
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.scenarios import Scenario
from game.systems.eggzone.rules.state.setup import make_setup, usual_table_size
from game.systems.eggzone.rules.state.table_limits import check_outdoors
from game.systems.eggzone.rules.steps.play import Play as BattlePlay
from game.table.terrain import Ground, Table

SCENARIO = Scenario(
    "Field set-up",
    "Place six markers, roll a mission each and one to share, pick or roll your zones, and deploy.",
)
FINISH = Option("finish", "Finish automatically", is_pass=True)
"""The option that leaves the rest of a stage to the game, for both players."""
_MIN_TABLE_SIZE = 48, 32  # in inches, so that the standard rules have room for their markers and zones

DeploymentUnit = tuple[SquadId, ...]
"""A unit is a squad with whatever carries it or is carried by it. They all deploy as one (F6.1)."""


class FieldPosition(battle.Battle):
    """A battle with the field set-up's state, and the questions that its stages ask of that.

    The class that a game really uses is `ruleset.FieldBattle`, which adds the changes to Egg Zone's rules.
    """

    setup: FieldSetup
    state: FieldState

    def missions_of(self, goal: MissionKind) -> list[Mission]:
        return [mission for mission in self.state.missions if mission.goal is goal]

    def uses_marker(self, marker: int) -> bool:
        """Return whether any mission uses the marker with this number, counting from 1."""
        return any(marker in mission.markers for mission in self.state.missions)

    @property
    def targets(self) -> list[ModelId]:
        """Return the models that an assassinate mission names (F4.6)."""
        return [model for mission in self.state.missions for model in mission.targets if model]

    def mission_targets(self) -> list[ModelId]:
        return self.targets

    @cached_property
    def units(self) -> list[DeploymentUnit]:
        """Return the units of both sides, living or not. Each lists its transports first."""
        groups: list[set[SquadId]] = []
        for squad_id, squad in self.squads.items():
            linked = {squad_id, *(self.setup.squad_by_model[carrier] for carrier in squad.aboard)}
            joined = [unit for unit in groups if unit & linked]
            groups = [*(unit for unit in groups if unit not in joined), linked.union(*joined)]
        return [tuple(squad_id for squad_id in self.squads if squad_id in unit) for unit in groups]

    def units_of(self, side: int) -> list[DeploymentUnit]:
        """Return a side's units that still have a living model."""
        return [
            unit for unit in self.units if self.squads[unit[0]].side == side and any(map(self.members, unit))
        ]

    def outermost_squads(self, unit: DeploymentUnit) -> list[SquadId]:
        """Return a unit's squads that nothing carries: a model of each is neither aboard nor in holding."""
        return [
            squad
            for squad in unit
            if any(
                self.models[model].aboard is None and not self.models[model].in_holding
                for model in self.members(squad)
            )
        ]

    def unit_name(self, unit: DeploymentUnit) -> str:
        first, *rest = (self.squad_name(squad) for squad in unit)
        return first + (f" with {', '.join(rest)}" if rest else "")

    def replace(self, **changes: Unpack[FieldStateChanges]) -> Self:
        return self._with_state(replace(self.state, **changes))

    def with_marker(self, index: int, **changes: Unpack[MarkerChanges]) -> Self:
        markers = list(self.state.markers)
        markers[index] = replace(markers[index], **changes)
        return self.replace(markers=tuple(markers))


Play = ruleset.Play[FieldPosition]


def as_battle_play(play: Play) -> BattlePlay:
    """Return the same play, typed for Egg Zone's steps.

    This is safe because every copy that they make of a `FieldPosition` is a `FieldPosition` too.
    """
    return cast(BattlePlay, play)


def as_field(now: battle.Battle) -> FieldPosition:
    """Return a `Battle` that is known to have the field set-up, typed as a `FieldPosition`."""
    assert isinstance(now, FieldPosition)
    return now


def as_field_play(play: BattlePlay) -> Play:
    """Return the same play, typed for the field set-up's steps. It undoes `as_battle_play`."""
    assert isinstance(play.now, FieldPosition)
    return cast(Play, play)


def automatic_rng(play: Play) -> Random:
    """Return a random generator for the choices that players leave to the game.

    It is seeded by a draw and not a roll, so players with real dice are never asked for it.
    """
    return Random(play.draw(2**32))


def open_field(size: tuple[int, int]) -> Table:
    """Return a table with no terrain."""
    return Table("Open field", *size, ground=Ground.EARTH)


def check_table(table: Table) -> None:
    """Raise `InputError` if a table is indoors, or too small for the field set-up."""
    check_outdoors(table)
    if table.width < _MIN_TABLE_SIZE[0] or table.height < _MIN_TABLE_SIZE[1]:
        raise InputError(
            f"{table.name} is {table.width:g}×{table.height:g}″, "
            f"and the field set-up needs at least {_MIN_TABLE_SIZE[0]}×{_MIN_TABLE_SIZE[1]}"
        )


def make_field_setup(
    table: Table | None,
    armies: Sequence[Army],
    rules: HouseRules,
    deck: tuple[CommandCard, ...] = (),
) -> FieldSetup:
    """Return the set-up of a game that begins with the field set-up.

    With no `table`, the terrain is rolled, on a table of the size that the armies' points call for (1.10).
    """
    check_table(ground := table or open_field(usual_table_size(armies, rules)))
    base_setup = make_setup(ground, armies, SCENARIO, rules, deck)
    return FieldSetup(**structs.asdict(base_setup), rolls_terrain=table is None)
