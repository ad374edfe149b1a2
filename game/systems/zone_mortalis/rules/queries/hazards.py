"""Fire and the void, and how they spread (Z8.7)."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.marks import Label, Mark, Row, Tone, Zone
from game.engine.scene import Hazard
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.rooms import Rooms, numbered
from game.words import listed

NOUNS = {Hazard.FIRE: "Fire", Hazard.VOID: "The void"}


class Spread(NamedTuple):
    hazard: Hazard
    rooms: Rooms  # that it newly fills
    units: list[UnitId]  # that are there
    douses: bool  # a fire there

    @property
    def deed(self) -> str:
        return f"spreads to {section_name(self.rooms)}" + " and puts the fire out" * self.douses


def section_name(rooms: Rooms) -> str:
    return f"section {numbered(rooms)}"


def settled(battle: Battle) -> Battle:
    """With every hazard filling its whole section, and no fire in the void."""
    state, sections = battle.state, battle.deck.sections

    def filled(rooms: Rooms) -> set[int]:
        return {room for section in sections if set(section).intersection(rooms) for room in section}

    breached = filled(state.breached)
    return battle.replace(
        breached=tuple(sorted(breached)), burning=tuple(sorted(filled(state.burning) - breached))
    )


def spreads(battle: Battle) -> list[Spread]:
    """What is about to spread, in a position whose airlocks have just changed."""
    after, rooms = settled(battle), range(len(battle.deck.plan.rooms))
    newly = {
        hazard: tuple(room for room in rooms if after.hazard_in(room) is hazard is not battle.hazard_in(room))
        for hazard in Hazard
    }
    return [
        Spread(hazard, own, battle.units_in(own), any(room in battle.state.burning for room in own))
        for hazard, own in newly.items()
        if own
    ]


def spreads_through(battle: Battle, airlock: int) -> list[Spread]:
    """What would spread if an airlock were opened or destroyed."""
    return spreads(battle.replace(opened=(*battle.state.opened, airlock)))


def forecast(battle: Battle, own: Spread, cause: str) -> str:
    """The cause completes “If ...”."""
    company = f", with {listed(map(battle.name, own.units))} in it" * bool(own.units)
    return f"If {cause}, {NOUNS[own.hazard].lower()} {own.deed}{company}"


def forecast_row(battle: Battle, own: Spread, cause: str) -> Row:
    return Row(forecast(battle, own, cause), rule="Z8.7", strong=True, tone=Tone.BAD)


def forecast_marks(battle: Battle, own: Spread, cause: str) -> Iterator[Mark]:
    floor = battle.deck.floor(own.rooms)
    inner = floor.representative_point()
    yield Zone(floor, Tone.BAD, hatched=True)
    yield Label((inner.x, inner.y), f"{NOUNS[own.hazard]} spreads here if {cause}", Tone.BAD)


def warnings(battle: Battle, airlock: int, side: int, cause: str) -> list[str]:
    """Of any spread that would reach a side's own models."""
    return [
        f"{forecast(battle, own, cause)}."
        for own in spreads_through(battle, airlock)
        if any(battle.units[unit].side == side for unit in own.units)
    ]
