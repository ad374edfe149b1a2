"""`eggzone rules`"""

import re
import textwrap
from typing import Annotated

import typer

from game.cli.output import AsJson, one_of, report
from game.errors import InputError
from game.systems import RULESETS
from game.teach.lessons.syllabus import page_for
from game.teach.reference import paragraphs, search


def rules(
    words: Annotated[
        list[str] | None, typer.Argument(help="A paragraph or section, such as 7.9, or words to look for.")
    ] = None,
    field: Annotated[
        bool, typer.Option("--field", help="With the field set-up's rules, F1.1 to F6.6.")
    ] = False,
    game: Annotated[str, typer.Option(help=f"The rules of one of: {', '.join(RULESETS)}.")] = "",
    as_json: AsJson = False,
) -> None:
    """The rules of Egg Zone, or of another game, in our own words, with our rulings."""
    number = " ".join(words or ())
    book = (
        one_of(RULESETS, game, "--game")
        if game
        else _book_of(number) or ("field-setup" if field else "eggzone")
    )
    found = {key: paragraphs(book)[key] for key in search(book, number)}
    if not found:
        flag = f" --game {book}" * (book != "eggzone")
        raise InputError(f"there is no rule “{number}”. `eggzone rules{flag}` lists them all")
    lines = []
    for key, paragraph in found.items():
        texts = [paragraph.text, *f"Our ruling: {paragraph.ruling}".splitlines() * bool(paragraph.ruling)]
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
            "ruling": paragraph.ruling or None,
            "lesson": page.lesson.id if (page := page_for(key)) else None,
        }
        for key, paragraph in found.items()
    ]
    report(as_json, {"rules": entries}, lines[:-1])


def _book_of(number: str) -> str | None:
    """The letter before a number tells whose it is."""
    if not (letter := re.match(r"\s*([A-Z])\d", number.upper())):
        return None
    return next((book for book in RULESETS if any(key[0] == letter[1] for key in paragraphs(book))), None)
