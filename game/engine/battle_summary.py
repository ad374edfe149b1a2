"""What a replay adds up to: the score by turn, the damage by squad, the dice, and an account of each turn."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise, product, takewhile
from typing import NamedTuple

from game.engine.events import Event, Fired, Moved
from game.engine.luck import FaceCounts, Luck, luck_of
from game.engine.replay import SET_UP, Chapter, Replay, ReplayTurn
from game.engine.scene import RosterRow, Scene
from game.engine.sides import Pair
from game.table.measure import length


class ScoreSeries(NamedTuple):
    """One line of the score, turn by turn."""

    label: str
    figures: tuple[Pair, ...]  # both sides' figures at the end of each turn


class SquadRecord(NamedTuple):
    """A squad as it first appeared in the roster."""

    side: int
    name: str
    full_name: str
    pieces: tuple[str, ...]  # the pieces that it started with
    group: str  # the title of its group in the roster
    depth: int  # how many transports it started inside


class DamageSummary(NamedTuple):
    """The damage that one squad dealt and took over a game."""

    squad: SquadRecord
    dealt: int  # damage that its attacks did to the enemy
    to_terrain: int  # damage that it did to terrain
    taken: int  # damage that it took, from every cause
    left: int  # how many of its pieces are left

    @property
    def fate(self) -> str:
        """Such words as "2 of 3" for the pieces that are left, or "lost"."""
        return f"{self.left} of {len(self.squad.pieces)}" if self.left else "lost"


class AccountParagraph(NamedTuple):
    """A paragraph of a turn's account."""

    title: str
    text: str
    side: int | None = None


