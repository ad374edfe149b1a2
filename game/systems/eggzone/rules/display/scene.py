"""A battle as a scene: plain data for the window, with no rules left to apply."""

from collections.abc import Iterator

from game.engine.marks import Row
from game.engine.scene import Emblem, HandCard, Marker, Scene, Side, Token
from game.engine.sides import tally, victory_points
from game.systems.eggzone.rules.display.command_cards import spheres_of
from game.systems.eggzone.rules.display.roster import is_spent, roster
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.missions.focal_points import CLAIM, point_name
from game.systems.eggzone.rules.queries.missions.victory import ledger
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.position import SOLID, garrison_at
from game.systems.eggzone.rules.state.state import Objective, Phase, Status
from game.table.measure import Point, inches, step
from game.table.terrain import Kind, nearest_point
from game.words import counted

_PHASES = {
    Phase.PRIORITY: "Priority",
    **dict.fromkeys((Phase.DISCARD, Phase.CARDS), "Cards"),
    **dict.fromkeys((Phase.BATTLEGROUP, Phase.SQUAD), "Activations"),
    Phase.END: "End of turn",
}
_BADGE = 0.85  # the radius of a squad's badge on a roof
_ROW = 1.6  # from a building's middle to each side's row of badges


def scene(battle: Battle) -> Scene:
    state, setup, pieces = battle.state, battle.setup, battle.terrain.pieces
    lines = list(ledger(battle))
    vp = victory_points(lines)
    captions = {
        i: inches(piece.height) for i, piece in enumerate(pieces) if piece.kind in SOLID and piece.height
    }
    for i in garrisons.every(battle):
        if pieces[i].kind is Kind.BUILDING:
            captions[i] = f"{inches(pieces[i].height)} · {garrisons.dp_left(battle, i)} DP"
        elif i in state.garrison_damage or i in state.razed:
            captions[i] = f"{garrisons.dp_left(battle, i)} DP"
    badges = _badges(battle)
    return Scene(
        table=battle.terrain.table,
        turn=state.turn,
        turns=setup.scenario.turns,
        phases=tuple(phase for phase in dict.fromkeys(_PHASES.values()) if phase != "Cards" or setup.deck),
        phase=_PHASES.get(state.phase, ""),
        is_setting_up=state.phase in (Phase.SIDES, Phase.DEPLOY),
        sides=(_side(battle, 0, vp[0]), _side(battle, 1, vp[1])),
        vp=vp,
        tokens={
            model: _token(battle, model, badges.get(model))
            for model in battle.models
            if battle.is_alive(model)
        },
        markers=tuple(_markers(battle)),
        captions=captions,
        ruin={i: damage / garrisons.starting_dp(pieces[i]) for i, damage in state.garrison_damage.items()},
        tally=tally(lines),
        standing=tuple(_standing(battle)),
    )


def _badges(battle: Battle) -> dict[ModelId, Point]:
    """A squad that is out of sight is one badge on its building, which stands for its weakest such base."""
    places = {}
    for garrison, side in battle.position.held:
        rows = [
            [model for model in battle.on_table(squad) if battle.models[model].hidden]
            for squad in garrisons.squads_in(battle, garrison, side)
        ]
        leads = [min(row, key=lambda model: battle.models[model].dp) for row in rows if row]
        x, y = battle.terrain.middle(garrison)
        for i, model in enumerate(leads):
            places[model] = x + (2 * i + 1 - len(leads)) * (_BADGE + 0.2), y + _ROW * (1 if side else -1)
    return places


def _token(battle: Battle, model: ModelId, badge: Point | None) -> Token:
    now, unit, squad = battle.models[model], battle.unit(model), battle.squad_of(model)
    mates = [own for own in battle.on_table(now.squad) if battle.models[own].hidden] if badge else [model]
    at = badge if now.hidden else now.at or now.marker
    if now.at and unit.traits.is_fast:  # a run is one line, along which the squad is drawn in file
        at = step(now.at, now.facing, -2 * unit.radius * battle.members(now.squad).index(model))
    return Token(
        id=model,
        side=squad.side,
        art=unit.art,
        radius=unit.radius,
        at=at,
        facing=now.facing,
        health=(sum(battle.models[own].dp for own in mates), unit.dp * len(mates)),
        flying=now.flying,
        can_fly=unit.is_aircraft,
        spent=is_spent(battle, now.squad),
        active=now.squad in battle.state.active,
        cargo=len(mates) if badge else len(battle.passengers(model)) if unit.carries else 0,
        commander=any(map(battle.commands, mates)),
        indoors=now.hidden,
        at_wall=now.inside is not None and battle.body(model).at_wall,
        is_marker=now.at is None and now.marker is not None,
        has_prize=bool(battle.state.objectives and objectives.aboard_or_held(battle, mates)),
        marks=spheres_of(battle, [*mates, *battle.cargo(model)]) if at else (),
    )


