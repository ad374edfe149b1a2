"""Searching for hidden objectives (9.2.1, 9.2.2) and for intel (9.3.2): who may, and what the dice need."""

import shapely

from game.systems.eggzone.rules.army.attack import Modifier
from game.systems.eggzone.rules.army.capacity import classes_in
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import EffectKind
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import garrison_at, roof_under
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from game.table.measure import distance, within

SEARCH_TARGET = 7  # the total that finds an objective (9.2.1)
SEARCH_RANGE = 2  # outside a building, a searcher must be within this many inches (9.2.2)
_APC_RANGE = 3  # a friendly APC within this many inches gives +1
INTEL_BOMB = 1  # the result of an intel search that sets off a bomb (9.3.2)
INTEL_FIND = 6  # the result that also finds a focal point or an objective


def can_search(battle: Battle, squad: SquadId, index: int) -> bool:
    """Return whether a squad may search for an objective that is still hidden.

    For one in a building it must be inside (9.2.1). For any other it must be in the same area garrison, or
    within 2″ on the same level and not in a building (9.2.2).
    """
    objective, squad_garrison = battle.state.objectives[index], battle.garrison_of(squad)
    if objective.status is not ObjectiveStatus.HIDDEN or battle.squads[squad].unit.is_aircraft:
        return False
    garrison = garrison_at(battle.terrain, objective.at)
    if any(
        piece is not None and garrisons.is_building(battle, piece) for piece in (garrison, squad_garrison)
    ):
        return garrison == squad_garrison
    return (squad_garrison is not None and squad_garrison == garrison) or any(
        within(distance(battle.at(model), objective.at), SEARCH_RANGE)
        and roof_under(battle.terrain, battle.at(model)) == roof_under(battle.terrain, objective.at)
        for model in battle.on_table(squad)
    )


def search_modifiers(battle: Battle, squad: SquadId, index: int) -> list[Modifier]:
    """Return what is added to a squad's roll to find an objective (9.2.1, 9.2.2)."""
    info, objective, rule = battle.squads[squad], battle.state.objectives[index], search_rule(battle, index)
    garrison = garrison_at(battle.terrain, objective.at)
    site = garrisons.site_of(battle, objective.at)
    bodies = battle.position.bodies.values()
    is_contested = garrison is not None and (
        bool(garrisons.squads_in(battle, garrison, 1 - info.side))
        or any(
            body.side != info.side and garrison in battle.position.areas_containing(body) for body in bodies
        )
    )
    has_apc = any(
        body.side == info.side
        and _is_apc(battle, body.id)
        and within(site.distance(shapely.Point(body.at)), _APC_RANGE)
        for body in bodies
    )
    earlier = [other for other in objective.searched_by if battle.squads[other].side == info.side]
    candidates = [
        Modifier("Standard infantry", 1 if info.unit.standard else 0, rule),
        Modifier("Enemies in the garrison", -1 if is_contested else 0, rule),
        Modifier(f"A friendly APC within {_APC_RANGE}″", 1 if has_apc else 0, rule),
        Modifier(
            "Earlier searches",
            len(earlier if battle.rules.every_search_counts else set(earlier)),
            rule,
        ),
        Modifier("Its own nature", info.unit.traits.search_modifier, "1.5"),
        *(
            Modifier(card_effect.source, card_effect.effect.amount, "11.1")
            for card_effect in battle.card_effects(squad, EffectKind.SEARCH)
        ),
    ]
    return [modifier for modifier in candidates if modifier.value]


def search_roll_needed(bonus: int) -> int:
    """Return the roll that finds an objective, given the sum of the modifiers. A 6 always does (9.2.1)."""
    return min(max(SEARCH_TARGET - bonus, 1), 6)


def bomb_damage(face: int) -> int:
    """Return the D2 damage of an intel bomb, from the roll of a D6 (9.3.2)."""
    return 2 if face > 3 else 1


def intel_result(face: int, bonus: int) -> int:
    """Return the result of an intel search, which cannot be lower than 1 (9.3.2)."""
    return max(face + bonus, 1)


def search_rule(battle: Battle, index: int) -> str:
    """Return the rule that a search for an objective follows: 9.2.1 in a building, or else 9.2.2."""
    garrison = garrison_at(battle.terrain, battle.state.objectives[index].at)
    return "9.2.1" if garrison is not None and garrisons.is_building(battle, garrison) else "9.2.2"


def _is_apc(battle: Battle, model: ModelId) -> bool:
    """Return whether a model is an APC, which is taken to mean a ground transport for infantry."""
    unit = battle.unit(model)
    return "Infantry" in classes_in(unit.carries) and not unit.is_aircraft
