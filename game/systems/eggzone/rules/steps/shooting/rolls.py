"""Rolling to hit (3.3), to damage (3.4) and to save, with every die written to the log."""

from collections.abc import Sequence

from game.engine.dice import FACES
from game.engine.events import Event, Stakes
from game.engine.rolls import dice_row
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, AttackRoll, roll_attack, roll_together
from game.systems.eggzone.rules.steps.play import Play
from game.words import at_least


def roll_whole_attack(play: Play, attack: Attack, rule: str = "3.3", side: int | None = None) -> int:
    """Roll and log one attack, and return the damage that it does. Applying that is left to the caller."""
    return roll_attacks(play, attack, 1, rule, side)[0].damage


def roll_attacks(
    play: Play,
    attack: Attack,
    times: int,
    rule: str = "3.3",
    side: int | None = None,
    names: Sequence[str] = (),
) -> list[AttackRoll]:
    """Roll an attack some number of times, and log the dice stage by stage.

    `rule` is the paragraph for the roll to hit. `side` is the attacker, whose luck the dice count toward. It
    is None for a hazard, such as a crash. `names` are the shooters, one for each time.
    """
    if play.dice.typed:
        results = roll_together(attack, times, play.roll)
    else:  # saved games replay their seeded dice in this order, one attack at a time
        results = [roll_attack(attack, play.roll) for _ in range(times)]
    if len(names) > 1 and attack.would_focus:
        # Focus combines only one weapon's hits (12.7), so a shared row of dice would mislead.
        for name, result in zip(names, results, strict=True):
            _log_dice(play, attack, [result], rule, side, f"{name}: hit on")
    else:
        _log_dice(play, attack, results, rule, side, "Hit on")
    return results


def _log_dice(
    play: Play, attack: Attack, results: list[AttackRoll], rule: str, side: int | None, hit_label: str
) -> None:
    """Log the dice of some rolls of one attack, with one row for each stage."""
    to_hit = to_damage = to_save = None
    if side is not None:
        to_hit = Stakes(side, "To hit")
        to_damage = Stakes(side, "To damage")
        to_save = Stakes(1 - side, "Saves")
    if hit_dice := tuple(face for result in results for face in result.hit_dice):
        also = tuple(modifier.rule for modifier in attack.modifiers)
        play.log(
            dice_row(f"{hit_label} {at_least(attack.hit_on)}", rule, hit_dice, attack.hit_on, also, to_hit)
        )
    damage_rolls = [
        pair for result in results for pair in zip(result.energies, result.damage_dice, strict=True)
    ]
    for energy in sorted({energy for energy, _ in damage_rolls}, reverse=True):
        dice = tuple(face for hit_energy, face in damage_rolls if hit_energy == energy)
        play.log(_damage_row(attack, energy, dice, to_damage))
    if rerolls := tuple(face for result in results for face in result.rerolls):
        play.log(dice_row("Rolled again", "8.2", rerolls, attack.damage_roll_needed(1) or 6, (), to_damage))
    if (
        not damage_rolls
        and any(result.hits for result in results)
        and not any(result.damage for result in results)
    ):
        armour = attack.target.armour
        if attack.would_focus:
            text = f"Too few hits to Focus on armour {armour}"
            play.log(Event(text, "12.7", detail=True, also=("3.4",), label=text))
        else:
            text = f"Too little energy to damage armour {armour}"
            play.log(Event(text, "3.4", detail=True, label=text))
    save = attack.target.passive_save
    save_dice = tuple(face for result in results for face in result.save_dice)
    if save and save_dice:
        also = tuple(note.rule for note in attack.notes if note.rule)
        play.log(dice_row(f"Saved on {at_least(save)}", "3.4", save_dice, save, also, to_save))


def _damage_row(attack: Attack, energy: int, dice: tuple[int, ...], stakes: Stakes | None) -> Event:
    text, rule = f"Damage on {at_least(attack.damage_roll_needed(1, energy) or 6)}", "3.4"
    if energy != attack.energy:
        cause, rule = ("Focus to", "12.7") if energy > attack.energy else ("Near miss,", "12.4")
        text = f"{cause} E{energy}: {text.lower()}"
    successes = tuple(attack.damage_result(face, energy) for face in dice)
    stakes = stakes and replace(stakes, ways=sum(attack.damage_result(face, energy) > 0 for face in FACES))
    return Event(text, rule, detail=True, dice=dice, successes=successes, also=("3.4",), stakes=stakes)
