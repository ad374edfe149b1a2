"""The decisions of where to put a unit on the board: at deployment, or by deep strike (Z10.1, Z4.4)."""

from math import fsum

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.decisions import Routes
from game.engine.marks import Caption, Mark, Row, Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.decisions import placement
from game.systems.skirmish.rules.decisions.placement import EdgeDeployment
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.zone_mortalis.rules.display.movement import situation_rows
from game.systems.zone_mortalis.rules.queries import objectives
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import Point, distance, inches, within
from game.table.space import areas_of, grown_discs

DEEP_STRIKE_DISTANCE = 9.0  # a unit must arrive more than this many inches from every enemy (Z4.4)
_BARRED = Caption("Cannot arrive here", "A unit from reserve may not be set up on the hatched ground (Z4.4).")


class BoardingPlacement(placement.Placement[Battle]):
    """The base class of the decisions to place a unit in Zone Mortalis, which adds this game's previews."""

    def _consequences(self, after: Battle) -> list[Row]:
        return list(situation_rows(after, self.unit))


class Deployment(BoardingPlacement, EdgeDeployment[Battle]):
    """Asks a player to set a unit up at their end of the board (Z10.1)."""

    noun = "end"

    def _allowed_area(self, radius: float) -> Shape:
        """Return the deployment zone without any room that has no way out."""
        plan = self.battle.deck.plan
        joined = {room for rooms in plan.joins.values() for room in rooms}
        sealed = [shape for room, shape in enumerate(plan.rooms) if joined and room not in joined]
        return super()._allowed_area(radius).difference(shapely.union_all(sealed))

    def _preferred_places(self) -> list[Point]:
        """Prefer places by the airlocks and objectives near this end, away from models already placed."""
        battle, x = self.battle, self.strip.line[0][0]
        doors = map(battle.deck.terrain.middle, battle.deck.plan.airlocks)
        spots = [(at[0] + (1.5 if at[0] < x else -1.5), at[1]) for at in (*doors, *objectives.sites(battle))]

        def cost(spot: Point) -> float:
            return abs(spot[0] - x) + fsum(max(6 - distance(spot, at), 0) for at in battle.places.values())

        return sorted(spots, key=cost)


class DeepStrike(BoardingPlacement):
    """Asks a player where a unit arrives from reserve (Z4.4)."""

    rule = "Z4.4"

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        barred = self.battle.deck.terrain.outline.difference(self._allowed_area(0.0))
        return *super().guides(piece, after), Zone(barred, Tone.BAD, hatched=True, caption=_BARRED)

    def _allowed_area(self, radius: float) -> Shape:
        battle = self.battle
        discs = np.array(
            [(*battle.at(enemy), battle.radius(enemy)) for enemy in battle.enemy_models(self.side)]
        ).reshape(-1, 3)
        return areas_of(
            battle.deck.terrain.outline.difference(grown_discs(discs, DEEP_STRIKE_DISTANCE + radius + 0.01))
        )

    def _check_place(self, model: ModelId, at: Point) -> Verdict:
        battle = self.battle
        for enemy in battle.enemy_models(self.side):
            if within(gap := battle.gap(model, enemy, at), DEEP_STRIKE_DISTANCE):
                text = (
                    f"{battle.name(enemy)} is {inches(gap, DEEP_STRIKE_DISTANCE)} away, and must be over 9″"
                )
                return refused("Z4.4", text, gap, DEEP_STRIKE_DISTANCE)
        return ALLOWED

    def _consequences(self, after: Battle) -> list[Row]:
        mishap = Row("On a roll of 1, a mishap", "D3 mortal wounds", "Z4.4", tone=Tone.WARN)
        return [mishap, *super()._consequences(after)]

    def _preferred_places(self) -> list[Point]:
        """Prefer objectives with no hazard, then those not yet held, then the easiest to reach."""
        battle = self.battle
        return sorted(
            objectives.sites(battle),
            key=lambda at: (
                battle.hazard_at(at) is not None,
                objectives.holder(battle, at) == self.side,
                self.region.distance(shapely.Point(at)) if self.region.area else 0,
            ),
        )
