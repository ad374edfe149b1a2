"""The two hazards, fire and the void, and how they spread (Z8.7)."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.marks import Label, Mark, Row, Tone, Zone
from game.engine.scene import Hazard
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.rooms import Rooms, section_number
from game.words import and_list

HAZARD_NAMES = {Hazard.FIRE: "Fire", Hazard.VOID: "The void"}


class HazardSpread(NamedTuple):
    """One hazard spreading into more rooms."""

    hazard: Hazard
    rooms: Rooms  # the rooms that it newly fills
    units: list[UnitId]  # the units in those rooms
    puts_out_fire: bool  # whether it puts out a fire there

    @property
    def description(self) -> str:
        """What the hazard does, in words that follow its name."""
        text = f"spreads to {section_name(self.rooms)}"
        return f"{text} and puts the fire out" if self.puts_out_fire else text


def section_name(rooms: Rooms) -> str:
    return f"section {section_number(rooms)}"


def with_hazards_spread(battle: Battle) -> Battle:
    """Return a copy in which each hazard fills its whole section, and the void has put out any fire in it."""
    state, sections = battle.state, battle.deck.sections

    def filled(rooms: Rooms) -> set[int]:
        return {room for section in sections if set(section).intersection(rooms) for room in section}

    breached = filled(state.breached)
    return battle.replace(
        breached=tuple(sorted(breached)), burning=tuple(sorted(filled(state.burning) - breached))
    )


def pending_spreads(battle: Battle) -> list[HazardSpread]:
    """Return what is about to spread, in a position whose airlocks have just changed."""
    after, all_rooms, found = with_hazards_spread(battle), range(len(battle.deck.plan.rooms)), []
    for hazard in Hazard:
        rooms = tuple(
            room
            for room in all_rooms
            if after.hazard_in(room) is hazard and battle.hazard_in(room) is not hazard
        )
        if rooms:
            was_burning = any(room in battle.state.burning for room in rooms)
            found.append(HazardSpread(hazard, rooms, battle.units_in(rooms), was_burning))
    return found


def spreads_through(battle: Battle, airlock: int) -> list[HazardSpread]:
    """Return what would spread if an airlock were opened or destroyed."""
    return pending_spreads(battle.replace(opened=(*battle.state.opened, airlock)))


def forecast(battle: Battle, spread: HazardSpread, cause: str) -> str:
    """Return a sentence that warns of a spread. `cause` completes “If ...”."""
    text = f"If {cause}, {HAZARD_NAMES[spread.hazard].lower()} {spread.description}"
    if spread.units:
        text += f", with {and_list(map(battle.name, spread.units))} in it"
    return text


def forecast_row(battle: Battle, spread: HazardSpread, cause: str) -> Row:
    return Row(forecast(battle, spread, cause), rule="Z8.7", strong=True, tone=Tone.BAD)


def forecast_marks(battle: Battle, spread: HazardSpread, cause: str) -> Iterator[Mark]:
    floor = battle.deck.floor_of(spread.rooms)
    inner = floor.representative_point()
    yield Zone(floor, Tone.BAD, hatched=True)
    yield Label((inner.x, inner.y), f"{HAZARD_NAMES[spread.hazard]} spreads here if {cause}", Tone.BAD)


def warnings(battle: Battle, airlock: int, side: int, cause: str) -> list[str]:
    """Return a warning for each spread through an airlock that would reach a side's units."""
    return [
        f"{forecast(battle, spread, cause)}."
        for spread in spreads_through(battle, airlock)
        if any(battle.units[unit].side == side for unit in spread.units)
    ]
