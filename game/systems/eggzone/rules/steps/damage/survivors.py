"""Setting the survivors of a wreck down on the nearest ground, when they have no move to make (4.5, 5.6)."""

from game.engine.answers import Route
from game.engine.events import Event
from game.records import append_unique
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.queries.wrecks import nearest_ground
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.steps.headlines import remove_models
from game.systems.eggzone.rules.steps.missions.objectives import pick_up_objectives
from game.systems.eggzone.rules.steps.placement import place_models
from game.systems.eggzone.rules.steps.play import Play
from game.table.measure import Point
from game.table.terrain import nearest_point
from game.words import and_list


def set_down(play: Play, models: list[ModelId], near: Point, why: str, rule: str) -> None:
    """Put some models of one squad on the ground nearest to a point. `why` opens the line in the log.

    A model is lost only if the whole table has no room for it.
    """
    battle, squad = play.now, play.now.models[models[0]].squad
    places = nearest_ground(battle, models, near)
    if places:
        play.log(
            Event(f"{why}, so to the nearest ground: {and_list(map(battle.name, places))}", rule, detail=True)
        )
    place_models(
        play, tuple(Route(model, (at,), battle.models[model].facing) for model, at in places.items())
    )
    for model in (model for model in models if model not in places):
        play.log(
            Event(
                f"Destroyed, with no room on the table: {battle.names_with_cargo(model)}", rule, detail=True
            )
        )
        remove_models(play, [model], rule)
    if not is_coherent(play.now, squad):
        play.now = play.now.replace(split=append_unique(play.now.state.split, squad))
    pick_up_objectives(play, squad, {model: (at,) for model, at in places.items()})


def come_out_to_meet(play: Play, squad: SquadId, garrison: int, wreck: ModelId, rule: str) -> None:
    """Bring a squad's bases out of a garrison, on the side of a wreck whose survivors cannot join them."""
    battle = play.now
    door = nearest_point(battle.terrain.shapes[garrison].boundary, battle.at(wreck))
    why = f"The rest of the squad cannot get into {garrisons.title(battle, garrison)}"
    set_down(play, battle.on_table(squad), door, why, rule)
