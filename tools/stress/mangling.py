"""Seeded damage to a file. Most of it leaves the syntax valid, so that it gets past the parser."""

import re
from collections.abc import Callable
from random import Random

_NUMBER = re.compile(rb"-?\d+(?:\.\d+)?")
_QUOTED = re.compile(rb'"[^"\n]{0,80}"(?!:)')
_WORD = re.compile(rb"[A-Za-z][\w-]*")
_LIST = re.compile(rb"\[[^\[\]]*\]")
_FIELD = re.compile(rb'(\w+"?(?:: ?| = |="))(-?\d+(?:\.\d+)?|"[^"\n]*"|true|false|\[[^\[\]]*\])')
_NUMBERS = [
    b"0",
    b"-1",
    b"1",
    b"2",
    b"7",
    b"0.5",
    b"99",
    b"100000",
    b"1e-9",
    b"1e308",
    b"9" * 30,
    b"nan",
    b"inf",
]
_VALUES = [b'""', b'" "', b"null", b"true", b"[]", b"{}", b"3", b'"\\u0000"', '"²é中🥚"'.encode()]
_VALUES += [b'"' + b"W" * 5000 + b'"']


def mangle(data: bytes, rng: Random) -> bytes:
    """Return the data with one to three random changes."""
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        data = _mangle_once(data, rng)
    return data


def _mangle_once(data: bytes, rng: Random) -> bytes:
    at = rng.randrange(len(data) + 1)

    def any_match(pattern: re.Pattern[bytes]) -> bytes:
        found = pattern.search(data, rng.randrange(len(data) + 1))
        return found[0] if found else b""

    def swap(pattern: re.Pattern[bytes], new: bytes) -> bytes:
        """Replace a match, and sometimes its copies too, since a save repeats its state and compares them."""
        if not (found := pattern.search(data, at) or pattern.search(data)):
            return data
        context = data[max(found.start() - 12, 0) : found.start()]
        if rng.random() < 0.3:
            return data.replace(context + found[0], context + new)
        return data[: found.start()] + new + data[found.end() :]

    def refill_field() -> bytes:
        """Change a field's value. Each field name is equally likely, however seldom it occurs."""
        fields: dict[bytes, list[bytes]] = {}
        for name, value in _FIELD.findall(data):
            fields.setdefault(name, []).append(value)
        name, values = rng.choice(list(fields.items()) or [(b"", [b""])])
        old = rng.choice(values)
        likely = [rng.choice(values), {b"[": b"[]", b'"': b'""'}.get(old[:1], b"0")]
        new = rng.choice(_NUMBERS[:11] if _NUMBER.fullmatch(old) else likely)
        return data.replace(name + old, name + new, rng.choice([1, -1, -1]))

    lines = data.splitlines(keepends=True) or [b""]
    line = rng.randrange(len(lines))
    ways: dict[Callable[[], bytes], int] = {
        refill_field: 20,
        lambda: swap(_NUMBER, rng.choice(_NUMBERS)): 8,
        lambda: swap(_QUOTED, any_match(_QUOTED)): 3,
        lambda: swap(_WORD, any_match(_WORD)): 2,
        lambda: swap(rng.choice([_NUMBER, _QUOTED]), rng.choice(_VALUES)): 3,
        lambda: swap(_LIST, rng.choice([b"[]", any_match(_LIST)])): 2,
        lambda: b"".join(lines[:line] + lines[line + rng.choice([1, 1, 4]) :]): 2,
        lambda: b"".join([*lines[:line], rng.choice(lines), *lines[line:]]): 1,
        lambda: data[:at] + rng.randbytes(rng.choice([1, 8])) + data[at + 1 :]: 1,
        lambda: data[:at]: 1,
    }
    return rng.choices(list(ways), list(ways.values()))[0]()
