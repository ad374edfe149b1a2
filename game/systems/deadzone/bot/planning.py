"""Who acts next, and the best whole activation. Only its first deed is done, and then it is planned again."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.bot.advice import Advice
from game.engine.answers import Pick
from game.systems.deadzone.bot import reasons
from game.systems.deadzone.bot.evaluation import Judge
from game.systems.deadzone.bot.places import Places
from game.systems.deadzone.rules.actions.action import Deed
from game.systems.deadzone.rules.actions.aggression import GetMean
from game.systems.deadzone.rules.actions.area_fire import Declaration
from game.systems.deadzone.rules.actions.menu import Menu
from game.systems.deadzone.rules.actions.movement import BreakAway, Move
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.state import HALVES, Aggression
from game.systems.deadzone.rules.steps.rounds import PASS, deeds_of
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.steps.activation import END

_EFFORT = 0.002  # VP for each deed, so that it does nothing for nothing
_FOLLOWING = 0.8  # of a second attack, whose target may be dead by then
_URGENT = 0.25  # VP: an attack that is not worth delaying


class Plan(NamedTuple):
    worth: float
    deeds: tuple[Deed, ...] = ()
    option: str = END  # that begins it


def act(judge: Judge, menu: Menu) -> Advice:
    places = Places(judge, judge.battle.active_model)
    may_stop = any(own.id == END and own.verdict for own in menu.options)
    plans = [*[_stop(places, judge.battle)] * may_stop, *_plans(places, menu.deeds.values())]
    best = max(plans, key=lambda plan: plan.worth)
    return Advice(Pick(best.option), reasons.plan(places, best.deeds))


def next_to_act(judge: Judge, options: list[str]) -> Advice:
    """The best attack goes first. With none, the cheapest model does, so that the dearer see more."""
    battle, models = judge.battle, [ModelId(option) for option in options if option != PASS]
    if not judge.wits.plans:
        return Advice(Pick(models[0]), f"{battle.name(models[0])} is next in the roster.")
    attacks = [own for model in models for own in _openings(judge, model)]
    if (attack := max(attacks, key=judge.opinion, default=None)) and judge.gain(attack) >= _URGENT:
        return Advice(
            Pick(attack.model), f"{attack.name} has a good attack, so use it before the enemy acts."
        )
    if judge.wits.waits and PASS in options:
        return Advice(
            Pick(PASS), "Nobody has a good attack from where they are, so let the enemy move first."
        )
    model = min(models, key=judge.use)
    return Advice(Pick(model), f"{battle.name(model)} costs least. Dearer models can wait and see more.")


def _openings(judge: Judge, model: ModelId) -> Iterator[Deed]:
    """What it could begin with, once on its feet."""
    battle = judge.battle
    if battle.aggression(model) is Aggression.PINNED:
        battle = battle.with_aggression(model, Aggression.ALERT)
    return (deed for _, deed in _choices(judge, deeds_of(battle, model)))


def _choices(judge: Judge, deeds: Iterable[Deed]) -> Iterator[tuple[str, Deed]]:
    """By option. A declaration stands for the attack at its best cube."""
    for deed in deeds:
        if deed.verdict and (own := judge.best(deed.attacks) if isinstance(deed, Declaration) else deed):
            yield deed.id, own


def _stop(places: Places, battle: Battle) -> Plan:
    return Plan(places.worth(battle.squares[places.model], battle.aggression(places.model)))


def _plans(places: Places, deeds: Iterable[Deed]) -> Iterator[Plan]:
    """The best that begins with each."""
    judge = places.judge
    for option, deed in _choices(judge, deeds):
        after, gain = _after(deed), judge.opinion(deed)
        rest = _stop(places, after)
        is_charge = isinstance(deed, Move) and deed.foes  # what follows that hangs on the dice
        if judge.wits.plans and after.turn.spent < HALVES and not is_charge:
            share = _FOLLOWING if gain > 0 else 1
            best = max([rest, *_plans(places, deeds_of(after, deed.model))], key=lambda plan: plan.worth)
            rest = best._replace(worth=rest.worth + share * (best.worth - rest.worth))
        worth = rest.worth
        if isinstance(deed, BreakAway):
            worth = deed.chance * worth + (1 - deed.chance) * _stop(places, deed.battle).worth
        yield Plan(gain + worth - _EFFORT, (deed, *rest.deeds), option)


def _after(deed: Deed) -> Battle:
    """As if no die did anything."""
    turn = deed.battle.turn
    battle = deed.battle.this_turn(done=(*turn.done, deed.action), spent=turn.spent + 1 + deed.is_long)
    if isinstance(deed, GetMean):
        return battle.with_aggression(deed.model, deed.after)
    return battle.moved(deed.model, deed.square) if isinstance(deed, Move) else battle