def _side(battle: Battle, side: int, vp: int) -> Side:
    state, scenario = battle.state, battle.setup.scenario
    score = [
        f"{vp} VP",
        *[f"{state.fp[side]} FP"] * bool(scenario.focal_points),
        *[f"{state.intel[side]} intel"] * bool(scenario.intel),
    ]
    cards = (battle.setup.deck[index] for index in state.hands[side])
    hand = tuple(
        HandCard(card.name, (("Global", card.text(False) or "None."), ("Sphere", card.text(True) or "None.")))
        for card in cards
    )
    return Side(
        battle.side_name(side),
        " · ".join(score),
        () if state.north is None else tuple(line.path for line in battle.entries(side)),
        roster(battle, side),
        hand if battle.setup.deck else None,
        spheres_of(battle, battle.of_side(side)),
    )


def _markers(battle: Battle) -> Iterator[Marker]:
    for i, (at, side) in enumerate(zip(battle.focal_points, battle.state.loyalty, strict=True)):
        is_indoors = garrison_at(battle.terrain, at) is not None
        yield Marker(_corner(battle, at, -1, -1), 0 if is_indoors else CLAIM, side, Emblem.FLAG, str(i + 1))
    for i, objective in enumerate(battle.state.objectives):
        if objective.status in (Status.HIDDEN, Status.LYING, Status.DROPPED):
            emblem = Emblem.SECRET if objective.status is Status.HIDDEN else Emblem.PRIZE
            yield Marker(_corner(battle, objective.at, 1, -1), 0, None, emblem, str(i + 1))
    for building, side in battle.state.intel_markers:
        yield Marker(_corner(battle, battle.terrain.middle(building), 2 * side - 1, 1), 0, side, Emblem.CLUE)


def _corner(battle: Battle, at: Point, across: int, down: int) -> Point:
    """What is in a building is drawn at a corner of it, clear of the caption."""
    garrison = garrison_at(battle.terrain, at)
    if garrison is None or not garrisons.is_building(battle, garrison):
        return at
    return nearest_point(battle.terrain.shapes[garrison], (at[0] + 40 * across, at[1] + 50 * down))


def _standing(battle: Battle) -> Iterator[Row]:
    state, scenario = battle.state, battle.setup.scenario
    yield Row(f"{scenario.name}. {scenario.description}", rule="9.1")
    for i, (at, side) in enumerate(zip(battle.focal_points, state.loyalty, strict=True)):
        yield Row(
            point_name(i) + _site(battle, at),
            "neutral" if side is None else f"loyal to {battle.side_name(side)}",
            "9.4.2",
        )
    for i, objective in enumerate(state.objectives):
        is_placed = objective.status in (Status.HIDDEN, Status.LYING)
        yield Row(
            objectives.name(i) + _site(battle, objective.at) * is_placed,
            _status(battle, objective),
            "9.3.3" if objective.is_intel else "9.2.5",
        )
    for side in (0, 1) if scenario.intel else ():
        left = sum(own == side for _, own in state.intel_markers)
        yield Row(f"{battle.side_name(side)}'s intel", f"in {counted(left, 'more building')}", "9.3.1")


def _site(battle: Battle, at: Point) -> str:
    garrison = garrison_at(battle.terrain, at)
    return "" if garrison is None else f", in {garrisons.title(battle, garrison)}"


def _status(battle: Battle, objective: Objective) -> str:
    if objective.carrier:
        return f"carried by {battle.name(objective.carrier)}"
    if objective.status is Status.EXTRACTED and objective.squad:
        return f"extracted by {battle.side_name(battle.squads[objective.squad].side)}"
    if objective.status is Status.HIDDEN and objective.searched_by:
        return f"hidden, searched {counted(len(objective.searched_by), 'time')}"
    return objective.status.value
