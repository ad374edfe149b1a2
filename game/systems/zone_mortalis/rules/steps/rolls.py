"""Rolling an attack stage by stage, with every die in the log."""

from typing import NamedTuple

from game.engine.events import Event, Stakes
from game.engine.rolls import dice_row
from game.systems.zone_mortalis.rules.army.attack import NEVER, Amount, Attack
from game.systems.zone_mortalis.rules.state.battle import Play
from game.words import at_least


class AttackResult(NamedTuple):
    """The result of rolling an attack."""

    hits: int
    damage: list[int]  # the damage of each unsaved wound


def roll_amounts(play: Play, amount: Amount, times: int, text: str, rule: str) -> list[int]:
    """Return the value of an amount `times` over, rolling and logging any dice. `text` names what it is."""
    if not (amount.sides and times):
        return [amount.number] * times
    dice = play.roll(
        amount.number * times,
        f"for the {text.lower()}, {amount} each" if times > 1 else f"for the {text.lower()}, {amount}",
    )
    sums = [
        sum(map(amount.value_of_die, dice[i : i + amount.number])) for i in range(0, len(dice), amount.number)
    ]
    words = f"{text}, {amount}: {', '.join(map(str, sums))}"
    play.log(
        Event(words, rule, detail=True, dice=dice, successes=(1,) * len(dice), label=f"{text}, {amount}")
    )
    return sums


def roll_attack(play: Play, attack: Attack, side: int | None, rule: str = "Z5.3") -> AttackResult:
    """Roll an attack's shots, hits, wounds, saves and damage.

    `side` is the attacker, or None for a hazard. `rule` is the number of the rule for hitting.
    """

    def stage(count: int, needed: int, verb: str, rule: str, stakes: Stakes | None) -> tuple[int, ...]:
        dice = play.roll(count, f"to {verb.lower()} on {at_least(needed)}")
        if dice:
            play.log(dice_row(f"{verb} on {at_least(needed)}", rule, dice, needed, (), stakes))
        return dice

    hitting, wounding, saving = (
        (None, None, None)
        if side is None
        else (Stakes(side, "To hit"), Stakes(side, "To wound"), Stakes(1 - side, "Saves"))
    )
    (hits,) = roll_amounts(play, attack.shots, 1, "Shots" if side is not None else "Wounds", rule)
    if (needed := attack.hit_on) == NEVER:
        play.log(Event("It cannot hit", rule, detail=True))
        hits = 0
    elif needed is not None:
        dice = stage(hits, needed, "Hit", rule, hitting)
        rerolls = dice.count(1) if attack.rerolls_ones else 0
        dice += stage(rerolls, needed, "Re-roll 1s", "Z5.8", hitting)
        hits = sum(face >= needed for face in dice)
    wounds = hits
    if (needed := attack.wound_on) is not None:
        wounds = sum(face >= needed for face in stage(hits, needed, "Wound", "Z5.4", wounding))
        rerolls = hits - wounds if attack.rerolls_wounds else 0
        again = stage(rerolls, needed, "Re-roll", "Z5.7", wounding)
        wounds += sum(face >= needed for face in again)
    if attack.save_on < NEVER:
        wounds = sum(face < attack.save_on for face in stage(wounds, attack.save_on, "Save", "Z5.5", saving))
    return AttackResult(hits, roll_amounts(play, attack.damage, wounds, "Damage", "Z5.6"))
