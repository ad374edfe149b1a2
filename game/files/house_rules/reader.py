"""Reading a house-rules file, and finding the sets that the player keeps."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.engine.rule_values import Number, RuleValues, Value
from game.errors import InputError
from game.files.house_rules.keys import misspelling_of, nearest_key
from game.files.house_rules.lines import Kind, Line, split_lines
from game.files.house_rules.names import tidy_name
from game.files.house_rules.values import WrongValue, as_figure, quoted, read_value, written
from game.files.library import FileLibrary
from game.files.reading import read_text, refuse_if_newer

FORMAT = 1
SUFFIX = ".toml"

_PASTED = Path("Pasted rules")  # stands in for a file: it heads each fault, and names a set that has no name
_HEADING_KEYS = ("format", "name")
_MOST_FAULTS = 8  # that one message lists
_MOST_KEYS_TO_RECOGNISE = 40

Rules = TypeVar("Rules", bound=RuleValues)


def kept_sets(standard: Rules) -> FileLibrary[Rules]:
    """Return the library of the player's named sets, for the game that has these standard rules."""
    read = partial(read_house_rules, standard=standard)
    return FileLibrary("set of house rules", (SUFFIX,), read, (), "house-rules")


def find_set(source: str, standard: RuleValues) -> Path:
    """Return the file that is meant by a path, or by the name of a kept set or of its file."""
    library = kept_sets(standard)
    if _is_file(Path(source)):
        return Path(source)
    sets, _ = library.read_all()
    named = [path for path, rules in sets.items() if rules.name.casefold() == tidy_name(source).casefold()]
    named = named or library.paths_named(source.removesuffix(SUFFIX))
    if len(named) > 1:
        raise InputError(f"several sets are named “{source}”. Give one of: {', '.join(map(str, named))}")
    if named:
        return named[0]
    names = ", ".join(rules.name for rules in sets.values())
    kept = f"Your sets are: {names}" if sets else "You keep no sets yet"
    raise InputError(f"there is no file or set of house rules “{source}”. {kept}")


def is_house_rules(path: Path, standard: RuleValues) -> bool:
    """Return whether a file is meant as house rules, even if it has mistakes."""
    try:
        return text_is_house_rules(read_text(path), standard)
    except InputError:
        return False


def text_is_house_rules(text: str, standard: RuleValues) -> bool:
    """Return whether a text is meant as house rules, even if it has mistakes."""
    return _are_house_rules(split_lines(text), standard)


def read_house_rules(path: Path, standard: Rules) -> Rules:
    """Return the standard rules with a file's changes, or raise `InputError` with the lines at fault."""
    return _read(path, read_text(path), standard)


def read_pasted_rules(text: str, standard: Rules) -> Rules:
    """Read pasted or dropped text, as `read_house_rules` reads a file."""
    return _read(_PASTED, text, standard)


def _read(path: Path, text: str, standard: Rules) -> Rules:
    lines = [line for line in split_lines(text) if line.kind is not Kind.COMMENT]
    _check_kind(path, lines, standard)
    _check_format(path, lines)
    entries: dict[str, Line] = {}
    values: dict[str, Value] = {}
    faults: list[tuple[Line, str]] = []
    for line in lines:
        if fault := _fault_in_form(line, entries, standard):
            faults.append((line, fault))
        elif line.kind is Kind.ENTRY:
            entries[line.key] = line
            try:
                if line.key not in _HEADING_KEYS:
                    values[line.key] = read_value(line.key, standard.settings()[line.key], line.value)
            except WrongValue as wrong:
                faults.append((line, str(wrong)))
        if len(faults) == _MOST_FAULTS:
            break
    if faults := faults or list(_pairs_out_of_order(entries, standard.values() | values, standard)):
        raise InputError("\n".join(f"{path}: line {line.number}: {fault}" for line, fault in faults))
    name = tidy_name(entries["name"].value if "name" in entries else "") or tidy_name(path.stem)
    return standard.with_values(values).named(name)


