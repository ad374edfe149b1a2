"""Egg Zone with the field set-up, as the engine sees it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Self

from msgspec import structs

from game.engine.events import Event
from game.engine.marks import Mark, Preview
from game.engine.ruleset import Call, Overlay
from game.engine.scene import Outcome, Scene
from game.engine.sides import Line as LedgerLine
from game.engine.verdict import ALLOWED, Verdict, refused
from game.errors import InputError
from game.systems.eggzone.field_setup import areas, carrying, display, markers, reserves, scoring
from game.systems.eggzone.field_setup.deployment import deploy
from game.systems.eggzone.field_setup.field import Field, Play, as_field, check_table, field_play, plain
from game.systems.eggzone.field_setup.missions import MARKER_DICE, roll_missions
from game.systems.eggzone.field_setup.state import FieldSetup, FieldState, Goal, Stage
from game.systems.eggzone.field_setup.terrain import lay_terrain
from game.systems.eggzone.field_setup.zones import choose_zones
from game.systems.eggzone.rules.army.attack import Modifier
from game.systems.eggzone.rules.ruleset import EggZone
from game.systems.eggzone.rules.state.battle import Battle, Prize
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.setup import Setup
from game.systems.eggzone.rules.state.state import Phase, State
from game.systems.eggzone.rules.steps import turn
from game.systems.eggzone.rules.steps.deployment import choose_edges
from game.systems.eggzone.rules.steps.play import Play as BattlePlay
from game.table.measure import Path
from game.table.routes import Line


class FieldBattle(Field):
    """The field set-up's answers to what Egg Zone's rules ask."""

    def entries(self, side: int) -> tuple[Line, ...]:
        return self._entries[side]

    @cached_property
    def _entries(self) -> list[tuple[Line, ...]]:
        return [
            areas.entries(self, side) if self.state.zones[side] else (self.edge(side),) for side in (0, 1)
        ]

    def may_come_on(self, squad: SquadId) -> Verdict:
        if squad in self.state.reserves:
            return refused("F6.3", f"{self.squad_name(squad)}: in reserve until its roll is passed")
        return ALLOWED

    def may_stay_off(self, squad: SquadId) -> Verdict:
        if squad in self.state.due and not reserves.has_come(self, squad):
            return refused("F6.6", f"{self.squad_name(squad)} must come on first")
        return ALLOWED

    def protections(self, model: ModelId) -> list[Modifier]:
        is_guarded = model in self.state.guarded or (self.state.turn == 1 and model in self.targets)
        return [Modifier("An assassin's target", 1, "F4.6")] * is_guarded

    def added_prizes(self) -> list[Prize]:
        artifacts, objectives = (
            carrying.numbers_for(self, goal) for goal in (Goal.ARTIFACT, Goal.OBJECTIVES)
        )
        return [
            Prize(
                f"Marker {number}",
                marker.at,
                *((carrying.RADIUS, True) if number in objectives else (scoring.CLAIM, False)),
            )
            for number, marker in enumerate(self.state.markers, 1)
            if number in artifacts | objectives
        ]

    async def on_activating(self, play: BattlePlay, squad: SquadId) -> None:
        await carrying.offer_to_pass(field_play(play), squad)

    def after_move(self, paths: Mapping[ModelId, Path]) -> tuple[Self, list[Event]]:
        return carrying.after_move(self, paths)

    def move_marks(self, paths: Mapping[ModelId, Path]) -> list[Mark]:
        return carrying.move_marks(self, paths) if carrying.movable(self) else []

    def without(self, models: Iterable[ModelId]) -> Self:
        gone = list(models)
        return Battle.without(carrying.let_go(self, gone), gone)


async def _choose_edges(play: Play) -> None:
    await choose_edges(plain(play))
    play.now = play.now.replace(stage=Stage.MISSIONS)


def _reserves_overlay(battle: Battle, piece: str) -> Preview:
    return reserves.overlay(as_field(battle), ModelId(piece))


_STAGES = {
    Stage.TERRAIN: lay_terrain,
    Stage.MARKERS: markers.place_markers,
    Stage.EDGES: _choose_edges,
    Stage.MISSIONS: roll_missions,
    Stage.ZONES: choose_zones,
    Stage.DEPLOYMENT: deploy,
}


class FieldEggZone(EggZone):
    name = "field-setup"
    builds_on = EggZone.name
    setup_type = FieldSetup
    state_type = FieldState
    glossary = ()
    overlays = (
        *EggZone.overlays,
        Overlay("reserves", "Reserves", "The odds of its side's reserves, by round.", _reserves_overlay),
    )

    @staticmethod
    def view(setup: Setup, state: State) -> Battle:
        return FieldBattle(setup, state)

    @staticmethod
    def outcome(battle: Battle) -> Outcome | None:
        return scoring.outcome(as_field(battle))

    @staticmethod
    def ledger(battle: Battle) -> Iterator[LedgerLine]:
        return scoring.ledger(as_field(battle))

    @staticmethod
    def scene(battle: Battle) -> Scene:
        return display.scene(as_field(battle))

    @staticmethod
    def begin(setup: Setup) -> Battle:
        assert isinstance(setup, FieldSetup)
        stage = Stage.TERRAIN if setup.rolls_terrain else Stage.MARKERS
        return FieldBattle(setup, FieldState(**structs.asdict(EggZone.begin(setup).state), stage=stage))

    @staticmethod
    def faults(battle: Battle, thorough: bool = True) -> list[str]:
        return EggZone.faults(battle, thorough) or list(_faults(as_field(battle)))

    def calls(self, now: Battle) -> list[Call]:
        """There is nothing to score until the armies are deployed."""
        return super().calls(now) if as_field(now).state.stage is Stage.BATTLE else []

    async def play_phase(self, play: BattlePlay) -> None:
        own = field_play(play)
        if own.now.state.stage in _STAGES:
            await _STAGES[own.now.state.stage](own)
            scoring.watch_targets(own)
            return
        carrying.catch_up(own, ())
        scoring.watch_targets(own)
        before = own.now.state
        if before.phase is Phase.PRIORITY:
            await _open_turn(own)
            return
        if before.phase is Phase.END:
            reserves.lose_latecomers(own)
            own.now = carrying.rested(own.now)
        await super().play_phase(play)
        begun = [squad for squad in own.now.state.activated if squad not in before.activated]
        await _close_activation(own, [*before.to_shoot[:1], *begun])


async def _open_turn(play: Play) -> None:
    """Reserves roll before priority, which in turn 1 goes to the initiative (F5.5, F6.3)."""
    field = play.now
    play.log(Event(f"Turn {field.state.turn}"))
    reserves.roll_reserves(play)
    winner = field.state.initiative if field.state.turn == 1 else turn.priority_winner(plain(play))
    await turn.use_priority(plain(play), winner)


async def _close_activation(play: Play, squads: list[SquadId]) -> None:
    carrying.catch_up(play, squads)
    scoring.watch_targets(play)
    reserves.note_arrivals(play)
    for squad in squads:
        await carrying.offer_to_pass(play, squad)
    play.now = carrying.end_activation(play.now)


def _faults(field: Field) -> Iterator[str]:
    state, stages = field.state, list(Stage)
    models = {model for squad in field.squads.values() for model in squad.models}
    if state.stage is not Stage.BATTLE:
        try:
            check_table(field.setup.table)
        except InputError as error:
            yield str(error)
    if (
        not {*state.deployed, *state.reserves, *state.due} <= field.squads.keys()
        or not {*field.targets} <= models
    ):
        yield "the set-up names a squad or a model that there is not"
    if any(marker.carrier is not None and marker.carrier not in field.models for marker in state.markers):
        yield "a marker's carrier is gone"
    if any(len(own.markers) != MARKER_DICE.get(own.goal, 0) for own in state.missions) or len(
        state.quarter_rolls
    ) not in (0, 4):
        yield "the dice of the set-up are wrong"
    done = {
        Stage.MARKERS: len(state.markers) == markers.COUNT,
        Stage.EDGES: state.north is not None,
        Stage.MISSIONS: [own.side for own in state.missions] == [0, 1, None],
        Stage.ZONES: all(state.zones),
    }
    for stage, is_done in done.items():
        if not is_done and stages.index(stage) < stages.index(state.stage):
            yield f"the set-up has skipped its {stage}"
    if (state.stage is Stage.BATTLE) == (state.phase in (Phase.SIDES, Phase.DEPLOY)):
        yield "the phase does not match the stage of the set-up"


FIELD_SETUP = FieldEggZone()
