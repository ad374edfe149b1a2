"""Which model the mouse is on, and the marks that show it."""

from collections.abc import Iterator
from dataclasses import replace

from game.engine.marks import Mark, Ring, Tone, Zone
from game.engine.scene import Scene
from game.table.measure import Point
from game.ui.battle.tools.base import pieces_at

_RING_GAP = 0.3  # inches between a model and the ring round it


class PieceStack:
    """Picks one of the models under the mouse: an active one first, and then each of the others in turn."""

    def __init__(self) -> None:
        self._pieces: set[str] = set()
        self._depth = 0

    def piece_at(self, scene: Scene, at: Point, unit: float) -> str | None:
        stack = sorted(pieces_at(scene, at, unit), key=lambda key: not scene.tokens[key].active)
        if set(stack) != self._pieces:
            self._pieces, self._depth = set(stack), 0
        return stack[self._depth % len(stack)] if stack else None

    def go_deeper(self) -> None:
        self._depth += 1


def zones_of_first(scene: Scene, pieces: tuple[str, ...]) -> Iterator[Mark]:
    """Yield the outlines of the zones that belong to the first of some pieces."""
    for token in filter(None, map(scene.tokens.get, pieces[:1])):
        yield from (
            replace(mark, tone=Tone.PLAIN, filled=False) for mark in token.marks if isinstance(mark, Zone)
        )


def rings_round(scene: Scene, pieces: tuple[str, ...], tone: Tone) -> Iterator[Mark]:
    for token in filter(None, map(scene.tokens.get, pieces)):
        if token.at:
            yield Ring(token.at, token.reach + _RING_GAP, tone, dashed=tone is Tone.OWN)
