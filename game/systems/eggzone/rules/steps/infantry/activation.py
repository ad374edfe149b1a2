"""The activation of infantry that start inside a garrison (7.4 to 7.8)."""

from game.engine.answers import Moves
from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Report, Row, Tone, Zone
from game.engine.odds import pass_or_fail
from game.systems.eggzone.rules.decisions import infantry
from game.systems.eggzone.rules.decisions.infantry import GarrisonOrder
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import FiringMoment
from game.systems.eggzone.rules.display.cqb import defensive_cqb_report
from game.systems.eggzone.rules.display.roll_titles import squad_does
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.garrisons import EnemyPresence
from game.systems.eggzone.rules.queries.infantry.fortitude import fortitude_needed
from game.systems.eggzone.rules.queries.infantry.orders import can_hand_objective_out, can_leave_garrison
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.steps import placement
from game.systems.eggzone.rules.steps.infantry import cqb, entering, fortitude
from game.systems.eggzone.rules.steps.missions.objectives import offer_to_pass_objective
from game.systems.eggzone.rules.steps.missions.searching import offer_searches
from game.systems.eggzone.rules.steps.movement import resolve_losses
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.squad_fire import shoot
from game.words import at_least


async def activate(play: Play, squad: SquadId) -> None:
    """Activate a squad in a garrison. It searches, takes its orders, and then fights CQB if it stayed."""
    garrison = play.now.garrison_of(squad)
    assert garrison is not None
    play.now = play.now.replace(activated=(*play.now.state.activated, squad))
    if garrisons.is_building(play.now, garrison):
        entering.hide_in_building(play, squad, garrison)
    rule = garrisons.enemy_presence(play.now, squad).value
    play.log(Event("", rule))
    if await offer_searches(play, squad):
        play.log(Event("", f"{rule}.1"))
    await resolve_losses(play)

    unavailable: set[GarrisonOrder] = set()
    idle: set[ModelId] = set()  # the bases that add no dice in CQB (7.5.3)
    while (
        play.now.garrison_of(squad) == garrison
        and (choice := await _choose_order(play.now, squad, unavailable)) != GarrisonOrder.STAY
    ):
        if choice == GarrisonOrder.SHOOT_OUT and await _shoot_out(play, squad, garrison):
            unavailable |= {GarrisonOrder.SHOOT_OUT, GarrisonOrder.LEAVE}
        elif choice == GarrisonOrder.HAND_OVER and (
            base := await offer_to_pass_objective(play, squad, f"{rule}.2")
        ):
            unavailable |= {GarrisonOrder.HAND_OVER, GarrisonOrder.LEAVE}
            idle.add(base)
        elif choice == GarrisonOrder.LEAVE and await _leave(play, squad):
            if play.now.garrison_of(squad) is None:  # it has ended a move in the open (9.2.3)
                await offer_to_pass_objective(play, squad)
            break
    battle = play.now
    if battle.garrison_of(squad) == garrison:
        idle.update(
            model
            for model in battle.on_table(squad)
            if battle.models[model].fired or battle.body(model).at_wall
        )
        await cqb.fight(play, squad, idle)


