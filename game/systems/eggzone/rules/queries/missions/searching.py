"""Who may search for objectives (9.2.1, 9.2.2) and for intel (9.3), and what the dice need."""

import shapely

from game.systems.eggzone.rules.army.attack import Modifier
from game.systems.eggzone.rules.army.capacity import classes_in
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import Verb
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import garrison_at, roof_under
from game.systems.eggzone.rules.state.state import Status
from game.table.measure import distance, within

SEARCH_TARGET = 7  # 9.2.1
REACH = 2  # 9.2.2
_APC = 3
BOMB, FIND = 1, 6  # 9.3.2


def can_search(battle: Battle, squad: SquadId, index: int) -> bool:
    objective, own = battle.state.objectives[index], battle.garrison_of(squad)
    if objective.status is not Status.HIDDEN or battle.squads[squad].unit.is_aircraft:
        return False
    garrison = garrison_at(battle.terrain, objective.at)
    if any(piece is not None and garrisons.is_building(battle, piece) for piece in (garrison, own)):
        return garrison == own
    return (own is not None and own == garrison) or any(
        within(distance(battle.at(model), objective.at), REACH)
        and roof_under(battle.terrain, battle.at(model)) == roof_under(battle.terrain, objective.at)
        for model in battle.on_table(squad)
    )


def modifiers(battle: Battle, squad: SquadId, index: int) -> list[Modifier]:
    info, objective, rule = battle.squads[squad], battle.state.objectives[index], search_rule(battle, index)
    garrison = garrison_at(battle.terrain, objective.at)
    site = garrisons.site_of(battle, objective.at)
    bodies = battle.position.bodies.values()
    is_contested = garrison is not None and (
        bool(garrisons.squads_in(battle, garrison, 1 - info.side))
        or any(body.side != info.side and garrison in battle.position.standing_in(body) for body in bodies)
    )
    has_apc = any(
        body.side == info.side
        and _is_apc(battle, body.id)
        and within(site.distance(shapely.Point(body.at)), _APC)
        for body in bodies
    )
    earlier = [other for other in objective.searched_by if battle.squads[other].side == info.side]
    candidates = [
        Modifier("Standard infantry", info.unit.standard, rule),
        Modifier("Enemies in the garrison", -is_contested, rule),
        Modifier(f"A friendly APC within {_APC}″", has_apc, rule),
        Modifier(
            "Earlier searches",
            len(earlier if battle.setup.options.every_search_counts else set(earlier)),
            rule,
        ),
        Modifier("Its own nature", info.unit.traits.search, "1.5"),
        *(Modifier(boon.source, boon.effect.amount, "11.1") for boon in battle.boons(squad, Verb.SEARCH)),
    ]
    return [modifier for modifier in candidates if modifier.value]


def found_on(bonus: int) -> int:
    """9.2.1: a 6 always finds it."""
    return min(max(SEARCH_TARGET - bonus, 1), 6)


def bomb_damage(face: int) -> int:
    """9.3.2: a D2."""
    return 1 + (face > 3)


def intel_result(face: int, bonus: int) -> int:
    return max(face + bonus, 1)


def search_rule(battle: Battle, index: int) -> str:
    garrison = garrison_at(battle.terrain, battle.state.objectives[index].at)
    return "9.2.1" if garrison is not None and garrisons.is_building(battle, garrison) else "9.2.2"


def _is_apc(battle: Battle, model: ModelId) -> bool:
    unit = battle.unit(model)
    return "Infantry" in classes_in(unit.carries) and not unit.is_aircraft
