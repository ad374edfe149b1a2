"""Rolling attacks in the open, so that each die reaches the log."""

from game.engine.dice import FACES
from game.engine.events import Event, Stakes
from game.engine.rolls import dice_row
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, Rolled, roll_attack, roll_together
from game.systems.eggzone.rules.steps.play import Play
from game.words import at_least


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


def _damage_row(attack: Attack, energy: int, dice: tuple[int, ...], stakes: Stakes | None) -> Event:
    text, rule = f"Damage on {at_least(attack.lowest_face(1, energy) or 6)}", "3.4"
    if energy != attack.energy:
        cause, rule = ("Focus to", "12.7") if energy > attack.energy else ("Near miss,", "12.4")
        text = f"{cause} E{energy}: {text.lower()}"
    successes = tuple(attack.damage_roll(face, energy) for face in dice)
    stakes = stakes and replace(stakes, ways=sum(attack.damage_roll(face, energy) > 0 for face in FACES))
    return Event(text, rule, detail=True, dice=dice, successes=successes, also=("3.4",), stakes=stakes)
