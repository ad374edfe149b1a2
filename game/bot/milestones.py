"""Finding notable events in a game's log, so that a series can count how often they happen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from game.engine.events import Event


@dataclass(frozen=True)
class Milestone:
    """Something that may happen in a game, recognised by the rule of an event."""

    name: str
    rule: str  # the event's main rule. One that only affected the event does not count
    passed: bool | None = None  # if set, some die of the event must have passed (or failed)

    def is_met_by(self, event: Event) -> bool:
        return event.rule == self.rule and (self.passed is None or self.passed in map(bool, event.successes))


def milestones_reached(milestones: Iterable[Milestone], events: Sequence[Event]) -> list[str]:
    """Return the names of the milestones that any of the events meets."""
    return [milestone.name for milestone in milestones if any(map(milestone.is_met_by, events))]
