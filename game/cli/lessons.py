"""The `eggzone lessons` command, which lists the lessons or plays their solutions."""

from typing import Annotated, Any

import typer

from game.cli.output import AsJson, report
from game.teach.lessons import syllabus
from game.teach.lessons.tutor import flaw_in


def lessons(
    names: Annotated[
        list[str] | None, typer.Argument(help="Lessons' ids or files. All of the game's own if left out.")
    ] = None,
    verify: Annotated[
        bool, typer.Option("--verify", help="Play each solution, and fail if a goal is not met.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the lessons and puzzles, or check that they can be solved."""
    entries: list[dict[str, Any]] = []
    lines = []
    chosen = [syllabus.find(name) for name in names] if names else syllabus.bundled_lessons()
    for lesson in chosen:
        entry: dict[str, Any] = {"id": lesson.id, "title": lesson.title, "rules": lesson.rules}
        remark = lesson.title
        if verify:
            flaw = flaw_in(lesson)
            entry |= {"passed": not flaw, "flaw": flaw or None}
            remark = f"FAILED at {flaw}" if flaw else "passed"
        entries.append(entry)
        lines.append(f"{lesson.id:<22}{remark}")
    untaught = syllabus.untaught_rules(syllabus.bundled_lessons()) if verify and not names else []
    lines += [f"FAILED: rule {rule} has no lesson" for rule in untaught]
    report(as_json, {"lessons": entries} | ({"untaught": untaught} if verify else {}), lines)
    if untaught or not all(entry.get("passed", True) for entry in entries):
        raise typer.Exit(1)
