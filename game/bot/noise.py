"""The errors of a weak player. They hang on a seed and a subject, so asking twice gives the same answer."""

from zlib import crc32


def number(seed: str, subject: str) -> int:
    """Of 32 bits. The product scatters subjects that differ by a letter."""
    return crc32(f"{seed}/{subject}".encode()) * 2654435761 % 2**32


def error(seed: str, subject: str) -> float:
    """From -1 to 1."""
    return number(seed, subject) / 2**31 - 1
