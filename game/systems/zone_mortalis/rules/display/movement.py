"""What a player is shown while planning a move: its costs, and what the unit would face afterwards."""

from collections.abc import Iterator, Sequence

from game.engine.decisions import Routes
from game.engine.marks import Mark, Row, Tone
from game.engine.scene import Hazard
from game.systems.skirmish.rules.display.movement import distance_row
from game.systems.skirmish.rules.queries.movement import UnitMove, goes_somewhere, paths_of
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.rules.army.forces import WeaponType
from game.systems.zone_mortalis.rules.queries import airlocks, hazards, objectives
from game.systems.zone_mortalis.rules.queries.fighting import FightingUnit
from game.systems.zone_mortalis.rules.queries.modifiers import aura_over, is_in_cover
from game.systems.zone_mortalis.rules.queries.movement import (
    QUAKE_PENALTY,
    FallBack,
    Walk,
    closed_airlocks_crossed,
)
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import inches
from game.words import and_list, count_of


def move_consequences(
    move: UnitMove[Battle], draft: Routes, in_reach: Sequence[int]
) -> tuple[list[Mark], list[Row]]:
    """Return the marks and rows for a draft move, with any hazard behind the airlocks `in_reach`."""
    battle, is_moving, after = move.battle, any(map(goes_somewhere, draft)), move.battle.after_moving(draft)
    marks, rows = list[Mark](), list(_distance_rows(move))
    for airlock in (airlock for airlock in in_reach if airlock in battle.deck.closed):
        cause = f"{battle.deck.label(airlock)} opens"
        if not (access := airlocks.check_access(battle, airlock, move.side)):
            rows.append(Row(access.text, rule=access.rule, tone=Tone.WARN))
            continue
        for spread in hazards.spreads_through(after, airlock):
            marks += hazards.forecast_marks(after, spread, cause)
            rows.append(hazards.forecast_row(after, spread, cause))
    for airlock in closed_airlocks_crossed(battle, move.side, paths_of(draft).values()):
        rows.append(
            Row(f"{battle.deck.label(airlock)} lets it through", "stays shut", "Z3.5", tone=Tone.GOOD)
        )
    rows += _penalty_rows(move, is_moving) if isinstance(move, Walk) else _fighter_rows(after, move.unit)
    rows += situation_rows(after, move.unit)
    return marks, rows


def situation_rows(battle: Battle, unit: UnitId) -> Iterator[Row]:
    """Yield what a unit's place means for it: hazards, cover, auras, objectives and enemies in sight."""
    if battle.is_in(unit, Hazard.FIRE):
        yield Row("In a fire as its Movement phase ends", "D6 wounds", "Z8.2", True, Tone.BAD)
    if battle.is_in(unit, Hazard.VOID):
        yield Row("In the Cold Void, where attacks on it are deadlier", rule="Z9.1", tone=Tone.WARN)
    if is_in_cover(battle, unit):
        yield Row("In cover against shooting", "+1 to save", "Z5.5", tone=Tone.GOOD)
    if (leader := aura_over(battle, unit)) and battle.soldiers[leader].unit != unit:
        yield Row(f"In {battle.name(leader)}’s aura", "re-roll 1s", "Z5.8", tone=Tone.GOOD)
    for i, at in enumerate(objectives.sites(battle)):
        if count := sum(
            model in battle.units[unit].models for model in objectives.models_claiming(battle, at)
        ):
            yield Row(f"By objective {i + 1}", count_of(count, "model"), "Z10.2", tone=Tone.GOOD)
    if seen := dict.fromkeys(
        battle.soldiers[enemy].unit
        for model in battle.places_of(unit)
        for enemy in battle.enemies_seen_by(model)
    ):
        yield Row(f"It sees {and_list(map(battle.name, seen))}", rule="Z5.1")


def _distance_rows(move: UnitMove[Battle]) -> Iterator[Row]:
    if isinstance(move, Walk):
        yield Row("Move", inches(move.battle.profile(move.unit).move), "Z4.1")
        if move.battle.state.is_quaking:
            yield Row("Hull quake", f"−{QUAKE_PENALTY}″", "Z8.3", tone=Tone.WARN)
    yield distance_row(move)


def _penalty_rows(walk: Walk, is_moving: bool) -> Iterator[Row]:
    battle = walk.battle
    weapons = [weapon for model in walk.starts for weapon in battle.soldiers[model].weapons]
    if isinstance(walk, FallBack):
        if is_moving:
            yield Row("No shooting or charging after falling back", rule="Z4.3", tone=Tone.WARN)
    elif walk.unit in battle.turn.advanced:
        yield Row("Advancing: no charge, and only Assault weapons", rule="Z4.2", tone=Tone.WARN)
    elif is_moving:
        for name in dict.fromkeys(weapon.name for weapon in weapons if weapon.type is WeaponType.HEAVY):
            yield Row(f"{name} is Heavy", "−1 to hit", "Z5.2", tone=Tone.WARN)


def _fighter_rows(battle: Battle, unit: UnitId) -> Iterator[Row]:
    fighter = FightingUnit(battle, unit)
    able = {shot.model for target in battle.engaged_with(unit) for shot in fighter.shots_at(target)}
    yield Row("Models near enough to fight", f"{len(able)} of {len(fighter.models)}", "Z7.3", True)
