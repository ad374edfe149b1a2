"""The decisions of what infantry do in a garrison, and where they stand in it (7.4, 7.7, 8.5.3)."""

from collections.abc import Collection
from enum import StrEnum

import shapely

from game.engine.decisions import Option, Prompt, Routes
from game.engine.marks import Preview
from game.engine.verdict import refused
from game.systems.eggzone.rules.decisions import placement
from game.systems.eggzone.rules.decisions.placement import PlacementDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.reaction_fire import flame_risk
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.infantry import crossing
from game.systems.eggzone.rules.queries.infantry.entering import (
    area_ground,
    bases_to_place,
    gathering_point,
    wall_line,
)
from game.systems.eggzone.rules.queries.movement.placement import PlacementArea
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import SOLID
from game.table.measure import Point, distance


class GarrisonOrder(StrEnum):
    """A garrison order is something that infantry in a garrison can do. Each value is its option's id."""

    SHOOT_OUT = "walls"
    HAND_OVER = "hand over"
    LEAVE = "leave"
    STAY = "stay"


class _AreaPlacementDecision(PlacementDecision):
    """A decision of where a squad goes in an area garrison. It warns of Flame's reaction fire (12.6)."""

    def preview(self, draft: Routes) -> Preview:
        return flame_risk(self._battle, crossing.routes_to_places(self._battle, draft))


def area_placement(
    battle: Battle, squad: SquadId, area: int, *options: Option, arriving: Collection[ModelId] = ()
) -> PlacementDecision:
    """Return the decision of where a squad stands in an area garrison (8.5.3)."""
    title = f"place {battle.squad_name(squad)} in {garrisons.title(battle, area)}"
    prompt = Prompt(PromptKind.PLACE_IN_AREA, battle.squads[squad].side, title, placement.HINT, subject=squad)
    ground, toward = area_ground(battle, squad, area), gathering_point(battle, squad, area)
    return _AreaPlacementDecision(
        battle, prompt, bases_to_place(battle, squad, arriving), ground, "Place them here", options, toward
    )


def wall_placement(battle: Battle, squad: SquadId, building: int, *options: Option) -> PlacementDecision:
    """Return the decision of which of a squad's bases man a building's walls, and where (7.7)."""
    terrain, models, side = battle.terrain, bases_to_place(battle, squad), battle.squads[squad].side
    shape, radius = terrain.shapes[building], battle.squads[squad].unit.radius
    taken = [
        shapely.Point(body.at).buffer(body.radius + radius + 0.02)
        for body in battle.position.bodies.values()
        if body.at_wall
    ]
    taken += [
        terrain.shapes[i]
        for i in terrain.near(shape, 1)
        if terrain.pieces[i].kind in SOLID and terrain.pieces[i].height and i != building
    ]
    walls = wall_line(battle, building).difference(shapely.union_all(taken))
    refusal = refused(
        "7.7", f"Each base must be at a free stretch of the wall of {garrisons.title(battle, building)}"
    )
    hint = "Click the way that they should look. Drag a base back in to keep it safe."
    prompt = Prompt(
        PromptKind.MAN_WALLS,
        side,
        f"send {battle.squad_name(squad)} to the walls",
        hint,
        referee_may_edit=not garrisons.enemies_with(battle, squad),
        subject=squad,
    )
    toward = _nearest_enemy(battle, side, terrain.middle(building))
    return PlacementDecision(
        battle,
        prompt,
        models,
        PlacementArea(walls, refusal, is_optional=True),
        "Man the walls here",
        options,
        toward,
    )


def _nearest_enemy(battle: Battle, side: int, at: Point) -> Point:
    """Return the place of the nearest enemy model, or a point toward the enemy's edge if there is none."""
    enemies = [battle.at(model) for model in battle.models_on_table(1 - side)]
    others = [place for place in enemies if place != at]
    return min(others, key=lambda place: distance(place, at), default=(at[0], battle.edge(1 - side).start[1]))
