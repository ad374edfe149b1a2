"""The `Ruleset` of Egg Zone with the field set-up: its stages, and what it changes in the battle."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Self

from msgspec import structs

from game.engine.announcements import open_turn
from game.engine.events import Event
from game.engine.marks import Mark, Preview
from game.engine.ruleset import Call, Overlay
from game.engine.scene import Outcome, Scene
from game.engine.sides import ScoreLine
from game.engine.story.briefing import Briefing
from game.engine.verdict import ALLOWED, Verdict, refused
from game.errors import InputError
from game.systems.eggzone.field_setup import areas, carrying, display, markers, reserves, scoring
from game.systems.eggzone.field_setup.briefing import briefing
from game.systems.eggzone.field_setup.deployment import deploy
from game.systems.eggzone.field_setup.field import (
    FieldPosition,
    Play,
    as_battle_play,
    as_field,
    as_field_play,
    check_table,
)
from game.systems.eggzone.field_setup.missions import marker_dice, roll_missions
from game.systems.eggzone.field_setup.state import FieldSetup, FieldState, MissionKind, Stage
from game.systems.eggzone.field_setup.terrain import place_terrain
from game.systems.eggzone.field_setup.zones import choose_zones
from game.systems.eggzone.rules.army.attack import Modifier
from game.systems.eggzone.rules.ruleset import EggZone
from game.systems.eggzone.rules.state.battle import Battle, MissionSite
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.setup import Setup
from game.systems.eggzone.rules.state.state import Phase, State
from game.systems.eggzone.rules.steps import turn
from game.systems.eggzone.rules.steps.deployment import choose_edges
from game.systems.eggzone.rules.steps.play import Play as BattlePlay
from game.table.measure import Path
from game.table.routes import StartLine


class FieldBattle(FieldPosition):
    """A `FieldPosition` that overrides the methods by which a set-up can change Egg Zone's rules."""

    def entry_edges(self, side: int) -> tuple[StartLine, ...]:
        return self._entries[side]

    @cached_property
    def _entries(self) -> list[tuple[StartLine, ...]]:
        return [
            areas.entries(self, side) if self.state.zones[side] else (self.edge(side),) for side in (0, 1)
        ]

    def may_enter_table(self, squad: SquadId) -> Verdict:
        if squad in self.state.reserves:
            return refused("F6.3", f"{self.squad_name(squad)}: in reserve until its roll is passed")
        return ALLOWED

    def may_stay_off_table(self, squad: SquadId) -> Verdict:
        if squad in self.state.due and not reserves.has_arrived(self, squad):
            return refused("F6.6", f"{self.squad_name(squad)} must come on first")
        return ALLOWED

    def to_hit_modifiers(self, model: ModelId) -> list[Modifier]:
        is_guarded = model in self.state.guarded or (self.state.turn == 1 and model in self.targets)
        penalty = self.rules.assassin_penalty
        return [Modifier("An assassin's target", penalty, "F4.6")] if is_guarded and penalty else []

    def extra_mission_sites(self) -> list[MissionSite]:
        artifacts = carrying.marker_numbers(self, MissionKind.ARTIFACT)
        objectives = carrying.marker_numbers(self, MissionKind.OBJECTIVES)
        sites = []
        for number, marker in enumerate(self.state.markers, 1):
            if number in objectives:
                sites.append(MissionSite(f"Marker {number}", marker.at, carrying.RADIUS, is_by_contact=True))
            elif number in artifacts:
                sites.append(MissionSite(f"Marker {number}", marker.at, self.rules.artifact_range))
        return sites

    async def on_activating(self, play: BattlePlay, squad: SquadId) -> None:
        await carrying.offer_to_pass(as_field_play(play), squad)

    def after_move(self, paths: Mapping[ModelId, Path]) -> tuple[Self, list[Event]]:
        return carrying.after_move(self, paths)

    def move_marks(self, paths: Mapping[ModelId, Path]) -> list[Mark]:
        return carrying.move_marks(self, paths) if carrying.movable_markers(self) else []

    def without(self, models: Iterable[ModelId]) -> Self:
        gone = list(models)
        return Battle.without(carrying.drop_markers(self, gone), gone)


async def _choose_edges(play: Play) -> None:
    await choose_edges(as_battle_play(play))
    play.now = play.now.replace(stage=Stage.MISSIONS)


def _reserves_overlay(battle: Battle, piece: str) -> Preview:
    return reserves.overlay(as_field(battle), ModelId(piece))


_STEP_BY_STAGE = {
    Stage.TERRAIN: place_terrain,
    Stage.MARKERS: markers.place_markers,
    Stage.EDGES: _choose_edges,
    Stage.MISSIONS: roll_missions,
    Stage.ZONES: choose_zones,
    Stage.DEPLOYMENT: deploy,
}


