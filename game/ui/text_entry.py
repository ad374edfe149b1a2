"""What the keyboard does to a line of text."""

import pygame

from game.words import printable


def edited(words: str, key: int, ctrl: bool) -> str:
    """Backspace rubs out a character, and with Ctrl the line. Ctrl+V adds the clipboard's first line."""
    if key == pygame.K_BACKSPACE:
        return "" if ctrl else words[:-1]
    if ctrl and key == pygame.K_v:
        return words + printable(pygame.scrap.get_text().strip().partition("\n")[0]).strip().strip('"')
    return words
