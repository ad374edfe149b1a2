"""The Fortitude test (7.9.4): when a squad takes it, the roll it needs, and whether it may then leave."""

from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import EffectKind
from game.systems.eggzone.rules.state.ids import SquadId


def fortitude_needed(battle: Battle, squad: SquadId) -> int:
    """Return the roll that a squad needs to pass a Fortitude test, with any cards played on it."""
    return min(
        max(battle.squads[squad].unit.fortitude - battle.card_bonus(squad, EffectKind.FORTITUDE), 1), 6
    )


def squad_threshold(battle: Battle, squad: SquadId) -> int:
    """Return the DP at or below which a squad takes a Fortitude test after CQB (7.9.4)."""
    info = battle.squads[squad]
    return fortitude_threshold(info.unit.dp * len(info.models), battle.rules)


def fortitude_threshold(starting_dp: int, rules: HouseRules) -> int:
    """Return the share of a squad's starting DP at or below which it takes a Fortitude test (7.9.4)."""
    return starting_dp * rules.fortitude_strength // 100


def check_bloodthirsty(battle: Battle, squad: SquadId) -> Verdict:
    """Check that a squad is not kept in its garrison by being Bloodthirsty with enemies inside."""
    if battle.squads[squad].unit.traits.is_bloodthirsty and garrisons.enemies_with(battle, squad):
        return refused("1.5", "Bloodthirsty squads never leave a garrison that holds enemies")
    return ALLOWED
