"""Gathering the log's events into rolls, each of which is shown in one box."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.events import Dealt, DiceLaid, Event, Fired, Removed, RollTitle
from game.table.measure import Point


class Entry(NamedTuple):
    """An event, with its place in the log."""

    place: int
    event: Event


@dataclass(eq=False)
class Roll:
    """The dice that one title covers, such as those to hit, to damage and to save, and what came of them."""

    opening: Entry
    entries: list[Entry] = field(default_factory=list)
    ends_at: int | None = None  # the place of the move or the shot that takes it off the table

    @property
    def title(self) -> RollTitle:
        """Its title. An opening without one, as in an older save, gives its line of the log."""
        event = self.opening.event
        return event.title or RollTitle("A roll" if event.dice else event.text, side=event.side)

    @property
    def last(self) -> int:
        """The place of its last event."""
        return self.entries[-1].place

    @property
    def is_laid(self) -> bool:
        """Whether its dice stay on show to be compared, until the player clears them away."""
        return any(isinstance(event.effect, DiceLaid) for _, event in self.entries)

    @property
    def rows(self) -> list[Entry]:
        """Its rows of dice, and the headings among them."""
        return [entry for entry in self.entries if _is_row(entry.event) or entry.event.label]

    @property
    def results(self) -> list[Entry]:
        """The events that tell what came of it. If none has a result, the lines after its dice do."""
        if worded := [entry for entry in self.entries if entry.event.result]:
            return worded
        first_row = self.rows[0].place
        return [
            Entry(place, event)
            for place, event in self.entries
            if event.text and place >= first_row and not (event.detail and _is_row(event))
        ]

    @property
    def lines_of_fire(self) -> tuple[tuple[Point, Point], ...]:
        effect = self.opening.event.effect
        return effect.lines if isinstance(effect, Fired) else ()

    @property
    def targets(self) -> list[Point]:
        """The places that it is rolled for. It has none if it is about no part of the table."""
        effect = self.opening.event.effect
        if self.title.at:
            return [self.title.at]
        if isinstance(effect, Removed) and effect.at:
            return [effect.at]
        return list(dict.fromkeys(end for _, end in self.lines_of_fire))


def rolls_in(events: Sequence[Event], first: int = 0) -> list[Roll]:
    """Return the rolls among the events from a place on.

    A title opens a roll, and so does any line of the log that is not a detail. One that no dice follow is
    left out.
    """
    rolls: list[Roll] = []
    pending = Roll(Entry(first, Event("A roll")))
    for entry in map(Entry, range(first, len(events)), events[first:]):
        event = entry.event
        if rolls and rolls[-1].ends_at is None and event.moves_or_fires:
            rolls[-1].ends_at = entry.place
        if event.title or (event.text and not event.detail):
            pending = Roll(entry)
        if isinstance(event.effect, DiceLaid) and rolls and rolls[-1].is_laid:
            if not event.effect.clears:
                pending = rolls[-1]
            elif pending is rolls[-1]:
                pending = Roll(Entry(entry.place, pending.opening.event))
        if _is_row(event) or event.detail:
            pending.entries.append(entry)
        if _is_row(event) and pending not in rolls[-1:]:
            rolls.append(pending)
    return rolls


def volley_of(roll: Roll, rolls: Sequence[Roll]) -> list[Roll]:
    """Return the unbroken run of rolls with the same title that a roll is in, such as one squad's shots."""
    first = last = rolls.index(roll)
    while first > 0 and _is_by_the_same(rolls[first - 1], roll):
        first -= 1
    while last + 1 < len(rolls) and _is_by_the_same(rolls[last + 1], roll):
        last += 1
    return list(rolls[first : last + 1])


def running_total(roll: Roll, rolls: Sequence[Roll]) -> Entry | None:
    """Return a result that adds a shot to the same squad's earlier ones, if they did any harm."""
    shots = [
        other
        for other in rolls[: rolls.index(roll)]
        if other.lines_of_fire and (other.title.text, other.title.side) == (roll.title.text, roll.title.side)
    ]
    if not (roll.lines_of_fire and any(dealt.amount for dealt in _dealt_by(shots))):
        return None
    shots.append(roll)
    harm = _dealt_by(shots)
    events = (event for shot in shots for _, event in shot.entries)
    kills = sum(len(event.effect.pieces) for event in events if isinstance(event.effect, Removed))
    words = f"In all: {sum(dealt.amount for dealt in harm)} damage" + (
        f", {kills} destroyed" if kills else ""
    )
    return Entry(roll.last, Event(words, dealt=tuple(harm)))


def _dealt_by(rolls: Sequence[Roll]) -> list[Dealt]:
    return [dealt for roll in rolls for _, event in roll.entries for dealt in event.dealt]


def _is_by_the_same(one: Roll, other: Roll) -> bool:
    if one.lines_of_fire and other.lines_of_fire and one.title.side == other.title.side:
        return True
    return (one.title.text, one.title.side) == (other.title.text, other.title.side)


def _is_row(event: Event) -> bool:
    return bool(event.dice) or isinstance(event.effect, DiceLaid)
