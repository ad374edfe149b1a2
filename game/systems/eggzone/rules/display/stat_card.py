"""Stat cards (1.5), of a unit type or of one model in a battle, as plain data for the window and print."""

from collections.abc import Iterator
from dataclasses import replace

from game.engine.marks import Row, Tone
from game.engine.scene import StatCard
from game.systems.eggzone.rules.army.conversion import printed_armour
from game.systems.eggzone.rules.army.units import Unit, Weapon
from game.systems.eggzone.rules.display.glossary import glossary_for
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries import commanders, garrisons
from game.systems.eggzone.rules.queries.infantry.cqb import cqb_armour
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.shooting.weapons import is_free, mounts_used
from game.systems.eggzone.rules.queries.transports import room_in
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.table.measure import inches


def unit_card(unit: Unit, rules: HouseRules, side: int = 0) -> StatCard:
    """Return a unit's card as an army list shows it, with its points and its transport capacity."""
    base = _base_card(unit, rules, side)
    transport = []
    if unit.carries:
        verb = "Gate for" if unit.traits.is_gate else "Carries"
        transport.append(f"{verb} {_describe_holds(unit.carries, ' and ')}")
    if unit.carried_as:
        transport.append(f"Rides as {_describe_holds(unit.carried_as, ' or ')}")
    notes = (Row(" · ".join(transport), rule="4.1"), *base.notes) if transport else base.notes
    return replace(base, stats=(*base.stats[:3], ("Points", str(unit.points)), base.stats[3]), notes=notes)


def model_card(battle: Battle, piece: str) -> StatCard:
    """Return a model's card in a battle, with its DP left, its used weapons and its situation."""
    model = ModelId(piece)
    state, unit = battle.models[model], battle.unit(model)
    base = _base_card(unit, battle.rules, battle.squad_of(model).side, state.dp)
    facts = [base.subtitle]
    if unit.is_aircraft and state.at:
        facts.append("flying" if state.flying else "landed")
    if unit.traits.is_gate:
        facts.append(f"gate for {_describe_holds(unit.carries, ' and ')}")
    elif hold := next(iter(unit.carries), None):
        facts.append(f"carries {unit.carries[hold] - room_in(battle, model)[hold]} of {unit.carries[hold]}")
    fired_mounts = mounts_used(battle, ((model, i) for i in state.fired))
    weapons = tuple(
        (
            cells,
            small_print,
            not is_free(battle, (model, i), fired_mounts)
            or state.limited_weapons_fired.count(i) == unit.armament[i].traits.uses_per_game,
        )
        for i, (cells, small_print, _) in enumerate(base.weapons)
    )
    return replace(
        base,
        title=unit.name + battle.name(model).removeprefix(unit.short),
        subtitle=" · ".join(facts),
        weapons=weapons,
        notes=(*_situation_notes(battle, model), *base.notes),
    )


def _base_card(unit: Unit, rules: HouseRules, side: int, dp: int | None = None) -> StatCard:
    """Return what both kinds of card share. `dp` is a model's DP left, or None outside a battle."""
    counters = []
    if unit.has_active_countermeasures:
        counters.append("Active")
    if unit.evasion:
        counters.append(f"E+{unit.evasion}")
    if unit.passive_save:
        counters.append(f"Passive {unit.passive_save}+")
    if dp is None:
        health = str(unit.dp)
    elif unit.dp <= 4:
        health = "●" * dp + "○" * (unit.dp - dp)
    else:
        health = f"{dp} of {unit.dp}"
    kinds = [unit.type.value]
    if unit.standard:
        kinds.append("standard")
    if unit.scout:
        kinds.append("scout")
    stats = (
        ("Move", "Fast" if unit.traits.is_fast else inches(unit.move)),
        ("Armour", str(unit.armour)),
        ("DP", health),
        ("Counter", ", ".join(counters) or "None"),
    )
    return StatCard(
        unit.name,
        " · ".join(kinds),
        side,
        stats,
        ("Weapon", "Range", "Shots", "Acc", "E"),
        tuple((_weapon_cells(weapon), _small_print(weapon), False) for weapon in unit.armament),
        tuple(_unit_notes(unit, rules)),
        glossary_for(rules),
        tuple(_printed_stats(unit)),
    )


def _printed_stats(unit: Unit) -> Iterator[tuple[str, str, str]]:
    """Yield each printed stat that Egg Zone changes (10): its name, its printed value, and the rule."""
    if unit.printed_move is not None:
        yield "Move", inches(unit.printed_move), "10.1"
    if printed_armour(unit) != unit.armour:
        yield "Armour", str(printed_armour(unit)), "10.2"
    if unit.printed_points is not None:
        yield "Points", str(unit.printed_points), "10.7"


def _unit_notes(unit: Unit, rules: HouseRules) -> Iterator[Row]:
    if unit.is_infantry:
        cqb = f"CQB {' or '.join(map(str, unit.cqb))} · Def {cqb_armour(unit, rules)}"
        yield Row(f"{cqb} · Fortitude {unit.fortitude}+", rule="10.7")
    if unit.special:
        yield Row(", ".join(unit.special))
    if unit.not_applied:
        armed = {weapon.name for weapon in unit.weapons}  # such a weapon itself still fires
        names = (f"the {name}'s own rule" if name in armed else name for name in unit.not_applied)
        yield Row(f"Not applied: {', '.join(names)}")
    for sentence in unit.disabled:
        yield Row(sentence, tone=Tone.WARN)


def _situation_notes(battle: Battle, model: ModelId) -> Iterator[Row]:
    state, squad = battle.models[model], battle.squad_of(model)
    if state.inside is not None:
        place = "At a wall of" if battle.body(model).at_wall else "Inside"
        dp = " + ".join(str(battle.models[member].dp) for member in battle.members(state.squad))
        yield Row(f"{place} {garrisons.title(battle, state.inside)} · squad DP {dp}", rule="7.7")
    for index in objectives.carried_with_cargo(
        battle, battle.members(state.squad) if state.away_from_wall else [model]
    ):
        yield Row(f"Carries {objectives.objective_name(index)}", rule="9.2.5")
    if battle.is_commander(model):
        radius = commanders.sphere_radius(battle, model)
        sphere = f"sphere {inches(radius)}" if radius else "no sphere"
        yield Row(f"Commander, CV {squad.command_value} · {sphere}", rule="11.3")
    for card_effect in battle.state.card_effects:
        if card_effect.squad == state.squad:
            yield Row(
                f"{card_effect.source}: {card_effect.effect.action_text.removesuffix(' this turn')}",
                rule="11.1",
            )
    if state.moved:
        yield Row(f"Has moved {inches(round(state.moved, 1))} this turn")


def _describe_holds(holds: dict[str, int], joiner: str) -> str:
    return joiner.join(f"{size} {hold}" for hold, size in holds.items())


def _weapon_cells(weapon: Weapon) -> tuple[str, ...]:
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
