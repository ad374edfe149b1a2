"""Legal answers that a player will most likely regret. Every figure comes from the rules' own queries."""

from typing import Any

from game.engine.answers import Answer, Moves
from game.engine.decisions import Decision
from game.engine.dice import Dice
from game.engine.marks import percent
from game.engine.ruleset import Play
from game.engine.verdict import Verdict
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.decisions.searching import SearchDecision
from game.systems.eggzone.rules.decisions.shooting import FiringMoment, ShootingDecision
from game.systems.eggzone.rules.display.movement.notes import silenced_by
from game.systems.eggzone.rules.proposals.shooting.volleys import damage_by_target, volley_value_in_points
from game.systems.eggzone.rules.queries import garrisons, transports
from game.systems.eggzone.rules.queries.missions import focal_points, objectives
from game.systems.eggzone.rules.queries.missions.victory import objective_worth
from game.systems.eggzone.rules.queries.movement.endings import (
    Land,
    LeaveTable,
    PlainMove,
    as_moves,
    ending_of,
    finish_of,
)
from game.systems.eggzone.rules.queries.movement.leg import Leg, Trip
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of, weapons_of
from game.systems.eggzone.rules.queries.turn import has_yet_to_act
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, model_of
from game.systems.eggzone.rules.steps.missions.focal_points import score_turn
from game.systems.eggzone.teach.shots import (
    best_aims,
    best_aims_of,
    expected_damage,
    expendable_aims,
    good_shot,
    proposed_aims,
)
from game.table.measure import inches
from game.teach.subject import Blunder
from game.words import count_of

_SERIOUS_RISK = 0.25  # the least chance of losing an aircraft that deserves a warning


