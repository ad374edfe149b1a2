"""One squad's activation: move and shoot, in either order (1.9, 2.1, 4.4.2, 10.5)."""

from game.engine.answers import Moves
from game.engine.decisions import Choose, Option, Prompt
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import FiringMoment, Volley
from game.systems.eggzone.rules.queries import gates, transports
from game.systems.eggzone.rules.queries.movement.endings import Ending, PlainMove
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.turn import must_bring_one_on
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.changes import including
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.steps import fast_movers
from game.systems.eggzone.rules.steps.infantry import activation
from game.systems.eggzone.rules.steps.missions import objectives
from game.systems.eggzone.rules.steps.missions.searching import offer_searches
from game.systems.eggzone.rules.steps.movement import disembark, make_stop, order_for, standing_still, travel
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.squad_fire import shoot


async def activate(play: Play, squad: SquadId) -> None:
    """Transports that share a squad go together, so that they unload it as one."""
    battle = play.now
    party, is_bound = (
        transports.sharing(battle, squad),
        must_bring_one_on(battle, battle.squads[squad].battlegroup),
    )
    play.now = battle.replace(active=tuple(party))
    await play.now.on_activating(play, squad)
    if battle.squads[squad].unit.traits.is_fast:
        await fast_movers.activate(play, squad)
    elif battle.garrison_of(squad) is not None:
        await activation.activate(play, squad)
    else:
        await _move_and_shoot(play, party, is_bound)
    play.now = play.now.replace(active=())


async def take_up_shooting(play: Play) -> None:
    squad, *rest = play.now.state.to_shoot
    play.now = play.now.replace(active=(squad,), to_shoot=tuple(rest))
    if play.now.garrison_of(squad) is None:  # a plan may have put it indoors since
        await shoot(play, squad)
    play.now = play.now.replace(active=())


async def _move_and_shoot(play: Play, party: list[SquadId], must_enter: bool) -> None:
    endings, have_shot, stormed_before = {}, set(), play.now.state.storming
    for member in party:
        if play.now.members(member):
            endings[member], has_shot = await _first_leg(play, member, must_enter and member == party[0])
            have_shot.update([member] * has_shot)
    await make_stop(play, endings)
    for member in party:
        if member not in (*play.now.state.disembarked, *play.now.state.entered):
            await objectives.offer_to_pass_objective(play, member)
    storming = [squad for squad in play.now.state.storming if squad not in stormed_before]
    for member in dict.fromkeys([*party, *storming]):
        if member not in have_shot:
            await shoot(play, member)


async def _first_leg(play: Play, squad: SquadId, must_enter: bool) -> tuple[Ending, bool]:
    """How the leg finished, and whether the squad shot before it."""
    if gates.is_waiting(play.now, squad):
        ending = await disembark(play, squad, await _choose_gate(play.now, squad), must_enter)
        if must_enter:
            play.now = play.now.replace(activated=including(play.now.state.activated, squad))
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
    may_shoot_first, has_shot = Volley.of_squad(play.now, squad).has_shot(), False
    while movers := play.now.on_table(squad) or _waiting(play.now, squad):
        if play.now.garrison_of(squad) is not None:  # its own fire has brought a roof down under it
            break
        leg = Leg(play.now, squad, movers)
        is_bound = (must_enter or not play.now.may_stay_off(squad)) and bool(order_for(leg, []).ways_on())
        options = [] if is_bound else [standing_still(leg)]
        if may_shoot_first:
            options.append(Option("shoot", "Shoot first", pieces=tuple(play.now.fielded(1 - leg.side))))
        answer = await order_for(leg, options, can_pause=True)
        if isinstance(answer, Moves):
            return await travel(play, leg, answer), has_shot
        if answer.option != "shoot":
            break
        may_shoot_first, has_shot = False, await shoot(play, squad, FiringMoment.BEFORE_MOVE)
    return PlainMove(), has_shot


async def _choose_gate(battle: Battle, squad: SquadId) -> ModelId:
    options = [Option(gate, battle.name(gate), pieces=(gate,)) for gate in gates.ways_out(battle, squad)]
    prompt = Prompt(
        PromptKind.GATE,
        battle.squads[squad].side,
        f"choose the gate for {battle.squad_name(squad)}",
        can_pause=True,
        subject=squad,
    )
    return ModelId((await Choose(prompt, options)).option)


def _waiting(battle: Battle, squad: SquadId) -> list[ModelId]:
    return [model for model in battle.members(squad) if not battle.models[model].aboard]
