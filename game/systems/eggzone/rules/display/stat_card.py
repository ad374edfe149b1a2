"""A unit's card, and a model's in a battle, as plain data for the window and for print."""

from collections.abc import Iterator
from dataclasses import replace

from game.engine.marks import Row, Tone
from game.engine.scene import Card
from game.systems.eggzone.rules.army.conversion import printed_armour
from game.systems.eggzone.rules.army.keywords import keywords
from game.systems.eggzone.rules.army.units import Unit, Weapon
from game.systems.eggzone.rules.queries import commanders, garrisons
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.shooting.weapons import mount_of
from game.systems.eggzone.rules.queries.transports import room_in
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.table.measure import inches

_TERMS = (
    ("Active", "Countermeasures that hold enemy weapons to their second, shorter range."),
    ("E+", "Evasion: added to the roll needed to hit it."),
    ("Passive", "A save against each hit, on this roll."),
    ("Arc", "Where it may fire: Front, Sides and Rear, of 90° each."),
    ("M&F", "Move and fire: the furthest that the model may move in a turn in which this fires."),
    ("Added by", "Egg Zone gives it this weapon, which is not on its printed card."),
    ("CQB", "Dice for each DP at close quarters. Weak adds 1 to the enemy's Def, and heavy takes 1 off."),
    ("Def ", "Its armour at close quarters."),
    ("Fortitude", "The roll that it needs to stand its ground."),
    ("Not applied", "Rules found only on its own card, which Egg Zone does without."),
)


def unit_card(unit: Unit, side: int = 0) -> Card:
    """As it comes from the army list."""
    own = _bare_card(unit, side)
    holds = [f"{'Gate for' if unit.traits.is_gate else 'Carries'} {_room(unit.carries, ' and ')}"] * bool(
        unit.carries
    )
    holds += [f"Rides as {_room(unit.carried_as, ' or ')}"] * bool(unit.carried_as)
    return replace(
        own,
        stats=(*own.stats[:3], ("Points", str(unit.points)), own.stats[3]),
        notes=(*[Row(" · ".join(holds), rule="4.1")] * bool(holds), *own.notes),
    )


def card(battle: Battle, piece: str) -> Card:
    model = ModelId(piece)
    now, unit = battle.models[model], battle.unit(model)
    own = _bare_card(unit, battle.squad_of(model).side, now.dp)
    facts = [own.subtitle, *["flying" if now.flying else "landed"] * bool(unit.is_aircraft and now.at)]
    if unit.traits.is_gate:
        facts.append(f"gate for {_room(unit.carries, ' and ')}")
    elif hold := next(iter(unit.carries), None):
        facts.append(f"carries {unit.carries[hold] - room_in(battle, model)[hold]} of {unit.carries[hold]}")
    used = {mount_of(battle, (model, i)) for i in now.fired}
    weapons = tuple(
        (
            cells,
            small_print,
            mount_of(battle, (model, i)) in used or now.used.count(i) == unit.armament[i].traits.uses,
        )
        for i, (cells, small_print, _) in enumerate(own.weapons)
    )
    return replace(
        own,
        title=unit.name + battle.name(model).removeprefix(unit.short),
        subtitle=" · ".join(facts),
        weapons=weapons,
        notes=(*_situation(battle, model), *own.notes),
    )


