"""The tables for a destroyed transport (4.5) and a destroyed aircraft (5.6), and what survivors inherit.

`steps.damage.wrecks` rolls the dice.
"""

from enum import Enum, auto
from typing import NamedTuple

from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId


class Harm(Enum):
    """What a wreck may do to each model inside it."""

    NONE = auto()
    EACH_DP = auto()  # it rolls a die for each DP that it has left, and may lose that DP
    OUTRIGHT = auto()  # it rolls one die, and may be destroyed


class Fate(NamedTuple):
    """One row of the wreck table or the crash table."""

    rule: str
    text: str  # what the log says after the destroyed model's name
    harm: Harm = Harm.NONE
    harm_roll: int = 0  # the roll on which a model inside is harmed
    energy: int | None = None  # if it explodes, the energy of the hit on all under its template


def wreck_fate(rules: HouseRules, face: int) -> Fate:
    """Return what a die does to a transport that is destroyed on the ground (4.5)."""
    if face >= rules.wreck_implodes_roll:
        return Fate("4.5", "implodes", Harm.OUTRIGHT, rules.imploding_kill_roll)
    if face >= rules.wreck_burns_roll:
        return Fate("4.5", "burns", Harm.EACH_DP, rules.burning_damage_roll)
    return Fate("4.5", "is wrecked")


def crash_fate(rules: HouseRules, face: int) -> Fate:
    """Return what a die does to an aircraft that is destroyed in the air (5.6)."""
    if face >= rules.catastrophe_roll:
        return Fate(
            "5.6", "is blown apart", Harm.OUTRIGHT, rules.catastrophe_kill_roll, rules.catastrophe_energy
        )
    if face >= rules.crash_explodes_roll:
        return Fate("5.6", "explodes and crashes", Harm.EACH_DP, rules.crash_damage_roll, rules.crash_energy)
    return Fate("5.6", "is wrecked in an emergency landing")


def objective_heir(battle: Battle, passenger: ModelId) -> ModelId | None:
    """Return the squadmate that takes the objectives of a passenger who dies in a wreck, if there is one.

    One in the same wreck comes first, and then the one with most DP.
    """
    wreck = battle.outermost_carrier(passenger)
    mates = [
        mate
        for mate in battle.members(battle.models[passenger].squad)
        if mate != passenger and battle.models[battle.outermost_carrier(mate)].at is not None
    ]
    return max(
        mates,
        key=lambda mate: (battle.outermost_carrier(mate) == wreck, battle.models[mate].dp),
        default=None,
    )
