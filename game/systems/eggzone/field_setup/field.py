"""A battle with a field set-up, and what all the stages share."""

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
from game.systems.eggzone.field_setup.state import FieldSetup, FieldState, Goal, Mission
from game.systems.eggzone.rules.army.army_list import Army
from game.systems.eggzone.rules.state import battle
from game.systems.eggzone.rules.state.command_cards import CommandCard
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.scenarios import Scenario
from game.systems.eggzone.rules.state.setup import Options, make_setup, usual_size
from game.systems.eggzone.rules.state.table_limits import check_outdoors
from game.systems.eggzone.rules.steps.play import Play as BattlePlay
from game.table.terrain import Ground, Table

SCENARIO = Scenario(
    "Field set-up",
    "Place six markers, roll a mission each and one to share, pick or roll your zones, and deploy.",
)
FINISH = Option("finish", "Finish automatically", is_pass=True)
_LEAST = 48, 32  # so that the sixth marker always fits, and the zones do not meet

Unit = tuple[SquadId, ...]
"""F6.1: squads that deploy as one, being one another's transports and passengers."""


class Field(battle.Battle):
    setup: FieldSetup
    state: FieldState

    def missions_of(self, goal: Goal) -> list[Mission]:
        return [mission for mission in self.state.missions if mission.goal is goal]

    def uses(self, marker: int) -> bool:
        return any(marker in mission.markers for mission in self.state.missions)

    @property
    def targets(self) -> list[ModelId]:
        return [model for mission in self.state.missions for model in mission.targets if model]

    @cached_property
    def units(self) -> list[Unit]:
        """Of both sides, each with its transports first."""
        found: list[set[SquadId]] = []
        for key, squad in self.squads.items():
            linked = {key, *(self.setup.squad_by_model[carrier] for carrier in squad.aboard)}
            joined = [unit for unit in found if unit & linked]
            found = [*(unit for unit in found if unit not in joined), linked.union(*joined)]
        return [tuple(key for key in self.squads if key in unit) for unit in found]

    def units_of(self, side: int) -> list[Unit]:
        return [
            unit for unit in self.units if self.squads[unit[0]].side == side and any(map(self.members, unit))
        ]

    def leaders(self, unit: Unit) -> list[SquadId]:
        """Those of its squads that nothing carries."""
        return [
            squad
            for squad in unit
            if any(
                self.models[own].aboard is None and not self.models[own].in_holding
                for own in self.members(squad)
            )
        ]

    def unit_name(self, unit: Unit) -> str:
        first, *rest = (self.squad_name(squad) for squad in unit)
        return first + (f" with {', '.join(rest)}" if rest else "")

    def replace(self, **changes: Unpack[FieldStateChanges]) -> Self:
        return self._with_state(replace(self.state, **changes))

    def with_marker(self, index: int, **changes: Unpack[MarkerChanges]) -> Self:
        markers = list(self.state.markers)
        markers[index] = replace(markers[index], **changes)
        return self.replace(markers=tuple(markers))


Play = ruleset.Play[Field]


def plain(play: Play) -> BattlePlay:
    """For Egg Zone's procedures, whose every copy of a battle is of the class that they were given."""
    return cast(BattlePlay, play)


def as_field(now: battle.Battle) -> Field:
    """Return a battle of the field set-up, which Egg Zone's types know only as a `Battle`, as a `Field`."""
    assert isinstance(now, Field)
    return now


def field_play(play: BattlePlay) -> Play:
    """Undo `plain`."""
    assert isinstance(play.now, Field)
    return cast(Play, play)


def chance(play: Play) -> Random:
    """For whatever the players leave to the game. It is no roll, so it is never typed in."""
    return Random(play.draw(2**32))


def open_field(size: tuple[int, int]) -> Table:
    return Table("Open field", *size, ground=Ground.EARTH)


def check_table(table: Table) -> None:
    check_outdoors(table)
    if table.width < _LEAST[0] or table.height < _LEAST[1]:
        raise InputError(
            f"{table.name} is {table.width:g}×{table.height:g}″, "
            f"and the field set-up needs at least {_LEAST[0]}×{_LEAST[1]}"
        )


def make_field_setup(
    table: Table | None,
    armies: Sequence[Army],
    options: Options | None = None,
    deck: tuple[CommandCard, ...] = (),
) -> FieldSetup:
    """With no table, the terrain is rolled, on one of the size that the points call for (1.10)."""
    check_table(ground := table or open_field(usual_size(armies)))
    usual = make_setup(ground, armies, SCENARIO, options, deck)
    return FieldSetup(**structs.asdict(usual), rolls_terrain=table is None)
