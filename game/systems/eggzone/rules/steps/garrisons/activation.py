"""The activation of infantry that start inside a garrison (7.4 to 7.8)."""

from enum import StrEnum

from game.engine.answers import Moves
from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Report, Row, Tone, Zone
from game.engine.odds import pass_or_fail
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.decisions import placement
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.shooting import FiringMoment
from game.systems.eggzone.rules.queries import garrisons, objectives
from game.systems.eggzone.rules.queries.garrisons import Presence
from game.systems.eggzone.rules.state.battle import Battle, Play
from game.systems.eggzone.rules.steps.garrisons import cqb, doors, fortitude
from game.systems.eggzone.rules.steps.movement import settle_losses
from game.systems.eggzone.rules.steps.searching import offer_searches
from game.systems.eggzone.rules.steps.shooting.squad_fire import shoot
from game.words import at_least


class GarrisonOrder(StrEnum):
    """What infantry inside a garrison can be told to do. Each value is the id of its option."""

    SHOOT_OUT = "walls"
    HAND_OVER = "hand over"
    LEAVE = "leave"
    STAY = "stay"


async def activate(play: Play, squad: str) -> None:
    garrison = play.now.garrison_of(squad)
    assert garrison is not None
    play.now = play.now.replace(activated=(*play.now.state.activated, squad))
    if garrisons.is_building(play.now, garrison):
        doors.withdraw(play, squad, garrison)
    rule = garrisons.presence(play.now, squad).value
    play.log(Event("", rule))
    if await offer_searches(play, squad):
        play.log(Event("", f"{rule}.1"))
    await settle_losses(play)

    done: set[GarrisonOrder] = set()
    idle: set[str] = set()
    while (
        play.now.garrison_of(squad) == garrison
        and (choice := await _orders(play.now, squad, done)) != GarrisonOrder.STAY
    ):
        if choice == GarrisonOrder.SHOOT_OUT and await _shoot_out(play, squad, garrison):
            done |= {GarrisonOrder.SHOOT_OUT, GarrisonOrder.LEAVE}
        elif choice == GarrisonOrder.HAND_OVER and (
            base := await objectives.offer_to_pass(play, squad, f"{rule}.2")
        ):
            done |= {GarrisonOrder.HAND_OVER, GarrisonOrder.LEAVE}
            idle.add(base)
        elif choice == GarrisonOrder.LEAVE and await _leave(play, squad):
            break
    battle = play.now
    if battle.garrison_of(squad) == garrison:
        idle.update(
            model
            for model in battle.on_table(squad)
            if battle.models[model].fired or battle.body(model).at_wall
        )
        await cqb.fight(play, squad, idle)


async def _orders(battle: Battle, squad: str, done: set[GarrisonOrder]) -> GarrisonOrder:
    garrison, presence = battle.garrison_of(squad), garrisons.presence(battle, squad)
    assert garrison is not None
    is_building, name = garrisons.is_building(battle, garrison), battle.squad_name(squad)
    options = [
        Option(
            GarrisonOrder.SHOOT_OUT.value,
            "Man the walls" if is_building else "Move within it and shoot",
            report=_test_to_shoot(battle, squad),
        ),
        Option(
            GarrisonOrder.LEAVE.value,
            "Leave",
            _can_leave(battle, squad),
            report=cqb.worst_parting_blow(battle, squad) if presence is Presence.LOW else None,
        ),
    ]
    if objectives.held_by(battle, squad) is not None:
        options = [
            Option(GarrisonOrder.HAND_OVER.value, "Hand the objective out", _can_hand_over(battle, squad)),
            *reversed(options),
        ]
    options = [option for option in options if GarrisonOrder(option.id) not in done]
    if presence is Presence.NONE:
        options.append(
            Option(GarrisonOrder.STAY.value, "End activation" if done else "Lie low", is_pass=True)
        )
    else:
        options.insert(0, Option(GarrisonOrder.STAY.value, "Go on to CQB", is_pass=True))
    hint = {
        Presence.NONE: "No enemies are inside. A base that shoots out can be shot at (7.4).",
        Presence.LOW: "Low enemy presence: a base that shoots or hands out adds no dice in CQB (7.5).",
        Presence.HIGH: "High enemy presence: no leaving, and shooting takes a Fortitude test (7.6).",
    }[presence]
    prompt = Prompt(
        PromptKind.GARRISON_ORDERS,
        battle.squads[squad].side,
        f"orders for {name} in {garrisons.title(battle, garrison)}",
        hint,
        can_pause=not done or presence is Presence.NONE,
        subject=squad,
    )
    answer = await Choose(prompt, options, [Zone(battle.terrain.shapes[garrison], Tone.OWN, filled=False)])
    return GarrisonOrder(answer.option)


async def _shoot_out(play: Play, squad: str, garrison: int) -> bool:
    """Gives whether that has used the squad's chance to shoot."""
    presence = garrisons.presence(play.now, squad)
    if presence is Presence.HIGH and not fortitude.passes(play, squad, "7.6.2"):
        return True
    battle, back = play.now, Option("back", "Never mind", is_pass=True)
    is_building = garrisons.is_building(battle, garrison)
    order = (doors.man_the_walls if is_building else doors.spread_out)(battle, squad, garrison, back)
    if not isinstance(answer := await order, Moves):
        return presence is Presence.HIGH
    where = "to the walls of" if is_building else "in position in"
    text = f"{battle.squad_name(squad)}: {where} {garrisons.title(battle, garrison)}"
    play.log(
        Event(
            text, "7.7" if is_building else "8.5.3", battle.squads[squad].side, also=(f"{presence.value}.2",)
        )
    )
    placement.set_down(play, order.snapped(answer), garrison)
    if not is_building:
        objectives.pick_up(play, squad, {route.piece: route.path for route in answer.routes})
    await shoot(play, squad, FiringMoment.FROM_GARRISON)
    return True


async def _leave(play: Play, squad: str) -> bool:
    """Gives whether the squad has had its chance to act."""
    if garrisons.presence(play.now, squad) is Presence.NONE:
        return await fortitude.leave(play, squad, "Never mind")
    if await cqb.parting_blow(play, squad):
        await fortitude.leave(play, squad, "Stay and fight after all")
    return True


def _can_leave(battle: Battle, squad: str) -> Verdict:
    if garrisons.presence(battle, squad) is Presence.HIGH:
        return refused("7.6.2", "Nobody leaves while the enemy has as many squads inside")
    if battle.has_fired(squad):
        return refused("7.4.2", "A squad that has fired this turn cannot leave")
    return fortitude.can_leave(battle, squad)


def _can_hand_over(battle: Battle, squad: str) -> Verdict:
    if garrisons.presence(battle, squad) is Presence.HIGH:
        return refused("7.6.2", "Nothing is handed out while the enemy has as many squads inside")
    return (
        ALLOWED
        if objectives.receivers(battle, squad)
        else refused("7.4.2", "No friendly ground unit with empty hands is within 2″")
    )


def _test_to_shoot(battle: Battle, squad: str) -> Report | None:
    if garrisons.presence(battle, squad) is not Presence.HIGH:
        return None
    needed = fortitude.needed(battle, squad)
    rows = (Row("Fortitude", at_least(needed), "7.6.2", True),)
    return Report(
        "If you try to shoot out",
        "Failing costs only the shooting.",
        rows,
        pass_or_fail(needed, "may shoot", "may not"),
    )
