"""Noise for a weak player's judgement. It depends only on a seed and a subject, so it is repeatable."""

from zlib import crc32


def number(seed: str, subject: str) -> int:
    """Return a 32-bit hash. The multiplication scatters subjects that differ by one letter."""
    return crc32(f"{seed}/{subject}".encode()) * 2654435761 % 2**32


def error(seed: str, subject: str) -> float:
    """Return a repeatable random number from -1 to 1."""
    return number(seed, subject) / 2**31 - 1
