"""The decision of whether a squad searches for a hidden objective (9.2.1, 9.2.2) or for intel (9.3.2)."""

from collections.abc import Sequence

from game.engine.decisions import Choose, Option, Prompt
from game.engine.marks import Mark, Report


class SearchDecision(Choose):
    """A decision of whether a squad searches for a hidden objective, or searches a building for intel."""

    def __init__(
        self,
        prompt: Prompt,
        report: Report,
        rule: str,
        chance_to_find: float | None,
        guides: Sequence[Mark] = (),
    ) -> None:
        options = [Option("search", "Search", report=report), Option("no", "Do not search", is_pass=True)]
        super().__init__(prompt, options, guides)
        self.rule = rule  # the paragraph that governs the search
        self.chance_to_find = chance_to_find  # None in a search for intel, which always gains some
