"""What infantry that start inside a garrison may do, given the enemy presence there (7.4 to 7.6)."""

from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.garrisons import EnemyPresence
from game.systems.eggzone.rules.queries.infantry import fortitude
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.table.measure import inches


def can_leave_garrison(battle: Battle, squad: SquadId) -> Verdict:
    """Check that a squad may choose to leave its garrison.

    It may not after firing (7.4.2), under high enemy presence (7.6.2), or if Bloodthirsty holds it there.
    """
    if garrisons.enemy_presence(battle, squad) is EnemyPresence.HIGH:
        return refused("7.6.2", "Nobody leaves while the enemy has as many squads inside")
    if battle.has_fired(squad):
        return refused("7.4.2", "A squad that has fired this turn cannot leave")
    return fortitude.check_bloodthirsty(battle, squad)


def can_hand_objective_out(battle: Battle, squad: SquadId) -> Verdict:
    """Check that a squad may hand its objective to a friend just outside its garrison (7.4.2, 7.6.2)."""
    if garrisons.enemy_presence(battle, squad) is EnemyPresence.HIGH:
        return refused("7.6.2", "Nothing is handed out while the enemy has as many squads inside")
    if not objectives.receivers(battle, squad):
        reach = inches(battle.rules.hand_out_range)
        return refused("7.4.2", f"No friendly ground unit that could take it is within {reach}")
    return ALLOWED
