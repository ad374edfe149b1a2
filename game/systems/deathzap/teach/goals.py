"""The goals that a Deathzap lesson can set. Each is checked by the rules' queries."""

from dataclasses import replace

from game.engine.answers import Pick
from game.engine.marks import Ring, Tone
from game.engine.verdict import Verdict
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.ground import Cover
from game.systems.deathzap.rules.prompts import PromptKind
from game.systems.deathzap.rules.volley import Volley
from game.systems.skirmish.teach.squads import SQUAD_GOALS, SquadMoment, is_wiped_out, models_of
from game.table.measure import inches
from game.teach.moment import LEARNER, CitedRules
from game.teach.phrases import Place
from game.words import with_verb

GOALS = SQUAD_GOALS.copy()


class DeathzapMoment(SquadMoment[Battle]):
    """A moment is the position in a lesson that a goal is checked against."""

    cites = CitedRules(measuring="X1.3", moving="X3.1", sight="X4.2", score="X6.2")


GOALS.phrase("{who} is destroyed")(is_wiped_out)


@GOALS.phrase("{who} is shot at")
def _is_shot_at(moment: DeathzapMoment, who: Place) -> Verdict:
    pick = Pick(moment.battle.soldiers[models_of(who)[0]].unit)
    is_shot = any(given.prompt.kind == PromptKind.SHOOT and given.answer == pick for given in moment.answers)
    return Verdict(is_shot, "X4.2", with_verb(who.name, f"has {'' if is_shot else 'not '}been shot at"))


@GOALS.phrase("{who} is in hard cover")
def _is_in_hard_cover(moment: DeathzapMoment, who: Place) -> Verdict:
    battle, unit = moment.battle, moment.unit(who)
    covers = [battle.floor.cover_at(at, battle.radius(model)) for model, at in battle.places_of(unit).items()]
    text = with_verb(
        who.name, f"has {covers.count(Cover.HARD)} of {len(covers)} in hard cover, and it takes half"
    )
    return Verdict(battle.cover(unit) is Cover.HARD, "X4.3", text)


@GOALS.phrase("{who} rolls at most {number} defence dice against {who}")
def _rolls_at_most(moment: DeathzapMoment, target: Place, most: float, shooter: Place) -> Verdict:
    volley = Volley(moment.battle, *moment.opposing_units(shooter, target))
    if not volley.verdict:
        return volley.verdict
    parts = " + ".join(map(str, volley.defence))
    rolls = with_verb(target.name, f"rolls {parts} = {volley.dice.defence} defence dice")
    text = f"At {inches(volley.gap)}, {rolls}"
    return Verdict(volley.dice.defence <= most, "X4.3", text, volley.dice.defence, most, volley.marks())


@GOALS.phrase("{who} can shoot {who}")
def _can_shoot(moment: DeathzapMoment, shooter: Place, target: Place) -> Verdict:
    volley = Volley(moment.battle, *moment.opposing_units(shooter, target))
    text = f"{shooter.name} can shoot {target.name}: "
    return volley.verdict and replace(
        volley.verdict, rule="X4.2", text=text + volley.odds_in_words, marks=volley.marks()
    )


@GOALS.phrase("you would hold the centre")
def _holds(moment: DeathzapMoment) -> Verdict:
    battle, reach = moment.battle, moment.battle.mission.centre_reach
    yours, theirs = (len(battle.units_at_centre(side)) for side in (LEARNER, 1 - LEARNER))
    text = f"Units within {inches(reach)} of the centre: {yours} of yours, and {theirs} of the enemy's"
    is_held = battle.holder == LEARNER
    return Verdict(
        is_held, "X6.1", text, marks=(Ring(battle.centre, reach, Tone.GOOD if is_held else Tone.BAD),)
    )
