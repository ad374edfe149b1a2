"""Finds each label a place that is clear of the other labels and the panels, and of the models if it can.

Labels choose in order of rank. Each takes its cheapest choice of wording and slot, and keeps to its last
choice unless another is much cheaper, so that it does not jump about as the table changes. A label near which
nothing has changed is not worked out again.
"""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from pygame import Rect

from game.draw.labels.label import PlacedLabel, Rank, TableLabel
from game.table.measure import distance

_DIRECTIONS = (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)  # the best first
_GAPS = 6, 26, 48  # interface units between a label and its subject
_NEAR = 9  # interface units
_SPACING = 2  # interface units between a label and the next, or a panel
_MOST_REMEMBERED = 500  # choices. A remark is known by its place, so new keys keep coming
_MODEL_AREA = 400  # the square interface units of a small model

# What counts against a choice. One gap further from the subject costs 1.
_SPOT_COST = 0.15  # for each better spot
_DIRECTION_COST = 0.04  # for each better direction
_SHORTENING_COST = 1.6  # for each fuller wording
_COVERING_COST = 9.0  # for each small model's worth that it covers
_CROSSING_COST = 1.2  # for each other model or label between it and its subject
_NEIGHBOUR_COST = 0.3  # for each other model that is so near that the label might be taken for its
_DISPLACING_COST = 0.8  # for each label whose last place it takes
_MOVING_COST = 0.9  # for giving up its last choice
_DROPPING_COST = 7.5  # above this, a label that may be left out is left out


@dataclass(frozen=True)
class LabelSpace:
    """Where labels may go, in pixels."""

    bounds: Rect
    scale: float
    blocked: Sequence[Rect] = ()  # what no label may cover, such as panels and the acting squad
    models: Sequence[Rect] = ()  # what labels keep off where they can


class _Choice(NamedTuple):
    """A wording, and a slot to put it in: one of the label's spots, or else beside its subjects."""

    cost: float
    wording: int
    spot: int | None
    direction: tuple[int, int] = (0, 0)
    gap: int = 0


class _Outcome(NamedTuple):
    """What became of a label, and the pixels within which a change might alter that."""

    label: TableLabel
    placed: PlacedLabel | None
    surroundings: Rect


