"""A squad's activation: it moves and then shoots, or shoots and then moves (1.9, 2.1, 4.4.2, 10.5)."""

from game.engine.answers import Moves
from game.engine.decisions import Choose, Option, Prompt
from game.records import append_unique
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import FiringMoment, ShootingDecision
from game.systems.eggzone.rules.queries import gates, transports
from game.systems.eggzone.rules.queries.movement.coherency import is_last_exempt_activation
from game.systems.eggzone.rules.queries.movement.endings import Ending, PlainMove
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.turn import must_put_unit_on_table
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.steps import fast_movers
from game.systems.eggzone.rules.steps.coherency import end_exemption
from game.systems.eggzone.rules.steps.infantry import activation
from game.systems.eggzone.rules.steps.missions import objectives
from game.systems.eggzone.rules.steps.missions.searching import offer_searches
from game.systems.eggzone.rules.steps.movement import (
    disembark,
    move_along_leg,
    move_decision,
    resolve_transport_stop,
    stay_option,
)
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.squad_fire import shoot

_last_shot_check: list[tuple[object, bool]] = []  # at most one question, with its answer


async def activate(play: Play, squad: SquadId) -> None:
    """Play a squad's whole activation.

    Transports that share a squad activate together, so that they unload it as one.
    """
    battle = play.now
    squads = transports.activating_together(battle, squad)
    must_enter = must_put_unit_on_table(battle, battle.squads[squad].battlegroup)
    regrouping = [each for each in squads if is_last_exempt_activation(battle, each)]
    play.now = battle.replace(active_squads=tuple(squads))
    await play.now.on_activating(play, squad)
    if battle.squads[squad].unit.traits.is_fast:
        await fast_movers.activate(play, squad)
    elif battle.garrison_of(squad) is not None:
        await activation.activate(play, squad)
    else:
        await _move_and_shoot(play, squads, must_enter)
    for each in regrouping:
        end_exemption(play, each)
    play.now = play.now.replace(active_squads=())


async def resume_shooting(play: Play) -> None:
    """Finish the activation of a squad that moved in a rehearsal plan and has yet to shoot."""
    squad, *rest = play.now.state.to_shoot
    play.now = play.now.replace(active_squads=(squad,), to_shoot=tuple(rest))
    if play.now.garrison_of(squad) is None:  # the plan may have put it in a garrison since it moved
        await shoot(play, squad)
    play.now = play.now.replace(active_squads=())


async def _move_and_shoot(play: Play, squads: list[SquadId], must_enter: bool) -> None:
    """Move the squads that activate together, and then shoot with those that did not shoot first."""
    endings: dict[SquadId, Ending] = {}
    have_shot: set[SquadId] = set()
    left_hovercraft_before = play.now.state.left_hovercraft
    for squad in squads:
        if play.now.members(squad):
            endings[squad], has_shot = await _play_first_leg(play, squad, must_enter and squad == squads[0])
            if has_shot:
                have_shot.add(squad)
    await resolve_transport_stop(play, endings)
    for squad in squads:
        if squad not in (*play.now.state.disembarked, *play.now.state.entered):
            await objectives.offer_to_pass_objective(play, squad)
    # Squads that have just left a hovercraft may shoot too (10.5).
    left_hovercraft = [
        squad for squad in play.now.state.left_hovercraft if squad not in left_hovercraft_before
    ]
    for squad in dict.fromkeys([*squads, *left_hovercraft]):
        if squad not in have_shot:
            await shoot(play, squad)


async def _play_first_leg(play: Play, squad: SquadId, must_enter: bool) -> tuple[Ending, bool]:
    """Play a squad's move as far as any stop. Return how that ended, and whether the squad shot first."""
    if gates.is_in_holding(play.now, squad):
        ending = await disembark(play, squad, await _choose_gate(play.now, squad), must_enter)
        if must_enter:
            play.now = play.now.replace(activated=append_unique(play.now.state.activated, squad))
        return ending or PlainMove(), False
    if transports.carriers_of(play.now, squad) and transports.can_disembark(play.now, squad):
        if ending := await disembark(play, squad):
            return ending, False
        if not play.now.on_table(squad):  # staying aboard is no activation, so it can still be unloaded
            return PlainMove(), False
    play.now = play.now.replace(activated=(*play.now.state.activated, squad))
    objectives.pick_up_objectives(
        play, squad, {model: (play.now.at(model),) for model in play.now.on_table(squad)}
    )
    await offer_searches(play, squad)
    may_shoot_first, has_shot = _has_shot(play.now, squad), False
    while movers := play.now.on_table(squad) or _models_not_aboard(play.now, squad):
        if play.now.garrison_of(squad) is not None:  # its shots have collapsed the roof that it stood on
            break
        leg = Leg(play.now, squad, movers)
        is_needed = must_enter or not play.now.may_stay_off_table(squad)
        must_move = is_needed and move_decision(leg, []).has_legal_move()
        options = [] if must_move else [stay_option(leg)]
        if may_shoot_first:
            options.append(
                Option("shoot", "Shoot first", pieces=tuple(play.now.models_on_table(1 - leg.side)))
            )
        answer = await move_decision(leg, options, referee_may_edit=True)
        if isinstance(answer, Moves):
            return await move_along_leg(play, leg, answer), has_shot
        if answer.option != "shoot":
            break
        may_shoot_first, has_shot = False, await shoot(play, squad, FiringMoment.BEFORE_MOVE)
    return PlainMove(), has_shot


def _has_shot(battle: Battle, squad: SquadId) -> bool:
    """Return whether a squad has a shot. The last answer is kept, as a drag replays the step many times."""
    asked = type(battle), battle.setup, battle.state, squad
    if not (_last_shot_check and _last_shot_check[0][0] == asked):
        _last_shot_check[:] = [(asked, ShootingDecision.of_squad(battle, squad).has_shot())]
    return _last_shot_check[0][1]


async def _choose_gate(battle: Battle, squad: SquadId) -> ModelId:
    options = [Option(gate, battle.name(gate), pieces=(gate,)) for gate in gates.exit_gates(battle, squad)]
    prompt = Prompt(
        PromptKind.GATE,
        battle.squads[squad].side,
        f"choose the gate for {battle.squad_name(squad)}",
        referee_may_edit=True,
        subject=squad,
    )
    return ModelId((await Choose(prompt, options)).option)


def _models_not_aboard(battle: Battle, squad: SquadId) -> list[ModelId]:
    return [model for model in battle.members(squad) if not battle.models[model].aboard]
