"""Where a model could go in one turn's move, and still fire a weapon (1.9)."""

from dataclasses import dataclass, field
from functools import lru_cache

from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.proposals.paths import LegPathfinder
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import EffectKind
from game.systems.eggzone.rules.state.ids import WeaponRef
from game.systems.eggzone.rules.state.state import Model
from game.table.routes import StartLine
from game.table.terrain import Terrain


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


@lru_cache(maxsize=512)
def firing_positions(move: FiringMove) -> Shape:
    """Return where the weapon could fire from, if no other model were in the way."""
    battle, (model, index) = move.battle, move.weapon
    state = battle.models[model]
    if state.inside is not None:  # 7.4.2: a squad that leaves its garrison does not shoot
        return battle.origin(model)
    alone = Model(state.squad, state.dp, state.at, flying=state.flying, fired=(index,))
    leg = Leg(battle.replace(models={model: alone}, objectives=()), state.squad, [model])
    # A low wall is in reach, but is no place to stop and fire from.
    region = leg.obstacles_for(model, state.at or (0, 0)).room(LegPathfinder(leg).reachable_region(model))
    return region.simplify(0.01) | battle.origin(model) if state.at else region.simplify(0.01)
