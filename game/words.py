"""Players' own words, made fit to show."""


def printable(text: str) -> str:
    """Names come from players' files, and SDL and PDF fonts refuse a NUL or a lone surrogate."""
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)
