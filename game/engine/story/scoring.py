"""Which lines of the tally made the difference, in words."""

from collections.abc import Iterator

from game.engine.scene import Scene
from game.engine.sides import leading_side
from game.words import and_list


def sources_of_lead(scene: Scene, side: int) -> list[str]:
    """Return the sources of VP from which a side has more than its enemy, the widest margin first."""
    margins = {row.source: row.figures[side] - row.figures[1 - side] for row in scene.tally if row.is_vp}
    ahead = (source for source, margin in margins.items() if margin > 0)
    return sorted(ahead, key=lambda source: -margins[source])


def vp_changes(before: Scene, after: Scene) -> Iterator[str]:
    """Yield a sentence for the VP that each side gained from one scene to another, and for any it lost."""
    earlier = {row.source: row.figures for row in before.tally if row.is_vp}
    for side, info in enumerate(after.sides):
        by_verb: dict[str, list[str]] = {}
        for row in (row for row in after.tally if row.is_vp):
            if change := row.figures[side] - earlier.get(row.source, (0, 0))[side]:
                verb = "gained" if change > 0 else "lost"
                by_verb.setdefault(verb, []).append(f"{abs(change)} VP for {row.source}")
        yield from (f"{info.name} {verb} {and_list(parts)}." for verb, parts in by_verb.items())


def leads_in_vain(scene: Scene, side: int) -> Iterator[str]:
    """Yield a sentence for each figure in which a side is ahead, and which does nothing for it."""
    name = scene.sides[side].name
    for scoring in (row for row in scene.tally if row.is_vp and not row.figures[side]):
        parts = [row.figures for row in scene.tally if row.source == scoring.source and not row.is_vp]
        own, other = (sum(figures[each] for figures in parts) for each in (side, 1 - side))
        if own > other:
            yield f"{name} had {scoring.source}, {own} to {other}, which was too small to score."
    if (row := scene.tie_break) and leading_side(row.figures) == side and scene.vp[0] != scene.vp[1]:
        yield f"{name} led on {row.label}, which only break a tie."
