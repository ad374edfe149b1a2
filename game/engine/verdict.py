"""The answer to every rules query."""

from collections.abc import Iterable
from dataclasses import dataclass

from game.engine.marks import Mark


@dataclass(frozen=True)
class Verdict:
    """Whether the rules allow something. It is true if they do.

    It gives the rule, the reason in words, the measurement and its limit, and the shapes that decided it.
    """

    allowed: bool
    rule: str = ""
    text: str = ""
    measured: float | None = None
    limit: float | None = None
    marks: tuple[Mark, ...] = ()

    def __bool__(self) -> bool:
        return self.allowed

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})" if self.rule else self.text


ALLOWED = Verdict(True)


def refused(
    rule: str, text: str, measured: float | None = None, limit: float | None = None, *marks: Mark
) -> Verdict:
    return Verdict(False, rule, text, measured, limit, marks)


def first_refusal(verdicts: Iterable[Verdict]) -> Verdict:
    """Return the first refusal, or `ALLOWED` if there is none. Later verdicts are never worked out."""
    return next((verdict for verdict in verdicts if not verdict), ALLOWED)


class IllegalAnswer(Exception):
    """Raised for an answer that the rules refuse. The game is left as it was."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(str(verdict))
        self.verdict = verdict
