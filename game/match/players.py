"""Questions about the two players of a match."""

from game.bot.advice import Strength
from game.engine.player_names import PlayerNames
from game.engine.players import PERSON, Computer, Person, Player, Players


def replace_unknown_players(players: Players) -> Players:
    """Put a person in place of any computer whose strength this release lacks, as in a newer save."""

    def known(player: Player) -> Player:
        return PERSON if isinstance(player, Computer) and player.strength not in list(Strength) else player

    return known(players[0]), known(players[1])


def names_of_people(players: Players, names: PlayerNames) -> PlayerNames:
    """Return the typed names, without that of any seat which the computer has."""
    first, second = (
        name if isinstance(player, Person) else "" for player, name in zip(players, names, strict=True)
    )
    return first, second


def viewing_side(players: Players, deciding_side: int) -> int | None:
    """Return the side whose secrets the window may show, or None while two computers play.

    That is the deciding side if a person plays it, and otherwise the person who is waiting.
    """
    for side in (deciding_side, 1 - deciding_side):
        if isinstance(players[side], Person):
            return side
    return None


def describe_player(player: Player) -> str:
    """Return "person", or such words as "hard computer"."""
    return f"{Strength(player.strength).word} computer" if isinstance(player, Computer) else "person"
