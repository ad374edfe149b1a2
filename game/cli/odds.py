"""`eggzone odds`"""

from typing import Annotated

import typer

from game.cli.output import AsJson, report
from game.errors import InputError
from game.rules.eggzone import attack as dice
from game.rules.eggzone import special_rules
from game.rules.eggzone.fire_plan import attack_rows


def odds(
    accuracy: Annotated[int, typer.Option(min=1, max=20, help="The roll needed to hit, before modifiers.")],
    energy: Annotated[int, typer.Option(min=1, max=50)],
    armour: Annotated[int, typer.Option(min=1, max=50, help="As Egg Zone has it: the card's, less 5.")],
    shots: Annotated[int, typer.Option(min=0, max=100)] = 1,
    cover: Annotated[bool, typer.Option("--cover", help="+2 to hit.")] = False,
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
    as_json: AsJson = False,
) -> None:
    """The exact chance of each amount of damage, from one weapon on one target."""
    special, types = tuple(rule or ()), tuple(map(special_rules.target_type, target_type or ()))
    for text, keyword in zip(special, special_rules.keywords(special), strict=True):
        if keyword.types and not types:
            raise InputError(f"“{text}” depends on what the target is: add --target-type")
    target = dice.Target(armour, None, evasion, passive, types)
    attack = dice.Attack(shots, accuracy, energy, target, turn, "3.3" * cover, body_cover, reaction)
    attack = special_rules.apply_special_rules(attack, special)
    chances = dice.odds(attack)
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
