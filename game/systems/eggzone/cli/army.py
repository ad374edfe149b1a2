"""The `eggzone army` commands, which check an army list and write it as a file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from game.cli.house_rules import HouseRulesOption, chosen_rules, rules_document, rules_lines
from game.cli.output import AsJson, report, verdicts_as_json, write_out
from game.errors import InputError
from game.files.toml_writing import parse_previous, text_to_edit
from game.systems.eggzone.files.armies import MAX_POINTS, army_text, require_legal
from game.systems.eggzone.files.library import ARMIES
from game.systems.eggzone.files.lists import read_list
from game.systems.eggzone.files.lists.mentions import ImportedArmy
from game.systems.eggzone.rules.army.army_limits import army_faults, army_warnings, is_legal, switch_advice
from game.systems.eggzone.rules.army.army_list import Army
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules

_List = Annotated[
    str,
    typer.Argument(metavar="LIST", help="A .toml army, a typed list, a .ros or .rosz, or an army's name."),
]
_Points = Annotated[
    int | None, typer.Option(min=1, max=MAX_POINTS, help="The agreed limit, if not the list's own.")
]


def check(
    source: _List, points: _Points = None, house_rules: HouseRulesOption = None, as_json: AsJson = False
) -> None:
    """Say how a list was read, and whether it is legal. Exits with 1 if it is not."""
    rules = chosen_rules(house_rules, STANDARD)
    imported = read_list(ARMIES.find(source), points, rules=rules)
    army, lines = imported.army, imported.lines
    document = {
        "legal": is_legal(army, rules),
        "name": army.name,
        "points": army.points,
        "limit": army.limit,
        "faction": army.faction,
        "problems": verdicts_as_json(army_faults(army, rules)),
        "notices": verdicts_as_json(army_warnings(army, rules)),
        "unmatched": [line.text for line in lines if line.unmatched] or list(army.unmatched),
        "guessed": [*(guess for line in lines for guess in line.guessed), *imported.guesses],
        "squads": [
            {
                "unit": entry.card.name,
                "models": entry.models if entry.is_one_squad else 1,
                "battlegroup": army.battlegroups[place[0]].name,
                "options": [option.name for option in entry.card.fitted_options(entry.options)],
                "commander": entry.command_value if copy == 0 else 0,
                "inside": army.at(place[:-1]).card.name if len(place) > 2 else None,
            }
            for place, entry in army.walk()
            for copy in range(1 if entry.is_one_squad else entry.models)
        ],
        **rules_document(rules),
    }
    report(as_json, document, _in_words(imported, rules))
    require_legal(army, rules, source)


def write(
    source: _List,
    out: Annotated[Path, typer.Argument(help="A .pdf or a .toml.")],
    points: _Points = None,
    house_rules: HouseRulesOption = None,
) -> None:
    """Write a list as a PDF of stat cards, or as an army file."""
    path, rules = ARMIES.find(source), chosen_rules(house_rules, STANDARD)
    army = read_list(path, points, rules=rules).army
    if out.suffix.lower() == ".pdf":
        from game.systems.eggzone.files.army_pdf import army_pdf  # slow to load

        data = army_pdf(army, rules)
    elif out.suffix.lower() == ".toml":
        data = army_text(army, _text_to_keep(path, out, army)).encode()
    else:
        raise InputError(f"{out}: the name must end in .pdf or .toml")
    message = write_out(out, data)
    if not is_legal(army, rules):
        message += ". The army is not legal: see `eggzone army check`"
    print(message)


def _text_to_keep(source: Path, out: Path, army: Army) -> str:
    """Return the text whose comments go in a saved army: its source's, or else an earlier save's."""
    if text := text_to_edit(source):
        return text
    text = text_to_edit(out) if out.is_file() else ""
    return text if parse_previous(text).get("name") == army.name else ""


def _in_words(imported: ImportedArmy, rules: HouseRules) -> Iterator[str]:
    army = imported.army
    for line in imported.lines:
        yield f"{line.number or '':>4}  {line.text}"
        yield from (f"        {outcome}: {words}" for outcome, words in line.outcomes)
    yield from (f"Guessed: {guess}" for guess in imported.guesses)
    if imported.lines:
        yield ""
    yield f"{army.name}: {army.faction}, {army.points} of {army.limit} points"
    for group in army.battlegroups:
        yield f"{group.name:<66}{group.points:>6}"
        for place, entry in (pair for line in group.entries for pair in line.walk((0,))):
            yield f"{'  ' * len(place) + ', '.join([entry.label, *entry.extras]):<66}{entry.points:>6}"
    if commanders := sum(entry.commander_points for _, entry in army.walk()):
        yield f"{'Commanders, counted for the army':<66}{commanders:>6}"
    yield from rules_lines(rules)
    advice = switch_advice(army, rules)  # the refusal that follows gives this
    yield from (f"Note: {warning}" for warning in army_warnings(army, rules) if warning.text != advice)
    yield "Legal." if is_legal(army, rules) else "Not legal."


army = typer.Typer(name="army", help="Check an army list, or write it as a PDF.", no_args_is_help=True)
army.command()(check)
army.command()(write)
