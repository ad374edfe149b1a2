"""The squads of a scene, whichever way its game lays them out in the roster."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.scene import RosterRow, Scene
from game.words import count_of, is_plural


class SceneSquad(NamedTuple):
    """A living squad, which is one row of the roster or a whole group of them."""

    side: int
    name: str
    art: str  # that of its commonest kind of model
    pieces: tuple[str, ...]  # those that are alive
    full_strength: int
    noun: str  # what one of its models is called, if they are all alike
    rows: tuple[RosterRow, ...]  # those that have any models left

    def name_models(self, count: int) -> str:
        """Return words for some of its models: "Condor A", "2 Sabres" or "2 models of Boyz 1"."""
        if self.noun and self.full_strength > 1:
            is_one_of_many = count == 1 and is_plural(self.noun)
            return f"1 of the {self.noun}" if is_one_of_many else count_of(count, self.noun)
        return self.name if count >= self.full_strength else f"{count_of(count, 'model')} of {self.name}"


def squads_in(scene: Scene) -> Iterator[SceneSquad]:
    """Yield both sides' living squads."""
    for side, info in enumerate(scene.sides):
        for group in info.roster:
            if not group.is_one_squad:
                yield from (_squad(scene, side, row.name, (row,)) for row in group.rows if row.pieces)
            elif group.rows:
                yield _squad(scene, side, group.title, group.all_rows)


def squad_by_piece(scene: Scene) -> dict[str, SceneSquad]:
    return {piece: squad for squad in squads_in(scene) for piece in squad.pieces}


def _squad(scene: Scene, side: int, name: str, rows: tuple[RosterRow, ...]) -> SceneSquad:
    living = tuple(row for row in rows if row.pieces)
    pieces = tuple(piece for row in living for piece in row.pieces)
    commonest = max(living, key=lambda row: len(row.pieces))
    art = commonest.art or scene.tokens[pieces[0]].art
    full_strength = sum(row.full_strength for row in rows) or len(pieces)
    return SceneSquad(side, name, art, pieces, full_strength, commonest.noun, living)
