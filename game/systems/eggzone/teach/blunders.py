"""Legal answers that a player will most likely regret. Every figure comes from the rules' own queries."""

from typing import Any

from game.engine.answers import Answer, Moves
from game.engine.decisions import Decision
from game.engine.dice import Dice
from game.engine.marks import percent
from game.engine.ruleset import Play
from game.engine.verdict import Verdict
from game.systems.eggzone.rules.decisions.movement import MoveOrder
from game.systems.eggzone.rules.decisions.reaction_fire import Reaction, reacting_weapons
from game.systems.eggzone.rules.decisions.shooting import Volley
from game.systems.eggzone.rules.display.movement import silenced_by
from game.systems.eggzone.rules.proposals.shooting import damage_by_target, points_at_stake
from game.systems.eggzone.rules.queries import focal_points, garrisons, objectives, transports
from game.systems.eggzone.rules.queries.movement.leg import LAND, LEAVE, MOVE, Leg, Trip
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of, weapons_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.steps.activation import SHOOT_LATER
from game.systems.eggzone.teach.shots import (
    best_fire,
    fire_of,
    good_shot,
    has_yet_to_act,
    proposal,
    prospects,
    spare,
)
from game.table.measure import inches
from game.teach.subject import Blunder
from game.words import counted

_SERIOUS = 0.25  # a chance of losing an aircraft


