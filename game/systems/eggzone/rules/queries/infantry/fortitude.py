"""When a squad tests its Fortitude, what it needs, and whether it may flee (7.9.4)."""

from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import Verb
from game.systems.eggzone.rules.state.ids import SquadId


def fortitude_needed(battle: Battle, squad: SquadId) -> int:
    return min(max(battle.squads[squad].unit.fortitude - battle.bonus(squad, Verb.FORTITUDE), 1), 6)


def half_strength(battle: Battle, squad: SquadId) -> int:
    """The most DP at which a squad must test."""
    info = battle.squads[squad]
    return tests_at(info.unit.dp * len(info.models))


def tests_at(starting_dp: int) -> int:
    """7.9.4"""
    return starting_dp // 2


def can_leave(battle: Battle, squad: SquadId) -> Verdict:
    if battle.squads[squad].unit.traits.stands_and_fights and garrisons.enemies_with(battle, squad):
        return refused("1.5", "Bloodthirsty squads never leave a garrison that holds enemies")
    return ALLOWED
