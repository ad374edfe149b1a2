"""The coach: one line the first time that a rule matters, and a nudge before a typical blunder."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct

from game.engine.answers import Answer
from game.engine.events import Event
from game.engine.game import Game
from game.engine.marks import Report
from game.engine.verdict import Verdict
from game.files.reading import read_toml, shaped
from game.folders import bundled
from game.rules.eggzone.battle import Battle
from game.rules.field_setup.field import Field
from game.teach.blunders import BLUNDERS, Blunder
from game.teach.reference import entry_for


class Tip(NamedTuple):
    rule: str
    text: str


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    foremost: tuple[str, ...]
    lines: dict[str, str]  # by paragraph
    decisions: dict[str, str]  # a paragraph, by how a prompt's key starts


@cache
def script() -> Script:
    path = bundled("assets", "coach.toml")
    return shaped(path, read_toml(path), Script)


class Coach:
    """One to a game. `told` holds the paragraphs already explained, and outlasts it."""

    def __init__(self, told: Iterable[str]) -> None:
        self.told = set(told)
        self._nudged: set[tuple[Blunder, int, int]] = set()  # with the side and the turn

    def tip(
        self,
        game: Game[Any],
        events: Sequence[Event] = (),
        refusal: Verdict | None = None,
        report: Report | None = None,
    ) -> Tip | None:
        """The most pressing rule that has yet to be explained, which then counts as told."""
        for cited in _rules_in_play(game, events, refusal, report):
            rule = entry_for(game.ruleset.name, cited)
            if rule in script().lines and rule not in self.told:
                self.told.add(rule)
                return Tip(rule, script().lines[rule])
        return None

    def nudge(self, game: Game[Any], answer: Answer) -> Verdict | None:
        """Why to think again, in a verdict that still allows the answer. Each kind comes once a turn."""
        battle, decision = game.now, game.decision
        if not isinstance(battle, Battle) or decision is None or not decision.check(answer):
            return None
        for blunder in BLUNDERS:
            occasion = blunder, decision.prompt.side, battle.state.turn
            if occasion not in self._nudged and (verdict := blunder(battle, decision, answer)):
                self._nudged.add(occasion)
                return verdict
        return None


def _rules_in_play(
    game: Game[Any], events: Sequence[Event], refusal: Verdict | None, report: Report | None
) -> Iterator[str]:
    """The most pressing first."""
    if refusal is not None:
        yield refusal.rule
    cited = [rule for event in events for rule in (event.rule, *event.also)]
    if game.decision is not None:
        words, about = game.decision.prompt.key.split(" "), script().decisions
        cited.append(about.get(" ".join(words[:2])) or about.get(words[0], ""))
        yield from (
            _mission(game.now, game.decision.prompt.side) if game.decision.prompt.picks_who_acts else ()
        )
    cited += [row.rule for row in report.rows] if report else []
    yield from (rule for rule in script().foremost if rule in cited)
    yield from cited


def _mission(now: object, side: int) -> Iterator[str]:
    """It matters from the first activation, long before anything cites it."""
    if isinstance(now, Field):
        yield from (own.goal.rule for own in now.state.missions if side in own.sides)
    elif isinstance(now, Battle):
        kinds = {"9.4.3": now.focal_points, "9.2.1": now.state.objectives, "9.3.1": now.state.intel_markers}
        yield from (rule for rule, things in kinds.items() if things)
