"""The roster: an army's battlegroups and squads (1.11), and which have activated (1.15)."""

from collections.abc import Iterator

from game.engine.scene import GroupStatus, RosterGroup, RosterRow
from game.systems.eggzone.rules.display.roles import commander_role, role_of
from game.systems.eggzone.rules.queries import garrisons, gates
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.transports import carriers_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.state import Phase

_SquadsByCarrier = dict[SquadId | None, list[SquadId]]
"""A battlegroup's squads, by the squad that carries them. Those with no transport are under None."""


def roster(battle: Battle, side: int) -> tuple[RosterGroup, ...]:
    """Return a side's battlegroups, with each squad listed under its transport."""
    groups = []
    for key, group in battle.setup.battlegroups.items():
        if group.side != side:
            continue
        squads = battle.squads_in(key)
        status: GroupStatus
        if not squads:
            status = "lost"
        elif key == battle.state.battlegroup:
            status = "active"
        elif key in battle.state.spent:
            status = "done"
        else:
            status = "ready"
        by_carrier: _SquadsByCarrier = {}
        for squad in squads:
            by_carrier.setdefault(_carrying_squad(battle, squad), []).append(squad)
        rows = tuple(row for squad in by_carrier.get(None, ()) for row in _rows(battle, by_carrier, squad, 0))
        lost = tuple(
            _row(battle, squad)
            for squad, info in battle.squads.items()
            if info.battlegroup == key and squad not in squads
        )
        groups.append(RosterGroup(key, group.name, status, rows, lost=lost))
    return tuple(groups)


def has_finished_activation(battle: Battle, squad: SquadId) -> bool:
    """Return whether a squad has finished its activation this turn, or its battlegroup has."""
    state, group = battle.state, battle.squads[squad].battlegroup
    group_is_done = group in state.spent and group != state.battlegroup
    is_done = squad not in state.active_squads and (squad in state.activated or group_is_done)
    return is_done and state.phase is not Phase.OVER


def squad_notes(battle: Battle, squad: SquadId, off_table: str = "off table") -> list[str]:
    """Return the notes on a squad's row, two at most. `off_table` is the note for a squad yet to enter."""
    notes = []
    if battle.is_commander(battle.members(squad)[0]):
        notes.append(f"CV {battle.squads[squad].command_value}")
    if objectives.carried_by(battle, squad):
        notes.append("objective")
    if whereabouts := _whereabouts(battle, squad, off_table):
        notes.append(whereabouts)
    return notes[:2]


def _carrying_squad(battle: Battle, squad: SquadId) -> SquadId | None:
    """Return the squad of the last living transport that carries a squad, if any does."""
    carriers = [model for model in carriers_of(battle, squad) if battle.is_alive(model)]
    return battle.models[carriers[-1]].squad if carriers else None


def _rows(battle: Battle, by_carrier: _SquadsByCarrier, squad: SquadId, depth: int) -> Iterator[RosterRow]:
    """Yield a squad's row, and then the rows of the squads that it carries, one level deeper."""
    yield _row(battle, squad, depth)
    for other in by_carrier.get(squad, ()):
        yield from _rows(battle, by_carrier, other, depth + 1)


def _row(battle: Battle, squad: SquadId, depth: int = 0) -> RosterRow:
    """Return the row of a squad, living or dead."""
    members, info = battle.members(squad), battle.squads[squad]
    if battle.is_commander((members or info.models)[0]):
        role = usual_role = commander_role(info.unit)
    else:
        usual_role = role_of(info.unit)
        role = role_of(info.unit, is_empty=bool(members) and not any(map(battle.passengers, members)))
    return RosterRow(
        battle.squad_name(squad),
        tuple(members),
        depth,
        note=" · ".join(squad_notes(battle, squad)) if members else "",
        spent=bool(members) and has_finished_activation(battle, squad),
        art=info.unit.art,
        role=role.words,
        short_role=role.short,
        full_strength=len(info.models),
        noun=info.unit.short,
        shows_count=bool(members) and len(info.models) > 1,
        usual_role=usual_role.words,
    )


def _whereabouts(battle: Battle, squad: SquadId, off_table: str) -> str | None:
    """Return a short note of where a squad is, or None if that is plain from the table and the roster."""
    if (garrison := battle.garrison_of(squad)) is not None:
        if garrisons.enemies_with(battle, squad):
            return "in CQB"
        place = garrisons.title(battle, garrison).removeprefix("the ")
        return place if len(place) <= 12 else f"{place:.11}…"
    if on_table := battle.on_table(squad):
        is_landed = battle.squads[squad].unit.is_aircraft and not battle.models[on_table[0]].flying
        return "landed" if is_landed else None
    if battle.fast_mover_markers(squad):
        return "at an edge"
    if gates.is_in_holding(battle, squad):
        return "holding"
    return None if carriers_of(battle, squad) else off_table
