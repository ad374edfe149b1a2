"""The enemy's squads, each simplified to one point on the table."""

from dataclasses import dataclass
from functools import cached_property
from math import fsum

from game.systems.eggzone.bot.evaluation.values import PointValues
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import Body
from game.table.measure import Point, distance, point_between


@dataclass(frozen=True)
class EnemySquad:
    """An enemy squad, treated as if all of it stood where its central model stands."""

    squad: SquadId
    unit: Unit
    models: list[ModelId]
    body: Body  # of its central model
    worth: float  # in points, with any passengers
    dp: int  # of all its models together
    is_hidden: bool  # it is deep in a building
    is_on_table: bool  # if not, it is still to arrive, and `body` is a guess

    @cached_property
    def viewer(self) -> Body | None:
        """Return the body that it looks from, or None if it might look from anywhere.

        The body has no ids or name, so that what is seen from its place can be cached.
        """
        if self.is_hidden or not self.is_on_table:
            return None
        return self.body._replace(id=ModelId(""), squad=SquadId(""), name="", side=0)


def enemy_squads(values: PointValues, side: int) -> list[EnemySquad]:
    """Return a side's enemies, except fast movers, which come from anywhere and are shot only in passing."""
    battle, table = values.battle, values.battle.setup.table
    middle = table.width / 2, table.height / 2
    expected_at = point_between(middle, battle.nearest_entry(1 - side, middle), 0.35)
    squads = battle.squads_of(battle.living_models(1 - side))
    return [
        _enemy_squad(values, squad, expected_at)
        for squad in squads
        if not battle.squads[squad].unit.traits.is_fast
    ]


def central_model(battle: Battle, models: list[ModelId]) -> ModelId:
    """Return the model that is nearest to the others, preferring one that is not hidden."""
    places = [battle.at(model) for model in models]
    return min(
        models,
        key=lambda model: (
            battle.models[model].away_from_wall,
            fsum(distance(battle.at(model), at) for at in places),
        ),
    )


def _enemy_squad(values: PointValues, squad: SquadId, expected_at: Point) -> EnemySquad:
    """Summarise a squad. If it is off the table and in no transport there, assume it is at `expected_at`."""
    battle, on_table = values.battle, values.battle.on_table(squad)
    models = on_table or battle.members(squad)
    if on_table:
        body = battle.body(central_model(battle, on_table))
    else:
        body = battle.body(models[0], battle.models[battle.outermost_carrier(models[0])].at or expected_at)
    return EnemySquad(
        squad,
        battle.squads[squad].unit,
        models,
        body,
        worth=fsum(map(values.target_worth if on_table else values.model_worth, models)),
        dp=sum(battle.models[model].dp for model in models),
        is_hidden=all(battle.models[model].away_from_wall for model in models),
        is_on_table=bool(on_table),
    )
