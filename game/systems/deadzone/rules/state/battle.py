"""One position of a game, with all that is derived from it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Self, Unpack

from game.engine import ruleset
from game.engine.player_names import side_names
from game.engine.sides import ScoreLine, victory_points
from game.engine.verdict import ALLOWED, Verdict, refused
from game.records import append_unique, replace
from game.systems.deadzone.rules.army.forces import Profile, Role, Skill
from game.systems.deadzone.rules.state.roster import DeadzoneSoldier, model_of, roster_of, unit_of
from game.systems.deadzone.rules.state.setup import Setup
from game.systems.deadzone.rules.state.state import (
    Action,
    Aggression,
    Phase,
    State,
    StateChanges,
    Turn,
    TurnChanges,
)
from game.systems.skirmish.rules.state.battle import RuleNumbers, SkirmishPosition
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.score import score_lines, vp_for_kills
from game.table.cubes import CUBE, Square, centre_of, cubes_of, name_of


class Battle(SkirmishPosition[Setup, State]):
    """A battle is one position of a game of Deadzone: its set-up, its state, and what follows from them.

    It never changes. Methods such as `replace` and `moved` return a new one.
    """

    RULES = RuleNumbers(
        sequence="D3.1",
        measuring="D1.2",
        referee="D1.4",
        walls="D4.1",
        moving="D4.1",
        sight="D5.1",
        damage="D5.5",
        deployment="D8.1",
        scoring="D8.2",
        winning="D8.3",
    )
    OVER = Phase.OVER
    turn: Turn
    soldiers: Mapping[ModelId, DeadzoneSoldier]

    def __init__(self, setup: Setup, state: State) -> None:
        super().__init__(setup, state)
        roster = roster_of(setup)
        self.units, self.soldiers = roster.units, roster.models
        self.side_names = side_names(setup.player_names, [force.name for force in setup.forces])
        self.cubes, self.figures = cubes_of(setup.table), setup.figures

    @property
    def rounds(self) -> int:
        return self.setup.mission.rounds

    def art(self, model: ModelId) -> str:
        return self.soldiers[model].profile.art

    def is_leader(self, model: ModelId) -> bool:
        return self.soldiers[model].profile.role is Role.LEADER

    def vp_for_destroying(self, unit: UnitId) -> int:
        """Return the VP that the enemy scores for killing a model (D8.2)."""
        mission = self.setup.mission
        return (
            mission.cheap_kill_vp
            if self.profile(model_of(unit)).points <= mission.cheap_points
            else mission.kill_vp
        )

    def scores(self) -> Iterator[ScoreLine]:
        vp_per_round, (first, second) = self.setup.mission.centre_vp, self.state.held
        yield ScoreLine("VP for kills", vp_for_kills(self), "D8.2", True, "kills")
        yield ScoreLine(
            f"VP for the centre, {vp_per_round} a round",
            (vp_per_round * first, vp_per_round * second),
            "D8.2",
            True,
            "the centre",
        )

    @property
    def is_won(self) -> bool:
        """Whether a side has enough VP to win at once (D8.3)."""
        return max(victory_points(score_lines(self))) >= self.setup.mission.winning_vp

    def living_units(self, side: int) -> list[UnitId]:
        """Return a side's living units. A sentry gun does not count (D5.7)."""
        return [unit for unit in super().living_units(side) if not self.has(model_of(unit), Skill.SENTRY)]

    def living_models(self, side: int) -> list[ModelId]:
        """Return a side's living models, other than sentry guns."""
        return [model_of(unit) for unit in self.living_units(side)]

    def models_on_board(self, side: int) -> list[ModelId]:
        """Return a side's models on the board, other than sentry guns."""
        return [model_of(unit) for unit in self.units_on_board(side)]

    @property
    def active_model(self) -> ModelId:
        """The model whose activation it is. The id is empty between activations."""
        return model_of(self.turn.active)

    def has_marker(self, model: ModelId) -> bool:
        """Return whether a model has acted in this round (D3.1)."""
        return unit_of(model) in self.turn.acted

    def ready(self, side: int) -> list[ModelId]:
        """Return a side's models that have no marker, and so have yet to act in this round."""
        return [model for model in self.living_models(side) if not self.has_marker(model)]

    def profile(self, model: ModelId) -> Profile:
        return self.soldiers[model].profile

    def side_of(self, model: ModelId) -> int:
        return self.soldiers[model].side

    def has(self, model: ModelId, skill: Skill) -> bool:
        return skill in self.profile(model).skills

    def aggression(self, model: ModelId) -> Aggression:
        return self.state.aggression.get(model, Aggression.ALERT)

    def grenades(self, model: ModelId) -> int:
        """Return how many grenades a model has left."""
        return self.soldiers[model].grenades - self.state.thrown.get(model, 0)

    @cached_property
    def squares(self) -> dict[ModelId, Square]:
        """The square of every model on the board. No rule depends on where in its cube a model stands."""
        return {model: (int(x // CUBE), int(y // CUBE)) for model, (x, y) in self.places.items()}

    def level(self, model: ModelId) -> int:
        return self.cubes.levels[self.squares[model]]

    def occupants(self, square: Square, side: int | None = None) -> list[ModelId]:
        """Return the models in a square: all of them, or only one side's."""
        return [model for model in self._occupants.get(square, ()) if side in (None, self.side_of(model))]

    def fighters(self, square: Square, side: int) -> list[ModelId]:
        """Return a side's models in a square, except sentry guns, which engage nobody (D5.7)."""
        return [model for model in self.occupants(square, side) if not self.has(model, Skill.SENTRY)]

    def engaged_with(self, model: ModelId) -> list[ModelId]:
        """Return the enemies in a model's cube, other than sentry guns."""
        return self.fighters(self.squares[model], 1 - self.side_of(model))

    def check_room(self, model: ModelId, square: Square) -> Verdict:
        """Check that a square has room for a model, beside the friends that are there (D4.5)."""
        friends = {model, *self.occupants(square, self.side_of(model))}
        size = sum(self.profile(friend).size for friend in friends if not self.has(friend, Skill.SENTRY))
        if size <= (most := self.figures.cube_holds):
            return ALLOWED
        return refused("D4.5", f"{name_of(square)} would hold Size {size} of one side, of {most}", size, most)

    def replace(self, **changes: Unpack[StateChanges]) -> Self:
        return type(self)(self.setup, replace(self.state, **changes))

    def replace_turn(self, **changes: Unpack[TurnChanges]) -> Self:
        return self.replace(turn=replace(self.turn, **changes))

    def with_action_done(self, action: Action) -> Self:
        return self.replace_turn(done=append_unique(self.turn.done, action))

    def moved(self, model: ModelId, square: Square) -> Self:
        """Return the position with a model put in a square."""
        return self.with_model(model, at=centre_of(square))

    def with_aggression(self, model: ModelId, aggression: Aggression) -> Self:
        by_model = self.state.aggression | {model: aggression}
        return self.replace(
            aggression={key: value for key, value in by_model.items() if value != Aggression.ALERT}
        )

    @cached_property
    def _occupants(self) -> dict[Square, list[ModelId]]:
        found: dict[Square, list[ModelId]] = {}
        for model, square in self.squares.items():
            found.setdefault(square, []).append(model)
        return found


Play = ruleset.Play[Battle]
