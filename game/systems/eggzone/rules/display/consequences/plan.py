"""What an order does, as far as its consequences depend on that, and the form in which they are found."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.engine.decisions import Routes
from game.engine.marks import Mark, Report, Row
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId


class Volley(NamedTuple):
    """One chance to shoot in an order."""

    battle: Battle  # as it stands when the shots are fired
    aims: Sequence[Aim]  # none, if the squad holds its fire
    choices: Sequence[Aim]  # all the legal aims that it could take


class Interception(NamedTuple):
    """The risk that interceptors add to an attack run (6.2)."""

    squads: Sequence[SquadId]
    chance: float  # of losing a model, with all other AA counted
    working: Report
    marks: tuple[Mark, ...]


class Reaction(NamedTuple):
    """The reaction fire that the enemy would be offered on one stretch of an order."""

    battle: Battle  # as it stands when the enemy is asked
    routes: Routes
    aims: Sequence[Aim]
    marks: tuple[Mark, ...] = ()  # on the parts of the routes that are under fire
    notes: tuple[Row, ...] = ()  # warnings that matter only if it is shot down
    interception: Interception | None = None


@dataclass(frozen=True)
class Plan:
    """An order, as the positions before and after it if no die does anything, and what happens between."""

    before: Battle
    after: Battle
    squads: tuple[SquadId, ...]  # those that act or are carried, with the one that it is about first
    volleys: tuple[Volley, ...] = ()
    notes: tuple[Row, ...] = ()  # what its moves' own previews have to say
    gambles: "tuple[Finding, ...]" = ()  # its rolls that are not shots, such as CQB

    @property
    def side(self) -> int:
        return self.before.squads[self.squads[0]].side

    @property
    def models(self) -> list[ModelId]:
        """The models of its squads that are left at the end."""
        return [model for squad in self.squads for model in self.after.members(squad)]

    @property
    def exposed_squads(self) -> list[SquadId]:
        """Those of its squads that stay on the table, where the enemy may fire at them."""
        on_table = filter(self.after.on_table, self.squads)
        return [squad for squad in on_table if not self.after.squads[squad].unit.traits.is_fast]

    @property
    def aims(self) -> list[Aim]:
        """Every shot of every volley."""
        return [aim for volley in self.volleys for aim in volley.aims]

    @property
    def has_next_turn(self) -> bool:
        return self.after.state.turn < self.after.last_turn


class Finding(NamedTuple):
    """One consequence of an order: its row, its marks on the table, and whether it is welcome."""

    row: Row
    marks: tuple[Mark, ...]
    is_gain: bool


def gain(row: Row, marks: Iterable[Mark] = ()) -> Finding:
    return Finding(row, tuple(marks), is_gain=True)


def risk(row: Row, marks: Iterable[Mark] = ()) -> Finding:
    return Finding(row, tuple(marks), is_gain=False)
