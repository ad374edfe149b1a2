"""An army's battlegroups and squads, as plain data for the window."""

from collections.abc import Iterator

from game.engine.scene import GroupStatus, RosterGroup, RosterRow
from game.systems.eggzone.rules.queries import garrisons, gates
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.transports import carriers_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.state import Phase

_Loads = dict[SquadId | None, list[SquadId]]
"""A battlegroup's squads, by the squad that carries them."""


def roster(battle: Battle, side: int) -> tuple[RosterGroup, ...]:
    state, groups = battle.state, []
    for key, group in battle.setup.battlegroups.items():
        if group.side == side:
            squads = battle.squads_in(key)
            status: GroupStatus = (
                "lost"
                if not squads
                else "active"
                if key == state.battlegroup
                else "done"
                if key in state.spent
                else "ready"
            )
            loads: _Loads = {}
            for squad in squads:
                loads.setdefault(_carrying_squad(battle, squad), []).append(squad)
            rows = tuple(row for squad in loads.get(None, ()) for row in _rows(battle, loads, squad, 0))
            groups.append(RosterGroup(key, group.name, status, rows))
    return tuple(groups)


def is_spent(battle: Battle, squad: SquadId) -> bool:
    state, group = battle.state, battle.squads[squad].battlegroup
    has_passed = group in state.spent and group != state.battlegroup
    is_done = squad not in state.active and (squad in state.activated or has_passed)
    return is_done and state.phase is not Phase.OVER


def _carrying_squad(battle: Battle, squad: SquadId) -> SquadId | None:
    """The last of a squad's living transports, under which the roster lists it."""
    carriers = [model for model in carriers_of(battle, squad) if battle.is_alive(model)]
    return battle.models[carriers[-1]].squad if carriers else None


def _rows(battle: Battle, loads: _Loads, squad: SquadId, depth: int) -> Iterator[RosterRow]:
    members, info = battle.members(squad), battle.squads[squad]
    label = battle.squad_name(squad) + (f" ×{len(members)}" if len(info.models) > 1 else "")
    notes = [f"CV {info.command_value}"] * battle.commands(members[0])
    notes += ["objective"] * (objectives.held_by(battle, squad) is not None) + _whereabouts(battle, squad)
    yield RosterRow(label, tuple(members), depth, " · ".join(notes[:2]), is_spent(battle, squad))
    for other in loads.get(squad, ()):
        yield from _rows(battle, loads, other, depth + 1)


def _whereabouts(battle: Battle, squad: SquadId) -> list[str]:
    if (garrison := battle.garrison_of(squad)) is not None:
        if garrisons.enemies_with(battle, squad):
            return ["in CQB"]
        place = garrisons.title(battle, garrison).removeprefix("the ")
        return [place if len(place) <= 12 else f"{place:.11}…"]
    if on_table := battle.on_table(squad):
        return ["landed"] * (battle.squads[squad].unit.is_aircraft and not battle.models[on_table[0]].flying)
    if battle.markers(squad):
        return ["at an edge"]
    return (
        ["holding"] if gates.is_waiting(battle, squad) else ["off table"] * (not carriers_of(battle, squad))
    )
