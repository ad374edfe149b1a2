"""Catastrophic damage, at the start of each round (Z8.1 to Z8.6)."""

from collections.abc import Sequence

from game.engine.announcements import announce, open_turn
from game.engine.events import BlastKind, Event, Headline, HeadlineKind, Removed, RollTitle
from game.engine.rolls import dice_row
from game.engine.scene import Hazard
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.rules.army.attack import D6, Amount, Attack, wound_on
from game.systems.zone_mortalis.rules.army.forces import VEHICLE
from game.systems.zone_mortalis.rules.queries import airlocks, hazards
from game.systems.zone_mortalis.rules.queries.modifiers import save_of
from game.systems.zone_mortalis.rules.queries.movement import QUAKE_PENALTY
from game.systems.zone_mortalis.rules.state.battle import Battle, Play
from game.systems.zone_mortalis.rules.state.setup import Catastrophe
from game.systems.zone_mortalis.rules.steps import turn
from game.systems.zone_mortalis.rules.steps.airlocks import spread_hazards
from game.systems.zone_mortalis.rules.steps.casualties import BoardingCasualties
from game.systems.zone_mortalis.rules.steps.rolls import roll_attack
from game.table.rooms import Rooms, section_number
from game.words import and_list, count_of, plural, with_verb

TABLE = {
    Catastrophe.WILDFIRE: range(2, 4),
    Catastrophe.HULL_QUAKE: range(4, 6),
    Catastrophe.NO_EFFECT: range(6, 10),
    Catastrophe.POWER_SURGE: range(10, 12),
    Catastrophe.COLLAPSE: range(12, 13),
}

_WARNINGS = {
    Catastrophe.WILDFIRE: "Fire breaks out on board.",
    Catastrophe.HULL_QUAKE: f"This round, every move, advance and charge is {QUAKE_PENALTY}″ shorter.",
    Catastrophe.POWER_SURGE: "The lights change, and airlocks open and shut by themselves.",
    Catastrophe.COLLAPSE: "The hull is torn open to the void.",
}

_SURGE_ROLL = 5  # the roll on which a power surge opens or closes an airlock (Z8.4)
_COLLAPSE_STRENGTH = 4  # Z8.6


async def begin_round(play: Play) -> None:
    """Begin a round: apply its catastrophe, and then start the first turn."""
    open_turn(play, f"Round {play.now.state.round}")
    catastrophe = _roll_catastrophe(play)
    if warning := _WARNINGS.get(catastrophe):
        announce(play, Headline(HeadlineKind.CATASTROPHE, catastrophe.capitalize(), warning))
    match catastrophe:
        case Catastrophe.WILDFIRE:
            _wildfire(play)
        case Catastrophe.HULL_QUAKE:
            play.log(
                Event(
                    f"This round, every move, advance and charge is {QUAKE_PENALTY}″ shorter",
                    "Z8.3",
                    detail=True,
                )
            )
            play.now = play.now.replace(is_quaking=True)
        case Catastrophe.POWER_SURGE:
            _power_surge(play)
        case Catastrophe.COLLAPSE:
            await _collapse(play)
    if not play.now.is_wiped_out:
        turn.begin_turn(play, play.now.state.first)


async def burn_units(play: Play, side: int) -> None:
    """Burn each of a side's units that is in a fire as its Movement phase ends (Z8.2)."""
    for unit in play.now.units_on_board(side):
        if play.now.is_in(unit, Hazard.FIRE):
            play.log(Event(with_verb(play.now.name(unit), "is caught in the fire"), "Z8.2", side))
            await _resolve_hazard(play, unit, fire_attack(play.now, unit), "Z8.2")


def fire_attack(battle: Battle, unit: UnitId) -> Attack:
    """Return the fire's attack on a unit: D6 wounds, with no roll to hit or to wound (Z8.2)."""
    return _hazard_attack(battle, unit, D6, None)


def _roll_catastrophe(play: Play) -> Catastrophe:
    """Return this round's catastrophe, which is rolled for unless the mission fixes it."""
    result = play.now.setup.mission.catastrophe_in(play.now.state.round)
    if result is not Catastrophe.ROLL:
        play.log(Event(f"Catastrophic damage, by the mission: {result}", "Z8.1"))
        return result
    dice = play.roll(2, "for catastrophic damage, one for each player")
    result = next(catastrophe for catastrophe, totals in TABLE.items() if sum(dice) in totals)
    play.log(
        Event(
            f"Catastrophic damage, on {sum(dice)}: {result}",
            "Z8.1",
            dice=dice,
            successes=(1, 1),
            title=RollTitle("Catastrophic damage"),
            label="A die for each player",
            result=f"{sum(dice)}: {result}",
        )
    )
    return result


