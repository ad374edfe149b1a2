"""A model's card, as plain data for the window."""

from collections.abc import Iterator

from game.engine.marks import Row
from game.engine.scene import Card
from game.rules.eggzone import command, garrisons, objectives
from game.rules.eggzone.battle import Battle
from game.rules.eggzone.keywords import keywords
from game.rules.eggzone.transports import room_in
from game.rules.eggzone.units import Weapon
from game.rules.eggzone.weapons import mount_of
from game.table.measure import inches

_MOVE_AND_FIRE = "M&F", "Move and fire: the furthest that the model may move in a turn in which this fires."


def card(battle: Battle, model: str) -> Card:
    now, squad, unit = battle.models[model], battle.squad_of(model), battle.unit(model)
    facts = [unit.type.value, *["standard"] * unit.standard, *["scout"] * unit.scout]
    if unit.is_aircraft and now.at:
        facts.append("flying" if now.flying else "landed")
    facts += [
        f"carries {room - room_in(battle, model)[kind]} of {room}"
        for kind, room in list(unit.carries.items())[:1]
        if not unit.traits.is_gate
    ]
    facts += [f"gate for {room} {kind}" for kind, room in unit.carries.items() if unit.traits.is_gate]
    counters = [
        *["Active"] * unit.active,
        *[f"E+{unit.evasion}"] * bool(unit.evasion),
        *[f"P{unit.passive}+"] * bool(unit.passive),
    ]
    stats = (
        ("Move", "Fast" if unit.traits.is_fast else inches(unit.move)),
        ("Armour", str(unit.armour)),
        ("DP", "●" * now.dp + "○" * (unit.dp - now.dp) if unit.dp <= 4 else f"{now.dp} of {unit.dp}"),
        ("Counter", ", ".join(counters) or "None"),
    )
    used = {mount_of(battle, (model, i)) for i in now.fired}
    weapons = tuple(
        (
            _cells(weapon),
            _small_print(weapon),
            mount_of(battle, (model, i)) in used or now.used.count(i) == weapon.traits.uses,
        )
        for i, weapon in enumerate(unit.armament)
    )
    rules = dict.fromkeys(keyword.rule for keyword in keywords(unit.every_special))
    glossary = (*((rule.name, rule.summary) for rule in rules), _MOVE_AND_FIRE)
    title = unit.name + battle.name(model).removeprefix(unit.short)
    columns = ("Weapon", "Range", "Shots", "Acc", "E")
    return Card(
        title, " · ".join(facts), squad.side, stats, columns, weapons, tuple(_notes(battle, model)), glossary
    )


def _notes(battle: Battle, model: str) -> Iterator[Row]:
    now, squad, unit = battle.models[model], battle.squad_of(model), battle.unit(model)
    if unit.is_infantry:
        cqb = f"CQB {' or '.join(map(str, unit.cqb))} · Def {min(unit.defence or unit.armour, 4)}"
        yield Row(f"{cqb} · Fortitude {unit.fortitude}+", rule="10.7")
    if now.inside is not None:
        place = "At a wall of" if battle.body(model).at_wall else "Inside"
        dp = " + ".join(str(battle.models[own].dp) for own in battle.members(now.squad))
        yield Row(f"{place} {garrisons.title(battle, now.inside)} · squad DP {dp}", rule="7.7")
    for index in objectives.aboard_or_held(battle, battle.members(now.squad) if now.hidden else [model]):
        yield Row(f"Carries {objectives.name(index)}", rule="9.2.5")
    if battle.commands(model):
        yield Row(
            f"Commander, CV {squad.command_value} · sphere {command.influence(battle, model)}″", rule="11.3"
        )
    for boon in battle.state.boons:
        if boon.squad == now.squad:
            yield Row(f"{boon.source}: {boon.effect.deed.removesuffix(' this turn')}", rule="11.1")
    if now.moved:
        yield Row(f"Has moved {inches(round(now.moved, 1))} this turn")
    if unit.special:
        yield Row(", ".join(unit.special))
    if unit.not_applied:
        yield Row(f"Not applied: {', '.join(unit.not_applied)}")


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
