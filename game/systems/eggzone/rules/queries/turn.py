"""Which battlegroups and squads may activate, and what a new turn clears (1.9, 1.15, 1.16)."""

from msgspec import structs

from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.eggzone.rules.queries import garrisons, gates, transports
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import BattlegroupId, SquadId
from game.systems.eggzone.rules.state.state import Phase, TurnState


def is_passenger(battle: Battle, squad: SquadId) -> bool:
    """Whether all of it is in a transport, or in holding."""
    return not battle.on_table(squad) and (
        bool(transports.carriers_of(battle, squad)) or gates.is_waiting(battle, squad)
    )


def can_activate(battle: Battle, squad: SquadId) -> Verdict:
    unit = battle.squads[squad].unit
    if squad in battle.state.activated:
        return refused("1.9", f"{battle.squad_name(squad)}: already activated this turn")
    if not (verdict := battle.may_come_on(squad)):
        return verdict
    if battle.on_table(squad) or unit.traits.is_fast:
        return ALLOWED
    if gates.is_waiting(battle, squad):
        return gates.can_come_out(battle, squad)
    if transports.carriers_of(battle, squad):
        return transports.can_disembark(battle, squad)
    if battle.state.turn == 1 and battle.setup.options.only_transports_enter and not unit.carries:
        return refused("2.1", "Only transports may enter on turn 1")
    return ALLOWED


def must_bring_one_on(battle: Battle, battlegroup: BattlegroupId) -> bool:
    """1.15: a battlegroup cannot be activated just to pass. A fast mover's marker counts as on the table."""
    squads = [key for key, squad in battle.squads.items() if squad.battlegroup == battlegroup]
    return not any(
        battle.on_table(squad) or battle.markers(squad) or squad in battle.state.activated for squad in squads
    )


def at_start_of(battle: Battle, turn: int) -> Battle:
    """With everyone where they are, and nothing yet done."""
    return battle.replace(
        models={key: model.rested() for key, model in battle.models.items()},
        turn=turn,
        phase=Phase.PRIORITY,
        **structs.asdict(TurnState()),
    )


def ready_battlegroups(battle: Battle, side: int) -> list[BattlegroupId]:
    return [
        group
        for group, info in battle.setup.battlegroups.items()
        if info.side == side
        and group not in battle.state.spent
        and any(can_activate(battle, squad) or battle.on_table(squad) for squad in battle.squads_in(group))
    ]


def can_wait(battle: Battle, group: BattlegroupId) -> Verdict:
    """Refused while it has a squad that must come on, and can."""
    return first_refusal(
        verdict
        for squad in battle.squads_in(group)
        if not (verdict := battle.may_stay_off(squad)) and can_activate(battle, squad)
    )


def may_go_next(battle: Battle, group: BattlegroupId) -> Verdict:
    if not can_wait(battle, group):
        return ALLOWED
    others = ready_battlegroups(battle, battle.setup.battlegroups[group].side)
    return first_refusal(can_wait(battle, other) for other in others) and _is_not_barred(battle, group)


def _is_not_barred(battle: Battle, group: BattlegroupId) -> Verdict:
    """The bar binds only the side that opens the turn, and only while it has another battlegroup."""
    side = battle.setup.battlegroups[group].side
    if (
        not battle.state.spent
        and group == battle.state.last_activated[side]
        and len(ready_battlegroups(battle, side)) > 1
    ):
        return refused("1.15", "It was your last activation of the turn before, so it cannot open this one")
    return ALLOWED


def may_end_battlegroup(battle: Battle, waiting: list[SquadId]) -> Verdict:
    """A fight cannot be dodged by leaving a squad unused."""
    for squad in waiting:
        if garrisons.enemies_with(battle, squad):
            return refused("7.9.1", f"{battle.squad_name(squad)} must fight the enemies in their garrison")
    return ALLOWED
