"""The coach, which explains a rule in one line when it first matters, and warns of typical blunders."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct

from game import registry
from game.engine.answers import Answer
from game.engine.decisions import Prompt
from game.engine.events import Event
from game.engine.marks import Report
from game.engine.verdict import Verdict
from game.files.reading import read_toml, validate
from game.match.orders.forecast import Forecast
from game.match.view import SideView
from game.teach.reference import entry_for
from game.teach.subject import Blunder, Subject


class Tip(NamedTuple):
    """A tip is the coach's one-line explanation of a rule."""

    rule: str
    text: str


class CoachScript(Struct, frozen=True, forbid_unknown_fields=True):
    """What the coach says in one game, as read from that game's file in `assets/coach`."""

    foremost: tuple[str, ...] = ()  # the rules to explain first, when several apply at once
    lines: dict[str, str] = {}  # the explanation of each rule, by its number, for `Subject.fill`
    decisions: dict[str, str] = {}  # the number of the rule that each kind of prompt is about


@cache
def coach_script(game: str) -> CoachScript:
    """Return the coach's script for a game. It is empty if the game has none."""
    subject = registry.system_of(game).subject
    path = subject.asset("coach") if subject else None
    return validate(path, read_toml(path), CoachScript) if path else CoachScript()


class Coach:
    """The coach of one battle. The battle screen asks it for a `tip` as play goes on, and for a `nudge`.

    `told` holds the numbers of the rules already explained. It is saved with the player's progress, so that
    no rule is explained again in a later battle.
    """

    def __init__(self, told: Iterable[str]) -> None:
        self.told = set(told)
        self._nudged: set[tuple[Blunder[Any], int, int]] = set()  # each warning given: blunder, side, turn

    def tip(
        self,
        view: SideView,
        events: Sequence[Event] = (),
        refusal: Verdict | None = None,
        report: Report | None = None,
        drafted: Sequence[Prompt] = (),
    ) -> Tip | None:
        """Return a tip on the most pressing rule that has not been explained, and count that rule as told.

        `drafted` has the prompts that an order answers, starting with that of the part in focus.
        """
        if (subject := registry.system_of(view.ruleset.name).subject) is None:
            return None
        lines = coach_script(subject.name).lines
        for cited in _rules_in_play(subject, view, events, refusal, report, drafted):
            rule = entry_for(view.ruleset.name, cited)
            if rule in lines and rule not in self.told:
                self.told.add(rule)
                return Tip(rule, subject.fill(lines[rule], view.house_rules))
        return None

    def nudge(self, view: SideView | Forecast, answer: Answer) -> Verdict | None:
        """Return a warning if an answer is legal but a typical blunder, as a verdict that allows it.

        A side is warned of each kind of blunder only once a turn.
        """
        subject, decision = registry.system_of(view.ruleset.name).subject, view.decision
        if subject is None or decision is None or not decision.check(answer):
            return None
        turn = view.scene.turn
        for blunder in subject.blunders:
            occasion = blunder, decision.prompt.side, turn
            if occasion not in self._nudged and (verdict := blunder(view.now, decision, answer)):
                self._nudged.add(occasion)
                return verdict
        return None


def _rules_in_play(
    subject: Subject[Any, Any],
    view: SideView,
    events: Sequence[Event],
    refusal: Verdict | None,
    report: Report | None,
    drafted: Sequence[Prompt],
) -> Iterator[str]:
    """Yield the numbers of the rules that bear on this moment, the most pressing first."""
    if refusal is not None:
        yield refusal.rule
    cited = [rule for event in events for rule in (event.rule, *event.also)]
    prompts = [*drafted, view.decision.prompt] if view.decision else []
    asked_about = [coach_script(subject.name).decisions.get(prompt.kind, "") for prompt in prompts]
    cited += asked_about[:1]
    if prompts and prompts[-1].picks_who_acts:
        yield from subject.mission_rules(view.now, prompts[-1].side)
    if report:
        cited += [row.rule for row in report.rows]
        cited += [row.rule for section in report.sections for row in section.rows]
    yield from (rule for rule in coach_script(subject.name).foremost if rule in cited)
    yield from cited
    yield from asked_about
