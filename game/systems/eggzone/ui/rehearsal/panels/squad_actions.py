"""The buttons for what can be done to the squad that is picked."""

from collections.abc import Callable, Iterator
from functools import partial

from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.rehearsal import arranging, clock
from game.systems.eggzone.rehearsal.plan import Plan
from game.systems.eggzone.rules.overlays.drops import passengers_of
from game.systems.eggzone.rules.overlays.landings import can_ever_land
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.ids import ModelId

SquadAction = tuple[str, str, Callable[[], Plan]]  # its id, its label, and the plan after it


def actions_for(plan: Plan, model: ModelId) -> Iterator[SquadAction]:
    """Yield each thing that can be done to a model's squad."""
    battle, now = plan.now, plan.now.models[model]
    squad, unit = now.squad, battle.unit(model)
    if now.at and unit.is_aircraft and can_ever_land(battle, model):
        yield (
            "land",
            "Land" if now.flying else "Lift off",
            partial(arranging.set_flying, plan, squad, not now.flying),
        )
    if model in plan.waypoints and plan.flights[model].lands and passengers_of(battle, model):
        yield "unload", "Fly and unload", partial(clock.fly_and_unload, plan, model)
    elif now.at and passengers_of(battle, model):
        yield "unload", "Unload", partial(arranging.unload, plan, model, now.at)
    if now.inside is not None and garrisons.is_building(battle, now.inside):
        is_hidden = all(battle.models[member].away_from_wall for member in battle.members(squad))
        yield (
            "walls",
            "Man the walls" if is_hidden else "Leave the walls",
            partial(arranging.man_the_walls, plan, squad),
        )
    if isinstance(battle, FieldPosition):
        label = "Out of reserve" if squad in battle.state.reserves else "Into reserve"
        yield "reserve", label, partial(arranging.toggle_reserve, plan, squad)
    if battle.on_table(squad) or battle.fast_mover_markers(squad):
        yield (
            "remove",
            "Back aboard" if battle.squads[squad].aboard else "Off the table",
            partial(arranging.remove_from_table, plan, squad),
        )
