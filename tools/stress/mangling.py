"""Seeded damage to a file. Most of it leaves the syntax sound, so that it gets past the parser."""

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


def mangled(data: bytes, rng: Random) -> bytes:
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        data = _once(data, rng)
    return data


def _once(data: bytes, rng: Random) -> bytes:
    at = rng.randrange(len(data) + 1)

    def one(pattern: re.Pattern[bytes]) -> bytes:
        found = pattern.search(data, rng.randrange(len(data) + 1))
        return found[0] if found else b""

    def swapped(pattern: re.Pattern[bytes], new: bytes) -> bytes:
        """Sometimes wherever it occurs, since a save repeats its state and checks one against another."""
        if not (found := pattern.search(data, at) or pattern.search(data)):
            return data
        lead = data[max(found.start() - 12, 0) : found.start()]
        if rng.random() < 0.3:
            return data.replace(lead + found[0], lead + new)
        return data[: found.start()] + new + data[found.end() :]

    def refilled() -> bytes:
        """Each name of a field has the same chance, however seldom it occurs."""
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
        refilled: 20,
        lambda: swapped(_NUMBER, rng.choice(_NUMBERS)): 8,
        lambda: swapped(_QUOTED, one(_QUOTED)): 3,
        lambda: swapped(_WORD, one(_WORD)): 2,
        lambda: swapped(rng.choice([_NUMBER, _QUOTED]), rng.choice(_VALUES)): 3,
        lambda: swapped(_LIST, rng.choice([b"[]", one(_LIST)])): 2,
        lambda: b"".join(lines[:line] + lines[line + rng.choice([1, 1, 4]) :]): 2,
        lambda: b"".join([*lines[:line], rng.choice(lines), *lines[line:]]): 1,
        lambda: data[:at] + rng.randbytes(rng.choice([1, 8])) + data[at + 1 :]: 1,
        lambda: data[:at]: 1,
    }
    return rng.choices(list(ways), list(ways.values()))[0]()