@dataclass(frozen=True)
class BattleSummary:
    """The statistics and the written account of a replay, for the charts and the battle report."""

    replay: Replay

    @property
    def final(self) -> Scene:
        """The scene at the end of the replay."""
        return self.replay.scene(self.replay.last)

    @property
    def headline(self) -> str:
        return self.replay.outcome.headline if self.replay.outcome else "The battle so far"

    @cached_property
    def turns(self) -> tuple[ReplayTurn, ...]:
        return tuple(turn for turn in self.replay.turns if turn.number != SET_UP)

    @cached_property
    def victory_points(self) -> ScoreSeries:
        return ScoreSeries("Victory points", tuple(self.replay.scene(turn.end).vp for turn in self.turns))

    @cached_property
    def tallies(self) -> tuple[ScoreSeries, ...]:
        """The rows of the tally in which something happened, without repeats of each other or the total."""
        by_turn = [_figures(self.replay.scene(turn.end)) for turn in self.turns]
        labels = dict.fromkeys(label for figures in reversed(by_turn) for label in figures)
        first_labels = {self.victory_points.figures: ""}
        for label in labels:
            first_labels.setdefault(tuple(figures.get(label, (0, 0)) for figures in by_turn), label)
        return tuple(
            ScoreSeries(label, row) for row, label in first_labels.items() if label and any(map(any, row))
        )

    @cached_property
    def squads(self) -> tuple[SquadRecord, ...]:
        """Both sides' squads, each as it first appears in a roster."""
        squads: list[SquadRecord] = []
        known: set[str] = set()
        for (position, scene), side in product(enumerate(self._scenes), (0, 1)):
            for group in scene.sides[side].roster:
                pieces = group.pieces
                rows = [RosterRow(group.title, pieces)] if group.is_one_squad and pieces else group.rows
                for row in (row for row in rows if known.isdisjoint(row.pieces)):
                    unit = _common_prefix(
                        [self.replay.card(position, piece).title for piece in row.pieces[:2]]
                    )
                    squads.append(SquadRecord(side, row.name, unit, row.pieces, group.title, row.depth))
                    known.update(row.pieces)
        return tuple(squads)

    @cached_property
    def damage_summaries(self) -> tuple[DamageSummary, ...]:
        """Each squad's damage.

        Damage taken is read from the positions, so it has every cause, and saves of any age have it.
        """
        dealt = self._damage_dealt(self.replay.events(0, self.replay.last))
        return tuple(
            DamageSummary(
                squad,
                sum(amount for (by, to), amount in dealt.items() if by == squad and to),
                dealt[squad, None],
                sum(
                    max(before - after, 0)
                    for before, after in pairwise(scene.health_of(squad.pieces) for scene in self._scenes)
                ),
                _count_alive(self.final, squad),
            )
            for squad in self.squads
        )

    @cached_property
    def luck(self) -> tuple[Luck, Luck]:
        events = self.replay.events(0, self.replay.last)
        return luck_of(events, 0), luck_of(events, 1)

    @cached_property
    def all_dice(self) -> FaceCounts:
        """The faces of both sides' dice, and of those that were nobody's."""
        return FaceCounts.of(self.replay.events(0, self.replay.last))

    @cached_property
    def unrecorded_until(self) -> int | None:
        """The last turn played by a release that did not yet note whose dice and damage were whose."""
        for position in reversed(range(self.replay.last)):
            if not _is_recorded(self.replay.events(position, position + 1)):
                return self.replay.scene(position).turn
        return None

    def side_summary(self, side: int) -> AccountParagraph:
        """Return a paragraph on one side's losses, best squad and luck."""
        damages = [damage for damage in self.damage_summaries if damage.squad.side == side]
        rolls = self.luck[side].overall
        began = sum(len(damage.squad.pieces) for damage in damages)
        left = sum(damage.left for damage in damages)
        lines = [f"Models lost: {began - left} of {began}."]
        if (best := max(damages, key=lambda damage: damage.dealt, default=None)) and best.dealt:
            lines.append(f"Most damage dealt: {best.squad.name}, {best.dealt}.")
        if rolls.ways:
            lines.append(f"Dice: {rolls.verdict.lower()}.")
        return AccountParagraph(self.final.sides[side].name, " ".join(lines), side)

    def account(self, turn: ReplayTurn) -> list[AccountParagraph]:
        """Return a paragraph for each chapter of a turn, and one on how the score changed."""
        entries = [
            AccountParagraph(chapter.title, self._describe(chapter), chapter.side)
            for chapter in turn.chapters
        ]
        before, after = (_figures(self.replay.scene(position)) for position in (turn.start, turn.end))
        first, second = self.final.sides
        changes = [
            f"{label}: {first.name} {figures[0]}, {second.name} {figures[1]}."
            for label, figures in after.items()
            if figures != before.get(label, (0, 0))
        ]
        return [entry for entry in (*entries, AccountParagraph("The tally", " ".join(changes))) if entry.text]

    @cached_property
    def _scenes(self) -> list[Scene]:
        return [self.replay.scene(position) for position in range(self.replay.last + 1)]

    @cached_property
    def _squad_of(self) -> dict[str, SquadRecord]:
        return {piece: squad for squad in self.squads for piece in squad.pieces}

    def _damage_dealt(self, events: Iterable[Event]) -> Counter[tuple[SquadRecord, SquadRecord | None]]:
        """Total the damage by attacker and target, which is None for terrain. Friendly fire is left out."""
        totals = Counter[tuple[SquadRecord, SquadRecord | None]]()
        for dealt in chain.from_iterable(event.dealt for event in events):
            by, to = self._squad_of.get(dealt.by), self._squad_of.get(dealt.to or "")
            if by and (dealt.to is None or (to and to.side != by.side)):
                totals[by, to] += dealt.amount
        return totals

    def _describe(self, chapter: Chapter) -> str:
        """Sum up an activation. The phases around activations are short enough to quote from the log."""
        events = self.replay.events(chapter.start, chapter.end)
        lines = (
            _headlines(events) if chapter.side is None else list(self._describe_activation(chapter, events))
        )
        return " ".join(f"{line.rstrip('.')}." for line in (*lines, *self._describe_losses(chapter)))

    def _describe_activation(self, chapter: Chapter, events: list[Event]) -> Iterator[str]:
        replay, scene = self.replay, self.replay.scene(chapter.end)
        begun = next(filter(replay.acting, range(chapter.start, chapter.end + 1)))
        yield from _headlines(replay.events(chapter.start, max(begun - 1, chapter.start)))  # such as cards
        routes = (
            route for event in events if isinstance(event.effect, Moved) for route in event.effect.routes
        )
        movers = (self._squad_of.get(route.piece) for route in routes if length(route.path))
        if names := dict.fromkeys(squad.name for squad in movers if squad and squad.side == chapter.side):
            yield f"On the move: {', '.join(names)}"
        dealt = self._damage_dealt(events)
        for squad in dict.fromkeys(by for by, _ in dealt):
            hits = [
                f"{amount} to {to.name if to else 'terrain'}"
                for (by, to), amount in dealt.items()
                if by == squad
            ]
            yield f"Damage by {squad.name}: {', '.join(hits)}"
        if not dealt and any(isinstance(event.effect, Fired) for event in events):
            yield "Shots are fired, to no effect" if _is_recorded(events) else "Shots are fired"
        elif not dealt and not names:
            is_set_down = any(isinstance(event.effect, Moved) for event in events)
            yield from _headlines(events) if is_set_down else ["Nothing moves or shoots"]
        scoring = {row.rule for row in scene.tally} | {row.rule for row in scene.standing}
        yield from _headlines(event for event in events if event.rule in scoring)

    def _describe_losses(self, chapter: Chapter) -> Iterator[str]:
        before, after = self.replay.scene(chapter.start), self.replay.scene(chapter.end)
        for side, info in enumerate(after.sides):
            lost = [
                squad.name if count == len(squad.pieces) else f"{count} of {squad.name}"
                for squad in self.squads
                if squad.side == side
                and (count := _count_alive(before, squad) - _count_alive(after, squad)) > 0
            ]
            if lost:
                yield f"{info.name} loses {', '.join(lost)}"


def _is_recorded(events: list[Event]) -> bool:
    """Return False for shots that were rolled with no note of whose dice and damage they were."""
    has_shots = any(isinstance(event.effect, Fired) for event in events)
    has_dice = any(event.dice for event in events)
    return not (has_shots and has_dice) or any(event.stakes or event.dealt for event in events)


def _headlines(events: Iterable[Event]) -> list[str]:
    return [event.text for event in events if event.text and event.rule and not event.detail]


def _common_prefix(titles: list[str]) -> str:
    """Return what some pieces' titles start with, which leaves out each piece's number."""
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*titles, strict=False))
    return "".join(letters[0] for letters in alike).rstrip()


def _count_alive(scene: Scene, squad: SquadRecord) -> int:
    return sum(piece in scene.tokens for piece in squad.pieces)


def _figures(scene: Scene) -> dict[str, Pair]:
    """Return both sides' figures in each row of the tally, by the row's label."""
    return {row.label: row.figures for row in scene.tally}
