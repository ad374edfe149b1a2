"""How much an aircraft stands to lose to the enemy's AA, once that has moved, wherever a flight ends."""

import math
from collections.abc import Iterator, Mapping

import shapely

from game.engine.decisions import Routes
from game.systems.eggzone.rules.proposals.distant_fire import DistantFire, in_turn, next_approach
from game.systems.eggzone.rules.proposals.return_fire import harm_after_a_move
from game.systems.eggzone.rules.queries.turn import at_start_of_turn, has_yet_to_act
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, ends_by_model
from game.table.measure import Point

SLIGHT = 0.1  # the danger that is not worth keeping out of


class AirDanger:
    """The share of a flying squad that the enemy could destroy when it next acts. It may be over 1.

    It takes every view to be clear. It leaves out fast movers, which no flight escapes. Unless it is told
    not to, it counts passengers who could get out in time to fire.
    """

    def __init__(self, battle: Battle, squad: SquadId, *, counts_passengers: bool = True) -> None:
        self._squad, self._unit = squad, battle.squads[squad].unit
        self._size = len(battle.members(squad))
        enemies = battle.squads_of(battle.living_models(1 - battle.squads[squad].side))
        hunters = [enemy for enemy in enemies if _is_a_hunter(battle, enemy)]
        self._waves = [(battle, [enemy for enemy in hunters if has_yet_to_act(battle, enemy)])]
        later = [enemy for enemy in hunters if not has_yet_to_act(battle, enemy)]
        if later and battle.state.turn < battle.last_turn:
            self._waves.append((at_start_of_turn(battle, battle.state.turn + 1), later))
        self._passengers = list(_passengers_fire(battle, hunters, squad)) if counts_passengers else []

    @property
    def has_passengers(self) -> bool:
        """Whether any of the AA that it counts is still aboard a transport."""
        return bool(self._passengers)

    def after(self, routes: Routes) -> float:
        return self.at(ends_by_model(routes))

    def at(self, places: Mapping[ModelId, Point]) -> float:
        harms: list[float] = []
        for battle, hunters in self._waves:
            for model, place in places.items():
                battle = battle.with_model(model, at=place, flying=True)
            harms += (harm_after_a_move(battle, hunter, self._squad) for hunter in hunters)
        points = shapely.MultiPoint(list(places.values()))
        harms += (fire.damage_at(points) * self._unit.points / self._unit.dp for fire in self._passengers)
        return math.fsum(harms) / (self._size * self._unit.points) if any(harms) else 0.0


def _passengers_fire(battle: Battle, hunters: list[SquadId], squad: SquadId) -> Iterator[DistantFire]:
    """Yield the fire that each of the hunters who are passengers could bring on a squad in flight."""
    for hunter in hunters:
        if coming := next_approach(battle, hunter):
            approach, turn = coming
            then = in_turn(battle, turn)
            for model in battle.members(squad):  # the odds need it on the table, and any place will do
                then = then.with_model(model, at=(0.0, 0.0), flying=True)
            yield DistantFire(then, hunter, squad, approach)


def _is_a_hunter(battle: Battle, squad: SquadId) -> bool:
    unit = battle.squads[squad].unit
    return not unit.traits.is_fast and any(weapon.traits.hits_aircraft for weapon in unit.armament)