class LabelPlacer:
    """Places labels, and remembers where each was."""

    def __init__(self) -> None:
        self._choices: dict[tuple[Hashable, bool], _Choice] = {}  # by a label's key, and whether it is a note
        self._outcomes: dict[Hashable, _Outcome] = {}
        self._space = LabelSpace(Rect(), 1)

    def place(self, labels: Iterable[TableLabel], space: LabelSpace) -> list[PlacedLabel]:
        """Return the labels for which there is room, each in its place."""
        ranked = sorted(labels, key=lambda label: label.rank)
        if len(self._choices) > _MOST_REMEMBERED:
            present = {label.key for label in ranked}
            self._choices = {key: choice for key, choice in self._choices.items() if key[0] in present}
        placed = self._place_in_turn([label for label in ranked if label.rank is not Rank.NOTE], space)
        for note in (label for label in ranked if label.rank is Rank.NOTE):
            others = [other for other in placed if other.label.key != note.key]
            greater = [other.rect for other in others if other.label.rank <= Rank.NOTE]
            taken = [_spaced(rect, space) for rect in (*space.blocked, *greater)]
            if found := self._place_one(note, space, taken, [other.rect for other in others]):
                placed = [other for other in others if not other.rect.colliderect(found.rect)] + [found]
        return placed

    def _place_in_turn(self, labels: list[TableLabel], space: LabelSpace) -> list[PlacedLabel]:
        before, self._outcomes = self._outcomes, {}
        last_rects = {key: last.placed.rect for key, last in before.items() if last.placed}
        waiting = {label.key: last_rects.pop(label.key) for label in labels if label.key in last_rects}
        changes = [*_differences(self._space, space), *last_rects.values()]
        taken, placed, self._space = [_spaced(rect, space) for rect in space.blocked], [], space
        for label in labels:
            outcome, last_rect = before.get(label.key), waiting.pop(label.key, None)
            if not (outcome and _still_holds(outcome, label, changes, taken)):
                found = self._place_one(label, space, taken, waiting.values())
                outcome = _Outcome(label, found, self._surroundings(label, found, space))
                if (rect := found.rect if found else None) != last_rect:
                    changes += filter(None, (rect, last_rect))
            self._outcomes[label.key] = outcome
            if outcome.placed:
                placed.append(outcome.placed)
                taken.append(_spaced(outcome.placed.rect, space))
        return placed

    def _surroundings(self, label: TableLabel, found: PlacedLabel | None, space: LabelSpace) -> Rect:
        """Return the pixels round a label that has a good place, or else all those where it might go."""
        choice = self._choices.get((label.key, False))
        if found and choice and choice.cost < _MOVING_COST:
            return _spaced(found.rect, space)
        first, *others = (*label.subjects, *(Rect(spot, (1, 1)) for spot in label.spots))
        (width, height), gap = label.wordings[0].picture.size, _GAPS[-1] * space.scale
        return first.unionall([first, *others]).inflate(2 * (width + gap), 2 * (height + gap))

    def _place_one(
        self, label: TableLabel, space: LabelSpace, taken: list[Rect], wanted: Iterable[Rect]
    ) -> PlacedLabel | None:
        """Place a label clear of what is `taken`, and if it can, of what other labels have `wanted`."""
        is_needed, memory_key = label.rank <= Rank.NOTE, (label.key, label.rank is Rank.NOTE)
        choices = _choices(len(label.wordings), len(label.spots), _gaps_for(label))
        best, lowest = None, math.inf if is_needed else _DROPPING_COST
        if (last := self._choices.get(memory_key)) and _is_open_to(label, last):
            rect = _rect_of(label, last, space)
            if space.bounds.contains(rect) and rect.collidelist(taken) < 0:
                cost = last.cost + _cost_of_place(label, last, rect, space, taken) - _MOVING_COST
                if cost < lowest:
                    best, lowest = (last, rect), cost
        others = list(wanted) if lowest > 0 else []
        for choice in choices:
            if choice.cost >= lowest:
                break
            rect = _rect_of(label, choice, space)
            if rect.collidelist(taken) < 0 and space.bounds.contains(rect):
                cost = choice.cost + _cost_of_place(label, choice, rect, space, taken)
                cost += _DISPLACING_COST * len(rect.collidelistall(others))
                if cost < lowest:
                    best, lowest = (choice, rect), cost
        if best is None:
            return _place_anywhere(label, space, taken) if is_needed else None
        self._choices[memory_key], rect = best
        text, picture = label.wordings[best[0].wording]
        return PlacedLabel(text, rect, picture, label, is_beside=best[0].spot is None)


def _spaced(rect: Rect, space: LabelSpace) -> Rect:
    spacing = 2 * round(_SPACING * space.scale)
    return rect.inflate(spacing, spacing)


def _differences(before: LabelSpace, after: LabelSpace) -> list[Rect]:
    """Return the parts of a space that are not as they were."""
    if before.bounds != after.bounds:
        return [before.bounds, after.bounds]
    return _in_only_one(before.blocked, after.blocked) + _in_only_one(before.models, after.models)


def _in_only_one(first: Sequence[Rect], second: Sequence[Rect]) -> list[Rect]:
    """Return the rects that are in just one of two lists. It is quick if the lists start alike."""
    pairs = enumerate(zip_longest(first, second))
    start = next((i for i, (ours, theirs) in pairs if ours != theirs), len(first))
    return [Rect(rect) for rect in set(map(tuple, first[start:])) ^ set(map(tuple, second[start:]))]


def _still_holds(outcome: _Outcome, label: TableLabel, changes: list[Rect], taken: list[Rect]) -> bool:
    if outcome.label != label or outcome.surroundings.collidelist(changes) >= 0:
        return False
    return outcome.placed is None or outcome.placed.rect.collidelist(taken) < 0


def _gaps_for(label: TableLabel) -> tuple[int, ...]:
    """Return how far a label may be from its subjects. A bystander's tag stays close, or is left out."""
    if not label.subjects:
        return ()
    return _GAPS[:-1] if label.rank is Rank.SQUAD else _GAPS


@cache
def _choices(wordings: int, spots: int, gaps: tuple[int, ...]) -> tuple[_Choice, ...]:
    """Return all the choices of a label, the cheapest first."""

    def slots(wording: int) -> Iterator[_Choice]:
        cost = wording * _SHORTENING_COST
        yield from (_Choice(cost + spot * _SPOT_COST, wording, spot) for spot in range(spots))
        cost += 1 if spots else 0
        for further, gap in enumerate(gaps):
            for worse, direction in enumerate(_DIRECTIONS):
                yield _Choice(cost + further + worse * _DIRECTION_COST, wording, None, direction, gap)

    choices = (choice for wording in range(wordings) for choice in slots(wording))
    return tuple(sorted(choices, key=lambda choice: choice.cost))


