"""Opening, closing and destroying airlocks, and the spread of hazards that follows (Z3.3, Z3.6, Z8.7)."""

from game.engine.events import Event, Removed
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.rules.queries import airlocks, hazards
from game.systems.zone_mortalis.rules.state.battle import Play
from game.words import with_verb


def operate_airlock(play: Play, unit: UnitId, airlock: int) -> None:
    """Have a unit open an airlock, or close it if it is open."""
    battle = play.now
    verb = "closes" if airlock in battle.state.opened else "opens"
    rule = "Z3.5" if airlock in battle.controllers else "Z3.3"
    play.log(
        Event(
            with_verb(battle.name(unit), f"{verb} {battle.deck.name(airlock)}"), rule, battle.units[unit].side
        )
    )
    play.now = airlocks.with_airlock_toggled(battle, airlock).with_airlock_operated(airlock)
    spread_hazards(play)


def destroy_airlock(play: Play, airlock: int) -> None:
    battle, state = play.now, play.now.state
    blast = Removed((), battle.deck.terrain.middle(airlock), 1.5)
    play.log(Event(f"{battle.deck.label(airlock)} is destroyed", "Z3.6", effect=blast))
    opened = tuple(other for other in state.opened if other != airlock)
    play.now = battle.replace(opened=opened, destroyed=(*state.destroyed, airlock))
    spread_hazards(play)


def spread_hazards(play: Play) -> None:
    """Spread each hazard through its section, after the airlocks have changed, and log it."""
    battle = play.now
    for spread in hazards.pending_spreads(battle):
        play.log(Event(f"{hazards.HAZARD_NAMES[spread.hazard]} {spread.description}", "Z8.7"))
    play.now = hazards.with_hazards_spread(battle)
