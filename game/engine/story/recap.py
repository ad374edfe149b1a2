"""What the other side has just done, for the player who takes over."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import shapely

from game.engine.events import Event, Fired, Headline, HeadlineKind
from game.engine.scene import Scene
from game.engine.scene_squads import SceneSquad, squad_by_piece, squads_in
from game.engine.story.losses import Deed, Loss, describe_losses, losses_between
from game.engine.story.manoeuvres import Manoeuvres
from game.engine.story.trails import Trails, trails_of
from game.table.terrain import terrain_of
from game.words import and_list, with_verb

_NEWS = HeadlineKind.COMMANDER_KILLED, HeadlineKind.COLLAPSE, HeadlineKind.FIND, HeadlineKind.EXTRACTION
_TERRAIN = "terrain"  # what a piece is called if no shot was aimed at it
_AT_ITS_WALL = 0.05  # inches from a piece of terrain within which a shot ends on it


@dataclass(frozen=True)
class Recap:
    """A stretch of one side's play, as trails on the table and a few lines, the weightiest first."""

    side: int
    title: str
    deeds: tuple[Deed, ...]
    trails: Trails


def recap_of(side: int, before: Scene, after: Scene, events: Sequence[Event]) -> Recap:
    """Sum up the events between two scenes, in which one side was playing."""
    losses = losses_between(before, after, events)
    headlines = [event.headline for event in events if event.headline]
    manoeuvres = Manoeuvres(side, before, after, events)

    def deed(news: Headline, text: str) -> Deed:
        return Deed(side if news.side is None else news.side, news.art, text)

    cards = (news for news in headlines if news.kind is HeadlineKind.CARD)
    attacks = _attacks(before, events)
    deeds = [
        *sorted(describe_losses(losses, after), key=lambda each: each.side != side),
        *(deed(news, news.title) for news in headlines if news.kind in _NEWS),
        *manoeuvres.claims(),
        *(deed(card, f"{card.title}. {card.text}".rstrip(". ")) for card in cards),
        *_damage_done(attacks, losses),
        *_other_damage(before, after, attacks, losses),
        *manoeuvres.changes_of_place(),
        *_misses(attacks),
        *_delays(before, events),
        *manoeuvres.other_moves(),
    ]
    title = f"What {after.sides[side].name} just did"
    return Recap(side, title, tuple(deeds), trails_of(before, after, events))


def results_of(before: Scene, after: Scene, events: Sequence[Event]) -> list[Deed]:
    """Return what came of the attacks between two scenes, for the player who made them."""
    losses, attacks = losses_between(before, after, events), _attacks(before, events)
    harm = *describe_losses(losses, after), *_damage_done(attacks, losses)
    return [*harm, *_misses(attacks), *_delays(before, events)]


class _Attacks(NamedTuple):
    """What each squad did to each target, by the target's name, and what each squad took from attacks."""

    damage: dict[SceneSquad, Counter[str]]
    aimed_at: dict[SceneSquad, dict[str, None]]
    taken: Counter[SceneSquad]


def _attacks(scene: Scene, events: Sequence[Event]) -> _Attacks:
    damage, aimed_at, taken = attacks = _Attacks({}, {}, Counter())
    squads, shelled = squad_by_piece(scene), _TERRAIN
    for event in events:
        if isinstance(fired := event.effect, Fired):
            targets = [target.name for target in filter(None, map(squads.get, fired.targets))]
            shelled = _TERRAIN if targets else _terrain_hit_by(scene, fired)
            for shooter in filter(None, map(squads.get, fired.shooters)):
                aimed_at.setdefault(shooter, {}).update(dict.fromkeys(targets or [shelled]))
        for dealt in event.dealt:
            by, to = squads.get(dealt.by), squads.get(dealt.to or "")
            if by and dealt.amount:
                damage.setdefault(by, Counter())[to.name if to else shelled] += dealt.amount
            if by and to:
                taken[to] += dealt.amount
    return attacks


def _terrain_hit_by(scene: Scene, fired: Fired) -> str:
    """Return the name of the tallest piece of terrain at which some shots end."""
    terrain = terrain_of(scene.table)
    hit = [i for _, end in fired.lines for i in terrain.near(shapely.Point(end), _AT_ITS_WALL)]
    return max((terrain.pieces[i] for i in hit), key=lambda piece: piece.height).title if hit else _TERRAIN


def _damage_done(attacks: _Attacks, losses: list[Loss]) -> Iterator[Deed]:
    """Yield a line for each squad's damage to the targets of which it destroyed nothing."""
    for squad, amounts in attacks.damage.items():
        told = {loss.squad.name for loss in losses if loss.killer == squad}
        if rest := Counter({name: amount for name, amount in amounts.items() if name not in told}):
            yield Deed(squad.side, squad.art, f"{squad.name} did {rest.total()} damage to {and_list(rest)}")


def _other_damage(before: Scene, after: Scene, attacks: _Attacks, losses: list[Loss]) -> Iterator[Deed]:
    """Yield a line for each squad that was only hurt, and by no attack on it, as by falling masonry."""
    told = {loss.squad for loss in losses}
    for squad in squads_in(before):
        amount = before.health_of(squad.pieces) - after.health_of(squad.pieces) - attacks.taken[squad]
        if amount > 0 and squad not in told:
            yield Deed(squad.side, squad.art, f"{squad.name} took {amount} damage")


def _delays(scene: Scene, events: Sequence[Event]) -> Iterator[Deed]:
    squads = squad_by_piece(scene)
    for squad in filter(None, (squads.get(event.delayed) for event in events)):
        yield Deed(squad.side, squad.art, with_verb(squad.name, "has been delayed"))


def _misses(attacks: _Attacks) -> Iterator[Deed]:
    for squad, names in attacks.aimed_at.items():
        if unharmed := [name for name in names if name not in attacks.damage.get(squad, ())]:
            yield Deed(squad.side, squad.art, f"{squad.name} did no harm to {and_list(unharmed)}")
