"""The story of a finished battle: its turning point, each side's best squad, and its headlines."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.engine.battle_summary import BattleSummary, DamageSummary
from game.engine.events import HeadlineKind
from game.engine.replay import Replay
from game.engine.scene import Scene
from game.engine.scene_squads import squad_by_piece
from game.engine.sides import Pair, leading_side
from game.engine.story.losses import Loss, describe_losses, list_losses, losses_between
from game.engine.story.scoring import leads_in_vain, sources_of_lead, vp_changes
from game.engine.story.turn_report import name_all
from game.words import and_list, count_of, possessive_of

_EARLY_TURNS = 2  # the only side to lead did so throughout, if it went ahead within these


class Highlight(NamedTuple):
    """One part of the story, and where the replay shows it."""

    title: str
    text: str
    position: int | None = None  # where the step that it tells of starts, or None with nothing to show
    when: str = ""  # such as "Turn 3"
    side: int | None = None
    art: str = ""
    kind: HeadlineKind | None = None
    event: int = 0  # the index among the step's events of the one that brought the news


class Lead(NamedTuple):
    """How far the first side was ahead at each position from the end of the set-up. Behind is negative."""

    measure: str  # "VP", or the name of the tie-break if that settled the game
    start: int  # the position of the first figure
    figures: tuple[int, ...]


@dataclass(frozen=True)
class ResultStory:
    """Works a story out from the positions of a replay, so that a save of any age has one."""

    summary: BattleSummary

    @cached_property
    def lead(self) -> Lead:
        replay, final = self._replay, self.summary.final
        start = self.summary.turns[0].start if self.summary.turns else replay.last
        scenes = [replay.scene(position) for position in range(start, replay.last + 1)]
        measure = final.tie_break.label if final.tie_break and self._is_told_by_tie_break else "VP"
        return Lead(measure, start, tuple(first - second for first, second in map(self._score, scenes)))

    @cached_property
    def turning_point(self) -> Highlight:
        """The step in which the winner went ahead for good, or whatever is true instead of that."""
        outcome, lead = self._replay.outcome, self.lead
        leaders = [leading_side((figure, 0)) for figure in lead.figures]
        winner, names = outcome.winner if outcome else None, [side.name for side in self.summary.final.sides]
        # The index of the step since which the lead has not changed hands.
        settled = next((i for i in reversed(range(len(leaders))) if leaders[i] != leaders[-1]), None)
        if not self.summary.turns:
            word = self.summary.final.turn_word.lower()
            return Highlight("No battle was fought", f"The game ended before its first {word}.")
        if settled is None and leaders[-1] is None:
            return Highlight("Nobody ever led", "The sides were level from first to last.")
        if settled is None:
            leader = names[leaders[-1] or 0]
            text = " ".join(["The lead never changed hands.", *self._describe_end(None)])
            return Highlight(f"{leader} led throughout", text, side=leaders[-1])
        if (side := leaders[-1]) is None:
            side = 1 - (leaders[settled] or 0)
            title = f"{names[side]} drew level"
        elif side != winner:
            title = f"{names[side]} led on {lead.measure}, and still lost"
        elif self._is_told_by_tie_break:
            title = f"{names[side]} won the tie-break, on {lead.measure}"
        elif lead.start + settled == self._replay.last - 1:
            title = f"{names[side]} won at the last, on {sources_of_lead(self.summary.final, side)[0]}"
        elif 1 - side in leaders:
            title = f"{names[side]} came from behind"
        elif side not in leaders[:settled]:
            turns_before = self._replay.scene(lead.start + settled).turn - self._replay.scene(lead.start).turn
            is_early = turns_before < _EARLY_TURNS
            title = f"{names[side]} {'led throughout' if is_early else 'broke the deadlock'}"
        else:
            title = f"{names[side]} never trailed on {lead.measure}"
        position = lead.start + settled
        high, low = sorted(self._score(self._replay.scene(position + 1)), reverse=True)
        score = f"{high} all" if high == low else f"{high}–{low}"
        made = f"That made it {score} in {lead.measure}."
        text = " ".join([*self._describe_step(position, side), made, *self._describe_end(position)])
        return Highlight(title, text, position, self._when(position), side)

    @property
    def turning_caption(self) -> str:
        """The heading of `turning_point`. A game in which only one side ever led did not turn."""
        has_turned = min(self.lead.figures) < 0 < max(self.lead.figures)
        return "The turning point" if has_turned else "How it went"

    @cached_property
    def best_squads(self) -> tuple[Highlight, Highlight]:
        """The squad of each side that did the most damage to the enemy, with its deeds."""
        return self._best_squad(0), self._best_squad(1)

    def _best_squad(self, side: int) -> Highlight:
        own = [damage for damage in self.summary.damage_summaries if damage.squad.side == side]
        best = max(own, key=lambda damage: (damage.dealt, len(self._kills_of(damage))), default=None)
        if best is None or not best.dealt:
            if self.summary.unrecorded_until is None:
                return Highlight("No best squad", "None of them did any damage to the enemy.", side=side)
            return Highlight("No best squad", "This save does not say who dealt the damage.", side=side)
        kills = self._kills_of(best)
        deeds = f"Destroyed {list_losses(kills)}, dealing" if kills else "Dealt"
        text = f"{deeds} {best.dealt} damage. {_fate(best)}."
        position = self._best_step(best)
        squads = squad_by_piece(self._replay.scene(position))
        art = next((squads[piece].art for piece in best.squad.pieces if piece in squads), "")
        return Highlight(best.squad.name, text, position, self._when(position), side, art)

    @cached_property
    def heaviest_blow(self) -> Highlight | None:
        """The step in which one side lost the most: by the tie-break if there is one, or else in models."""

        def weight(position: int) -> int:
            before, after = (self._replay.scene(position + i).tie_break for i in (0, 1))
            if before and after:
                return max(now - then for then, now in zip(before.figures, after.figures, strict=True))
            return sum(len(loss.pieces) for loss in self.losses[position])

        if (position := max(self.losses, key=weight, default=None)) is None:
            return None
        first, *rest = describe_losses(self.losses[position], self.summary.final)
        text = " ".join(f"{deed.text}." for deed in rest)
        return Highlight(first.text, text, position, self._when(position), first.side, first.art)

    @cached_property
    def losses(self) -> dict[int, list[Loss]]:
        """The losses in each step that had any, by the position at which it starts."""
        replay = self._replay
        return {
            position: list(self._losses_in(position))
            for position in range(replay.last)
            if replay.scene(position).tokens.keys() - replay.scene(position + 1).tokens.keys()
        }

    @cached_property
    def commanders_lost(self) -> tuple[Highlight, ...]:
        return tuple(highlight for highlight in self._news if highlight.kind is HeadlineKind.COMMANDER_KILLED)

    @cached_property
    def headlines(self) -> tuple[Highlight, ...]:
        """All the other news, in order."""
        return tuple(
            highlight for highlight in self._news if highlight.kind is not HeadlineKind.COMMANDER_KILLED
        )

    @property
    def _replay(self) -> Replay:
        return self.summary.replay

    @property
    def _is_told_by_tie_break(self) -> bool:
        """Whether the tie-break settled the game, or is all that there is to tell since nobody scored."""
        final, outcome = self.summary.final, self._replay.outcome
        if final.tie_break is None or final.vp[0] != final.vp[1]:
            return False
        has_scored = any(any(vp) for vp in self.summary.victory_points.figures)
        is_winners = outcome is not None and outcome.winner == leading_side(final.tie_break.figures)
        return any(final.tie_break.figures) and (is_winners or not has_scored)

    def _score(self, scene: Scene) -> Pair:
        return scene.tie_break.figures if scene.tie_break and self._is_told_by_tie_break else scene.vp

    def _losses_in(self, position: int) -> Iterator[Loss]:
        """Yield a step's losses. Their killers may have fired in an earlier step, since the last casualty."""
        replay = self._replay
        before, after = replay.scene(position), replay.scene(position + 1)
        for squad in dict.fromkeys(loss.squad for loss in losses_between(before, after)):
            since, health = position, before.health_of(squad.pieces)
            while since and replay.scene(since - 1).health_of(squad.pieces) == health:
                since -= 1
            losses = losses_between(before, after, replay.events(since, position + 1))
            yield from (loss for loss in losses if loss.squad == squad)

    @cached_property
    def _news(self) -> list[Highlight]:
        """Each step's headlines. For a step that logged none, the commanders and squads that it lost."""
        highlights: list[Highlight] = []
        for position in range(self._replay.last):
            events = self._replay.events(position, position + 1)
            when = self._when(position)
            logged = [
                Highlight(news.title, news.text, position, when, news.side, news.art, news.kind, index)
                for index, event in enumerate(events)
                if (news := event.headline) and news.is_retold
            ]
            highlights += logged or self._news_of_losses(position)
        return highlights

    def _news_of_losses(self, position: int) -> Iterator[Highlight]:
        after = self._replay.scene(position + 1)
        for squad, pieces, killer, _ in self.losses.get(position, ()):
            cause = f"Lost to {killer.name}." if killer else ""
            if self._commanders.intersection(pieces):
                title = f"{possessive_of(after.sides[squad.side].name)} commander is killed"
                kind, cause = HeadlineKind.COMMANDER_KILLED, f"{squad.name}. {cause}".strip()
            elif not any(piece in after.tokens for piece in squad.pieces):
                title, kind = f"{squad.name} destroyed", HeadlineKind.SQUAD_DESTROYED
            else:
                continue
            yield Highlight(title, cause, position, self._when(position), squad.side, squad.art, kind)

    @cached_property
    def _commanders(self) -> set[str]:
        """The pieces that are commanders. A badge on a roof may only stand for one."""
        tokens = self._replay.scene(0).tokens.values()
        return {token.id for token in tokens if token.commander and not (token.indoors and token.at)}

    def _kills_of(self, damage: DamageSummary) -> list[Loss]:
        every = (loss for losses in self.losses.values() for loss in losses)
        return [loss for loss in every if loss.killer and loss.killer.pieces[0] in damage.squad.pieces]

    def _best_step(self, damage: DamageSummary) -> int:
        """Return the position before the step in which a squad did the most damage to models."""
        amounts = Counter[int]()
        for position in range(self._replay.last):
            for event in self._replay.events(position, position + 1):
                own = (dealt for dealt in event.dealt if dealt.to and dealt.by in damage.squad.pieces)
                amounts[position] += sum(dealt.amount for dealt in own)
        return amounts.most_common(1)[0][0]

    def _describe_step(self, position: int, side: int) -> list[str]:
        """Return sentences on how the score changed in a step: what was lost or held, and what that gave."""
        before, after = self._replay.scene(position), self._replay.scene(position + 1)
        lines = [deed.text for deed in describe_losses(self.losses.get(position, ()), after)]
        held = [holding for holding in after.holdings if holding.side == side]
        if held and after.turn > before.turn:
            lines = [f"{after.sides[side].name} ended {self._when(position).lower()} with {name_all(held)}"]
        return [*(f"{line}." for line in lines), *vp_changes(before, after)]

    def _describe_end(self, told: int | None) -> Iterator[str]:
        """Yield sentences on what made the difference in the end, beyond the step at the position `told`."""
        final = self.summary.final
        if (side := leading_side(self._score(final))) is None:
            yield "They ended level."
            return
        name, (high, low) = final.sides[side].name, sorted(self._score(final), reverse=True)
        if self._is_told_by_tie_break:
            yield f"With the VP level, {name} ended ahead on {self.lead.measure}, {high}–{low}."
            return
        if told != self._replay.last - 1:
            yield f"{name} ended {high - low} VP ahead, for {and_list(sources_of_lead(final, side))}."
        yield from leads_in_vain(final, 1 - side)

    def _when(self, position: int) -> str:
        scene = self._replay.scene(position)
        return "Set-up" if scene.is_setting_up else f"{scene.turn_word} {scene.turn}"


def _fate(damage: DamageSummary) -> str:
    size = len(damage.squad.pieces)
    if not damage.left:
        return "Did not survive"
    return "Survived" if size == 1 else f"{damage.left} of {count_of(size, 'model')} survived"
