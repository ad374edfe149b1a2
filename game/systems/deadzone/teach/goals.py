"""The goals that a Deadzone lesson can set on the board. Each is checked by the rules' queries."""

from dataclasses import replace
from functools import partial
from typing import Literal

from game.engine.marks import Tone
from game.engine.verdict import Verdict
from game.systems.deadzone.rules.actions.grenades import ThrowGrenade
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.effects.aggression import rule_of
from game.systems.deadzone.rules.effects.blast import Blast
from game.systems.deadzone.rules.queries import sight
from game.systems.deadzone.rules.queries.blast import BlastCase
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.state import Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import Square, name_of
from game.teach import moment as common
from game.teach.goals import COMMON_GOALS
from game.teach.moment import CitedRules, NotApplicable
from game.teach.phrases import Place
from game.words import and_list

GOALS = COMMON_GOALS.copy()

_CASE_WORDS = {
    BlastCase.LANDING: "is in the cube where it lands, so it is hit",
    BlastCase.BELOW: "is below the blast (case A), so it is spared",
    BlastCase.LEVEL: "is on the level of the blast (case C), so it is hit",
    BlastCase.ABOVE: "is one level above the blast (case D), so it is hit in cover",
    BlastCase.SHELTERED: "is sheltered from the blast",
    None: "is not next to the blast",
}


class DeadzoneMoment(common.Moment[Battle]):
    """A moment is the position in a lesson that a goal is checked against."""

    cites = CitedRules(measuring="D1.2", moving="D4.1", sight="D5.1", score="D8.2")

    def model(self, who: Place) -> ModelId:
        return ModelId(self.models_on_table(who)[0])

    def square(self, place: Place) -> Square:
        if (square := self.battle.cubes.square_at(self.point(place))) is None:
            raise NotApplicable(f"{place.name}: off the board")
        return square

    def blast(self, by: Place, landing: Place) -> Blast:
        """Return the blast of a grenade that one model throws on target."""
        square = self.square(landing)
        return ThrowGrenade(self.battle, self.model(by), square).blast(self.battle, square)


@GOALS.phrase("{who} is in {place}")
def _is_in(moment: DeadzoneMoment, who: Place, place: Place) -> Verdict:
    here, there = moment.square(who), moment.square(place)
    text = f"{who.name} is in {name_of(here)}"
    if here != there:
        text += f", and not in {name_of(there)}"
    return Verdict(here == there, "D1.2", text)


@GOALS.phrase("{who} is engaged")
def _is_engaged(moment: DeadzoneMoment, who: Place) -> Verdict:
    enemies = [moment.battle.name(enemy) for enemy in moment.battle.engaged_with(moment.model(who))]
    return Verdict(
        bool(enemies),
        "D5.6",
        f"{who.name} shares its cube with {and_list(enemies) if enemies else 'no enemy'}",
    )


@GOALS.phrase("{who} is damaged")
def _is_damaged(moment: DeadzoneMoment, who: Place) -> Verdict:
    health = _health(moment.battle, who)
    return Verdict(health != "unhurt", "D5.5", f"{who.name} is {health}")


@GOALS.phrase("{who} is destroyed")
def _is_destroyed(moment: DeadzoneMoment, who: Place) -> Verdict:
    health = _health(moment.battle, who)
    return Verdict(health == "killed", "D5.5", f"{who.name} is {health}")


def _health(battle: Battle, who: Place) -> Literal["killed", "injured", "unhurt"]:
    (model,) = map(ModelId, who.models)
    return "killed" if model not in battle.models else "injured" if battle.is_wounded(model) else "unhurt"


def _has_aggression(wanted: Aggression, moment: DeadzoneMoment, who: Place) -> Verdict:
    actual = moment.battle.aggression(moment.model(who))
    text = f"{who.name} is {actual.word}"
    if actual is not wanted:
        text += f", and not {wanted.word}"
    return Verdict(actual is wanted, rule_of(actual or wanted), text)


for _step in Aggression:
    GOALS.phrase(f"{{who}} is {_step.word}")(partial(_has_aggression, _step))


@GOALS.phrase("{who} can see {who}")
def _can_see(moment: DeadzoneMoment, viewer: Place, target: Place) -> Verdict:
    marks = moment.ruleset.sightline(moment.battle, moment.model(viewer), moment.model(target)).marks
    seen = Verdict(True, "D5.1", f"{viewer.name} sees {target.name}")
    return replace(_check_sight(moment, viewer, target, is_area=False) and seen, marks=marks)


@GOALS.phrase("{who} can aim area fire at {place}")
def _can_aim(moment: DeadzoneMoment, viewer: Place, target: Place) -> Verdict:
    square = moment.square(target)
    seen = "the cube" if _check_sight(moment, viewer, target, is_area=False) else "the edge of the floor of"
    text = f"{viewer.name} sees {seen} {name_of(square)}, so may Blaze Away or Throw at it, if in range"
    return _check_sight(moment, viewer, target, is_area=True) and Verdict(
        True, "D5.2", text, marks=(layout.tint(square, Tone.GOOD, filled=False),)
    )


def _check_sight(moment: DeadzoneMoment, viewer: Place, target: Place, is_area: bool) -> Verdict:
    """Check sight between two places, whatever the range."""
    cubes, ends = moment.battle.cubes, (moment.square(viewer), moment.square(target))
    return sight.check_range_and_sight(cubes, *ends, cubes.range(*ends), is_area)


@GOALS.phrase("{who} is hit by a blast at {place}")
def _is_hit(moment: DeadzoneMoment, who: Place, landing: Place) -> Verdict:
    blast, model = moment.blast(who, landing), moment.model(who)
    text = f"{who.name} {_CASE_WORDS[blast.cases.get(moment.square(who))]}"
    if is_hit := model in blast.victims:
        text += f", and rolls {blast.defence(model).dice} dice to Survive"
    return Verdict(is_hit, "D6.2", text, marks=tuple(blast.marks()))
