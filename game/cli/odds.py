"""`eggzone odds`"""

from typing import Annotated

import typer

from game.cli.output import AsJson, report
from game.errors import InputError
from game.rules.eggzone import attack as dice
from game.rules.eggzone.charts import attack_rows
from game.rules.eggzone.keywords import apply_special_rules, keywords, one_of, traits_of
from game.rules.eggzone.special_rules import TARGET_TYPES


def odds(
    accuracy: Annotated[int, typer.Option(min=1, max=20, help="The roll needed to hit, before modifiers.")],
    energy: Annotated[int, typer.Option(min=1, max=50)],
    armour: Annotated[int, typer.Option(min=1, max=50, help="As Egg Zone has it: the card's, less 5.")],
    shots: Annotated[int, typer.Option(min=0, max=100)] = 1,
    cover: Annotated[bool, typer.Option("--cover", help="+2 to hit, from terrain or a wall.")] = False,
    hull_down: Annotated[
        bool, typer.Option("--hull-down", help="Cover from being half hidden, which Flame does not ignore.")
    ] = False,
    body_cover: Annotated[bool, typer.Option("--body-cover", help="1 off the damage roll.")] = False,
    turn: Annotated[int, typer.Option(min=1, help="Turn 1 is +2 to hit.")] = 2,
    evasion: Annotated[int, typer.Option(min=0, max=20)] = 0,
    passive: Annotated[int | None, typer.Option(min=1, max=6, help="The roll that saves.")] = None,
    reaction: Annotated[bool, typer.Option("--reaction", help="+2 to hit.")] = False,
    rule: Annotated[
        list[str] | None, typer.Option(help="A keyword of the weapon or target, such as AA-2.")
    ] = None,
    target_type: Annotated[
        list[str] | None, typer.Option(help="Such as Infantry or Vehicle, for Devastator.")
    ] = None,
    starting_dp: Annotated[int, typer.Option(min=1, max=100, help="The target's, for Grav.")] = 1,
    as_json: AsJson = False,
) -> None:
    """The exact chance of each amount of damage, from one weapon on one target."""
    special, types = tuple(rule or ()), tuple(one_of(TARGET_TYPES, word) for word in target_type or ())
    for text, keyword in zip(special, keywords(special), strict=True):
        if set(keyword.words) & set(TARGET_TYPES) and "All" not in keyword.words and not types:
            raise InputError(f"“{text}” depends on what the target is: add --target-type")
    target = dice.Target(armour, None, evasion, passive, types, bulk=armour + 5 + starting_dp)
    attack = dice.Attack(
        shots, accuracy, energy, target, turn, "3.3" * cover, body_cover, reaction, hull_down=hull_down
    )
    attack = apply_special_rules(attack, special)
    chances = dice.total([dice.odds(attack)] * traits_of(special).bursts)
    lines = [f"{row.label:<28}{row.value:<20}{row.rule}".rstrip() for row in attack_rows(attack)]
    lines += [
        "",
        *(
            f"{amount:>3} damage {chance:8.2%}  {'#' * round(40 * chance)}".rstrip()
            for amount, chance in enumerate(chances)
        ),
    ]
    report(
        as_json,
        {"damage": chances, "mean": dice.mean(chances)},
        [*lines, f"\nOn average: {dice.mean(chances):.2f} damage"],
    )