class FieldEggZone(EggZone):
    """The rules of Egg Zone with the field set-up. Pass `FIELD_SETUP` to `Game.start`."""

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
    def ledger(battle: Battle) -> Iterator[ScoreLine]:
        return scoring.ledger(as_field(battle))

    @staticmethod
    def scene(battle: Battle) -> Scene:
        return display.scene(as_field(battle))

    @staticmethod
    def briefing(battle: Battle) -> Briefing:
        return briefing(as_field(battle))

    @staticmethod
    def begin(setup: Setup) -> Battle:
        assert isinstance(setup, FieldSetup)
        stage = Stage.TERRAIN if setup.rolls_terrain else Stage.MARKERS
        return FieldBattle(setup, FieldState(**structs.asdict(EggZone.begin(setup).state), stage=stage))

    @staticmethod
    def faults(battle: Battle, thorough: bool = True) -> list[str]:
        return EggZone.faults(battle, thorough) or list(_faults(as_field(battle)))

    def calls(self, now: Battle) -> list[Call]:
        """Return the ways to end the game. There are none until the armies are deployed."""
        return super().calls(now) if as_field(now).state.stage is Stage.BATTLE else []

    async def play_phase(self, play: BattlePlay) -> None:
        """Play a step of the set-up, or else one of Egg Zone's, keeping reserves and markers up to date."""
        field_play = as_field_play(play)
        if field_play.now.state.stage in _STEP_BY_STAGE:
            await _STEP_BY_STAGE[field_play.now.state.stage](field_play)
            scoring.record_targets_on_table(field_play)
            return
        carrying.sync_markers(field_play, ())
        scoring.record_targets_on_table(field_play)
        before = field_play.now.state
        if before.phase is Phase.PRIORITY:
            await _start_turn(field_play)
            return
        if before.phase is Phase.END:
            reserves.lose_latecomers(field_play)
            field_play.now = carrying.with_markers_reset(field_play.now)
        await super().play_phase(play)
        activated = [squad for squad in field_play.now.state.activated if squad not in before.activated]
        await _after_step(field_play, [*before.to_shoot[:1], *activated])


async def _start_turn(play: Play) -> None:
    """Roll for reserves and then for priority, which in turn 1 goes to the initiative (F5.5, F6.3)."""
    field = play.now
    open_turn(play, f"Turn {field.state.turn}")
    reserves.roll_reserves(play)
    winner = (
        field.state.initiative if field.state.turn == 1 else turn.roll_priority_dice(as_battle_play(play))
    )
    await turn.choose_who_goes_first(as_battle_play(play), winner)


async def _after_step(play: Play, squads: list[SquadId]) -> None:
    """Update the markers, targets and reserves after a step in which `squads` were activated."""
    carrying.sync_markers(play, squads)
    scoring.record_targets_on_table(play)
    reserves.record_arrivals(play)
    for squad in squads:
        await carrying.offer_to_pass(play, squad)
    play.now = carrying.end_activation(play.now)


def _faults(field: FieldPosition) -> Iterator[str]:
    """Yield each way in which the field set-up's state is impossible, as it may be in a damaged save."""
    state, stages = field.state, list(Stage)
    models = {model for squad in field.squads.values() for model in squad.models}
    if state.stage is not Stage.BATTLE:
        try:
            check_table(field.setup.table)
        except InputError as error:
            yield str(error)
    named_squads = {*state.deployed, *state.reserves, *state.due}
    if not named_squads <= field.squads.keys() or not set(field.targets) <= models:
        yield "the set-up names a squad or a model that there is not"
    if any(marker.carrier is not None and marker.carrier not in field.models for marker in state.markers):
        yield "a marker's carrier is gone"
    has_wrong_markers = any(
        len(mission.markers) != marker_dice(field.rules, mission.goal) for mission in state.missions
    )
    if has_wrong_markers or len(state.quarter_rolls) not in (0, 4):
        yield "the dice of the set-up are wrong"
    done = {
        Stage.MARKERS: len(state.markers) == markers.COUNT,
        Stage.EDGES: state.north is not None,
        Stage.MISSIONS: [mission.side for mission in state.missions] == [0, 1, None],
        Stage.ZONES: all(state.zones),
    }
    for stage, is_done in done.items():
        if not is_done and stages.index(stage) < stages.index(state.stage):
            yield f"the set-up has skipped its {stage}"
    if (state.stage is Stage.BATTLE) == (state.phase in (Phase.SIDES, Phase.DEPLOY)):
        yield "the phase does not match the stage of the set-up"


FIELD_SETUP = FieldEggZone()
