"""What the other side has just done, for the player who takes over."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.engine.events import Event, Fired, HeadlineKind, Moved
from game.engine.scene import Scene
from game.engine.scene_squads import SceneSquad, squad_by_piece
from game.engine.story.losses import Deed, Loss, describe_losses, losses_between
from game.engine.story.trails import Trails, trails_of
from game.table.measure import length
from game.words import and_list

_MOST_NAMED = 3  # with more squads than this in one line, they are only counted
_NEWS = HeadlineKind.COMMANDER_KILLED, HeadlineKind.COLLAPSE, HeadlineKind.FIND, HeadlineKind.EXTRACTION


@dataclass(frozen=True)
class Recap:
    """A stretch of one side's play, as trails on the table and a few lines, the weightiest first."""

    side: int
    title: str
    deeds: tuple[Deed, ...]
    trails: Trails


def recap_of(side: int, before: Scene, after: Scene, events: Sequence[Event]) -> Recap:
    """Sum up the events between two scenes, in which one side was playing."""
    squads, losses = squad_by_piece(before), losses_between(before, after, events)
    headlines = (event.headline for event in events if event.headline and event.headline.kind in _NEWS)
    news = [Deed(side if news.side is None else news.side, news.art, news.title) for news in headlines]
    deeds = [
        *describe_losses(losses, after),
        *news,
        *_other_attacks(events, squads, losses),
        *_movement(side, events, squads),
    ]
    title = f"What {after.sides[side].name} just did"
    return Recap(side, title, tuple(deeds), trails_of(before, after, events))


def _other_attacks(
    events: Sequence[Event], squads: dict[str, SceneSquad], losses: list[Loss]
) -> Iterator[Deed]:
    """Yield a line for each squad that attacked and destroyed nothing."""
    damage: dict[SceneSquad, Counter[str]] = {}  # by the name of the target
    aimed_at: dict[SceneSquad, dict[str, None]] = {}
    for event in events:
        if isinstance(fired := event.effect, Fired):
            for shooter in filter(None, map(squads.get, fired.shooters)):
                targets = [target.name for target in filter(None, map(squads.get, fired.targets))]
                aimed_at.setdefault(shooter, {}).update(dict.fromkeys(targets or ["terrain"]))
        for dealt in event.dealt:
            by, to = squads.get(dealt.by), squads.get(dealt.to or "")
            if by and dealt.amount:
                damage.setdefault(by, Counter())[to.name if to else "terrain"] += dealt.amount
    killers = {loss.killer for loss in losses}
    for squad, amounts in damage.items():
        if squad not in killers:
            yield Deed(
                squad.side, squad.art, f"{squad.name} did {amounts.total()} damage to {and_list(amounts)}"
            )
    for squad, names in aimed_at.items():
        if squad not in damage:
            yield Deed(squad.side, squad.art, f"{squad.name} did no harm to {and_list(names)}")


def _movement(side: int, events: Sequence[Event], squads: dict[str, SceneSquad]) -> Iterator[Deed]:
    """Yield one line for all of a side's squads that moved, if any did."""
    routes = (route for event in events if isinstance(event.effect, Moved) for route in event.effect.routes)
    moved = (squads.get(route.piece) for route in routes if length(route.path))
    movers = list(dict.fromkeys(squad for squad in moved if squad and squad.side == side))
    if movers:
        names = [squad.name for squad in movers]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
        yield Deed(side, movers[0].art, f"{and_list(names)} moved")
