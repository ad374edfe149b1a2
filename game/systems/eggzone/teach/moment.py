"""A moment of Egg Zone, where a squad may be aboard a transport or inside a building."""

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import Body
from game.teach import moment
from game.teach.moment import CitedRules, NotApplicable
from game.teach.phrases import Place


def models_in(place: Place) -> list[ModelId]:
    """Return the models that a lesson's name stands for, alive or not."""
    return [ModelId(model) for model in place.models]


class EggZoneMoment(moment.Moment[Battle]):
    """The position on which an Egg Zone goal is judged. It finds the models that a lesson names."""

    cites = CitedRules(measuring="1.7", moving="2.2", sight="3.2", score="1.16")

    def living_models(self, who: Place) -> list[ModelId]:
        if not (models := list(filter(self.battle.is_alive, models_in(who)))):
            raise NotApplicable(f"{who.name}: destroyed")
        return models

    def models_on_table(self, who: Place) -> list[ModelId]:
        if not (models := list(filter(self.battle.is_on_table, self.living_models(who)))):
            carrier = self.battle.models[self.living_models(who)[0]].aboard
            raise NotApplicable(
                f"{who.name}: " + (f"aboard {self.battle.name(carrier)}" if carrier else "off the table")
            )
        return models

    def bodies(self, who: Place) -> list[Body]:
        """Return the bodies of the named models. Raise `NotApplicable` if they cannot see or be seen."""
        if self.battle.models[self.models_on_table(who)[0]].away_from_wall:
            raise NotApplicable(f"{who.name}: deep inside a building, where nothing sees or is seen")
        return list(map(self.battle.body, self.models_on_table(who)))

    def squad(self, who: Place) -> SquadId:
        return self.battle.models[self.living_models(who)[0]].squad

    def shape(self, place: Place) -> Shape:
        """Return what is measured to: centres, or the edge of a piece or of a squad's building (1.7)."""
        if place.models:
            models, garrison = self.models_on_table(place), self.battle.garrison_of(self.squad(place))
            if garrison is not None and garrisons.is_building(self.battle, garrison):
                return self.battle.origin(models[0])
            return shapely.MultiPoint(list(map(self.battle.at, models)))
        return super().shape(place)
