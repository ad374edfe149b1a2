"""`eggzone rules`"""

import re
import textwrap
from typing import Annotated

import typer

from game.cli.output import AsJson, report
from game.errors import InputError
from game.teach.lessons.syllabus import page_for
from game.teach.reference import paragraphs, search


def rules(
    number: Annotated[
        str, typer.Argument(help="A paragraph or section, such as 7.9, or words to look for.")
    ] = "",
    field: Annotated[
        bool, typer.Option("--field", help="With the field set-up's rules, F1.1 to F6.6.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """The rules of Egg Zone in our own words, with our rulings."""
    book = "field-setup" if field or re.match(r"\s*f\d", number.lower()) else "eggzone"
    found = {key: paragraphs(book)[key] for key in search(book, number)}
    if not found:
        raise InputError(f"there is no rule “{number}”. `eggzone rules` lists them all")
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
