"""Who was lost between two scenes, and to whom."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from game.engine.events import Event
from game.engine.scene import RosterRow, Scene
from game.words import and_list, count_of, is_plural


class Squad(NamedTuple):
    """A squad as a scene's roster has it."""

    side: int
    name: str
    art: str
    pieces: tuple[str, ...]  # those that are alive
    full_strength: int
    noun: str = ""  # what one of its models is called, if they are all alike

    def some(self, count: int) -> str:
        """Return words for some of its models: "Condor A", "2 Sabres" or "2 models of Boyz 1"."""
        if self.noun and self.full_strength > 1:
            is_one_of_many = count == 1 and is_plural(self.noun)
            return f"1 of the {self.noun}" if is_one_of_many else count_of(count, self.noun)
        return self.name if count >= self.full_strength else f"{count_of(count, 'model')} of {self.name}"


class Loss(NamedTuple):
    """Some models of one squad that are gone."""

    squad: Squad
    pieces: tuple[str, ...]
    killer: Squad | None = None  # None if a hazard took them, or they went down with their transport

    @property
    def words(self) -> str:
        return self.squad.some(len(self.pieces))


class Deed(NamedTuple):
    """One line on what a side or a squad did."""

    side: int
    art: str
    text: str


def squads_in(scene: Scene) -> Iterator[Squad]:
    """Yield both sides' living squads."""
    for side, info in enumerate(scene.sides):
        for group in info.roster:
            if not group.is_one_squad:
                yield from (_squad(scene, side, row.name, [row]) for row in group.rows if row.pieces)
            elif group.rows:
                yield _squad(scene, side, group.title, [*group.rows, *group.lost])


def squad_by_piece(scene: Scene) -> dict[str, Squad]:
    return {piece: squad for squad in squads_in(scene) for piece in squad.pieces}


def losses_between(before: Scene, after: Scene, events: Iterable[Event] = ()) -> list[Loss]:
    """Return what is gone from one scene to a later one. With the events between, each has its killer."""
    squads = squad_by_piece(before)
    attackers, damage = _attacks(events, squads)
    gone: dict[tuple[Squad, Squad | None], list[str]] = {}
    for piece, squad in squads.items():
        if piece not in after.tokens:
            # Where the owner picks the casualties, the damage is noted against any model of the squad.
            is_all_by_enemy = damage[squad] >= before.health_of(squad.pieces) - after.health_of(squad.pieces)
            killer = attackers.get(piece) or (attackers.get(squad) if is_all_by_enemy else None)
            gone.setdefault((squad, killer), []).append(piece)
    return [Loss(squad, tuple(pieces), killer) for (squad, killer), pieces in gone.items()]


def describe_losses(losses: Iterable[Loss], scene: Scene) -> list[Deed]:
    """Return a line for each squad that destroyed something, and one for each side's other losses."""
    by_killer: dict[Squad, list[Loss]] = {}
    by_side: dict[int, list[Loss]] = {}
    for loss in losses:
        if loss.killer:
            by_killer.setdefault(loss.killer, []).append(loss)
        else:
            by_side.setdefault(loss.squad.side, []).append(loss)
    kills = [
        Deed(killer.side, killer.art, f"{killer.name} destroyed {list_losses(lost)}")
        for killer, lost in by_killer.items()
    ]
    others = [
        Deed(side, lost[0].squad.art, f"{scene.sides[side].name} lost {list_losses(lost)}")
        for side, lost in by_side.items()
    ]
    return kills + others


def list_losses(losses: Iterable[Loss]) -> str:
    """Return such words as "Condor A and 2 Sabres". Lone models come first, and like ones add up."""
    counts: dict[str, tuple[Squad, int]] = {}
    for squad, pieces, _ in sorted(losses, key=lambda loss: loss.squad.full_strength > 1):
        kind = squad.noun if squad.noun and squad.full_strength > 1 else squad.name
        first, count = counts.get(kind, (squad, 0))
        counts[kind] = first, count + len(pieces)
    return and_list(squad.some(count) for squad, count in counts.values())


def _squad(scene: Scene, side: int, name: str, rows: list[RosterRow]) -> Squad:
    pieces = tuple(piece for row in rows for piece in row.pieces)
    commonest = max(rows, key=lambda row: len(row.pieces))
    art = commonest.art or scene.tokens[pieces[0]].art
    full_strength = sum(row.full_strength for row in rows) or len(pieces)
    return Squad(side, name, art, pieces, full_strength, commonest.noun)


def _attacks(
    events: Iterable[Event], squads: Mapping[str, Squad]
) -> tuple[dict[str | Squad, Squad], Counter[Squad]]:
    """Return the last enemy to damage each piece and squad, and what each squad took from enemies."""
    attackers, damage = dict[str | Squad, Squad](), Counter[Squad]()
    for event in events:
        for dealt in event.dealt:
            by, to = squads.get(dealt.by), squads.get(dealt.to or "")
            if by and to and dealt.to and by.side != to.side:
                attackers[dealt.to] = attackers[to] = by
                damage[to] += dealt.amount
    return attackers, damage
