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
from game.teach.blunders import BLUNDERS, Blunder
from game.teach.reference import entry_for


class Tip(NamedTuple):
    rule: str
    text: str


class Script(Struct, frozen=True, forbid_unknown_fields=True):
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
    for event in events:
        yield from (event.rule, *event.also)
    if game.decision is not None:
        words, about = game.decision.prompt.key.split(" "), script().decisions
        yield about.get(" ".join(words[:2])) or about.get(words[0], "")
    if report is not None:
        yield from (row.rule for row in report.rows)
