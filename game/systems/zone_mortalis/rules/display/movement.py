"""What a player is shown while planning a move: what would come of it."""

from collections.abc import Iterator, Sequence

from game.engine.decisions import Routes
from game.engine.marks import Mark, Row, Tone
from game.engine.scene import Hazard
from game.systems.skirmish.rules.display.movement import allowance
from game.systems.skirmish.rules.queries.movement import Stride, goes_somewhere
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.rules.army.forces import WeaponType
from game.systems.zone_mortalis.rules.queries import airlocks, hazards, objectives
from game.systems.zone_mortalis.rules.queries.fighting import Blades
from game.systems.zone_mortalis.rules.queries.modifiers import aura_over, is_in_cover
from game.systems.zone_mortalis.rules.queries.movement import QUAKE, FallBack, Walk
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import inches
from game.words import counted, listed


def outlook(stride: Stride[Battle], draft: Routes, in_reach: Sequence[int]) -> tuple[list[Mark], list[Row]]:
    """With where a hazard would spread through any airlock that the unit comes near."""
    battle, is_moving, after = stride.battle, any(map(goes_somewhere, draft)), stride.battle.after(draft)
    marks, rows = list[Mark](), list(_allowance(stride))
    for airlock in (own for own in in_reach if own in battle.deck.closed):
        cause = f"{battle.deck.label(airlock)} opens"
        if not (access := airlocks.access_for(battle, airlock, stride.side)):
            rows.append(Row(access.text, rule=access.rule, tone=Tone.WARN))
            continue
        for spread in hazards.spreads_through(after, airlock):
            marks += hazards.forecast_marks(after, spread, cause)
            rows.append(hazards.forecast_row(after, spread, cause))
    rows += _costs(stride, is_moving) if isinstance(stride, Walk) else _blows(after, stride.unit)
    rows += situation(after, stride.unit)
    return marks, rows


def situation(battle: Battle, unit: UnitId) -> Iterator[Row]:
    """What its place means for a unit."""
    if battle.is_in(unit, Hazard.FIRE):
        yield Row("In a fire as its Movement phase ends", "D6 wounds", "Z8.2", True, Tone.BAD)
    if battle.is_in(unit, Hazard.VOID):
        yield Row("In the Cold Void, where attacks on it are deadlier", rule="Z9.1", tone=Tone.WARN)
    if is_in_cover(battle, unit):
        yield Row("In cover against shooting", "+1 to save", "Z5.5", tone=Tone.GOOD)
    if (leader := aura_over(battle, unit)) and battle.soldiers[leader].unit != unit:
        yield Row(f"In {battle.name(leader)}’s aura", "re-roll 1s", "Z5.8", tone=Tone.GOOD)
    for i, at in enumerate(objectives.sites(battle)):
        if count := sum(model in battle.units[unit].models for model in objectives.claimants(battle, at)):
            yield Row(f"By objective {i + 1}", counted(count, "model"), "Z10.2", tone=Tone.GOOD)
    if seen := dict.fromkeys(
        battle.soldiers[foe].unit for model in battle.places_of(unit) for foe in battle.seen(model)
    ):
        yield Row(f"It sees {listed(map(battle.name, seen))}", rule="Z5.1")


def _allowance(stride: Stride[Battle]) -> Iterator[Row]:
    if isinstance(stride, Walk):
        yield Row("Move", inches(stride.battle.profile(stride.unit).move), "Z4.1")
        if stride.battle.state.is_quaking:
            yield Row("Hull quake", f"−{QUAKE}″", "Z8.3", tone=Tone.WARN)
    yield allowance(stride)


def _costs(walk: Walk, is_moving: bool) -> Iterator[Row]:
    battle = walk.battle
    weapons = [weapon for model in walk.starts for weapon in battle.soldiers[model].weapons]
    if isinstance(walk, FallBack):
        yield from [
            Row("No shooting or charging after falling back", rule="Z4.3", tone=Tone.WARN)
        ] * is_moving
    elif walk.unit in battle.turn.advanced:
        yield Row("Advancing: no charge, and only Assault weapons", rule="Z4.2", tone=Tone.WARN)
    elif is_moving:
        for name in dict.fromkeys(weapon.name for weapon in weapons if weapon.type is WeaponType.HEAVY):
            yield Row(f"{name} is Heavy", "−1 to hit", "Z5.2", tone=Tone.WARN)


def _blows(battle: Battle, unit: UnitId) -> Iterator[Row]:
    blades = Blades(battle, unit)
    able = {shot.model for target in battle.engaged_with(unit) for shot in blades.shots_at(target)}
    yield Row("Models near enough to fight", f"{len(able)} of {len(blades.models)}", "Z7.3", True)
