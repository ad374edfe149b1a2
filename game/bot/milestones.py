"""Things that may come to pass in a game, read from its log, so that a series can count them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from game.engine.events import Event


@dataclass(frozen=True)
class Milestone:
    name: str
    rule: str  # of the event itself. A rule that only bore on it does not count
    passed: bool | None = None  # if it takes a die of that event to have passed, or to have failed

    def is_met_by(self, event: Event) -> bool:
        return event.rule == self.rule and (self.passed is None or self.passed in map(bool, event.successes))


def reached(milestones: Iterable[Milestone], events: Sequence[Event]) -> list[str]:
    return [own.name for own in milestones if any(map(own.is_met_by, events))]
