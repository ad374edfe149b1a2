"""Who takes damage, and the figures for wrecks, crashes and collapses (4.5, 5.6, 5.7, 8.2, 8.4, 8.5.11)."""

from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId

BURNS_ON, IMPLODES_ON = 5, 4  # 4.5: for each of a passenger's DP, and for all of them at once
CRASH_ACCURACY = 3  # 5.6
BLAST, BLAST_ON = 4, 6  # 5.7: its reach, and the roll that damages
WRECKS = "is wrecked", "burns", "implodes"
CRASHES = "makes an emergency landing", "explodes and crash-lands", "is blown apart"
MASONRY_ON, MASONRY_ENERGY = 5, 4  # 8.2
BURIED_ON = 2  # 8.4.2


def weakest(battle: Battle, squad: SquadId) -> ModelId:
    """The most damaged model on the table. Of equals, one with neither objective nor commander."""
    return min(
        reversed(battle.on_table(squad)),
        key=lambda model: (battle.models[model].dp, battle.carried_by([model])),
    )


def severity_of(face: int) -> int:
    """4.5, 5.6: from 0, which harms nobody, to 2."""
    return 0 if face == 1 else 1 if face <= 3 else 2


def crash_energy(severity: int) -> int:
    """5.6"""
    return 9 + severity


def levelling_energy(armour: int) -> int:
    """8.5.11: one over the armour is just what damages on 4+ and doubles on 6."""
    return armour + 1