def _is_open_to(label: TableLabel, choice: _Choice) -> bool:
    """Return whether a label still has the wording and the slot of an earlier choice."""
    has_slot = choice.gap in _gaps_for(label) if choice.spot is None else choice.spot < len(label.spots)
    return has_slot and choice.wording < len(label.wordings)


def _rect_of(label: TableLabel, choice: _Choice, space: LabelSpace) -> Rect:
    """Return where a choice puts a label. Beside a squad, that is by the model furthest out on that side."""
    rect = label.wordings[choice.wording].picture.get_rect()
    if choice.spot is not None:
        return rect.move_to(center=label.spots[choice.spot])
    (across, down), gap, subjects = choice.direction, choice.gap * space.scale, label.subjects
    outermost = subjects[0]
    if len(subjects) > 1:
        outermost = max(subjects, key=lambda subject: across * subject.centerx + down * subject.centery)
    if across and down:  # a round model leaves the corners of its square free
        x = outermost.centerx + across * (0.7 * (outermost.w / 2 + gap) + rect.w / 2 - 4 * space.scale)
        y = outermost.centery + down * (0.7 * (outermost.h / 2 + gap) + rect.h / 2 + 2 * space.scale)
    elif across:
        x, y = outermost.centerx + across * ((outermost.w + rect.w) / 2 + gap), outermost.centery
    else:
        middle, slide = outermost.unionall(subjects).centerx, rect.w / 3
        x = min(max(middle, outermost.centerx - slide), outermost.centerx + slide)
        y = outermost.centery + down * ((outermost.h + rect.h) / 2 + gap)
    rect.center = round(x), round(y)
    return rect.clamp(space.bounds) if label.rank is Rank.DRAFT else rect


def _cost_of_place(
    label: TableLabel, choice: _Choice, rect: Rect, space: LabelSpace, taken: list[Rect]
) -> float:
    """Return what counts against a place: the models that it covers or is near, and all it points past."""
    cost, reach = 0.0, 2 * _NEAR * space.scale
    for index in rect.inflate(reach, reach).collidelistall(space.models):
        model = space.models[index]
        if shared := rect.clip(model):
            cost += _COVERING_COST * shared.w * shared.h / (_MODEL_AREA * space.scale**2)
        if label.rank is Rank.SQUAD and model.collidelist(label.subjects) < 0:
            cost += _NEIGHBOUR_COST
    if choice.gap > _GAPS[0]:
        subject = min(label.subjects, key=lambda subject: distance(subject.center, rect.center))
        span = rect.union(subject)
        near = [space.models[i] for i in span.collidelistall(space.models)]
        near += [taken[i] for i in span.collidelistall(taken)]
        crossed = (other for other in near if other.clipline(rect.center, subject.center))
        if any(_parts(other, rect, subject) for other in space.blocked):
            cost += _DROPPING_COST
        cost += _CROSSING_COST * sum(1 for other in crossed if other.collidelist(label.subjects) < 0)
    return cost


def _parts(obstacle: Rect, label: Rect, subject: Rect) -> bool:
    """Return whether something lies across the line from a label to its subject."""
    return bool(obstacle.clipline(label.center, subject.center)) and not obstacle.collidepoint(subject.center)


def _place_anywhere(label: TableLabel, space: LabelSpace, taken: list[Rect]) -> PlacedLabel | None:
    """Place a label that has no room by its subject against whatever is in its way, as near as it can be."""
    (text, picture), goal = label.wordings[0], label.subjects[0].center
    wanted = picture.get_rect(center=goal).clamp(space.bounds)
    columns = {wanted.x, *(x for other in taken for x in (other.left - wanted.w, other.right))}
    rows = {wanted.y, *(y for other in taken for y in (other.top - wanted.h, other.bottom))}
    rects = (wanted.move_to(topleft=(x, y)) for x in sorted(columns) for y in sorted(rows))
    clear = (rect for rect in rects if rect.collidelist(taken) < 0 and space.bounds.contains(rect))
    nearest = min(clear, key=lambda rect: distance(rect.center, goal), default=None)
    return PlacedLabel(text, nearest, picture, label, is_beside=True) if nearest else None