def _flies_into_fire(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """5.5, 5.6: against the very volley that the defender would be offered."""
    if not isinstance(decision, MoveOrder) or not isinstance(answer, Moves):
        return None
    leg = decision.leg
    routes = [trip.route for trip in _trips(leg, answer) if leg.flies(trip, answer.finish)]
    loaded = [route.piece for route in routes if battle.passengers(route.piece)]
    if not loaded or not (weapons := reacting_weapons(leg.battle, leg.squad)):
        return None
    volley = proposal(Reaction(leg.battle, routes, weapons))
    taken = damage_by_target(leg.battle, volley)
    chance, model = max((taken[model][-1] if model in taken else 0.0, model) for model in loaded)
    if chance < _SERIOUS:
        return None
    text = (
        f"Reaction fire would shoot {battle.name(model)} down {percent(chance)} of the time on this path, "
        f"with {counted(len(battle.cargo(model)), 'passenger')} aboard."
    )
    return Verdict(True, "5.5", text, chance, _SERIOUS)


def _keeps_an_objective_on(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """9.2.5, 9.3.3. A stop or a transport may yet lead off the table, so only a plain finish counts."""
    if not isinstance(decision, MoveOrder) or battle.state.turn < battle.setup.scenario.turns:
        return None
    leg, lead = decision.leg, decision.pieces[0]
    held = objectives.aboard_or_held(battle, leg.movers)
    if leg.arrives or not (held and leg.may_leave and _ends_plainly(decision, answer)):
        return None
    order = MoveOrder(leg, decision.prompt)  # steering the player's own would change what it offers
    drafts = order.opening(), order.steer(lead, battle.nearest_entry(leg.side, battle.at(lead)))
    if not any(offer.id == LEAVE and offer.verdict for draft in drafts for offer in order.offers(draft)):
        return None
    text = (
        f"This is the last turn, and {battle.squad_name(leg.squad)} can still leave the table. "
        f"{objectives.name(held[0])} is worth 2 off it, and only 1 if held."
    )
    return Verdict(True, "9.3.3" if battle.state.objectives[held[0]].is_intel else "9.2.5", text)


def _gives_up_a_point(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """9.4.3. Trading one point for another is no blunder."""
    if not isinstance(decision, MoveOrder) or not isinstance(answer, Moves) or answer.finish != MOVE:
        return None
    leg = decision.leg
    if leg.unit.is_aircraft or not battle.focal_points:
        return None
    moved = leg.arrived(leg.battle, _trips(leg, answer), MOVE)
    before, after = _standing(battle, leg.side), _standing(moved, leg.side)
    if sum(after) >= sum(before):
        return None
    lost = next(i for i, worth in enumerate(after) if worth < before[i])
    text = (
        f"This move leaves {focal_points.point_name(lost)} with no ground unit of yours within "
        f"{focal_points.CLAIM}″. As things stand, it would end the turn "
        f"{'in enemy hands' if after[lost] else 'neutral'}."
    )
    return Verdict(True, "9.4.3", text)


def _silences_a_weapon(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """1.9. A squad with passengers or an objective has somewhere better to be."""
    if not isinstance(decision, MoveOrder) or not isinstance(answer, Moves) or answer.finish != MOVE:
        return None
    leg, trips = decision.leg, _trips(decision.leg, answer)
    has_errand = any(map(battle.passengers, leg.movers)) or battle.carried_by(leg.movers)
    if leg.arrives or has_errand or battle.has_fired(leg.squad) or not (lost := silenced_by(leg, trips)):
        return None
    figures = weapon_of(battle, lost[0])
    alike = [weapon for weapon in lost if weapon_of(battle, weapon) == figures]
    if not (shot := good_shot(battle, best_fire(battle, alike, battle.position.enemies_of(leg.side)))):
        return None
    moved = leg.arrived(battle, trips, MOVE)
    here, there = (points_at_stake(view, fire_of(view, leg.squad)) for view in (battle, moved))
    if there >= here:  # it trades one shot for a better
        return None
    far, limit = max(moved.models[model].moved for model, _ in alike), figures.move_fire or 0.0
    text = (
        f"Moving {inches(far, limit)} silences the {figures.name}, whose limit is {inches(limit)}. "
        f"From here it would {shot}."
    )
    return Verdict(True, "1.9", text, far, limit)


def _stays_landed(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """5.4. It has a reason to wait while a squad may get in or out, or while it denies a focal point."""
    if not isinstance(decision, MoveOrder) or not decision.leg.is_landed or answer not in decision.passes():
        return None
    leg = decision.leg
    riders = [squad for model in leg.movers for squad in transports.riders_for(battle, model)]
    if any(has_yet_to_act(battle, squad) for squad in (*leg.riders(), *riders)):
        return None
    lift_off = Moves(decision.opening(), MOVE)
    aloft = leg.arrived(battle, _trips(leg, lift_off), MOVE)
    if not leg.check(lift_off) or _standing(aloft, leg.side) != _standing(battle, leg.side):
        return None
    enemies = [
        model for model in battle.fielded(1 - leg.side) if has_yet_to_act(battle, battle.models[model].squad)
    ]
    guns = [gun for gun in weapons_of(battle, enemies) if not weapon_of(battle, gun).traits.hits_aircraft]
    volley = best_fire(battle, guns, [battle.body(model) for model in leg.movers])
    worst = max(prospects(battle, volley), default=None)
    if worst is None or worst.kill < _SERIOUS:
        return None
    text = (
        f"Enemy guns that have yet to fire would destroy {worst.target} {percent(worst.kill)} of the time "
        "on the ground. If it lifts off, only AA can shoot at it."
    )
    return Verdict(True, "5.4", text, worst.kill, _SERIOUS)


def _holds_fire(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """3.2. A base that holds its fire among enemies may be saving its dice for CQB."""
    if not isinstance(decision, Volley) or decision.reaction or answer not in decision.passes():
        return None
    squad = decision.prompt.key.removeprefix("shoot ")
    if decision.options[0].label == SHOOT_LATER or garrisons.enemies_with(battle, squad):
        return None
    if not (shot := good_shot(battle, spare(battle, proposal(decision)))):
        return None
    text = f"{battle.squad_name(squad)} could fire now, and would {shot}. Shots are not saved for next turn."
    return Verdict(True, "3.2", text, shot.kill)


def _declines_a_reaction(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """5.5, 12.6: only for weapons with no activation to come, and nothing else to react to."""
    if not isinstance(decision, Reaction) or answer not in decision.passes():
        return None
    idle = [
        aim
        for aim in spare(battle, proposal(decision))
        if not has_yet_to_act(battle, battle.models[aim.shot.piece].squad)
    ]
    if not (shot := good_shot(decision.battle, idle)):
        return None
    rule = "5.5" if battle.unit(idle[0].shot.target).is_aircraft else "12.6"
    text = f"Reacting would {shot}. These weapons have no activation left this turn, and nobody to wait for."
    return Verdict(True, rule, text, shot.kill)


def _leaves_a_squad_unused(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """1.15"""
    if decision.prompt.key != "squad" or answer not in decision.passes():
        return None
    for squad in (option.id for option in decision.options if option.verdict and not option.is_pass):
        if shot := good_shot(battle, spare(battle, fire_of(battle, squad))):
            text = (
                f"You have not used {battle.squad_name(squad)}, whose fire would {shot}. "
                "A battlegroup activates only once a turn."
            )
            return Verdict(True, "1.15", text, shot.kill)
    return None


def _declines_a_search(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """9.2.1, 9.2.2. A search for intel may set off a bomb, so it is fair to turn one down."""
    if not decision.prompt.key.startswith("search ") or answer not in decision.passes():
        return None
    report = decision.options[0].report
    if report is None or not (found := [bar.chance for bar in report.chart if bar.label == "found"]):
        return None
    text = f"A search costs the squad nothing, and would find the objective {percent(found[0])} of the time."
    return Verdict(True, report.rows[0].rule, text, found[0])


BLUNDERS: tuple[Blunder[Battle], ...] = (  # the costliest first
    _keeps_an_objective_on,
    _flies_into_fire,
    _gives_up_a_point,
    _stays_landed,
    _silences_a_weapon,
    _holds_fire,
    _declines_a_reaction,
    _leaves_a_squad_unused,
    _declines_a_search,
)


def _trips(leg: Leg, moves: Moves) -> list[Trip]:
    """Empty for a squad that goes from door to door."""
    trips = leg.measure(moves.routes)
    return [] if isinstance(trips, Verdict) else trips


def _ends_plainly(order: MoveOrder, answer: Answer) -> bool:
    return answer in order.passes() or (isinstance(answer, Moves) and answer.finish in (MOVE, LAND))


def _standing(battle: Battle, side: int) -> list[int]:
    """By focal point, were the turn to end now: 1 for the side's own, -1 for the enemy's, or else 0."""
    focal_points.score_turn(scratch := Play(battle, Dice(0), lambda count, purpose: ()))
    return [0 if owner is None else 1 if owner == side else -1 for owner in scratch.now.state.loyalty]