def _roll_for_sections(play: Play, sections: Sequence[Rooms], rule: str) -> list[Rooms]:
    """Return the sections that are struck. A die is rolled for each, repeatedly, until some show a 1."""
    names = f"{plural('section', len(sections))} {and_list(map(section_number, sections))}"
    if len(sections) == 1:
        play.log(Event(f"Only {names} is left to strike", rule, detail=True))
        return list(sections)
    while sections:
        dice = play.roll(len(sections), f"for {names}")
        struck = [rooms for rooms, face in zip(sections, dice, strict=True) if face == 1]
        result = f"a 1 strikes {and_list(map(section_number, struck))}" if struck else "no 1, so again"
        successes = tuple(int(face == 1) for face in dice)
        play.log(
            Event(
                f"A die each for {names}: {result}",
                rule,
                detail=True,
                dice=dice,
                successes=successes,
                label=f"A die each for {names}",
            )
        )
        if struck:
            return struck
    play.log(Event("No section is left for it to strike", rule, detail=True))
    return []


def _blast_in(battle: Battle, rooms: Rooms, kind: BlastKind = BlastKind.EXPLOSION) -> Removed:
    middle = battle.deck.floor_of(rooms).representative_point()
    return Removed((), (middle.x, middle.y), 3.0, kind)


def _wildfire(play: Play) -> None:
    unharmed = [rooms for rooms in play.now.deck.sections if play.now.hazard_in(rooms[0]) is None]
    for rooms in _roll_for_sections(play, unharmed, "Z8.2"):
        play.log(
            Event(
                f"Fire breaks out in {hazards.section_name(rooms)}",
                "Z8.2",
                effect=_blast_in(play.now, rooms),
            )
        )
        play.now = hazards.with_hazards_spread(play.now.replace(burning=play.now.state.burning + rooms))


def _power_surge(play: Play) -> None:
    is_dark = not play.now.state.is_dark
    text = "The lights fail: nothing can be shot at from over 12″" if is_dark else "The lights come back on"
    play.log(Event(text, "Z8.4", also=("Z8.5",)))
    play.now = play.now.replace(is_dark=is_dark)
    if not (doors := airlocks.intact_airlocks(play.now)):
        return
    labels = and_list(play.now.deck.label(airlock) for airlock in doors)
    dice = play.roll(len(doors), f"for {labels}")
    play.log(dice_row(f"{labels}: each moves on {_SURGE_ROLL}+", "Z8.4", dice, _SURGE_ROLL, (), None))
    for airlock in (airlock for airlock, face in zip(doors, dice, strict=True) if face >= _SURGE_ROLL):
        battle, label = play.now, play.now.deck.label(airlock)
        if model := airlocks.model_in_doorway(battle, airlock, battle.places):
            play.log(Event(f"{label} stays open, with {battle.name(model)} in it", "Z8.4", detail=True))
        else:
            play.log(
                Event(
                    f"{label} {'shuts' if airlock in battle.state.opened else 'opens'}", "Z8.4", detail=True
                )
            )
            play.now = airlocks.with_airlock_toggled(battle, airlock)
    spread_hazards(play)


async def _collapse(play: Play) -> None:
    sealed = [rooms for rooms in play.now.deck.sections if play.now.hazard_in(rooms[0]) is not Hazard.VOID]
    stricken = _roll_for_sections(play, sealed, "Z8.6")
    for rooms in stricken:
        battle, name = play.now, hazards.section_name(rooms).capitalize()
        text = f"{name} is torn open to the void"
        if rooms[0] in battle.state.burning:
            text += ", which puts the fire out"
        play.log(Event(text, "Z8.6", effect=_blast_in(battle, rooms, BlastKind.COLLAPSE)))
        play.now = hazards.with_hazards_spread(battle.replace(breached=battle.state.breached + rooms))
    for unit in play.now.units_in(tuple(room for rooms in stricken for room in rooms)):
        battle, side, profile = play.now, play.now.units[unit].side, play.now.profile(unit)
        if VEHICLE in profile.keywords:
            play.log(Event(with_verb(battle.name(unit), "is battered by the collapse"), "Z8.6", side))
            await BoardingCasualties(play, unit).take_d3_mortal_wounds("Z8.6")
        else:
            hits = len(battle.members(unit))
            play.log(
                Event(
                    with_verb(battle.name(unit), f"takes {count_of(hits, 'hit')} at Strength 4"), "Z8.6", side
                )
            )
            wounding = wound_on(_COLLAPSE_STRENGTH, profile.toughness)
            await _resolve_hazard(play, unit, _hazard_attack(play.now, unit, Amount(hits), wounding), "Z8.6")


def _hazard_attack(battle: Battle, unit: UnitId, hits: Amount, wounding: int | None) -> Attack:
    return Attack("", hits, None, wounding, save_of(battle.profile(unit), 0)[0])


async def _resolve_hazard(play: Play, unit: UnitId, attack: Attack, rule: str) -> None:
    if damage := roll_attack(play, attack, None, rule).damage:
        await BoardingCasualties(play, unit).take_damage(damage, rule)
    else:
        play.log(Event("No wounds get through", detail=True))
