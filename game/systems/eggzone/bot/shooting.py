"""Targets, by the exact odds: volleys and reaction fire."""

from functools import cache

from game.bot.advice import Advice
from game.engine.answers import Pick
from game.engine.marks import percent
from game.engine.odds import Odds, mean
from game.systems.eggzone.bot.evaluation.position import Outlook
from game.systems.eggzone.bot.transports import is_about_to_be_fetched
from game.systems.eggzone.rules.decisions.reaction_fire import Reaction
from game.systems.eggzone.rules.decisions.shooting import Volley
from game.systems.eggzone.rules.proposals import shooting
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.queries.shooting.targets import name_of
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of

_LAST_SHOT = 8  # points that a Limited weapon must be worth
_HOLD = Pick("hold")


def shoot(outlook: Outlook, volley: Volley, squad: str) -> Advice:
    if is_about_to_be_fetched(outlook, squad):
        return Advice(
            _HOLD, "Hold fire: a transport is coming for it, and a squad that has fired cannot embark."
        )
    return _fire(
        outlook, volley, _plan(outlook, volley, volley.safe_aims), "Nothing in reach is worth a shot."
    )


def react(outlook: Outlook, reaction: Reaction) -> Advice:
    """A weapon has one shot in a turn, so it reacts only if it is unlikely to get a better."""
    battle, bounty = reaction.battle, outlook.stakes.of_target
    aims = [aim for aim in reaction.safe_aims if shooting.can_harm(aim)]
    squads = battle.squads_of(aim.shot.piece for aim in aims)
    by_squad = {own: [aim for aim in aims if battle.models[aim.shot.piece].squad == own] for own in squads}
    keen = [
        aim
        for squad, own in by_squad.items()
        if shooting.at_stake(battle, _plan(outlook, reaction, own), bounty)
        >= _other_use(outlook, reaction, squad)
        for aim in own
    ]
    plan = _plan(outlook, reaction, keen)
    # Weapons that add next to nothing to a likely kill keep their shots.
    while len(plan) > 1 and (rest := [aim for aim in plan if aim.weapon != plan[-1].weapon]):
        if shooting.at_stake(battle, rest, bounty) < 0.93 * shooting.at_stake(battle, plan, bounty):
            break
        plan = rest
    return _fire(
        outlook, reaction, plan, "Hold fire: these weapons should get a better shot later this turn."
    )


def volley_worth(outlook: Outlook, volley: Volley) -> float:
    return shooting.at_stake(
        volley.battle, _plan(outlook, volley, volley.safe_aims), outlook.stakes.of_target
    )


def chief_target(outlook: Outlook, volley: Volley) -> str:
    """Its name, or nothing if the volley has none."""
    taken = shooting.damage_by_target(volley.battle, _plan(outlook, volley, volley.safe_aims))
    return name_of(volley.battle, _chief(outlook, taken)) if taken else ""


def _plan(outlook: Outlook, volley: Volley, choices: list[Aim]) -> list[Aim]:
    """Until the last turn, a Limited weapon is kept for a shot that is worth it."""
    battle = volley.battle
    bounty = cache(lambda target: outlook.stakes.of_target(target) * outlook.whim(f"shoot {target}"))
    is_last_turn = not outlook.stakes.turns_left
    choices = [
        aim
        for aim in choices
        if is_last_turn
        or weapon_of(battle, aim.weapon).traits.uses is None
        or shooting.at_stake(battle, [aim], bounty) >= _LAST_SHOT
    ]
    return shooting.spread(battle, choices, bounty=bounty)


def _fire(outlook: Outlook, volley: Volley, plan: list[Aim], otherwise: str) -> Advice:
    if not plan:
        return Advice(_HOLD, otherwise)
    taken = shooting.damage_by_target(volley.battle, plan)
    chief = _chief(outlook, taken)
    kill, damage = taken[chief][-1], mean(taken[chief])
    if kill >= 0.1:
        odds = f"{percent(kill)} to destroy it"
    else:
        odds = f"{damage:.1f} damage on average" if damage >= 0.1 else "only a long shot"
    name = name_of(volley.battle, chief) + ", with its passengers" * (chief in outlook.stakes.cargo)
    rest = " Weapons that would add less to that go elsewhere." * (len(taken) > 1)
    return Advice(volley.shots_of(plan), f"The best target is {name}: {odds}.{rest}")


def _chief(outlook: Outlook, taken: dict[str, Odds]) -> str:
    return max(
        taken, key=lambda own: mean(taken[own]) / (len(taken[own]) - 1) * outlook.stakes.of_target(own)
    )


def _other_use(outlook: Outlook, reaction: Reaction, squad: str) -> float:
    """What a squad could expect of its weapons in the rest of the turn, if it did not react."""
    battle, unit = outlook.battle, outlook.battle.squads[squad].unit
    if squad in battle.state.activated or unit.traits.is_fast:
        return 0.0
    if outlook.postings.wants_a_lift(squad):
        return outlook.stakes.vp / 3
    # The mover counts where it will be. One that lands will have let its passengers out.
    for model, path in reaction.paths.items():
        battle = (
            battle.without([model]) if reaction.lands else battle.with_model(model, at=path[-1], aboard=None)
        )
    near = outlook.chart.span(battle.at(battle.on_table(squad)[0])) <= unit.move / 2 + 1
    return 0.6 * float(outlook.of(battle).firepower.shots_now(squad, 0)[0][near].max())
