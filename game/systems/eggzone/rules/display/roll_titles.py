"""Words for what squads do, and titles for rolls, placed at the model or garrison that they are for."""

import shapely

from game.engine.events import RollTitle
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.words import plural_verb


def title_at(
    battle: Battle, place: ModelId | int, text: str, subject: str = "", side: int | None = None
) -> RollTitle:
    """Return a title beside a model or a garrison. A model's garrison or transport stands for it."""
    if not isinstance(place, int):
        holder = battle.outermost_carrier(place)
        if (inside := battle.models[holder].inside) is None:
            return RollTitle(text, subject, side, battle.models[holder].at, battle.unit(holder).radius)
        place = inside
    radius = float(shapely.minimum_bounding_radius(battle.terrain.shapes[place]))
    return RollTitle(text, subject, side, battle.terrain.middle(place), round(radius, 2))


def squad_does(battle: Battle, squad: SquadId, predicate: str) -> str:
    """Join a squad's name to a predicate, making its verb agree: “Condor A fires”, but “Sabres A fire”."""
    is_plural = len(battle.squads[squad].models) > 1
    return f"{battle.squad_name(squad)} {plural_verb(predicate) if is_plural else predicate}"
