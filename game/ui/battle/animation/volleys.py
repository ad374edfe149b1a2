"""Finding the volley that some dice are being rolled for."""

from collections.abc import Sequence

from game.engine.events import Event, Fired, Moved


def volley_under_way(events: Sequence[Event]) -> Event | None:
    """Return the shots that the last of some events is a detail of, if it is."""
    for event in reversed(events):
        if isinstance(event.effect, Fired):
            return event
        if isinstance(event.effect, Moved) or (event.text and not event.detail):
            break
    return None


def volley_of_last_roll(events: Sequence[Event], since: int) -> Event | None:
    """Return the shots that the latest dice from an index on belong to, unless something has moved since."""
    for index in reversed(range(since, len(events))):
        if events[index].dice or events[index].moves_or_fires:
            return volley_under_way(events[: index + 1])
    return None
