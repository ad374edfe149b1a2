"""A battle as plain data for the window: the scene, a model's card, and the sight tool."""

from collections.abc import Iterator

from game.engine.marks import Label, Mark, Preview, Report, Ring, Row, Tone, Zone
from game.engine.scene import Card, Marker, RosterGroup, RosterRow, Scene, Side, Token
from game.rules.eggzone import sight
from game.rules.eggzone.battle import Battle, counted
from game.rules.eggzone.damage import garrison_dp
from game.rules.eggzone.focal_points import CLAIM
from game.rules.eggzone.position import SOLID, Body
from game.rules.eggzone.result import victory_points
from game.rules.eggzone.special_rules import keywords
from game.rules.eggzone.state import Phase
from game.rules.eggzone.targeting import mount_of
from game.rules.eggzone.transports import carriers_of, room_in
from game.rules.eggzone.units import Weapon
from game.table.measure import Point, inches
from game.table.terrain import Kind

_PHASES = {Phase.PRIORITY: "Priority", Phase.BATTLEGROUP: "Activations", Phase.END: "End of turn"}
_MOVE_AND_FIRE = "M&F", "Move and fire: the furthest that the model may move in a turn in which this fires."
_TANK_RADIUS, _TANK_HEIGHT = 0.65, 0.6  # what the sight tool assumes at a bare point


def scene(battle: Battle) -> Scene:
    state, setup, pieces = battle.state, battle.setup, battle.setup.table.pieces
    captions = {
        i: inches(piece.height) for i, piece in enumerate(pieces) if piece.kind in SOLID and piece.height
    }
    for i, piece in enumerate(pieces):
        if piece.kind is Kind.BUILDING or i in state.garrison_damage:
            captions[i] = (
                f"{inches(piece.height)} · {garrison_dp(piece) - state.garrison_damage.get(i, 0)} DP"
            )
    return Scene(
        table=setup.table,
        turn=state.turn,
        turns=setup.scenario.turns,
        phases=tuple(_PHASES.values()),
        phase=_PHASES.get(Phase.BATTLEGROUP if state.phase is Phase.SQUAD else state.phase, ""),
        sides=(_side(battle, 0), _side(battle, 1)),
        vp=victory_points(battle),
        tokens={model: _token(battle, model) for model in battle.models if battle.is_alive(model)},
        markers=tuple(
            Marker(at, CLAIM, side) for at, side in zip(setup.focal_points, state.loyalty, strict=True)
        ),
        captions=captions,
        ruin={i: damage / garrison_dp(pieces[i]) for i, damage in state.garrison_damage.items()},
    )


def card(battle: Battle, model: str) -> Card:
    now, squad, unit = battle.models[model], battle.squad_of(model), battle.unit(model)
    facts = [unit.type.value, *["scout"] * unit.scout]
    if unit.is_aircraft and now.at:
        facts.append("flying" if now.flying else "landed")
    facts += [
        f"carries {room - room_in(battle, model)[kind]} of {room}"
        for kind, room in list(unit.carries.items())[:1]
    ]
    counters = [
        *["Active"] * unit.active,
        *[f"E+{unit.evasion}"] * bool(unit.evasion),
        *[f"P{unit.passive}+"] * bool(unit.passive),
    ]
    stats = (
        ("Move", inches(unit.move)),
        ("Armour", str(unit.armour)),
        ("DP", "●" * now.dp + "○" * (unit.dp - now.dp) if unit.dp <= 4 else f"{now.dp} of {unit.dp}"),
        ("Counter", ", ".join(counters) or "None"),
    )
    used = {mount_of(battle, (model, i)) for i in now.fired}
    weapons = tuple(
        (_cells(weapon), _small_print(weapon), mount_of(battle, (model, i)) in used)
        for i, weapon in enumerate(unit.weapons)
    )
    notes = [Row(f"Commander, CV {squad.command_value}", rule="1.12")] * _commands(battle, model)
    notes += [Row(f"Has moved {inches(round(now.moved, 1))} this turn")] * bool(now.moved)
    notes += [Row(", ".join(unit.special))] * bool(unit.special)
    notes += [Row(f"Not applied: {', '.join(unit.not_applied)}")] * bool(unit.not_applied)
    rules = dict.fromkeys(keyword.rule for keyword in keywords(unit.every_special))
    glossary = (*((rule.name, rule.summary) for rule in rules), _MOVE_AND_FIRE)
    title = unit.name + battle.name(model).removeprefix(unit.short)
    columns = ("Weapon", "Range", "Shots", "Acc", "E")
    return Card(title, " · ".join(facts), squad.side, stats, columns, weapons, tuple(notes), glossary)


def field_of_view(battle: Battle, viewer: str | Point) -> tuple[Mark, ...]:
    seen = sight.field_of_view(battle.position, _body(battle, viewer), _TANK_HEIGHT / 2)
    return (Zone(battle.terrain.outline.difference(seen), Tone.SHADE),)


