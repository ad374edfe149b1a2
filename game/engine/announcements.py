"""Logging what only the window shows: headlines, and the titles and results of rolls."""

from game.engine.events import Event, Headline, RollTitle
from game.engine.ruleset import Play, PositionT


def announce(play: Play[PositionT], headline: Headline) -> None:
    """Log a headline. It has no line in the log, where the events around it tell the same."""
    play.log(Event("", headline=headline))


def open_turn(play: Play[PositionT], name: str) -> None:
    """Log the start of a turn, under a name such as "Round 2"."""
    play.log(Event(name, opens_turn=True))


def begin_roll(play: Play[PositionT], title: RollTitle) -> None:
    """Say what the next dice are for, where no line of the log opens the roll."""
    play.log(Event("", detail=True, title=title))


def end_roll(play: Play[PositionT], result: str) -> None:
    """Say what came of the last dice, where no line of the log does."""
    play.log(Event("", detail=True, result=result))
