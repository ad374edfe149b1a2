"""Writing a force's models as the lines of a file, each with a count."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

Model = TypeVar("Model", bound=Hashable)


def split_as_before(
    lines: Sequence[tuple[Model, int]], earlier: Sequence[tuple[Model, int]]
) -> Iterator[tuple[Model, int]]:
    """Yield lines of a model and a count, split wherever the earlier file had like models on separate lines.

    A player may give each trooper a line and a comment. Merging those lines would lose the comments.
    """
    runs: dict[Model, list[list[int]]] = defaultdict(list)  # the counts in each earlier run of like lines
    for model, run in groupby(earlier, key=itemgetter(0)):
        runs[model].append([count for _, count in run])
    for index, (model, count) in enumerate(lines):
        sizes = runs[model].pop(0) if runs[model] else []
        later_lines = sum(other == model for other, _ in lines[index + 1 :])
        while len(runs[model]) > later_lines and sum(sizes) < count:  # runs that the edit brought together
            sizes += runs[model].pop(0)
        for size in sizes[:-1]:
            if size >= count:
                break
            yield model, size
            count -= size
        yield model, count
