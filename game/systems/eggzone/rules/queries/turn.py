"""Activation: which squad (1.9, 2.1) and which battlegroup (1.15) may go next, and what a new turn resets."""

from msgspec import structs

from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.eggzone.rules.queries import garrisons, gates, transports
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import BattlegroupId, SquadId
from game.systems.eggzone.rules.state.state import Phase, TurnState


def is_passenger(battle: Battle, squad: SquadId) -> bool:
    """Return whether a squad is in a transport or in holding, with none of it on the table."""
    return not battle.on_table(squad) and (
        bool(transports.carriers_of(battle, squad)) or gates.is_in_holding(battle, squad)
    )


def can_activate(battle: Battle, squad: SquadId) -> Verdict:
    """Check that a squad may activate: it has not yet (1.9), and is on the table or can get there.

    With the option set, only transports may enter on turn 1 (2.1).
    """
    unit = battle.squads[squad].unit
    if squad in battle.state.activated:
        return refused("1.9", f"{battle.squad_name(squad)}: already activated this turn")
    if not (verdict := battle.may_enter_table(squad)):
        return verdict
    if battle.on_table(squad) or unit.traits.is_fast:
        return ALLOWED
    if gates.is_in_holding(battle, squad):
        return gates.can_come_out(battle, squad)
    if transports.carriers_of(battle, squad):
        return transports.can_disembark(battle, squad)
    if battle.state.turn == 1 and battle.rules.only_transports_enter and not unit.carries:
        return refused("2.1", "Only transports may enter on turn 1")
    return ALLOWED


def must_put_unit_on_table(battle: Battle, battlegroup: BattlegroupId) -> bool:
    """Return whether a battlegroup has yet to put a unit on the table, as activating requires (1.15).

    A fast mover's marker counts as being on the table.
    """
    squads = [key for key, squad in battle.squads.items() if squad.battlegroup == battlegroup]
    return not any(
        battle.on_table(squad) or battle.fast_mover_markers(squad) or squad in battle.state.activated
        for squad in squads
    )


def at_start_of_turn(battle: Battle, turn: int) -> Battle:
    """Return the battle at the start of a turn, with everyone where they are and nothing yet done."""
    return battle.replace(
        models={key: model.for_new_turn() for key, model in battle.models.items()},
        turn=turn,
        phase=Phase.PRIORITY,
        **structs.asdict(TurnState()),
    )


def has_yet_to_act(battle: Battle, squad: SquadId) -> bool:
    """Return whether a squad may still activate this turn."""
    state, group = battle.state, battle.squads[squad].battlegroup
    return squad not in state.activated and (group == state.battlegroup or group not in state.spent)


def ready_battlegroups(battle: Battle, side: int) -> list[BattlegroupId]:
    """Return a side's battlegroups that have not gone this turn and have a unit that could (1.15)."""
    return [
        group
        for group, info in battle.setup.battlegroups.items()
        if info.side == side
        and group not in battle.state.spent
        and any(can_activate(battle, squad) or battle.on_table(squad) for squad in battle.squads_in(group))
    ]


def can_wait(battle: Battle, group: BattlegroupId) -> Verdict:
    """Check that a battlegroup may be left until later: it has no squad that must enter now and can."""
    return first_refusal(
        verdict
        for squad in battle.squads_in(group)
        if not (verdict := battle.may_stay_off_table(squad)) and can_activate(battle, squad)
    )


def may_go_next(battle: Battle, group: BattlegroupId) -> Verdict:
    """Check that a battlegroup may be its side's next to activate (1.15).

    One with a squad that must enter goes before the others.
    """
    if not can_wait(battle, group):
        return ALLOWED
    others = ready_battlegroups(battle, battle.setup.battlegroups[group].side)
    return first_refusal(can_wait(battle, other) for other in others) and _check_first_activation(
        battle, group
    )


def barred_from_opening(battle: Battle, side: int) -> BattlegroupId | None:
    """Return the battlegroup with which a side could not open the turn, as it went last in the one before."""
    free_to_wait = (group for group in ready_battlegroups(battle, side) if can_wait(battle, group))
    return next((group for group in free_to_wait if not _check_first_activation(battle, group)), None)


def _check_first_activation(battle: Battle, group: BattlegroupId) -> Verdict:
    """Check that the turn's first activation is not that side's last of the turn before (1.15).

    The rule is waived if the side has no other battlegroup ready.
    """
    side = battle.setup.battlegroups[group].side
    if (
        not battle.state.spent
        and group == battle.state.last_activated[side]
        and len(ready_battlegroups(battle, side)) > 1
    ):
        name = battle.setup.battlegroups[group].name
        return refused(
            "1.15", f"{name} was your last activation of the turn before, so it cannot open this one"
        )
    return ALLOWED


def may_end_battlegroup(battle: Battle, waiting: list[SquadId]) -> Verdict:
    """Check that none of the squads still to activate has a CQB to fight (7.9.1)."""
    for squad in waiting:
        if garrisons.enemies_with(battle, squad):
            return refused("7.9.1", f"{battle.squad_name(squad)} must fight the enemies in their garrison")
    return ALLOWED