def _bare_card(unit: Unit, side: int, dp: int | None = None) -> Card:
    counters = [*["Active"] * unit.active, *[f"E+{unit.evasion}"] * bool(unit.evasion)]
    counters += [f"Passive {unit.passive}+"] * bool(unit.passive)
    health = (
        str(unit.dp)
        if dp is None
        else "●" * dp + "○" * (unit.dp - dp)
        if unit.dp <= 4
        else f"{dp} of {unit.dp}"
    )
    stats = (
        ("Move", "Fast" if unit.traits.is_fast else inches(unit.move)),
        ("Armour", str(unit.armour)),
        ("DP", health),
        ("Counter", ", ".join(counters) or "None"),
    )
    rules = dict.fromkeys(keyword.rule for keyword in keywords(unit.every_special))
    return Card(
        unit.name,
        " · ".join([unit.type.value, *["standard"] * unit.standard, *["scout"] * unit.scout]),
        side,
        stats,
        ("Weapon", "Range", "Shots", "Acc", "E"),
        tuple((_cells(weapon), _small_print(weapon), False) for weapon in unit.armament),
        tuple(_standing_notes(unit)),
        (*((rule.name, rule.summary) for rule in rules), *_TERMS),
        tuple(_originals(unit)),
    )


def _originals(unit: Unit) -> Iterator[tuple[str, str, str]]:
    if unit.printed_move is not None:
        yield "Move", inches(unit.printed_move), "10.1"
    if printed_armour(unit) != unit.armour:
        yield "Armour", str(printed_armour(unit)), "10.2"
    if unit.printed_points is not None:
        yield "Points", str(unit.printed_points), "10.7"


def _standing_notes(unit: Unit) -> Iterator[Row]:
    if unit.is_infantry:
        cqb = f"CQB {' or '.join(map(str, unit.cqb))} · Def {unit.cqb_armour}"
        yield Row(f"{cqb} · Fortitude {unit.fortitude}+", rule="10.7")
    if unit.special:
        yield Row(", ".join(unit.special))
    if unit.not_applied:
        armed = {weapon.name for weapon in unit.weapons}  # such a weapon itself still fires
        rules = (f"the {name}'s own rule" if name in armed else name for name in unit.not_applied)
        yield Row(f"Not applied: {', '.join(rules)}")
    for sentence in unit.disabled:
        yield Row(sentence, tone=Tone.WARN)


def _situation(battle: Battle, model: ModelId) -> Iterator[Row]:
    now, squad = battle.models[model], battle.squad_of(model)
    if now.inside is not None:
        place = "At a wall of" if battle.body(model).at_wall else "Inside"
        dp = " + ".join(str(battle.models[own].dp) for own in battle.members(now.squad))
        yield Row(f"{place} {garrisons.title(battle, now.inside)} · squad DP {dp}", rule="7.7")
    for index in objectives.aboard_or_held(battle, battle.members(now.squad) if now.hidden else [model]):
        yield Row(f"Carries {objectives.name(index)}", rule="9.2.5")
    if battle.commands(model):
        yield Row(
            f"Commander, CV {squad.command_value} · sphere {commanders.influence(battle, model)}″",
            rule="11.3",
        )
    for boon in battle.state.boons:
        if boon.squad == now.squad:
            yield Row(f"{boon.source}: {boon.effect.deed.removesuffix(' this turn')}", rule="11.1")
    if now.moved:
        yield Row(f"Has moved {inches(round(now.moved, 1))} this turn")


def _room(holds: dict[str, int], joiner: str) -> str:
    return joiner.join(f"{size} {hold}" for hold, size in holds.items())


def _cells(weapon: Weapon) -> tuple[str, ...]:
    ranges = [
        "∞" if reach is None else inches(reach) for reach in (weapon.range_full, weapon.range_countered)
    ]
    return (
        weapon.name,
        " / ".join(dict.fromkeys(ranges)),
        str(weapon.shots),
        f"{weapon.accuracy}+",
        "*" if weapon.traits.stand_in_energy else str(weapon.energy),
    )


def _small_print(weapon: Weapon) -> str:
    parts = [f"Arc {weapon.arc}"]
    if weapon.move_fire is not None:
        parts.append(f"M&F {inches(weapon.move_fire)}")
    parts += weapon.special
    if weapon.accuracy_vs_aircraft:
        parts.append(f"{weapon.accuracy_vs_aircraft}+ against aircraft")
    if weapon.added_by:
        parts.append(f"Added by {weapon.added_by}")
    return " · ".join(parts)
