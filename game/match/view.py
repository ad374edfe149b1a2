"""What one side may know of a game. The battle screen draws from this alone."""

from dataclasses import dataclass
from typing import Any

from game.engine.cards import HandCard
from game.engine.decisions import Decision, Move, Option, Prompt, Throw
from game.engine.events import Event
from game.engine.game import AnyGame
from game.engine.rule_values import RuleValues
from game.engine.ruleset import Call, Position, Ruleset
from game.engine.scene import Outcome, Scene


@dataclass(frozen=True, eq=False)
class SideView:
    """A snapshot of a game at one decision, without the secrets of the other side.

    The position has been through `Ruleset.seen_by`, and the scene is made from that. The dice to come are not
    in it, and nor are the options of a decision that is somebody else's.
    """

    ruleset: Ruleset[Position, Any, Any]
    house_rules: RuleValues | None
    side: int | None  # whose secrets it holds; None for a spectator, who sees neither side's
    now: Position
    scene: Scene
    events: list[Event]  # the log, which is public
    prompt: Prompt | None  # what is being asked, and of whom; None once the game is over
    decision: Decision[Any] | None  # the pending decision, if it is for the viewer to answer
    moving: tuple[str, ...]  # the pieces that the pending decision is to move, whoever is deciding
    calls: list[Call]  # the ways to end the game early
    outcome: Outcome | None

    @property
    def deciding_side(self) -> int:
        """The side that is being asked, or the first side once the game is over."""
        return self.prompt.side if self.prompt else 0

    @property
    def options(self) -> tuple[Option, ...]:
        return self.decision.options if self.decision else ()

    @property
    def hand(self) -> tuple[HandCard, ...] | None:
        """The viewer's cards, or None for a spectator and in a game without cards."""
        return None if self.side is None else self.scene.sides[self.side].hand


def view_for(game: AnyGame, side: int | None) -> SideView:
    """Return what a side may know of a game as it stands. A side of None is a spectator."""
    ruleset, decision = game.ruleset, game.decision
    now = game.now
    for viewer in (0, 1) if side is None else (side,):  # a spectator knows only what both sides know
        now = ruleset.seen_by(now, viewer, game.now)
    return SideView(
        ruleset=ruleset,
        house_rules=game.house_rules,
        side=side,
        now=now,
        scene=game.scene if now is game.now else ruleset.scene(now),
        events=game.events,
        prompt=decision.prompt if decision else None,
        decision=decision if _may_answer(game, side) else None,
        moving=decision.pieces if isinstance(decision, Move) else (),
        calls=game.calls,
        outcome=game.outcome,
    )


def _may_answer(game: AnyGame, side: int | None) -> bool:
    if game.decision is None or game.computer_to_answer:
        return False
    # Real dice hold no secret, and are typed in by whoever is at the window, even for a computer.
    return isinstance(game.decision, Throw) or game.decision.prompt.side == side
