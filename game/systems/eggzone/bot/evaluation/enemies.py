"""The enemy's squads, each boiled down to one point."""

from dataclasses import dataclass
from functools import cached_property
from math import fsum

from game.systems.eggzone.bot.evaluation.values import Stakes
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.position import Body
from game.table.measure import Point, between, distance


@dataclass(frozen=True)
class Foe:
    squad: str
    unit: Unit
    models: list[str]
    body: Body
    bounty: float
    dp: int
    is_hidden: bool  # deep in a building
    is_there: bool  # else it is still to arrive, and `body` is a guess

    @cached_property
    def eye(self) -> Body | None:
        """Nameless, so that its view can be kept. None where it might look from anywhere."""
        if self.is_hidden or not self.is_there:
            return None
        return self.body._replace(id="", squad="", name="", side=0)


def foes_of(stakes: Stakes, side: int) -> list[Foe]:
    """Without the fast movers, which can come from anywhere and be shot only in passing."""
    battle, table = stakes.battle, stakes.battle.setup.table
    middle = table.width / 2, table.height / 2
    muster = between(middle, battle.nearest_entry(1 - side, middle), 0.35)
    squads = battle.squads_of(battle.of_side(1 - side))
    return [_foe(stakes, squad, muster) for squad in squads if not battle.squads[squad].unit.traits.is_fast]


def central(battle: Battle, models: list[str]) -> str:
    """Of those that can be seen, if any can."""
    places = [battle.at(model) for model in models]
    return min(
        models,
        key=lambda own: (battle.models[own].hidden, fsum(distance(battle.at(own), at) for at in places)),
    )


def _foe(stakes: Stakes, squad: str, muster: Point) -> Foe:
    """`muster` is where to expect one that is off the table."""
    battle, there = stakes.battle, stakes.battle.on_table(squad)
    models = there or battle.members(squad)
    if there:
        body = battle.body(central(battle, there))
    else:
        body = battle.body(models[0], battle.models[battle.outermost(models[0])].at or muster)
    return Foe(
        squad,
        battle.squads[squad].unit,
        models,
        body,
        bounty=fsum(map(stakes.of_target if there else stakes.of_model, models)),
        dp=sum(battle.models[own].dp for own in models),
        is_hidden=all(battle.models[own].hidden for own in models),
        is_there=bool(there),
    )