def _flies_into_fire(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of flying passengers into the reaction fire that the enemy could take (5.5, 5.6)."""
    if not isinstance(decision, SquadMoveDecision) or not isinstance(answer, Moves):
        return None
    leg, ending = decision.leg, ending_of(answer.finish)
    routes = [trip.route for trip in _trips(leg, answer) if ending and leg.flies(trip, ending)]
    loaded = [model for model in map(model_of, routes) if battle.passengers(model)]
    if not loaded or not (weapons := reacting_weapons(leg.battle, leg.squad)):
        return None
    volley = ReactionFireDecision(leg.battle, routes, weapons).strongest_volley
    taken = damage_by_target(leg.battle, volley)
    chance, model = max((taken[model][-1] if model in taken else 0.0, model) for model in loaded)
    if chance < _SERIOUS_RISK:
        return None
    text = (
        f"Reaction fire would shoot {battle.name(model)} down {percent(chance)} of the time on this path, "
        f"with {count_of(len(battle.cargo(model)), 'passenger')} aboard."
    )
    return Verdict(True, "5.5", text, chance, _SERIOUS_RISK)


def _keeps_an_objective_on_the_table(
    battle: Battle, decision: Decision[Any], answer: Answer
) -> Verdict | None:
    """Warn of not leaving the table with an objective on the last turn (9.2.5, 9.3.3).

    A stop or a transport may still lead off the table, so only a plain ending counts.
    """
    if not isinstance(decision, SquadMoveDecision) or battle.state.turn < battle.last_turn:
        return None
    leg, lead = decision.leg, decision.pieces[0]
    held = objectives.carried_with_cargo(battle, leg.movers)
    if leg.arrives or not (held and leg.may_leave_table and _ends_plainly(decision, answer)):
        return None
    copy = SquadMoveDecision(leg, decision.prompt)  # steering would change what the real decision offers
    drafts = copy.opening(), copy.steer(lead, battle.nearest_entry(leg.side, battle.at(lead)))
    offers = (offer for draft in drafts for offer in copy.offers(draft))
    if not any(offer.id == finish_of(LeaveTable()) and offer.verdict for offer in offers):
        return None
    is_intel = battle.state.objectives[held[0]].is_intel
    if_held = objective_worth(battle.rules, is_intel, is_extracted=False)
    if_extracted = objective_worth(battle.rules, is_intel, is_extracted=True)
    if if_extracted <= if_held:
        return None
    text = (
        f"This is the last turn, and {battle.squad_name(leg.squad)} can still leave the table. "
        f"{objectives.objective_name(held[0])} is worth {if_extracted} off it, and only {if_held} if held."
    )
    return Verdict(True, "9.3.3" if is_intel else "9.2.5", text)


def _gives_up_a_point(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of a move that gives up a focal point, unless it gains another (9.4.3)."""
    if not isinstance(decision, SquadMoveDecision) or not isinstance(answer, Moves) or not _is_plain(answer):
        return None
    leg = decision.leg
    if leg.unit.is_aircraft or not battle.focal_points:
        return None
    moved = leg.after_arrival(leg.battle, _trips(leg, answer), PlainMove())
    before, after = _point_holders(battle, leg.side), _point_holders(moved, leg.side)
    if sum(after) >= sum(before):
        return None
    lost = next(i for i, worth in enumerate(after) if worth < before[i])
    text = (
        f"This move leaves {focal_points.point_name(lost)} with no ground unit of yours within "
        f"{inches(battle.rules.claim_range)}. As things stand, it would end the turn "
        f"{'in enemy hands' if after[lost] else 'neutral'}."
    )
    return Verdict(True, "9.4.3", text)


def _silences_a_weapon(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of moving too far to fire a weapon that has a good shot (1.9).

    A squad with passengers or an objective has a reason to hurry, and gets no warning.
    """
    if not isinstance(decision, SquadMoveDecision) or not isinstance(answer, Moves) or not _is_plain(answer):
        return None
    leg, trips = decision.leg, _trips(decision.leg, answer)
    is_carrying = any(map(battle.passengers, leg.movers)) or battle.objectives_carried_by(leg.movers)
    if leg.arrives or is_carrying or battle.has_fired(leg.squad) or not (lost := silenced_by(leg, trips)):
        return None
    figures = weapon_of(battle, lost[0])
    alike = [weapon for weapon in lost if weapon_of(battle, weapon) == figures]
    if not (shot := good_shot(battle, best_aims(battle, alike, battle.position.enemies_of(leg.side)))):
        return None
    moved = leg.after_arrival(battle, trips, PlainMove())
    here, there = (volley_value_in_points(view, best_aims_of(view, leg.squad)) for view in (battle, moved))
    if there >= here:  # it trades one shot for a better
        return None
    far, limit = max(moved.models[model].moved for model, _ in alike), figures.move_fire or 0.0
    text = (
        f"Moving {inches(far, limit)} silences the {figures.name}, whose limit is {inches(limit)}. "
        f"From here it would {shot}."
    )
    return Verdict(True, "1.9", text, far, limit)


def _stays_landed(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of leaving an aircraft on the ground under enemy guns (5.4).

    It has a reason to wait while a squad may get in or out, or while it denies a focal point.
    """
    if (
        not isinstance(decision, SquadMoveDecision)
        or not decision.leg.is_landed
        or answer not in decision.passes()
    ):
        return None
    leg = decision.leg
    riders = [squad for model in leg.movers for squad in transports.squads_to_load(battle, model)]
    if any(has_yet_to_act(battle, squad) for squad in (*leg.unloadable_squads(), *riders)):
        return None
    lift_off = as_moves(decision.opening(), PlainMove())
    in_the_air = leg.after_arrival(battle, _trips(leg, lift_off), PlainMove())
    if not leg.check(lift_off) or _point_holders(in_the_air, leg.side) != _point_holders(battle, leg.side):
        return None
    enemies = [
        model
        for model in battle.models_on_table(1 - leg.side)
        if has_yet_to_act(battle, battle.models[model].squad)
    ]
    weapons = [
        weapon for weapon in weapons_of(battle, enemies) if not weapon_of(battle, weapon).traits.hits_aircraft
    ]
    volley = best_aims(battle, weapons, [battle.body(model) for model in leg.movers])
    worst = max(expected_damage(battle, volley), default=None)
    if worst is None or worst.kill < _SERIOUS_RISK:
        return None
    text = (
        f"Enemy guns that have yet to fire would destroy {worst.target} {percent(worst.kill)} of the time "
        "on the ground. If it lifts off, only AA can shoot at it."
    )
    return Verdict(True, "5.4", text, worst.kill, _SERIOUS_RISK)


def _holds_fire(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of passing up a good shot (3.2). A base among enemies may be saving its dice for CQB."""
    if not isinstance(decision, ShootingDecision) or decision.reaction or answer not in decision.passes():
        return None
    squad = SquadId(decision.prompt.subject)
    if decision.moment is FiringMoment.BEFORE_MOVE or garrisons.enemies_with(battle, squad):
        return None
    if not (shot := good_shot(battle, expendable_aims(battle, proposed_aims(decision)))):
        return None
    text = f"{battle.squad_name(squad)} could fire now, and would {shot}. Shots are not saved for next turn."
    return Verdict(True, "3.2", text, shot.kill)


def _declines_a_reaction(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of not reacting with weapons that will have no other chance to fire this turn (5.5, 12.6)."""
    if not isinstance(decision, ReactionFireDecision) or answer not in decision.passes():
        return None
    idle = [
        aim
        for aim in expendable_aims(battle, proposed_aims(decision))
        if not has_yet_to_act(battle, battle.models[aim.shooter].squad)
    ]
    if not (shot := good_shot(decision.battle, idle)):
        return None
    rule = "5.5" if battle.unit(ModelId(idle[0].target)).is_aircraft else "12.6"
    text = f"Reacting would {shot}. These weapons have no activation left this turn, and nobody to wait for."
    return Verdict(True, rule, text, shot.kill)


def _leaves_a_squad_unused(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of ending a battlegroup's activation while one of its squads has a good shot (1.15)."""
    if decision.prompt.kind is not PromptKind.SQUAD or answer not in decision.passes():
        return None
    for squad in (SquadId(option.id) for option in decision.options if option.verdict and not option.is_pass):
        if shot := good_shot(battle, expendable_aims(battle, best_aims_of(battle, squad))):
            text = (
                f"You have not used {battle.squad_name(squad)}, whose fire would {shot}. "
                "A battlegroup activates only once a turn."
            )
            return Verdict(True, "1.15", text, shot.kill)
    return None


def _declines_a_search(battle: Battle, decision: Decision[Any], answer: Answer) -> Verdict | None:
    """Warn of not searching for an objective (9.2.1, 9.2.2).

    A search for intel may set off a bomb, so it is reasonable to turn that down.
    """
    if not isinstance(decision, SearchDecision) or answer not in decision.passes():
        return None
    if (chance := decision.chance_to_find) is None:
        return None
    text = f"A search costs the squad nothing, and would find the objective {percent(chance)} of the time."
    return Verdict(True, decision.rule, text, chance)


BLUNDERS: tuple[Blunder[Battle], ...] = (  # the costliest first
    _keeps_an_objective_on_the_table,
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
    """Return each model's measured move. There are none for a squad that goes from garrison to garrison."""
    trips = leg.measure(moves.routes)
    return [] if isinstance(trips, Verdict) else trips


def _is_plain(moves: Moves) -> bool:
    return ending_of(moves.finish) == PlainMove()


def _ends_plainly(decision: SquadMoveDecision, answer: Answer) -> bool:
    """Tell whether the answer is to stay, to move or to land, with no loading, entering or leaving."""
    if isinstance(answer, Moves):
        return ending_of(answer.finish) in (PlainMove(), Land())
    return answer in decision.passes()


def _point_holders(battle: Battle, side: int) -> list[int]:
    """Return who would hold each focal point if the turn ended here: 1 the side, -1 its enemy, 0 nobody."""
    scratch = Play(battle, Dice(0), lambda count, purpose: ())
    score_turn(scratch)
    scores = {side: 1, 1 - side: -1, None: 0}
    return [scores[holder] for holder in scratch.now.state.loyalty]
