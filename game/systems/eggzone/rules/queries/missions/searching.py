"""Searching for hidden objectives (9.2.1, 9.2.2) and for intel (9.3.2): who may, and what the dice need."""

import math
from enum import Enum, auto

import shapely

from game.engine.dice import FACES
from game.systems.eggzone.rules.army.attack import Modifier
from game.systems.eggzone.rules.army.capacity import classes_in
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions.objectives import on_the_ground
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import EffectKind
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import garrison_at, roof_under
from game.systems.eggzone.rules.state.state import ObjectiveStatus
from game.table.measure import distance, inches, within


class IntelResult(Enum):
    """What a search turns up besides the intel itself (9.3.2)."""

    BOMB = auto()
    NOTHING = auto()
    FIND = auto()  # an objective or a focal point, by the scenario


def can_search(battle: Battle, squad: SquadId, index: int) -> bool:
    """Return whether a squad may search for an objective that is still hidden.

    For one in a building it must be inside (9.2.1). For any other it must be in the same area garrison, or
    in range on the same level and not in a building (9.2.2). An aircraft must have landed (5.4).
    """
    objective, squad_garrison = battle.state.objectives[index], battle.garrison_of(squad)
    if objective.status is not ObjectiveStatus.HIDDEN:
        return False
    garrison = garrison_at(battle.terrain, objective.at)
    if any(
        piece is not None and garrisons.is_building(battle, piece) for piece in (garrison, squad_garrison)
    ):
        return garrison == squad_garrison
    return (squad_garrison is not None and squad_garrison == garrison) or any(
        within(distance(battle.at(model), objective.at), battle.rules.search_range)
        and roof_under(battle.terrain, battle.at(model)) == roof_under(battle.terrain, objective.at)
        for model in on_the_ground(battle, squad)
    )


def search_modifiers(battle: Battle, squad: SquadId, index: int) -> list[Modifier]:
    """Return what is added to a squad's roll to find an objective (9.2.1, 9.2.2)."""
    info, objective, rule = battle.squads[squad], battle.state.objectives[index], search_rule(battle, index)
    rules, garrison = battle.rules, garrison_at(battle.terrain, objective.at)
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
        and within(site.distance(shapely.Point(body.at)), rules.apc_search_range)
        for body in bodies
    )
    earlier = [other for other in objective.searched_by if battle.squads[other].side == info.side]
    repeats = len(earlier if rules.every_search_counts else set(earlier))
    candidates = [
        Modifier("Standard infantry", rules.standard_search_bonus if info.unit.standard else 0, rule),
        Modifier("Enemies in the garrison", -rules.enemy_search_penalty if is_contested else 0, rule),
        Modifier(
            f"A friendly APC within {inches(rules.apc_search_range)}",
            rules.apc_search_bonus if has_apc else 0,
            rule,
        ),
        Modifier("Earlier searches", repeats * rules.repeat_search_bonus, rule),
        Modifier(
            "Its own nature", -rules.bloodthirsty_penalty if info.unit.traits.is_bloodthirsty else 0, "1.5"
        ),
        *(
            Modifier(card_effect.source, card_effect.effect.amount, "11.1")
            for card_effect in battle.card_effects(squad, EffectKind.SEARCH)
        ),
    ]
    return [modifier for modifier in candidates if modifier.value]


def search_roll_needed(rules: HouseRules, bonus: int) -> int:
    """Return the roll that finds an objective, given the sum of the modifiers (9.2.1)."""
    return min(max(rules.search_target - bonus, 1), rules.search_always_finds)


def intel_modifiers(battle: Battle, squad: SquadId) -> list[Modifier]:
    """Return what is added to the roll of a squad that searches its building for intel (9.3.2)."""
    rules, modifiers = battle.rules, []
    if not battle.squads[squad].unit.standard:
        modifiers.append(Modifier("Not standard infantry", -rules.non_standard_intel_penalty, "9.3.2"))
    if garrisons.enemy_presence(battle, squad) is garrisons.EnemyPresence.HIGH:
        modifiers.append(Modifier("High enemy presence", -rules.presence_intel_penalty, "9.3.2"))
    return [modifier for modifier in modifiers if modifier.value]


def intel_result(rules: HouseRules, face: int, bonus: int) -> IntelResult:
    """Return what comes with the intel for a roll, which modifiers cannot take below 1 (9.3.2)."""
    total = max(face + bonus, 1)
    if total <= rules.intel_bomb_roll:
        return IntelResult.BOMB
    return IntelResult.FIND if total >= rules.intel_find_roll else IntelResult.NOTHING


def bomb_damage(rules: HouseRules, face: int) -> int:
    """Return the damage of an intel bomb, reading a D6 as a smaller die such as a D2 (9.3.2)."""
    return math.ceil(face * rules.bomb_damage / len(FACES))


def search_rule(battle: Battle, index: int) -> str:
    """Return the rule that a search for an objective follows: 9.2.1 in a building, or else 9.2.2."""
    garrison = garrison_at(battle.terrain, battle.state.objectives[index].at)
    return "9.2.1" if garrison is not None and garrisons.is_building(battle, garrison) else "9.2.2"


def _is_apc(battle: Battle, model: ModelId) -> bool:
    """Return whether a model is an APC, which is taken to mean a ground transport for infantry."""
    unit = battle.unit(model)
    return "Infantry" in classes_in(unit.carries) and not unit.is_aircraft
