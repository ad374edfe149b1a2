"""What the lessons of Zone Mortalis and Deathzap share: names for units and models, and some goals."""

from collections.abc import Iterator, Mapping

from game.engine.marks import Ring, Stroke, Tone
from game.engine.verdict import Verdict
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.squads import COHERENCY_RANGE, AnySquadPosition, S
from game.table.measure import inches
from game.teach.goals import COMMON_GOALS
from game.teach.moment import Moment, NotApplicable
from game.teach.phrases import Place
from game.teach.positions import WrittenSquad
from game.words import count_of, with_verb

SQUAD_GOALS = COMMON_GOALS.copy()


class SquadMoment(Moment[S]):
    """The position that a lesson's goals are checked against, with look-ups for its units and models."""

    def present_models(self, who: Place) -> list[ModelId]:
        return [ModelId(model) for model in self.models_on_table(who)]

    def unit(self, who: Place) -> UnitId:
        return self.battle.soldiers[self.present_models(who)[0]].unit

    def opposing_units(self, who: Place, enemy: Place) -> tuple[UnitId, UnitId]:
        """Return the units that two names mean. Raise `NotApplicable` if they are on the same side."""
        units = self.unit(who), self.unit(enemy)
        if len({self.battle.units[unit].side for unit in units}) == 1:
            raise NotApplicable(f"{who.name} and {enemy.name} are on one side")
        return units


def models_of(who: Place) -> list[ModelId]:
    """Return all the models that a lesson means by a name, living or not."""
    return [ModelId(model) for model in who.models]


def named_units(
    battle: AnySquadPosition, units: Mapping[UnitId, WrittenSquad]
) -> Iterator[tuple[str, Place]]:
    """Yield the name by which a lesson refers to each unit and each model, with what it refers to."""
    for unit, troops in units.items():
        models = battle.units[unit].models
        yield troops.id, Place(battle.name(unit), models)
        yield from (
            (f"{troops.id}.{i}", Place(battle.name(model), (model,))) for i, model in enumerate(models, 1)
        )


@SQUAD_GOALS.phrase("{who} is coherent")
def _is_coherent(moment: SquadMoment[AnySquadPosition], who: Place) -> Verdict:
    battle = moment.battle
    places = battle.places_of(moment.unit(who))
    links = [
        Stroke((places[one], places[other]), Tone.GOOD, width=2.5)
        for one in places
        for other in places
        if one < other and battle.are_in_coherency(one, places[one], other, places[other])
    ]
    _, *strays = battle.coherent_groups(places)
    rings = [Ring(places[model], battle.radius(model) + 0.2, Tone.BAD) for group in strays for model in group]
    text = (
        f"{battle.name(strays[0][0])} has no clear link of {inches(COHERENCY_RANGE)} or less to the rest"
        if strays
        else f"One chain of {inches(COHERENCY_RANGE)} links joins them all"
    )
    return Verdict(not strays, battle.RULES.measuring, text, marks=(*links, *rings))


@SQUAD_GOALS.phrase("{who} can see {who}")
def _can_see(moment: SquadMoment[AnySquadPosition], viewer: Place, target: Place) -> Verdict:
    battle, _ = moment.battle, moment.opposing_units(viewer, target)
    pairs = [
        (model, enemy) for model in moment.present_models(viewer) for enemy in moment.present_models(target)
    ]
    model, enemy = min(
        pairs, key=lambda pair: (pair[1] not in battle.enemies_seen_by(pair[0]), battle.gap(*pair))
    )
    is_seen = enemy in battle.enemies_seen_by(model)
    text = (
        f"{battle.name(model)} sees {battle.name(enemy)}"
        if is_seen
        else f"{viewer.name} cannot see {target.name}"
    )
    marks = moment.ruleset.sightline(battle, model, enemy).marks
    return Verdict(is_seen, battle.RULES.sight, text, marks=marks)


@SQUAD_GOALS.phrase("{who} is damaged")
def _is_damaged(moment: SquadMoment[AnySquadPosition], who: Place) -> Verdict:
    full_wounds = sum(moment.battle.soldiers[model].wounds for model in models_of(who))
    lost = full_wounds - moment.scene.health_of(who.models)
    return Verdict(
        lost > 0,
        moment.battle.RULES.damage,
        with_verb(who.name, f"has lost {lost} of {count_of(full_wounds, 'wound')}"),
    )


def is_wiped_out(moment: SquadMoment[S], who: Place) -> Verdict:
    """Check the goal that a unit or model is destroyed."""
    left = sum(model in moment.battle.models for model in models_of(who))
    text = f"has {count_of(left, 'model')} left" if left else "is destroyed"
    return Verdict(not left, moment.battle.RULES.damage, with_verb(who.name, text), left, 0)
