"""What a trial found."""

import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass
class Findings:
    counts: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    @contextmanager
    def watching(self, case: str) -> Iterator[None]:
        """An exception is a failure of that case, and the trial goes on."""
        try:
            yield
        except Exception as error:
            self.failures.append(f"{case}: {error!r}")
            print(f"FAILED {case}\n{''.join(traceback.format_exception(error, limit=-7))}", flush=True)

    def __str__(self) -> str:
        rows = [f"{count:>8}  {name}" for name, count in sorted(self.counts.items())]
        return "\n".join([*rows, *self.notes, *(self.failures or ["Nothing failed."])])


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise AssertionError(complaint)