async def _choose_order(battle: Battle, squad: SquadId, unavailable: set[GarrisonOrder]) -> GarrisonOrder:
    """Ask what a squad in a garrison does next, leaving out the orders that are `unavailable`."""
    garrison, presence = battle.garrison_of(squad), garrisons.enemy_presence(battle, squad)
    assert garrison is not None
    is_building, name = garrisons.is_building(battle, garrison), battle.squad_name(squad)
    options = [
        Option(
            GarrisonOrder.SHOOT_OUT.value,
            "Man the walls" if is_building else "Move within it and shoot",
            report=_fortitude_report(battle, squad),
        ),
        Option(
            GarrisonOrder.LEAVE.value,
            "Leave",
            can_leave_garrison(battle, squad),
            report=defensive_cqb_report(battle, squad) if presence is EnemyPresence.LOW else None,
        ),
    ]
    if objectives.carried_by(battle, squad):
        options = [
            Option(
                GarrisonOrder.HAND_OVER.value, "Hand the objective out", can_hand_objective_out(battle, squad)
            ),
            *reversed(options),
        ]
    options = [option for option in options if GarrisonOrder(option.id) not in unavailable]
    if presence is EnemyPresence.NONE:
        options.append(
            Option(GarrisonOrder.STAY.value, "End activation" if unavailable else "Lie low", is_pass=True)
        )
    else:
        options.insert(0, Option(GarrisonOrder.STAY.value, "Go on to CQB", is_pass=True))
    hint = {
        EnemyPresence.NONE: "No enemies are inside. A base that shoots out can be shot at (7.4).",
        EnemyPresence.LOW: "Low enemy presence: a base that shoots or hands out adds no dice in CQB (7.5).",
        EnemyPresence.HIGH: "High enemy presence: no leaving, and shooting takes a Fortitude test (7.6).",
    }[presence]
    prompt = Prompt(
        PromptKind.GARRISON_ORDERS,
        battle.squads[squad].side,
        f"orders for {name} in {garrisons.title(battle, garrison)}",
        hint,
        referee_may_edit=not unavailable or presence is EnemyPresence.NONE,
        subject=squad,
    )
    answer = await Choose(prompt, options, [Zone(battle.terrain.shapes[garrison], Tone.OWN, filled=False)])
    return GarrisonOrder(answer.option)


async def _shoot_out(play: Play, squad: SquadId, garrison: int) -> bool:
    """Man the walls, or move within an area garrison, and shoot (7.7, 8.5.3).

    Return whether that has used up the squad's chance to shoot.
    """
    presence = garrisons.enemy_presence(play.now, squad)
    if presence is EnemyPresence.HIGH and not fortitude.roll_test(play, squad, "7.6.2"):
        return True
    battle, back = play.now, Option("back", "Never mind", is_pass=True)
    is_building = garrisons.is_building(battle, garrison)
    if is_building:
        decision = infantry.wall_placement(battle, squad, garrison, back)
    else:
        decision = infantry.area_placement(battle, squad, garrison, back)
    if not isinstance(answer := await decision, Moves):
        return presence is EnemyPresence.HIGH
    where = "mans the walls of" if is_building else "takes position in"
    text = squad_does(battle, squad, f"{where} {garrisons.title(battle, garrison)}")
    play.log(
        Event(
            text, "7.7" if is_building else "8.5.3", battle.squads[squad].side, also=(f"{presence.value}.2",)
        )
    )
    if is_building:
        placement.place_models(play, decision.snapped(answer), garrison)
    else:
        await entering.move_in_area(play, squad, garrison, decision.snapped(answer))
        await resolve_losses(play)
    if play.now.garrison_of(squad) == garrison:  # Flame may have destroyed the squad or the area
        await shoot(play, squad, FiringMoment.FROM_GARRISON)
    return True


async def _leave(play: Play, squad: SquadId) -> bool:
    """Try to leave the garrison, under any defensive CQB (7.5.2).

    Return False if the player backs out with no enemy there, so that the squad may take another order.
    """
    if garrisons.enemy_presence(play.now, squad) is EnemyPresence.NONE:
        return await fortitude.leave_garrison(play, squad, "Never mind")
    if await cqb.defensive_cqb(play, squad):
        await fortitude.leave_garrison(play, squad, "Stay and fight after all")
    return True


def _fortitude_report(battle: Battle, squad: SquadId) -> Report | None:
    """Return the odds of the Fortitude test to shoot out, or None if no test is needed (7.6.2)."""
    if garrisons.enemy_presence(battle, squad) is not EnemyPresence.HIGH:
        return None
    needed = fortitude_needed(battle, squad)
    rows = (Row("Fortitude", at_least(needed), "7.6.2", True),)
    return Report(
        "If you try to shoot out",
        "Failing costs only the shooting.",
        rows,
        pass_or_fail(needed, "may shoot", "may not"),
    )
