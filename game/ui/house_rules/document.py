"""The set of house rules that is being edited, and keeping one among the player's sets."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from game.engine.rule_values import RuleValues, Value
from game.errors import InputError
from game.files.editable import EditableDocument
from game.files.house_rules import house_rules_text, kept_sets
from game.files.house_rules.names import LONGEST_NAME, name_for_one_game, tidy_name
from game.files.workfile import Workfile
from game.files.writing import write_file

FIRST_NAME = "My house rules"

Rules = TypeVar("Rules", bound=RuleValues)


class _State(NamedTuple, Generic[Rules]):
    rules: Rules
    text: str  # of the file, with the player's comments


class RulesDocument(EditableDocument[_State[Rules]]):
    """A kept set that is open on the House rules page. Every change is saved at once.

    With no file it is the standard rules, and the first change makes a new set of them.
    """

    def __init__(
        self, rules: Rules, on_change: Callable[[], object], source: Path | None = None, text: str = ""
    ) -> None:
        """`text` is what the `source` file holds. `on_change` is called after each change, undo and redo."""
        self._on_change = on_change
        file = Workfile(kept_sets(type(rules)()), source, house_rules_text(rules).encode(), rules.name)
        super().__init__(_State(rules, text), file)

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @property
    def name(self) -> str:
        return self.rules.name

    def set_value(self, key: str, value: Value) -> None:
        """Change one value, which must be within the range that the others leave it."""
        if value != getattr(self.rules, key):
            changed = self.rules.with_values({key: value})
            self._change(changed.named(self._name_for(changed)))

    def reset(self, key: str) -> None:
        """Put a value back to standard, with any others that would then be out of order."""
        usual, values = type(self.rules)().values(), self.rules.values()
        changes = {key: usual[key]}
        while clashes := self.rules.out_of_order(values | changes):
            changes |= {other: usual[other] for other in clashes[0]}
        changed = self.rules.with_values(changes)
        self._change(changed.named(self._name_for(changed)))

    def rename(self, name: str) -> None:
        if tidy_name(name) != self.name:
            self._change(self.rules.named(checked_name(name, self.rules, self.file.path)))

    def to_bytes(self) -> bytes:
        return self.state.text.encode()

    def _name_for(self, changed: Rules) -> str:
        return self.name or unused_name(FIRST_NAME, changed)

    def _change(self, rules: Rules) -> None:
        self._commit(_State(rules, house_rules_text(rules, self.state.text)))

    def _autosave(self) -> None:
        if self.name:
            self.save()
        else:  # undo has gone back to the standard rules
            self.file.delete()
            self.file.error = ""
        self._on_change()


class OneGameDocument(RulesDocument[Rules]):
    """Some rules that are being changed for one game. They are saved only as a part of that game."""

    def __init__(self, rules: Rules, on_change: Callable[[], object]) -> None:
        super().__init__(rules, on_change)
        self._original = rules

    def _name_for(self, changed: Rules) -> str:
        return name_for_one_game(self._original, changed)

    def _autosave(self) -> None:
        self._on_change()


def keep(rules: RuleValues, comments_from: str = "") -> Path:
    """Write some rules as a new set among the player's, with the comments of a text. Return its file."""
    path = kept_sets(type(rules)()).unused_path(rules.name)
    write_file(path, house_rules_text(rules, comments_from).encode())
    return path


def kept_path_of(rules: RuleValues) -> Path | None:
    """Return the file of the kept set that has just this name and these values, if there is one."""
    sets, _ = kept_sets(type(rules)()).read_all()
    return next((path for path, kept in sets.items() if kept == rules), None)


def kept_namesake(rules: Rules) -> Rules | None:
    """Return the kept set that has the same name as some rules, if there is one."""
    sets, _ = kept_sets(type(rules)()).read_all()
    return next((kept for kept in sets.values() if kept.name.casefold() == rules.name.casefold()), None)


def unused_name(name: str, rules: RuleValues) -> str:
    """Return a name for some rules, with a number after it if a kept set already has it."""
    taken = _names_in_use(rules)
    numbered = (f"{name[: LONGEST_NAME - 4]} {number}" if number > 1 else name for number in count(1))
    return next(free for free in numbered if free.casefold() not in taken)


def checked_name(typed: str, rules: RuleValues, own_file: Path | None = None) -> str:
    """Return the name that a player typed for some rules, or raise `InputError` if it cannot be theirs."""
    if not (name := tidy_name(typed)):
        raise InputError("A set needs a name.")
    if name.casefold() in _names_in_use(rules, own_file):
        raise InputError(f"You already have a set named “{name}”.")
    return name


def _names_in_use(rules: RuleValues, apart_from: Path | None = None) -> set[str]:
    sets, _ = kept_sets(type(rules)()).read_all()
    return {kept.name.casefold() for path, kept in sets.items() if path != apart_from}
