"""What the other side has just done, for the player who takes over."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.engine.events import Event, Fired, Headline, HeadlineKind
from game.engine.scene import Scene
from game.engine.scene_squads import SceneSquad, squad_by_piece
from game.engine.story.losses import Deed, Loss, describe_losses, losses_between
from game.engine.story.manoeuvres import Manoeuvres
from game.engine.story.trails import Trails, trails_of
from game.words import and_list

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
    headlines = [event.headline for event in events if event.headline]
    manoeuvres = Manoeuvres(side, before, after, events)

    def deed(news: Headline, text: str) -> Deed:
        return Deed(side if news.side is None else news.side, news.art, text)

    cards = (news for news in headlines if news.kind is HeadlineKind.CARD)
    attacks = _attacks(events, squads)
    deeds = [
        *describe_losses(losses, after),
        *(deed(news, news.title) for news in headlines if news.kind in _NEWS),
        *manoeuvres.claims(),
        *(deed(card, f"{card.title}. {card.text}".rstrip(". ")) for card in cards),
        *_damage_done(attacks, losses),
        *manoeuvres.changes_of_place(),
        *_misses(attacks),
        *manoeuvres.other_moves(),
    ]
    title = f"What {after.sides[side].name} just did"
    return Recap(side, title, tuple(deeds), trails_of(before, after, events))


class _Attacks(NamedTuple):
    """What each squad did to each target, by the target's name."""

    damage: dict[SceneSquad, Counter[str]]
    aimed_at: dict[SceneSquad, dict[str, None]]


def _attacks(events: Sequence[Event], squads: dict[str, SceneSquad]) -> _Attacks:
    damage, aimed_at = attacks = _Attacks({}, {})
    for event in events:
        if isinstance(fired := event.effect, Fired):
            for shooter in filter(None, map(squads.get, fired.shooters)):
                targets = [target.name for target in filter(None, map(squads.get, fired.targets))]
                aimed_at.setdefault(shooter, {}).update(dict.fromkeys(targets or ["terrain"]))
        for dealt in event.dealt:
            by, to = squads.get(dealt.by), squads.get(dealt.to or "")
            if by and dealt.amount:
                damage.setdefault(by, Counter())[to.name if to else "terrain"] += dealt.amount
    return attacks


def _damage_done(attacks: _Attacks, losses: list[Loss]) -> Iterator[Deed]:
    """Yield a line for each squad that did damage and destroyed nothing."""
    killers = {loss.killer for loss in losses}
    for squad, amounts in attacks.damage.items():
        if squad not in killers:
            yield Deed(
                squad.side, squad.art, f"{squad.name} did {amounts.total()} damage to {and_list(amounts)}"
            )


def _misses(attacks: _Attacks) -> Iterator[Deed]:
    for squad, names in attacks.aimed_at.items():
        if squad not in attacks.damage:
            yield Deed(squad.side, squad.art, f"{squad.name} did no harm to {and_list(names)}")
