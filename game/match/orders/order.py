"""An order: one squad's activation, drafted as answers to the decisions that it will meet."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from game.engine.answers import Moves, Shots
from game.engine.decisions import Assign, Move, Routes
from game.engine.verdict import Verdict, first_refusal
from game.match.orders.forecast import Forecast
from game.match.orders.wishes import Part, Wish, Wishes


@dataclass(frozen=True, eq=False)
class Order:
    """One squad's activation, as far as it has been drafted.

    It starts with no parts. `Planner.extend` adds one at a time, from the player's wishes or else from the
    planner's proposals, until it `is_finished`.
    """

    start: Forecast
    piece: str  # the piece that was picked, which may be a passenger of the squad that activates
    wishes: Wishes = field(default_factory=dict)
    parts: tuple[Part, ...] = ()  # any that pick who acts come first
    end: Forecast | None = None  # what follows the last part, once that has been worked out
    is_finished: bool = False
    idle_note: str = ""  # if nobody asked for it, since its squad has nothing to do: the words that say so
    is_sketch: bool = False  # slow proposals are left out for a moment, since a drag may well replace them
    is_picked: bool = False  # the player has just picked its piece, which was not merely offered
    suggested: Wishes = field(default_factory=dict)  # the planner's own, if it has proposed the whole order

    @property
    def is_idle(self) -> bool:
        return bool(self.idle_note)

    @property
    def is_touched(self) -> bool:
        """Whether the player has said anything about it, beyond picking its squad."""
        return bool(self.wishes) and not self.is_idle

    @property
    def all_wishes(self) -> Wishes:
        """The player's wishes, and any that were suggested for the other parts."""
        return {**self.suggested, **self.wishes}

    @property
    def verdict(self) -> Verdict:
        return first_refusal(part.verdict for part in self.parts)

    @cached_property
    def actions(self) -> tuple[Part, ...]:
        """The parts that say what is done, and not who acts."""
        return tuple(part for part in self.parts if not part.decision.prompt.picks_who_acts)

    @cached_property
    def moves(self) -> tuple[Part, ...]:
        """The parts in which pieces move, or could."""
        return tuple(
            part
            for part in self.parts
            if isinstance(part.decision, Move) and (part.option is None or part.option.is_pass)
        )

    @property
    def onward_moves(self) -> tuple[Part, ...]:
        """The moves of pieces that have already moved in it, such as a dropship's after its stop."""
        seen: set[str] = set()
        onward = []
        for part in self.moves:
            assert isinstance(part.decision, Move)
            if seen.intersection(part.decision.pieces):
                onward.append(part)
            seen.update(part.decision.pieces)
        return tuple(onward)

    @cached_property
    def volleys(self) -> tuple[Part, ...]:
        """The parts in which weapons fire, or could."""
        return tuple(part for part in self.parts if isinstance(part.decision, Assign))

    @property
    def routes(self) -> Routes:
        """Every route that is taken, in order. A piece that moves twice has two."""
        answers = (part.answer for part in self.parts)
        return tuple(route for answer in answers if isinstance(answer, Moves) for route in answer.routes)

    @property
    def targets(self) -> tuple[str, ...]:
        answers = (part.answer for part in self.parts)
        shots = (shot for answer in answers if isinstance(answer, Shots) for shot in answer.shots)
        return tuple(dict.fromkeys(shot.target for shot in shots))

    @property
    def warnings(self) -> list[str]:
        """Words on the models that it would lose, which the player must confirm."""
        return [part.offer.warning for part in self.parts if part.offer and part.offer.warning]

    @property
    def after(self) -> Any:
        """The position that it leaves if no die does anything, as far as that has been worked out."""
        if self.end is None:
            return self.parts[-1].before.now if self.parts else self.start.now
        return self.end.ended or self.end.now

    @property
    def is_open_ended(self) -> bool:
        """Whether the squad will have more to decide when these parts are done, as after shooting first."""
        return self.is_finished and self.end is not None and self.end.ended is None

    def part(self, part_id: str) -> Part | None:
        return next((part for part in self.parts if part.id == part_id), None)

    def fires_before(self, part: Part | None = None) -> bool:
        """Return whether any shot is fired before one of its parts, or with None, before its end."""
        earlier = takewhile(lambda each: each is not part, self.parts)
        return any(isinstance(each.answer, Shots) for each in earlier)

    def id_of_next(self, key: str) -> str:
        """Return the id for a further part whose prompt has some key."""
        count = sum(part.decision.prompt.key == key for part in self.parts)
        return f"{key} #{count + 1}" if count else key

    def wishes_from(self, first: Part) -> Wishes:
        """Return its wishes for a new order that starts at one of its parts, and so numbers them afresh."""
        own = self.all_wishes
        wishes = {part_id: wish for part_id, wish in own.items() if self.part(part_id) is None}
        rest = Order(first.before, self.piece)
        for part in self.parts[self.parts.index(first) :]:
            if part.id in own:
                wishes[rest.id_of_next(part.decision.prompt.key)] = own[part.id]
            rest = replace(rest, parts=(*rest.parts, part))
        return wishes

    def with_part(self, part: Part, wish: Wish) -> "Order":
        """Return the order with one of its parts changed, and those after it to be drafted again."""
        kept = self.parts[: [old.id for old in self.parts].index(part.id)]
        wishes = {**self._suggested_after(kept), **self.wishes, part.id: wish}
        return Order(self.start, self.piece, wishes, (*kept, part))

    def without_actions(self) -> "Order":
        """Return the order as it was once its squad had been picked, to be drafted again and in full."""
        if not self.actions:
            return replace(self, is_sketch=False)
        first = self.actions[0]
        picks = self.parts[: self.parts.index(first)]
        return replace(self, parts=picks, end=first.before, is_finished=False, is_sketch=False)

    def with_wishes(self, wishes: Wishes) -> "Order":
        """Return the order with other wishes. Its parts are to be drafted again from the first change."""
        changed = (i for i, part in enumerate(self.parts) if wishes.get(part.id) != self.wishes.get(part.id))
        if (first := next(changed, None)) is None:
            wishes = {**self.suggested, **wishes}
            return replace(self, wishes=wishes, suggested={}, is_finished=False, idle_note="")
        kept = self.parts[:first]
        wishes = {**self._suggested_after(kept), **wishes}
        return Order(self.start, self.piece, wishes, kept, self.parts[first].before)

    def _suggested_after(self, kept: tuple[Part, ...]) -> Wishes:
        """Return the suggested wishes that become the player's own: all, if the first action is kept."""
        return self.suggested if self.actions and self.actions[0] in kept else {}