def sightline(battle: Battle, viewer: str | Point, target: str | Point) -> Preview:
    (line,) = sight.sightlines(
        battle.position, sight.Look(_body(battle, viewer), [_body(battle, target, "target")])
    )
    verdict = (
        f"out of sight behind {line.blocker_name()}"
        if not line.visible
        else "in cover"
        if line.cover
        else "in the open"
    )
    tone = Tone.BAD if not line.visible else Tone.WARN if line.cover else Tone.GOOD
    rows = [
        Row("Distance, centre to centre", inches(line.distance), "1.7"),
        Row("Hidden", f"{line.percent}%", "3.2"),
        Row(f"Cover: {line.cover.text}", "+2 to hit", line.cover.rule, True)
        if line.visible and line.cover
        else Row("Cover, from 50% hidden", "none", "3.3"),
    ]
    label = Label(line.target.at, f"{line.percent}% hidden · {verdict}", tone, line.target.radius)
    summary = f"From {line.viewer.name} to {line.target.name}: {verdict}."
    base = Ring(line.target.at, line.target.radius, tone)
    return Preview((*line.marks(), base, label), Report("Sight", summary, tuple(rows)))


def _body(battle: Battle, who: str | Point, role: str = "viewer") -> Body:
    if isinstance(who, str):
        return battle.body(who)
    return Body(
        role,
        0,
        role,
        who,
        _TANK_RADIUS,
        _TANK_HEIGHT,
        name="a tank " + ("here" if role == "viewer" else "there"),
    )


def _commands(battle: Battle, model: str) -> bool:
    squad = battle.squad_of(model)
    return bool(squad.command_value) and model == squad.models[0]


def _cells(weapon: Weapon) -> tuple[str, ...]:
    ranges = [
        "∞" if reach is None else inches(reach) for reach in (weapon.range_full, weapon.range_countered)
    ]
    return (
        weapon.name,
        " / ".join(dict.fromkeys(ranges)),
        str(weapon.shots),
        f"{weapon.accuracy}+",
        str(weapon.energy),
    )


def _small_print(weapon: Weapon) -> str:
    parts = [f"Arc {weapon.arc}", *weapon.special]
    if weapon.move_fire is not None:
        parts.append(f"M&F {inches(weapon.move_fire)}")
    if weapon.accuracy_vs_aircraft:
        parts.append(f"{weapon.accuracy_vs_aircraft}+ against aircraft")
    return " · ".join(parts)


def _is_spent(battle: Battle, squad: str) -> bool:
    state, group = battle.state, battle.squads[squad].battlegroup
    has_passed = group in state.spent and group != state.battlegroup
    is_done = squad not in state.active and (squad in state.activated or has_passed)
    return is_done and state.phase is not Phase.OVER


def _token(battle: Battle, model: str) -> Token:
    now, unit, side = battle.models[model], battle.unit(model), battle.squad_of(model).side
    return Token(
        id=model,
        side=side,
        art=unit.art,
        radius=unit.radius,
        at=now.at,
        facing=now.facing,
        health=(now.dp, unit.dp),
        flying=now.flying,
        can_fly=unit.is_aircraft,
        spent=_is_spent(battle, now.squad),
        active=now.squad in battle.state.active,
        cargo=len(battle.passengers(model)) if unit.carries else 0,
        commander=_commands(battle, model),
    )


def _side(battle: Battle, side: int) -> Side:
    state, edge = battle.state, battle.edge(side)
    groups = []
    for key, group in battle.setup.battlegroups.items():
        if group.side == side:
            squads = battle.squads_in(key)
            status = (
                "lost"
                if not squads
                else "active"
                if key == state.battlegroup
                else "done"
                if key in state.spent
                else "ready"
            )
            outermost = [squad for squad in squads if _carrying_squad(battle, squad) is None]
            rows = tuple(row for squad in outermost for row in _rows(battle, squad, 0))
            groups.append(RosterGroup(key, group.name, status, rows))
    detail = (
        f"Holds {counted(state.loyalty.count(side), 'focal point')}, each worth 1 FP a turn from turn 2. "
        "Every 2 FP of lead are 1 VP, up to 5 (9.4.6)."
    )
    score = f"{victory_points(battle)[side]} VP · {state.fp[side]} FP"
    return Side(
        battle.side_name(side),
        score,
        detail,
        () if state.north is None else (edge.start, edge.end),
        tuple(groups),
    )


def _carrying_squad(battle: Battle, squad: str) -> str | None:
    """The last of a squad's living transports, under which the roster lists it."""
    carriers = [model for model in carriers_of(battle, squad) if battle.is_alive(model)]
    return battle.models[carriers[-1]].squad if carriers else None


def _rows(battle: Battle, squad: str, depth: int) -> Iterator[RosterRow]:
    members, info = battle.members(squad), battle.squads[squad]
    label = battle.squad_name(squad) + (f" ×{len(members)}" if len(info.models) > 1 else "")
    notes = [f"CV {info.command_value}"] * _commands(battle, members[0])
    if not battle.on_table(squad) and not carriers_of(battle, squad):
        notes.append("off table")
    elif info.unit.is_aircraft and battle.on_table(squad) and not battle.models[members[0]].flying:
        notes.append("landed")
    yield RosterRow(label, tuple(members), depth, " · ".join(notes), _is_spent(battle, squad))
    for other in battle.squads_in(info.battlegroup):
        if _carrying_squad(battle, other) == squad:
            yield from _rows(battle, other, depth + 1)
