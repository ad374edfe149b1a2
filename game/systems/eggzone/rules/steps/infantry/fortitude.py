"""Fortitude tests (7.6.2, 7.9.4), and leaving a garrison, by choice or after failing one (7.4.2)."""

from game.engine.announcements import begin_roll, end_roll
from game.engine.answers import Moves
from game.engine.decisions import Option
from game.engine.events import Event, RollTitle, Stakes
from game.engine.rolls import roll_for
from game.systems.eggzone.rules.display.roll_titles import squad_does, title_at
from game.systems.eggzone.rules.queries.infantry.fortitude import (
    check_bloodthirsty,
    fortitude_needed,
    squad_threshold,
)
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.state import GroundType
from game.systems.eggzone.rules.steps.damage.casualties import damage_squad
from game.systems.eggzone.rules.steps.missions import objectives
from game.systems.eggzone.rules.steps.movement import move_along_leg, move_decision, resolve_losses
from game.systems.eggzone.rules.steps.play import Play
from game.words import at_least


def roll_test(play: Play, squad: SquadId, rule: str) -> bool:
    """Roll a squad's Fortitude test, and return whether it passes."""
    needed, stakes = fortitude_needed(play.now, squad), Stakes(play.now.squads[squad].side, "Fortitude")
    text = f"{play.now.squad_name(squad)}: Fortitude on {at_least(needed)}"
    begin_roll(play, _title(play, squad, "tests Fortitude"))
    has_passed = bool(roll_for(play, 1, needed, text, rule, stakes=stakes, is_assumed_to_pass=True))
    end_roll(play, "Passed" if has_passed else "Failed")
    return has_passed


def _title(play: Play, squad: SquadId, predicate: str) -> RollTitle:
    battle, text = play.now, squad_does(play.now, squad, predicate)
    return title_at(battle, battle.members(squad)[0], text, side=battle.squads[squad].side)


async def leave_garrison(
    play: Play, squad: SquadId, stay_label: str, title: str = "", referee_may_edit: bool = True
) -> bool:
    """Ask a squad to leave its garrison, on foot or for a transport or another garrison (7.4.2).

    Return whether it left. `stay_label` is the label of the option to stay.
    """
    battle = play.now
    for model in battle.on_table(squad):  # for a squad that has had its move, this is an extra one
        battle = battle.with_model(model, moved=0.0, ground_type=GroundType.ROAD)
    leg = Leg(battle, squad, battle.on_table(squad))
    answer = await move_decision(
        leg, [Option("stay", stay_label, is_pass=True)], title, referee_may_edit=referee_may_edit
    )
    if not isinstance(answer, Moves):
        return False
    play.now = battle
    await move_along_leg(play, leg, answer)
    return True


async def roll_after_cqb(play: Play, squad: SquadId, victor: SquadId | None) -> bool:
    """Test the Fortitude of a squad that CQB has left weak enough to need it (7.9.4).

    If it fails, it gives up its objective, and must leave or take more damage. Return False if it failed.
    """
    battle = play.now
    if battle.garrison_of(squad) is None or battle.squad_dp(squad) > squad_threshold(battle, squad):
        return True
    if roll_test(play, squad, "7.9.4"):
        return True
    name = battle.squad_name(squad)
    play.log(Event(squad_does(battle, squad, "is broken"), "7.9.4", battle.squads[squad].side))
    objectives.surrender_objective(play, squad, victor)
    title = f"{name} broke: flee, or stay and suffer"
    dice = battle.rules.broken_damage_dice
    stay_label = f"Stay, and take {dice if dice > 1 else ''}D6 damage"
    has_fled = check_bloodthirsty(play.now, squad) and await leave_garrison(
        play, squad, stay_label, title, referee_may_edit=False
    )
    if not has_fled:
        faces = play.roll(dice, f"for the damage to {name}")
        begin_roll(play, _title(play, squad, "stays though broken"))
        play.log(Event("Damage for staying", "7.9.4", detail=True, dice=faces, successes=(1,) * dice))
        damage_squad(play, squad, sum(faces), "7.9.4")
        await resolve_losses(play)
    return False
