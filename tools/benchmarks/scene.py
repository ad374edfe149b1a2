"""The benchmarks' scene: Harbour District with 120 models on it, or ten such tables edge to edge."""

import dataclasses
from functools import cache
from random import Random

from game.files import library
from game.records import replace
from game.systems.eggzone.files.library import ARMIES, QUICK_ARMIES, QUICK_SCENARIO, SCENARIOS
from game.systems.eggzone.rules.army.army_list import Army, ArmyBattlegroup, ArmyEntry
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.setup import make_setup
from game.systems.eggzone.rules.state.state import Phase
from game.table.measure import Point, step

MODELS = 120
WIDTH, HEIGHT = 72, 48

_TABLES_ACROSS = 5  # in the large scene


@cache
def crowded_battle(tables: int = 1) -> Battle:
    """Return the scene on so many tables. The first table and its ids are the same at any size."""
    battle = _spread_out() if tables == 1 else _repeated(crowded_battle(), tables)
    assert (len(battle.position.bodies), len(battle.terrain.pieces)) == (MODELS * tables, 40 * tables)
    return battle


@cache
def laden_battle() -> Battle:
    """Return the scene on one table, with the passengers of their army lists aboard its transports."""
    battle = _spread_out(has_passengers=True)
    assert len(battle.position.bodies) == MODELS
    return battle


@cache
def battle_with_waiting_jets() -> Battle:
    """Return the scene on one table with a squad of jets waiting on each side, able to intercept."""
    battle = crowded_battle()
    jets = [key for key, squad in battle.squads.items() if squad.unit.traits.is_fast]
    first = next(squad for squad in battle.squads.values() if squad.side == 0)
    turncoat = replace(battle.squads[jets[0]], side=0, battlegroup=first.battlegroup)  # only one army has any
    battle = Battle(replace(battle.setup, squads={**battle.squads, jets[0]: turncoat}), battle.state)
    for squad in jets:
        marker = WIDTH / 2, float(HEIGHT * battle.squads[squad].side)
        for model in battle.members(squad):
            battle = battle.with_model(model, at=None, flying=False, marker=marker)
    return battle


def _spread_out(has_passengers: bool = False) -> Battle:
    """Return the scene on one table, with each squad at a random legal place in the open."""
    setup = make_setup(
        library.MAPS.get("harbour-district"),
        [_enlarged(ARMIES.get(name), has_passengers) for name in QUICK_ARMIES],
        SCENARIOS.get(QUICK_SCENARIO),
        STANDARD,
    )
    battle, rng = EGG_ZONE.begin(setup).replace(turn=3, north=0, phase=Phase.BATTLEGROUP), Random(1)
    for squad in (squad for squad in setup.squads.values() if not squad.aboard):
        spread = 360 / max(len(squad.models), 3)  # degrees round the ring of its models
        while True:
            centre, tried = (rng.uniform(3, 69), rng.uniform(3, 33) + 12 * squad.side), battle
            for i, model in enumerate(squad.models):
                tried = tried.with_model(
                    model, at=step(centre, spread * i, 1.3), flying=squad.unit.is_aircraft
                )
            is_in_the_open = all(
                tried.terrain.pieces[i].kind == "road"
                for m in squad.models
                for i in tried.terrain.at(tried.at(m))
            )
            if is_in_the_open and not EGG_ZONE.faults(tried):
                battle = tried
                break
    return battle


def _repeated(battle: Battle, tables: int) -> Battle:
    setup, table = battle.setup, battle.setup.table
    squads, models, pieces = dict(setup.squads), dict(battle.models), list(table.pieces)
    for copy in range(1, tables):
        pieces += [
            replace(piece, outline=tuple(_on_table(copy, point) for point in piece.outline))
            for piece in table.pieces
        ]
        for key, squad in setup.squads.items():
            twin = SquadId(f"{key}x{copy}")
            ids = {model: ModelId(model.replace(key, twin)) for model in squad.models}
            squads[twin] = replace(squad, models=tuple(ids.values()))
            for model, twin_model in ids.items():
                models[twin_model] = replace(
                    battle.models[model], squad=twin, at=_on_table(copy, battle.at(model))
                )
    large = replace(
        table, width=WIDTH * _TABLES_ACROSS, height=HEIGHT * tables // _TABLES_ACROSS, pieces=tuple(pieces)
    )
    return Battle(replace(setup, table=large, squads=squads), replace(battle.state, models=models))


def _on_table(table: int, point: Point) -> Point:
    return point[0] + WIDTH * (table % _TABLES_ACROSS), point[1] + HEIGHT * (table // _TABLES_ACROSS)


def _enlarged(army: Army, has_passengers: bool) -> Army:
    """Repeat an army's squads, taken out of their transports, until it has half of the scene's models."""
    entries = [entry for group in army.battlegroups for entry in group.all_entries]
    if not has_passengers:
        entries = [dataclasses.replace(entry, carries=()) for entry in entries]
    chosen: list[ArmyEntry] = []
    while room := MODELS // 2 - sum(entry.models for entry in chosen):
        entry = entries[len(chosen) % len(entries)]
        chosen.append(dataclasses.replace(entry, models=min(entry.models, room)))
    return dataclasses.replace(
        army, battlegroups=tuple(ArmyBattlegroup(f"Group {i + 1}", tuple(chosen[i::5])) for i in range(5))
    )
