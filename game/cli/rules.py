"""The `eggzone rules` command, which prints paragraphs of the rule reference."""

import re
import textwrap
from typing import Annotated

import typer

from game import registry
from game.cli.house_rules import HouseRulesOption, chosen_rules_of, rules_document
from game.cli.output import AsJson, one_of, report
from game.cli.system_commands import commands_of
from game.errors import InputError
from game.teach.lessons.syllabus import page_for
from game.teach.reference import Reference, written_paragraphs

_VARIANTS_FLAG, _VARIANTS_HELP = commands_of(registry.main_system()).variants_flag


def rules(
    words: Annotated[
        list[str] | None, typer.Argument(help="A paragraph or section, such as 7.9, or words to look for.")
    ] = None,
    with_variants: Annotated[bool, typer.Option(_VARIANTS_FLAG, help=_VARIANTS_HELP)] = False,
    game: Annotated[str, typer.Option(help=f"The rules of one of: {', '.join(registry.rulesets())}.")] = "",
    house_rules: HouseRulesOption = None,
    as_json: AsJson = False,
) -> None:
    """The rules of Egg Zone, or of another game, in our own words, with our rulings."""
    query, main = " ".join(words or ()), registry.main_system()
    if game:
        book = one_of(registry.rulesets(), game, "--game")
    else:
        book = _book_of(query) or (main.rulebook if with_variants else main.name)
    reference = Reference(book, chosen_rules_of(registry.rulesets()[book], house_rules))
    found = reference.search(query)
    if not found:
        flag = "" if book == main.name else f" --game {book}"
        raise InputError(f"there is no rule “{query}”. `eggzone rules{flag}` lists them all")
    lines = [reference.rules.caption, ""] if reference.rules and house_rules else []
    for key, paragraph in found.items():
        texts = [paragraph.text]
        if paragraph.ruling:
            texts += f"Our ruling: {paragraph.ruling}".splitlines()
        texts += [f"House rule: {change}" for change in reference.differences(key)]
        lines += [
            f"{key}  {paragraph.title}",
            *(textwrap.indent(textwrap.fill(text, 76), "    ") for text in texts),
            "",
        ]
    entries = [
        {
            "number": key,
            "title": paragraph.title,
            "text": paragraph.text,
            "ruling": reference.paragraphs[key].ruling or None,
            "lesson": page.lesson.id if (page := page_for(key)) else None,
        }
        for key, paragraph in found.items()
    ]
    report(as_json, {"rules": entries} | rules_document(reference.rules), lines[:-1])


def _book_of(query: str) -> str | None:
    """Return the ruleset that a rule number belongs to, going by its letter, or None if it has no letter."""
    if letter := re.match(r"\s*([A-Z])\d", query.upper()):
        for book in registry.rulesets():
            if any(number[0] == letter[1] for number in written_paragraphs(book)):
                return book
    return None
