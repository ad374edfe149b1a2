"""The name tag of each squad, and the note that takes its place while the squad is pointed at."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from pygame import Rect

from game.draw import palette
from game.draw.art.badges import explain_badges
from game.draw.labels import pictures
from game.draw.labels.label import Rank, TableLabel, Wording
from game.draw.palette import with_symbol
from game.draw.viewport import Viewport
from game.engine.scene import Scene, Token
from game.engine.scene_squads import SceneSquad, squads_in
from game.words import count_of

_BADGE_SIZE = 13  # interface units, in a note


def squads_in_tag_order(scene: Scene) -> list[SceneSquad]:
    """Return a scene's squads. Those that are still to act come first, and so have the better places."""
    return sorted(squads_in(scene), key=lambda squad: squad.rows[0].spent)


def name_tags(
    view: Viewport,
    scene: Scene,
    squads: Iterable[SceneSquad],
    tokens: Mapping[str, Token],
    squares: Mapping[str, Rect],
    foremost: frozenset[str],
    pointed: Sequence[str],
    figures: Sequence[pictures.TagFigure] = (),
    unnamed: frozenset[str] = frozenset(),
) -> Iterator[TableLabel]:
    """Yield a tag for each squad that has a model in `squares`, which says where the models in view are.

    `tokens` are the scene's, or an animation's. The squads of the `foremost` pieces have the first choice of
    places, as do those that have one of the `figures`. Any other that is all `unnamed` has no tag.
    """
    size = pictures.tag_text_size(view, scene.table.is_cubes)
    shown = [piece for piece in pointed if piece in squares]
    for squad in squads:
        if not (subjects := tuple([squares[piece] for piece in squad.pieces if piece in squares])):
            continue
        key, colour = ("squad", squad.pieces[0]), view.sides[squad.side]
        is_foremost = not foremost.isdisjoint(squad.pieces)
        left = _models_left(squad, scene, tokens)
        title = _title(squad, left)
        fullest = title + _ending(squad) if left else title
        wordings = _wordings(fullest, squad.side, squad.name, size, colour, is_foremost)
        figure = next((figure for figure in figures if figure.piece in squad.pieces), None)
        if figure:
            wordings = tuple(pictures.tag_with_figure(wording, figure, size) for wording in wordings)
        rank = Rank.ACTING if is_foremost or figure else Rank.SQUAD
        if rank is Rank.ACTING or not unnamed.issuperset(squad.pieces):
            yield TableLabel(
                key, rank, wordings, subjects, leader=colour, target=figure.piece if figure else ""
            )
        if shown and all(piece in squad.pieces for piece in pointed):
            heading = f"{title} · {figure.words}" if figure else title
            note = pictures.note(heading, tuple(_entries(view, squad, tokens[shown[0]])), colour, view.scale)
            about = tuple(squares[piece] for piece in shown)
            yield TableLabel(key, Rank.NOTE, (note,), about, leader=colour)


def _models_left(squad: SceneSquad, scene: Scene, tokens: Mapping[str, Token]) -> int:
    left = len(squad.pieces)
    if tokens is not scene.tokens:  # an animation takes models off the table as they fall
        before = sum(_models_shown(scene.tokens[piece]) for piece in squad.pieces)
        left -= max(before - sum(_models_shown(tokens[piece]) for piece in squad.pieces), 0)
    return left


def _title(squad: SceneSquad, left: int) -> str:
    """Return a squad's symbol and name, and how many are left if it has lost any."""
    title = with_symbol(squad.side, squad.name)
    if left >= squad.full_strength:
        return title
    if not left:
        return f"{title} destroyed"
    return f"{title} ({left} of {squad.full_strength})"


def _models_shown(token: Token) -> int:
    if token.at is None:
        return 0
    return token.cargo if token.indoors else 1


def _ending(squad: SceneSquad) -> str:
    """Return the end of a squad's tag: its role unless its name says that, and a tick if it has acted."""
    row = squad.rows[0]
    says_role = row.short_role and row.short_role.casefold() not in squad.name.casefold()
    return (f" · {row.short_role}" if says_role else "") + (" ✓" if row.spent else "")


@lru_cache(maxsize=256)
def _wordings(
    fullest: str, side: int, name: str, size: int, colour: palette.Colour, is_filled: bool
) -> tuple[Wording, ...]:
    """Return what a tag may say: the fullest words, or else just the name, which is never cut short."""
    choices = dict.fromkeys((fullest, with_symbol(side, name)))
    return tuple(pictures.tag(words, size, colour, is_filled) for words in choices)


def _entries(view: Viewport, squad: SceneSquad, token: Token) -> Iterator[pictures.NoteLine]:
    """Yield the lines of a model's note: its role, and what each of its badges means."""
    row = next(row for row in squad.rows if token.id in row.pieces)
    size = round(_BADGE_SIZE * view.scale)
    badges = list(explain_badges(token, size, view.sides))
    role = ": ".join(filter(None, (row.name if len(squad.rows) > 1 else "", row.role)))
    if role and role not in dict(badges):
        yield pictures.NoteLine(role)
    if token.indoors:
        yield pictures.NoteLine(f"{count_of(token.cargo, 'base')} inside, out of sight")
    yield from (pictures.NoteLine(meaning, picture) for meaning, picture in badges)
