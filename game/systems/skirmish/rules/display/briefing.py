"""The words that the skirmishes' briefings share."""

from collections.abc import Mapping


def aims_in_words(worth_by_aim: Mapping[str, int]) -> str:
    """Return a mission in a few words, leaving out the aims that are worth no VP."""
    return ", ".join(aim for aim, vp in worth_by_aim.items() if vp).capitalize() or "Wipe out the enemy"


def most_vp_wins(turn_word: str, turns: int) -> str:
    """Return the sentence that says who wins."""
    return (
        f"Most victory points (VP) after {turn_word} {turns} wins. A side with no models left loses at once."
    )
