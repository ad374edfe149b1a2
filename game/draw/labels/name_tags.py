"""The name tag of each squad, and the note that takes its place while the squad is pointed at."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from pygame import Rect

from game.draw import palette, text
from game.draw.badges import explain_badges
from game.draw.labels import pictures
from game.draw.labels.label import Rank, TableLabel
from game.draw.viewport import Viewport
from game.engine.scene import RosterRow, Scene, Token

_SHORTEST_NAME = 46  # interface units


class Squad(NamedTuple):
    """What a name tag says of one squad."""

    side: int
    name: str
    role: str
    short_role: str
    full_strength: int
    rows: tuple[RosterRow, ...]
    pieces: tuple[str, ...]


def squads_of(scene: Scene) -> Iterator[Squad]:
    """Yield the squads in both rosters. One with several kinds of model has the role of the commonest."""
    for side, info in enumerate(scene.sides):
        for group in (group for group in info.roster if group.rows):
            if group.is_one_squad:
                main = max(group.rows, key=lambda row: row.full_strength)
                strength = sum(row.full_strength for row in (*group.rows, *group.lost))
                pieces = tuple(piece for row in group.rows for piece in row.pieces)
                yield Squad(side, group.title, main.role, main.short_role, strength, group.rows, pieces)
            else:
                for row in group.rows:
                    yield Squad(
                        side, row.name, row.role, row.short_role, row.full_strength, (row,), row.pieces
                    )


def name_tags(
    view: Viewport,
    scene: Scene,
    tokens: Mapping[str, Token],
    squares: Mapping[str, Rect],
    foremost: Collection[str],
    pointed: Sequence[str],
) -> Iterator[TableLabel]:
    """Yield a tag for each squad that has a model in `squares`, which says where the models in view are.

    `tokens` are the scene's, or an animation's. The squads of the `foremost` pieces have the first choice of
    places, and those that are still to act come before the spent.
    """
    in_view = (squad for squad in squads_of(scene) if any(piece in squares for piece in squad.pieces))
    for squad in sorted(in_view, key=lambda squad: squad.rows[0].spent):
        subjects = tuple(squares[piece] for piece in squad.pieces if piece in squares)
        key, colour = ("squad", squad.pieces[0]), view.sides[squad.side]
        is_foremost = any(piece in foremost for piece in squad.pieces)
        title = _title(squad, scene, tokens)
        wordings = tuple(
            pictures.tag(words, colour, view.scale, is_foremost) for words in _wordings(view, squad, title)
        )
        yield TableLabel(key, Rank.ACTING if is_foremost else Rank.SQUAD, wordings, subjects, leader=colour)
        piece = next((piece for piece in pointed if piece in squares), None)
        if piece in squad.pieces and all(other in squad.pieces for other in pointed):
            note = pictures.note(title, tuple(_entries(view, squad, tokens[piece])), colour, view.scale)
            yield TableLabel(key, Rank.NOTE, (note,), subjects, leader=colour)


def _title(squad: Squad, scene: Scene, tokens: Mapping[str, Token]) -> str:
    """Return a squad's symbol and name, and how many are left if it has lost any."""
    left = len(squad.pieces)
    if tokens is not scene.tokens:  # an animation takes models off the table as they fall
        left -= sum(1 for piece in squad.pieces if scene.tokens[piece].at and not tokens[piece].at)
    title = f"{palette.SYMBOLS[squad.side]} {squad.name}"
    return f"{title} {left} of {squad.full_strength}" if left < squad.full_strength else title


def _wordings(view: Viewport, squad: Squad, title: str) -> list[str]:
    """Return what a tag may say, from everything down to the start of the name."""
    symbol, tick = palette.SYMBOLS[squad.side], " ✓" if squad.rows[0].spent else ""
    says_role = squad.short_role and squad.short_role.casefold() not in squad.name.casefold()
    role = f" · {squad.short_role}" if says_role else ""
    start = text.shorten(
        squad.name, round(pictures.TAG_TEXT * view.scale), round(_SHORTEST_NAME * view.scale), True
    )
    return list(dict.fromkeys((f"{title}{role}{tick}", f"{symbol} {squad.name}", f"{symbol} {start}")))


def _entries(view: Viewport, squad: Squad, token: Token) -> Iterator[pictures.NoteLine]:
    """Yield the lines of a model's note: its role, and what each of its badges means."""
    row = next(row for row in squad.rows if token.id in row.pieces)
    if role := ": ".join(filter(None, (row.name if len(squad.rows) > 1 else "", row.role))):
        yield pictures.NoteLine(role)
    if token.indoors:
        yield pictures.NoteLine(f"{token.cargo} inside, out of sight")
    size = round(pictures.NOTE_ICON_SIZE * view.scale / 1.15)
    for meaning, picture in explain_badges(token, size, view.sides, squad.rows[0].note.capitalize()):
        yield pictures.NoteLine(meaning, picture)
