"""Testing Fortitude, and leaving a garrison by choice or after failing (7.4.2, 7.9.4)."""

from game.engine.answers import Moves
from game.engine.decisions import Option
from game.engine.events import Event, Stakes
from game.engine.rolls import roll_for
from game.systems.eggzone.rules.queries.infantry.fortitude import can_leave, fortitude_needed, half_strength
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.state import Going
from game.systems.eggzone.rules.steps.damage.casualties import harm_squad
from game.systems.eggzone.rules.steps.missions import objectives
from game.systems.eggzone.rules.steps.movement import order_for, settle_losses, travel
from game.systems.eggzone.rules.steps.play import Play
from game.words import at_least


def passes(play: Play, squad: SquadId, rule: str) -> bool:
    face, stakes = fortitude_needed(play.now, squad), Stakes(play.now.squads[squad].side, "Fortitude")
    text = f"{play.now.squad_name(squad)}: Fortitude on {at_least(face)}"
    return bool(roll_for(play, 1, face, text, rule, stakes=stakes))


async def leave(play: Play, squad: SquadId, stay: str, title: str = "", can_pause: bool = True) -> bool:
    """On foot, to a transport or to the next garrison. Gives whether it went."""
    battle = play.now
    for model in battle.members(squad):  # for a squad that has had its move, this is an extra one
        battle = battle.with_model(model, moved=0.0, going=Going.ROAD)
    leg = Leg(battle, squad, battle.members(squad))
    if not isinstance(
        answer := await order_for(leg, [Option("stay", stay, is_pass=True)], title, can_pause=can_pause),
        Moves,
    ):
        return False
    play.now = battle
    await travel(play, leg, answer)
    return True


async def hold_or_break(play: Play, squad: SquadId, victor: SquadId | None) -> bool:
    """7.9.4: the test after a fight, if the squad is weak enough to need it. Gives whether it held."""
    battle = play.now
    if battle.garrison_of(squad) is None or battle.strength(squad) > half_strength(battle, squad):
        return True
    if passes(play, squad, "7.9.4"):
        return True
    name = battle.squad_name(squad)
    play.log(Event(f"{name}: broken", "7.9.4", battle.squads[squad].side))
    objectives.surrender_objective(play, squad, victor)
    if not can_leave(play.now, squad) or not await leave(
        play, squad, "Stay, and take D6 damage", f"{name} broke: flee, or stay and suffer", can_pause=False
    ):
        (damage,) = play.roll(1, f"for the damage to {name}")
        play.log(Event("Damage for staying", "7.9.4", detail=True, dice=(damage,), successes=(1,)))
        harm_squad(play, squad, damage, "7.9.4")
        await settle_losses(play)
    return False
