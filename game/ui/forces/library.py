"""What a game supplies so that its forces can be listed and chosen."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from pygame import FRect

from game.draw import palette
from game.files.library import FileLibrary
from game.folders import user_path
from game.ui.screen import Host, Screen
from game.ui.widgets import Action, Column, Ui

_UNEVEN = 1.15  # the ratio of points above which two forces are an uneven match


class NamedForce(Protocol):
    """A force that has a name, which is all that a `ForceLibrary` needs of one."""

    @property
    def name(self) -> str: ...


class PricedForce(NamedForce, Protocol):
    """A force that is built from one faction's units, each of which costs points."""

    @property
    def faction(self) -> str: ...
    @property
    def points(self) -> int: ...


Named = TypeVar("Named", bound=NamedForce)
Priced = TypeVar("Priced", bound=PricedForce)
Contents = TypeVar("Contents")  # all that a force's file holds. In most games that is just the force


class ForceLibrary(ABC, Generic[Contents, Named]):
    """One game's forces, ready-made and the player's: how they are read, judged and shown.

    A set-up screen gives one to a `ForceChooser`. A game with an editor has an `EditableForceLibrary`.
    """

    files: FileLibrary[Named]
    noun = "force"  # the first word of the ids of the chooser's buttons

    @abstractmethod
    def read(self, path: Path) -> Contents:
        """Read a file, whether or not its force is legal."""

    @abstractmethod
    def force_in(self, contents: Contents) -> Named: ...

    @abstractmethod
    def draw_roster(self, ui: Ui, column: Column, force: Named, side: int) -> None:
        """Draw the units of a player's chosen force."""

    def read_all(self) -> tuple[dict[Path, Contents], list[str]]:
        """Return every file that can be read, in the order to list them, and why the rest cannot."""
        return self.files.read_all(self.read)

    def faults(self, force: Named) -> Sequence[object]:
        """Return each way in which a force is not legal, as something that can be printed."""
        return ()

    def mismatch(self, first: Named, second: Named) -> str:
        """Return a warning if two forces are an uneven match."""
        return ""

    def unevenness(self, force: Named, opponent: Named) -> float:
        """Return how far two forces are from an even match, where 0 is even."""
        return 0

    def opponent_for(self, force: Named, opponent: Contents, ready_made: Sequence[Contents]) -> Contents:
        """Return what the other player is to have once one has taken a new force. They have `opponent`."""
        return opponent

    def tabs(self) -> Sequence[str]:
        """Return the headings that the ready-made forces are sorted under, or none for a single list."""
        return ()

    def tab_of(self, force: Named) -> str:
        return ""

    def button_label(self, force: Named, is_players: bool) -> str:
        """Return the words on the chooser's button for a force, which is the player's or ready-made."""
        return force.name

    def button_tip(self, force: Named) -> str:
        return ""


class EditableForceLibrary(ForceLibrary[Contents, Priced]):
    """The forces of a game that has points and an editor. `ForceBrowser` is the page that lists them."""

    title: str
    build_link = "Build or open"  # the label of the link from the chooser to the browser
    new_heading = "Start an empty one"
    none_yet = "None yet. What you build is kept here."
    open_title = "Open a force"
    about_files = ""  # a sentence that goes before the browser's advice on opening a file
    takes_pasted_lists = False
    edits_dropped_files = True  # a legal force that is dropped on the browser is edited, and not set up

    def __init__(self, host: Host) -> None:
        self.host = host

    @abstractmethod
    def factions(self) -> Iterable[str]: ...

    @abstractmethod
    def new_editor(self, faction: str) -> Screen:
        """Return the editor, open on an empty force."""

    @abstractmethod
    def editor(self, contents: Contents, path: Path | None) -> Screen:
        """Return the editor, open on a force that may have come from a file."""

    def remedy(self, force: Priced) -> str:
        """Return a sentence on how an illegal force could be played without editing it, or ""."""
        return ""

    def suffixes(self) -> Sequence[str]:
        """Return the suffixes of the files that the player can pick to open."""
        return self.files.suffixes

    def allegiance(self, force: Priced) -> str:
        """Return a force's faction, with anything that follows from it."""
        return force.faction

    def summary(self, force: Priced, is_legal: bool) -> str:
        """Return the words beside a force's name in the browser."""
        return f"{force.points} points" if is_legal else "not legal"

    def mismatch(self, first: Priced, second: Priced) -> str:
        small, large = sorted((first.points, second.points))
        return f"One force has {large} points, and the other only {small}." if large > _UNEVEN * small else ""

    def button_label(self, force: Priced, is_players: bool) -> str:
        return f"{force.name} · {'not legal' if self.faults(force) else force.points}"

    def button_tip(self, force: Priced) -> str:
        return f"{self.button_label(force, is_players=True)}\n{self.allegiance(force)}"

    def draw_emblem(self, ui: Ui, button: FRect, faction: str) -> None:
        """Draw a picture on the browser's button for a faction, if the game has one."""

    def draw_imports(self, ui: Ui, column: Column, browse: Action) -> None:
        """Draw the browser's ways of bringing a force in. `browse` lets the player pick a file."""
        ui.text("Bring your own", column.take(44).move(0, 4), 15, bold=True)
        ui.button("browse", column.take(36, 8), "Open a file", browse, size=13)
        advice = f"Drop one on the window, or keep it in {user_path(self.files.players_folder)}"
        ui.paragraph(self.about_files + advice, column, 12.5, palette.DIM)
