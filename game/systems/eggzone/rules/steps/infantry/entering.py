"""Infantry entering a garrison (7.2, 7.3, 8.5.3)."""

from collections.abc import Collection

from game.engine.answers import Moves
from game.engine.decisions import Routes
from game.engine.events import Event
from game.records import append_unique
from game.systems.eggzone.rules.decisions.infantry import area_placement
from game.systems.eggzone.rules.display.roll_titles import squad_does
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.infantry import crossing
from game.systems.eggzone.rules.queries.infantry.entering import bases_to_place
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, model_of, paths_by_model
from game.systems.eggzone.rules.steps import placement
from game.systems.eggzone.rules.steps.missions import objectives
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.reaction_fire import cross_under_fire


async def enter_garrison(play: Play, squad: SquadId, garrison: int, arriving: Collection[ModelId]) -> None:
    """Move a squad's bases on the table, and those `arriving`, into a garrison (7.2).

    That ends its activation (7.3).
    """
    battle = play.now
    text = squad_does(battle, squad, f"enters {garrisons.title(battle, garrison)}")
    play.log(Event(text, "7.2", battle.squads[squad].side, also=("7.1", "7.3")))
    play.now = battle.replace(
        entered=append_unique(battle.state.entered, squad),
        activated=append_unique(battle.state.activated, squad),
    )
    await occupy_garrison(play, squad, garrison, arriving)


async def occupy_garrison(
    play: Play, squad: SquadId, garrison: int, arriving: Collection[ModelId] = ()
) -> None:
    """Put a squad in a garrison: out of sight in a building, or where its owner likes in an area (8.5.3)."""
    if garrisons.is_building(play.now, garrison):
        bases = bases_to_place(play.now, squad, arriving)
        await cross_under_fire(play, crossing.routes_into(play.now, bases, garrison))
        hide_in_building(play, squad, garrison, arriving)
    else:
        decision = area_placement(play.now, squad, garrison, arriving=arriving)
        answer = await decision
        assert isinstance(answer, Moves)
        await move_in_area(play, squad, garrison, decision.snapped(answer))
        play.log(Event("", "8.5.3"))
    objectives.resolve_dropped_objectives(play)


async def move_in_area(play: Play, squad: SquadId, area: int, places: Routes) -> None:
    """Move a squad to its places in an area garrison (8.5.3), under any reaction fire from Flame (12.6)."""
    await cross_under_fire(play, crossing.routes_to_places(play.now, places))
    survivors = tuple(route for route in places if play.now.is_alive(model_of(route)))
    placement.place_models(play, survivors, area)
    objectives.pick_up_objectives(play, squad, paths_by_model(survivors))


def hide_in_building(play: Play, squad: SquadId, building: int, arriving: Collection[ModelId] = ()) -> None:
    """Put a squad's bases at the middle of a building, away from the walls and out of sight."""
    bases = bases_to_place(play.now, squad, arriving)
    middle = play.now.terrain.middle(building)
    play.log(Event("", effect=placement.going_inside(play.now, dict.fromkeys(bases, middle))))
    for model in bases:
        play.now = play.now.with_model(
            model, at=middle, aboard=None, in_holding=False, inside=building, away_from_wall=True
        )
