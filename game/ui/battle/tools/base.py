"""The base of the tools, each of which decides what the mouse and keys do on the table."""

from collections.abc import Hashable
from dataclasses import dataclass

from game.engine.answers import Answer, Pick
from game.engine.decisions import Offer, Option, Routes
from game.engine.marks import Mark, Preview
from game.engine.scene import Scene
from game.engine.verdict import Verdict
from game.match.answer_preview import offer_id_of
from game.table.measure import Point, distance


@dataclass(frozen=True)
class TableCursor:
    """Where the mouse is on the table, and the piece that it is on."""

    at: Point
    piece: str | None
    unit: float  # inches to an interface unit
    shift: bool = False
    ctrl: bool = False


def pieces_at(scene: Scene, at: Point, unit: float) -> list[str]:
    """Return the pieces under the mouse, the nearest and smallest first."""
    under = sorted(
        (gap + token.radius / 2, key)
        for key, token in scene.tokens.items()
        if token.at and (gap := distance(token.at, at)) <= token.reach + 2 * unit
    )
    return [key for _, key in under]


def button_for(answer: Answer) -> str:
    """Return the id of the prompt bar's button that gives an answer, once that is drafted."""
    return f"option/{answer.option}" if isinstance(answer, Pick) else f"offer/{offer_id_of(answer)}"


class BattleTool:
    """A tool turns the mouse and keys into a draft answer, and says what to draw for it.

    This base class ignores all input, which is right during the computer's turn and once the game is over.
    """

    guides: tuple[Mark, ...] = ()  # marks that stay put while the player drags
    preview = Preview()  # the marks and the report for the draft
    ghosts: Routes = ()  # the routes at whose ends models are drawn in their planned places
    offers: tuple[Offer, ...] = ()  # the ways to give the draft as an answer
    lead = ""  # the model that follows the mouse, if the tool moves any
    revisions = 0  # how often late work has changed what there is to look at, before any drafting
    refusal: Verdict | None = None  # why the last drag came to nothing

    @property
    def subject(self) -> Hashable:
        """A value that changes when the tool turns to another squad, but not with the draft."""
        return self

    @property
    def is_busy(self) -> bool:
        """Whether it has figures still to work out."""
        return False

    @property
    def is_held(self) -> bool:
        """Whether a press on the table is drafting something."""
        return False

    def update(self) -> None:
        """Bring what it shows up to date with its draft. The screen calls this before each frame."""

    def expect_full_frame(self) -> None:
        """Note that the coming frame has much to draw, so that it should not wait for a drag's result."""

    def start_frame(self) -> None:
        """Note that a frame's input has all been handled."""

    def tick(self) -> None:
        """Do one small piece of the work that is left."""

    def option_for(self, piece: str | None, options: tuple[Option, ...]) -> Option | None:
        """Return the option that a click on a piece picks."""
        return next((option for option in options if piece in option.pieces), None)

    def press(self, cursor: TableCursor) -> Verdict | None:
        """Handle a press, and return the refusal if it is refused."""
        return None

    def drag(self, cursor: TableCursor) -> None:
        pass

    def release(self) -> bool:
        """Handle the end of a press, and return whether it confirms the draft."""
        return False

    def hover(self, cursor: TableCursor | None) -> None:
        pass

    def key(self, key: int, shift: bool) -> None:
        pass

    def propose(self, answer: Answer) -> None:
        """Make an answer the draft, as if the player had made it."""

    def head_for(self, goal: Point) -> None:
        """Carry on with a move that was broken off."""

    def cancel(self) -> bool:
        """Drop the draft, and return whether there was one."""
        return False

    def handle(self, unit: float) -> Point | None:
        """Return where to draw a dot that can be dragged, if there is one."""
        return None