def _is_file(path: Path) -> bool:
    """Return whether there is something to read at a path, which may be a pipe."""
    try:
        return path.exists() and not path.is_dir()
    except OSError:  # such as a name that is too long to be a path
        return False


def _are_house_rules(lines: Sequence[Line], standard: RuleValues) -> bool:
    """Return whether some lines have a [rules] header, or else mostly have keys that are the rules'."""
    if any(line.kind is Kind.RULES_HEADER for line in lines):
        return True
    keys = [line.key for line in lines if line.key not in ("", *_HEADING_KEYS)][:_MOST_KEYS_TO_RECOGNISE]
    known = [key for key in keys if misspelling_of(key, standard.settings())]
    return bool(known) and 2 * len(known) >= len(keys)


def _check_kind(path: Path, lines: Sequence[Line], standard: RuleValues) -> None:
    """Refuse a file of another kind, such as an army, in place of listing each of its lines as wrong."""
    if lines and lines[0].written.startswith(("{", "<")):
        raise InputError(
            f"{path}: not a house-rules file, which is lines of key = value. This is JSON or XML"
        )
    foreign = [line for line in lines if line.key not in _HEADING_KEYS]
    is_one_wrong_key = [line.kind for line in foreign] == [Kind.ENTRY]
    if foreign and not is_one_wrong_key and not _are_house_rules(lines, standard):
        raise InputError(
            f"{path}: not a house-rules file. It has no [rules] line, and its keys are not the rules’: "
            f"line {foreign[0].number} has {quoted(foreign[0].written)}"
        )


def _check_format(path: Path, lines: Sequence[Line]) -> None:
    for line in lines:
        if line.key == "format":
            digits = line.value.strip().removesuffix(".0")
            version = int(digits) if digits.isdecimal() and len(digits) < 10 else None
            refuse_if_newer(path, version, FORMAT, "house-rules")
            if version != FORMAT:
                raise InputError(
                    f"{path}: line {line.number}: format is {quoted(line.value)}, and must be {FORMAT}"
                )


def _fault_in_form(line: Line, earlier: dict[str, Line], standard: RuleValues) -> str:
    """Return what is wrong with a line, apart from its value, or "" if nothing is."""
    settings = standard.settings()
    if line.kind is Kind.UNREADABLE:
        return f"{quoted(line.written)} is not of the form key = value. Start a comment with #"
    if line.kind is Kind.OTHER_HEADER:
        return f"{quoted(line.written)} is not a table of this file. The only one is [rules]"
    if line.kind is Kind.RULES_HEADER:
        return ""
    if line.key in earlier:
        return f"{line.key} is given twice, here and on line {earlier[line.key].number}. Keep one of them"
    if line.key in settings or line.key in _HEADING_KEYS:
        return ""
    unknown = f"there is no key {quoted(line.written)}"
    if heading := misspelling_of(line.key, _HEADING_KEYS):
        return f"{unknown}. The nearest is {heading}"
    nearest = nearest_key(line.key, settings)
    return f"{unknown}. The nearest is {nearest} ({settings[nearest].rule}, {settings[nearest].label})"


def _pairs_out_of_order(
    entries: dict[str, Line], values: dict[str, Value], standard: RuleValues
) -> Iterator[tuple[Line, str]]:
    """Yield a fault for each value that is not above the one that it must exceed."""
    for lower, upper in standard.out_of_order(values):
        setting = standard.settings()[upper]
        assert isinstance(setting, Number)
        if upper in entries:
            key, other, relation, nearest = upper, lower, "more", values[lower] + setting.gap
        else:
            key, other, relation, nearest = lower, upper, "less", values[upper] - setting.gap
        yield (
            entries[key],
            f"{key} is {written(values[key])}, and must be {relation} than {other}, which is "
            f"{written(values[other])}. The nearest is {written(as_figure(setting, nearest))}",
        )
