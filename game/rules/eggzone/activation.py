"""One squad's activation: move and shoot, in either order (1.9, 2.1, 4.4.2)."""

from game.engine.answers import Moves, Shots
from game.engine.decisions import Option
from game.engine.verdict import ALLOWED, Verdict, refused
from game.rules.eggzone import transports
from game.rules.eggzone.battle import Battle, Play
from game.rules.eggzone.damage import fire
from game.rules.eggzone.leg import MOVE, Leg
from game.rules.eggzone.movement import disembark, make_stop, order_for, settle_losses, standing_still, travel
from game.rules.eggzone.volley import Volley


def can_activate(battle: Battle, squad: str) -> Verdict:
    if squad in battle.state.activated:
        return refused("1.9", f"{battle.squad_name(squad)}: already activated this turn")
    if battle.on_table(squad):
        return ALLOWED
    if transports.carriers_of(battle, squad):
        return transports.can_disembark(battle, squad)
    if (
        battle.state.turn == 1
        and battle.setup.options.only_transports_enter
        and not battle.squads[squad].unit.carries
    ):
        return refused("2.1", "Only transports may enter on turn 1")
    return ALLOWED


def must_bring_one_on(battle: Battle, battlegroup: str) -> bool:
    """1.15: a battlegroup cannot be activated just to pass."""
    squads = [key for key, squad in battle.squads.items() if squad.battlegroup == battlegroup]
    return not any(battle.on_table(squad) or squad in battle.state.activated for squad in squads)


async def activate(play: Play, squad: str) -> None:
    """Transports that share a squad go together, so that they unload it as one."""
    party = transports.sharing(play.now, squad)
    is_bound = must_bring_one_on(play.now, play.now.squads[squad].battlegroup)
    play.now = play.now.but(active=tuple(party))
    finishes, have_shot = {}, set()
    for member in party:
        if play.now.members(member):
            finishes[member], has_shot = await _first_leg(play, member, is_bound and member == squad)
            have_shot.update([member] * has_shot)
    await make_stop(play, finishes)
    for member in party:
        if member not in have_shot:
            await _shoot(play, member, ends_activation=True)
    play.now = play.now.but(active=())


async def _first_leg(play: Play, squad: str, must_enter: bool) -> tuple[str, bool]:
    """How the leg finished, and whether the squad shot before it."""
    if transports.carriers_of(play.now, squad) and transports.can_disembark(play.now, squad):
        if finish := await disembark(play, squad):
            return finish, False
        if not play.now.on_table(squad):  # staying aboard is no activation, so it can still be unloaded
            return MOVE, False
    play.now = play.now.adding(activated=squad)
    volley = Volley.of_squad(play.now, squad, ends_activation=False)
    may_shoot_first, has_shot = volley.has_shot(), False
    while movers := play.now.on_table(squad) or _waiting(play.now, squad):
        leg = Leg(play.now, squad, movers)
        is_bound = must_enter and len(order_for(leg, []).opening()) == len(movers)
        options = [] if is_bound else [standing_still(leg)]
        if may_shoot_first:
            enemies = tuple(body.id for body in play.now.position.enemies_of(leg.side))
            options.append(Option("shoot", "Shoot first", pieces=enemies))
        answer = await order_for(leg, options)
        if isinstance(answer, Moves):
            return await travel(play, leg, answer), has_shot
        if answer.option != "shoot":
            break
        may_shoot_first, has_shot = False, await _shoot(play, squad, ends_activation=False)
    return MOVE, has_shot


async def _shoot(play: Play, squad: str, ends_activation: bool) -> bool:
    volley = Volley.of_squad(play.now, squad, ends_activation)
    if not volley.has_shot() or not isinstance(answer := await volley, Shots):
        return False
    fire(play, volley.aims_for(answer))
    await settle_losses(play)
    return True


def _waiting(battle: Battle, squad: str) -> list[str]:
    return [model for model in battle.members(squad) if not battle.models[model].aboard]
