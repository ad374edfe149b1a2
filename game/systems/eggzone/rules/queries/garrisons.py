"""What is true of a garrison: its figures, who is inside, and who may enter (7.1, 7.2, 7.4 to 7.6, 8.3)."""

from enum import Enum

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import GARRISONS, garrison_at
from game.table.measure import Point
from game.table.terrain import Kind, Piece, Size

ENTRY = 2  # 7.2
_DP = {Size.SMALL: 15, Size.MEDIUM: 25, Size.LARGE: 30}  # 8.3


class Presence(Enum):
    """Of the enemy, with the paragraph that says what a squad may then do."""

    NONE = "7.4"
    LOW = "7.5"
    HIGH = "7.6"


def starting_dp(piece: Piece) -> int:
    return 10 if piece.kind is Kind.SCATTERED else _DP[piece.size]  # 8.6.3


def armour(piece: Piece) -> int:
    return 4 if piece.kind is not Kind.BUILDING else 8 if piece.armoured else 6  # 8.3, 8.5.1


def dp_left(battle: Battle, garrison: int) -> int:
    return starting_dp(battle.terrain.pieces[garrison]) - battle.state.garrison_damage.get(garrison, 0)


def title(battle: Battle, garrison: int) -> str:
    return battle.terrain.pieces[garrison].title


def is_building(battle: Battle, garrison: int) -> bool:
    return battle.terrain.pieces[garrison].kind is Kind.BUILDING


def every(battle: Battle) -> tuple[int, ...]:
    return battle.terrain.of_kind(*GARRISONS)


def near(battle: Battle, shape: Shape, reach: float) -> list[int]:
    return [i for i in battle.terrain.near(shape, reach) if battle.terrain.pieces[i].kind in GARRISONS]


def site_of(battle: Battle, marker: Point) -> Shape:
    """What a marker is measured to: itself, or all of the garrison that holds it."""
    garrison = garrison_at(battle.terrain, marker)
    site: Shape = shapely.Point(marker) if garrison is None else battle.terrain.shapes[garrison]
    return site


def occupants(battle: Battle, garrison: int) -> list[ModelId]:
    return [key for key, model in battle.models.items() if model.inside == garrison and model.dp]


def squads_in(battle: Battle, garrison: int, side: int) -> list[SquadId]:
    return [
        squad for squad in battle.squads_of(occupants(battle, garrison)) if battle.squads[squad].side == side
    ]


def enemies_with(battle: Battle, squad: SquadId) -> list[SquadId]:
    """The enemy squads in a squad's own garrison."""
    garrison = battle.garrison_of(squad)
    return [] if garrison is None else squads_in(battle, garrison, 1 - battle.squads[squad].side)


def presence(battle: Battle, squad: SquadId) -> Presence:
    garrison, enemies = battle.garrison_of(squad), len(enemies_with(battle, squad))
    if garrison is None or not enemies:
        return Presence.NONE
    return (
        Presence.LOW
        if enemies < len(squads_in(battle, garrison, battle.squads[squad].side))
        else Presence.HIGH
    )


def has_room(battle: Battle, squad: SquadId, garrison: int) -> Verdict:
    """One base for each starting DP, of both sides together."""
    most = starting_dp(battle.terrain.pieces[garrison])
    bases = len({*occupants(battle, garrison), *battle.members(squad)})
    if not dp_left(battle, garrison):
        return refused("8.4.1", f"No entering {title(battle, garrison)}, which is coming down")
    if bases > most:
        return refused(
            "7.2",
            f"That would put {bases} bases in {title(battle, garrison)}, which holds {most}",
            bases,
            most,
        )
    return ALLOWED
