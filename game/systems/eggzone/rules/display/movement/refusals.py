"""The refusals of embarking, loading (4.4), landing (5.2), entering (7.2) and leaving the table (2.3).

Each is about the one transport, squad or garrison that the player means, and says what would make it legal.
"""

from dataclasses import replace

from game.engine.verdict import Verdict, refused
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.movement.allowance import check_half_movement
from game.systems.eggzone.rules.queries.movement.endings import Embark, Ending, Enter, LeaveTable, PlainMove
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.table.measure import inches

_RANGE_RULES = ("4.4.3", "7.2", "7.4.2")  # these limit the gap between two things
_ALLOWANCE_RULES = ("1.9", "2.2", "2.2.3", "4.3", "5.1", "11.1")  # these limit the length of a move
_TURN_RULES = ("4.2", "4.3", "4.4.1")  # these bar something for the rest of the turn
_NEXT_TURN = "That must wait until next turn"


def with_remedy(verdict: Verdict, remedy: str) -> Verdict:
    """Return a refusal with a sentence added, on what would make the thing legal."""
    return replace(verdict, text=f"{verdict.text}. {remedy}")


def explained(leg: Leg, ending: Ending, verdict: Verdict) -> Verdict:
    """Return the verdict on a leg's ending, with what would make it legal if it is a refusal."""
    if verdict or isinstance(ending, PlainMove):
        return verdict
    if isinstance(ending, Embark) and not (
        barred := check_boarding(leg.battle_before_leaving, leg.squad, ending.carrier)
    ):
        return barred
    excess = (verdict.measured or 0) - (verdict.limit or 0)
    if verdict.rule in _RANGE_RULES and excess > 0:
        remedy = f"It would be in range {inches(excess, 0)} nearer"
        if isinstance(ending, Embark | Enter) and leg.disembarks:
            remedy = f"They go straight in or not at all, so the two must be {inches(excess, 0)} nearer"
        return with_remedy(verdict, remedy)
    if verdict.rule in _ALLOWANCE_RULES and excess > 0:
        if isinstance(ending, Embark | Enter | LeaveTable):
            return with_remedy(verdict, "Move nearer, and do it next turn")
        return with_remedy(verdict, f"Stop {inches(excess, 0)} sooner")
    if verdict.rule in ("5.2", "5.3") and leg.unit.is_aircraft:
        is_beside = verdict.measured and excess < 0
        remedy = f"Land over {inches(-excess, 0)} further from it" if is_beside else "Land on open ground"
        return with_remedy(verdict, remedy)
    return verdict


def check_boarding(battle: Battle, squad: SquadId, carrier: ModelId) -> Verdict:
    """Check all that no move of a squad's own could mend, for it to embark in a transport."""
    if not (verdict := check_lift(battle, squad, carrier, transports.may_embark(battle, squad))):
        return verdict
    if verdict := transports.can_load_or_unload(battle, carrier):
        return verdict
    transport = battle.squad_of(carrier)
    if battle.models[carrier].squad in battle.state.activated or not check_half_movement(battle, carrier):
        return with_remedy(verdict, "It has had its move, so it must stop for them next turn")
    if transport.battlegroup != battle.squads[squad].battlegroup:
        group = battle.setup.battlegroups[transport.battlegroup].name
        return with_remedy(verdict, f"It must land first, when {group} activates")
    name = battle.squad_name(squad)
    if squad in battle.state.activated:  # it is too late to move the transport first
        return with_remedy(verdict, f"Leave {name} there, and fetch them in its own move")
    return with_remedy(verdict, f"Move it first, to land and load {name}")


def check_fetching(battle: Battle, squad: SquadId, carrier: ModelId) -> Verdict:
    """Check all that no move of a transport's own could mend, for it to load a squad at its stop."""
    if not (verdict := check_lift(battle, squad, carrier, transports.is_free_to_be_loaded(battle, squad))):
        return verdict
    if battle.squads[squad].battlegroup != battle.squad_of(carrier).battlegroup:
        text = f"{battle.name(carrier)} loads only squads of its own battlegroup"
        remedy = f"Land it beside {battle.squad_name(squad)}, to embark in their own move"
        return with_remedy(refused("4.4.1", text), remedy)
    return verdict


def check_lift(battle: Battle, squad: SquadId, carrier: ModelId, is_free: Verdict) -> Verdict:
    """Check that a transport may carry a squad and has room, and then that the squad `is_free` to go."""
    if not (verdict := transports.check_carries(battle, squad, carrier)):
        return verdict
    if not transports.seats_in(battle, carrier, squad):
        text = f"{battle.name(carrier)} has no room for {battle.squad_name(squad)}"
        remedy = _NEXT_TURN if battle.unit(carrier).traits.is_gate else "It must unload first"
        return with_remedy(refused("4.1", text), remedy)
    if not is_free and is_free.rule in _TURN_RULES:
        return with_remedy(is_free, _NEXT_TURN)
    return is_free
