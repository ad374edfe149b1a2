"""Where a model could go in one turn's move, and still fire a weapon (1.9)."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.proposals.movement.paths import LegPathfinder
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import EffectKind
from game.systems.eggzone.rules.state.ids import WeaponRef
from game.systems.eggzone.rules.state.state import Model
from game.table.routes import StartLine
from game.table.terrain import Terrain

_MOST_KEPT = 512


@dataclass(frozen=True)
class FiringMove:
    """A model's move, held to what lets one of its weapons fire. Make one with `of`.

    Only the fields that its reach depends on are compared, so that the reach is reused as the battle goes on.
    """

    terrain: Terrain
    rules: HouseRules
    entries: tuple[StartLine, ...]
    stats: tuple[object, ...]  # the model's type, size, move and place, and the move-and-fire limit
    battle: Battle = field(compare=False)
    weapon: WeaponRef = field(compare=False)

    @staticmethod
    def of(battle: Battle, weapon: WeaponRef) -> "FiringMove":
        state, unit = battle.models[weapon[0]], battle.unit(weapon[0])
        move = unit.move, battle.card_bonus(state.squad, EffectKind.MOVE)
        stats = unit.type, unit.radius, move, state.at, state.inside, weapon_of(battle, weapon).move_fire
        entries = battle.entry_edges(battle.side_of(weapon[0]))
        return FiringMove(battle.terrain, battle.rules, entries, stats, battle, weapon)


_known: dict[FiringMove, Shape] = {}


def firing_positions(move: FiringMove) -> Shape:
    """Return where the weapon could fire from, if no other model were in the way."""
    for _ in find_firing_positions(move):
        pass
    return _known[move]


def find_firing_positions(move: FiringMove) -> Iterator[None]:
    """Work out `firing_positions` ahead of need, pausing after each search of the ground."""
    if move in _known:
        return
    battle, (model, index) = move.battle, move.weapon
    state = battle.models[model]
    if state.inside is not None:  # 7.4.2: a squad that leaves its garrison does not shoot
        _remember(move, battle.origin(model))
        return
    alone = Model(state.squad, state.dp, state.at, flying=state.flying, fired=(index,))
    leg = Leg(battle.replace(models={model: alone}, objectives=()), state.squad, [model])
    searches, parts = LegPathfinder(leg).regions(model), []
    yield
    for part in searches:
        parts.append(part)
        yield
    # A low wall is in reach, but is no place to stop and fire from.
    region = leg.obstacles_for(model, state.at or (0, 0)).room(shapely.union_all(parts)).simplify(0.01)
    _remember(move, region | battle.origin(model) if state.at else region)


def _remember(move: FiringMove, region: Shape) -> None:
    if len(_known) >= _MOST_KEPT:
        del _known[next(iter(_known))]
    _known[move] = region
