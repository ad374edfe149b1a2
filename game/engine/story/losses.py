"""Who was lost between two scenes, and to whom."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from game.engine.events import Event
from game.engine.scene import Scene
from game.engine.scene_squads import SceneSquad, squad_by_piece
from game.words import and_list


class Loss(NamedTuple):
    """Some models of one squad that are gone."""

    squad: SceneSquad
    pieces: tuple[str, ...]
    killer: SceneSquad | None = None  # None if a hazard took them, or they went down with their transport
    cause: str = ""  # the hazard that took them, such as "to falling masonry", if that is known

    @property
    def words(self) -> str:
        return self.squad.name_models(len(self.pieces))


class Deed(NamedTuple):
    """One line on what a side or a squad did."""

    side: int
    art: str
    text: str


def losses_between(before: Scene, after: Scene, events: Sequence[Event] = ()) -> list[Loss]:
    """Return what is gone from one scene to a later one. With the events between, each has its cause."""
    squads = squad_by_piece(before)
    attackers, damage = _attacks(events, squads)
    causes = {piece: event.mishap.cause for event in events if event.mishap for piece in event.mishap.pieces}
    gone: dict[tuple[SceneSquad, SceneSquad | None, str], list[str]] = {}
    for piece, squad in squads.items():
        if piece not in after.tokens:
            # Where the owner picks the casualties, the damage is noted against any model of the squad.
            is_all_by_enemy = damage[squad] >= before.health_of(squad.pieces) - after.health_of(squad.pieces)
            killer = attackers.get(piece) or (attackers.get(squad) if is_all_by_enemy else None)
            cause = causes.get(piece, "")
            gone.setdefault((squad, None if cause else killer, cause), []).append(piece)
    return [Loss(squad, tuple(pieces), killer, cause) for (squad, killer, cause), pieces in gone.items()]


def describe_losses(losses: Iterable[Loss], scene: Scene) -> list[Deed]:
    """Return a line for each squad that destroyed something, and for each side's other losses by cause."""
    by_killer: dict[SceneSquad, list[Loss]] = {}
    by_cause: dict[tuple[int, str], list[Loss]] = {}
    for loss in losses:
        if loss.killer:
            by_killer.setdefault(loss.killer, []).append(loss)
        else:
            by_cause.setdefault((loss.squad.side, loss.cause), []).append(loss)
    kills = [
        Deed(killer.side, killer.art, f"{killer.name} destroyed {list_losses(lost)}")
        for killer, lost in by_killer.items()
    ]
    others = [
        Deed(side, lost[0].squad.art, f"{scene.sides[side].name} lost {list_losses(lost)} {cause}".rstrip())
        for (side, cause), lost in by_cause.items()
    ]
    return kills + others


def list_losses(losses: Iterable[Loss]) -> str:
    """Return such words as "Condor A and 2 Sabres". Lone models come first, and like ones add up."""
    counts: dict[str, tuple[SceneSquad, int]] = {}
    for squad, pieces, *_ in sorted(losses, key=lambda loss: loss.squad.full_strength > 1):
        kind = squad.noun if squad.noun and squad.full_strength > 1 else squad.name
        first, count = counts.get(kind, (squad, 0))
        counts[kind] = first, count + len(pieces)
    return and_list(squad.name_models(count) for squad, count in counts.values())


def _attacks(
    events: Iterable[Event], squads: Mapping[str, SceneSquad]
) -> tuple[dict[str | SceneSquad, SceneSquad], Counter[SceneSquad]]:
    """Return the last enemy to damage each piece and squad, and what each squad took from enemies."""
    attackers, damage = dict[str | SceneSquad, SceneSquad](), Counter[SceneSquad]()
    for event in events:
        for dealt in event.dealt:
            by, to = squads.get(dealt.by), squads.get(dealt.to or "")
            if by and to and dealt.to and by.side != to.side:
                attackers[dealt.to] = attackers[to] = by
                damage[to] += dealt.amount
    return attackers, damage
