"""Rolling dice in the open, so that each reaches the log."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from game.engine.events import Event, Stakes
from game.rules.eggzone.attack import FACES, Attack, Rolled, at_least, roll_attack, roll_together
from game.rules.eggzone.battle import Play

T = TypeVar("T")


def roll_for(
    play: Play, count: int, needed: int, text: str, rule: str, *also: str, stakes: Stakes | None = None
) -> int:
    """Roll some dice against one number, and give how many reach it."""
    dice = play.roll(count, f"for this: {text}")
    play.log(dice_row(text, rule, dice, needed, also, stakes))
    return sum(face >= needed for face in dice)


def at_random(play: Play, items: Sequence[T], name: Callable[[T], str], rule: str) -> T:
    """Dice read as digits pick evenly among the items. A number that is left over is rolled again."""
    count = 1
    while 6**count < len(items):
        count += 1
    share: int = 6**count // len(items)
    while len(items) > 1:
        dice = play.roll(count, f"to pick one of {len(items)} at random")
        index = int("".join(str(face - 1) for face in dice), 6) // share
        is_picked = index < len(items)
        text = f"At random: {name(items[index])}" if is_picked else "Rolled again"
        play.log(Event(text, rule, detail=True, dice=dice, successes=(int(is_picked),) * count))
        if is_picked:
            return items[index]
    return items[0]


def roll_off(play: Play, bonuses: tuple[int, int], prize: str, rule: str) -> int:
    while True:
        dice = play.roll(2, f"for {prize}: {play.now.side_name(0)}'s, then {play.now.side_name(1)}'s")
        totals = [face + bonus for face, bonus in zip(dice, bonuses, strict=True)]
        winner = None if totals[0] == totals[1] else int(totals[1] > totals[0])
        text = (
            "A tie, so both roll again"
            if winner is None
            else f"{play.now.side_name(winner)} wins {prize}, {max(totals)} to {min(totals)}"
        )
        play.log(Event(text, rule, winner))
        for side, (face, bonus) in enumerate(zip(dice, bonuses, strict=True)):
            label = play.now.side_name(side) + (f", +{bonus} for command" if bonus else "")
            won, stakes = (int(side == winner),), Stakes(side, "Roll-offs")
            play.log(Event(label, detail=True, dice=(face,), successes=won, stakes=stakes))
        if winner is not None:
            return winner


def damage_of(play: Play, attack: Attack, rule: str = "3.3", side: int | None = None) -> int:
    return roll_attacks(play, attack, 1, rule, side)[0].damage


def roll_attacks(
    play: Play, attack: Attack, times: int, rule: str = "3.3", side: int | None = None
) -> list[Rolled]:
    """Roll an attack some number of times, and log the dice stage by stage. A hazard has no side."""
    to_hit, to_damage, to_save = (
        (None, None, None)
        if side is None
        else (Stakes(side, "To hit"), Stakes(side, "To damage"), Stakes(1 - side, "Saves"))
    )
    if play.dice.typed:
        results = roll_together(attack, times, play.roll)
    else:  # saves replay seeded dice in this order
        results = [roll_attack(attack, play.roll) for _ in range(times)]
    if hit_dice := tuple(face for result in results for face in result.hit_dice):
        also = tuple(modifier.rule for modifier in attack.modifiers)
        play.log(dice_row(f"Hit on {at_least(attack.hit_on)}", rule, hit_dice, attack.hit_on, also, to_hit))
    pairs = [pair for result in results for pair in zip(result.energies, result.damage_dice, strict=True)]
    for energy in sorted({energy for energy, _ in pairs}, reverse=True):
        play.log(_damage_row(attack, energy, tuple(face for own, face in pairs if own == energy), to_damage))
    if rerolls := tuple(face for result in results for face in result.rerolls):
        play.log(dice_row("Rolled again", "8.2", rerolls, attack.lowest_face(1) or 6, (), to_damage))
    if not pairs and any(result.hits for result in results) and not any(result.damage for result in results):
        play.log(Event(f"Too little energy to damage armour {attack.target.armour}", "3.4", detail=True))
    if (save := attack.target.passive) and (
        saves := tuple(face for result in results for face in result.save_dice)
    ):
        also = tuple(note.rule for note in attack.notes if note.rule)
        play.log(dice_row(f"Saved on {at_least(save)}", "3.4", saves, save, also, to_save))
    return results


def dice_row(
    text: str, rule: str, dice: tuple[int, ...], needed: int, also: tuple[str, ...], stakes: Stakes | None
) -> Event:
    successes = tuple(int(face >= needed) for face in dice)
    stakes = stakes and replace(stakes, ways=sum(face >= needed for face in FACES))
    return Event(text, rule, detail=True, dice=dice, successes=successes, also=also, stakes=stakes)


def _damage_row(attack: Attack, energy: int, dice: tuple[int, ...], stakes: Stakes | None) -> Event:
    text, rule = f"Damage on {at_least(attack.lowest_face(1, energy) or 6)}", "3.4"
    if energy != attack.energy:
        cause, rule = ("Focus to", "12.7") if energy > attack.energy else ("Near miss,", "12.4")
        text = f"{cause} E{energy}: {text.lower()}"
    successes = tuple(attack.damage_roll(face, energy) for face in dice)
    stakes = stakes and replace(stakes, ways=sum(attack.damage_roll(face, energy) > 0 for face in FACES))
    return Event(text, rule, detail=True, dice=dice, successes=successes, also=("3.4",), stakes=stakes)
