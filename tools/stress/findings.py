"""What a trial found."""

import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass
class Findings:
    """The report of one trial: counts of what happened, further notes, and the cases that failed."""

    counts: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    @contextmanager
    def recording_failure(self, case: str) -> Iterator[None]:
        """Record any exception as a failure of this case, and let the trial go on."""
        try:
            yield
        except Exception as error:
            self.failures.append(f"{case}: {error!r}")
            print(f"FAILED {case}\n{''.join(traceback.format_exception(error, limit=-7))}", flush=True)

    def __str__(self) -> str:
        rows = [f"{count:>8}  {name}" for name, count in sorted(self.counts.items())]
        return "\n".join([*rows, *self.notes, *(self.failures or ["Nothing failed."])])


def require(condition: object, message: str) -> None:
    """Raise `AssertionError` with a message unless a condition holds."""
    if not condition:
        raise AssertionError(message)
