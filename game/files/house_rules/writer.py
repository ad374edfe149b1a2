"""Writing a house-rules file as plain TOML, with the comments that a player put in the one it replaces.

`files.toml_writing` cannot do this, since the earlier text need not be TOML.
"""

import json
from dataclasses import dataclass, field

from game.engine.rule_values import RuleValues, Switch
from game.files.house_rules.lines import Kind, split_lines
from game.files.house_rules.reader import FORMAT
from game.files.house_rules.values import written
from game.words import printable

_HEADER = "[rules]"  # among the comments, it is also the header's key


@dataclass
class _Comments:
    """What a player wrote above a line, with any blank lines, and at its end."""

    above: list[str] = field(default_factory=list)
    beside: str = ""


def house_rules_text(rules: RuleValues, previous: str = "") -> str:
    """Return a file that holds whatever differs from the standard rules.

    It keeps the order and the comments of the `previous` text. A value with no comment beside it gets one
    that gives its paragraph, its label and its usual value.
    """
    entries = {
        "format": f"format = {FORMAT}",
        "name": f"name = {json.dumps(printable(rules.name), ensure_ascii=False)}",
        _HEADER: _HEADER,
    }
    values = {change.key: f"{change.key} = {written(change.value)}" for change in rules.differences()}
    comments, footer = _read_comments(previous, rules, {*entries, *values})
    if not comments.setdefault(_HEADER, _Comments()).above:
        comments[_HEADER].above = [""]
    order = [key for key in comments if key in values]
    if order == [key for key in values if key in order]:  # the player has not rearranged them
        order = []
    width = max(map(len, values.values()), default=0)
    lines = []
    for key in dict.fromkeys([*entries, *order, *values]):
        own = comments.get(key, _Comments())
        if key in values:
            line = f"{values[key]:<{width}}  {own.beside or _description(rules, key)}"
        else:
            line = f"{entries[key]}  {own.beside}".rstrip()
        lines += [*own.above, line]
    return "\n".join([*lines, *footer]).strip("\n") + "\n"


def _description(rules: RuleValues, key: str) -> str:
    setting, usual = rules.settings()[key], getattr(type(rules)(), key)
    meaning = f" (true: {setting.on}; false: {setting.off})" if isinstance(setting, Switch) else ""
    return f"# {setting.rule}, {setting.label}{meaning}; usually {written(usual)}"


def _read_comments(text: str, rules: RuleValues, kept: set[str]) -> tuple[dict[str, _Comments], list[str]]:
    """Return the comments of each line whose key is `kept`, and then those that end the file.

    The comments of a line that is going are left where it was.
    """
    comments: dict[str, _Comments] = {}
    pending: list[str] = []
    for line in split_lines(text):
        key, comment = _HEADER if line.kind is Kind.RULES_HEADER else line.key, printable(line.comment)
        if key in kept and key not in comments:
            comments[key], pending = _Comments(pending, comment), []
        elif line.kind is Kind.COMMENT:
            pending.append(comment)
        elif key in rules.settings():
            if remark := comment.removeprefix(_description(rules, key)).lstrip("#.,; "):
                pending.append(f"# {key}: {remark}")
        elif comment:
            pending.append(comment)
    return comments, pending
