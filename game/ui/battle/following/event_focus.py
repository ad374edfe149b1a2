"""Finding the part of the table in which each event happens."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from game.engine.events import Event, Fired, Landed, Moved, Removed
from game.engine.scene import Token, active_pieces
from game.ui.battle.animation.playback import Playback
from game.ui.battle.following.focus import (
    SPOT_RADIUS,
    Disc,
    Focus,
    disc_at,
    disc_at_end,
    discs_of_pieces,
    focus_on,
    overview_of,
)
from game.ui.battle.following.landmarks import discs_of_markers


class PlaybackFocus:
    """Gives the focus of the event that a playback is showing. It works them out once for each playback."""

    def __init__(self) -> None:
        self._playback: Playback | None = None
        self._focuses: list[Focus] = []

    def of(self, playback: Playback) -> Focus:
        if playback is not self._playback:
            focuses, markers = focuses_of(playback.waiting, playback.tokens), discs_of_markers(playback.scene)
            self._playback, self._focuses = playback, [replace(each, landmarks=markers) for each in focuses]
        return self._focuses[-max(len(playback.waiting), 1)] if self._focuses else Focus()


def focuses_of(events: Iterable[Event], before: Mapping[str, Token]) -> list[Focus]:
    """Return a focus for each of some events, given the models as they stood before the first.

    An event with no place of its own, such as a roll of dice, keeps the focus of the one before it.
    """
    tokens, focuses = dict(before), []
    focus = focus_on(discs_of_pieces(active_pieces(tokens), tokens))
    for event in events:
        focus = overview_of(tokens) if event.opens_turn else _focus_of(event, tokens, focus) or focus
        focuses.append(focus)
        if isinstance(event.effect, Moved):
            for route in event.effect.routes:
                if route.piece in tokens:
                    tokens[route.piece] = replace(tokens[route.piece].in_the_open(), at=route.path[-1])
    return focuses


def _focus_of(event: Event, tokens: Mapping[str, Token], last: Focus) -> Focus:
    match event.effect:
        case Moved(routes):
            ends = [disc_at_end(route, tokens) for route in routes]
            starts = [Disc(route.path[0], end.radius) for route, end in zip(routes, ends, strict=True)]
            return focus_on(starts + ends, (Disc(point, 0) for route in routes for point in route.path))
        case Landed(pieces):
            return focus_on(discs_of_pieces(pieces, tokens))
        case Fired(lines):
            return focus_on(disc_at(end, tokens) for line in lines for end in line)
        case Removed(pieces, at, blast):
            discs = [Disc(at, max(blast, SPOT_RADIUS))] if at else discs_of_pieces(pieces, tokens)
            # Whoever caused it stays in view if there is room.
            return focus_on(discs, (*last.essential, *last.wanted))
    if event.title and event.title.at:
        return focus_on([Disc(event.title.at, max(event.title.radius, SPOT_RADIUS))], last.essential)
    if event.headline and event.headline.at:
        return focus_on([disc_at(event.headline.at, tokens)], last.essential)
    return Focus()
