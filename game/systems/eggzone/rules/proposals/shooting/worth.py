"""What a model is worth destroying, in the points that armies are bought with."""

import math
from collections.abc import Iterable
from functools import cached_property

from game.engine.answers import Shot
from game.engine.verdict import ALLOWED
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.proposals.shooting.volleys import volley_value
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions.focal_points import are_claimed_this_turn, models_on_point
from game.systems.eggzone.rules.queries.missions.victory import objective_worth
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, weapon_attack
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, TargetId, WeaponRef, model_or_garrison
from game.systems.eggzone.rules.state.state import Objective
from game.table.measure import distance

CARGO_AT_RISK = 0.6  # about the share of its passengers that a lost transport takes with it (4.5, 5.6)
_SMALL_ARMY = 750  # points. A smaller army counts as this size, so that the mission still matters
_POINTS_PER_CV = 25  # for the priority and the cards that a commander brings
_VP_WEIGHT = 0.15
_EMPTY_DROPSHIP = 0.5  # the share of its worth that it has as a target
_TURNS_AT_STAKE = 2  # of a contested point's loyalty, that go to the side that clears it


class ModelValues:
    """The worth of models, targets and victory points, all in army points so that they can be added up."""

    def __init__(self, battle: Battle, vp_weight: float = _VP_WEIGHT) -> None:
        """`vp_weight` is the share of an army that one VP is worth."""
        self.battle = battle
        self.turns_left = battle.last_turn - battle.state.turn  # turns after this one
        points = sum(squad.unit.points * len(squad.models) for squad in battle.squads.values())
        self.vp = vp_weight * max(points / 2, _SMALL_ARMY)  # what one VP is worth
        self.vp_per_intel = 1 / battle.rules.lead_per_vp
        self.vp_per_point = battle.rules.fp_per_point / battle.rules.lead_per_vp  # for a turn of loyalty

    def model_worth(self, model: ModelId) -> float:
        """Return a model's worth without its passengers: its points, its command and any VP it holds."""
        battle = self.battle
        command = _POINTS_PER_CV * battle.squad_of(model).command_value if battle.is_commander(model) else 0
        return battle.points(model) + command + self.vp * self._vp_by_model.get(model, 0)

    def total_worth(self, models: Iterable[ModelId]) -> float:
        return math.fsum(map(self.model_worth, models))

    def target_worth(self, target: TargetId) -> float:
        """Return what it is worth to destroy a model or a garrison, with whoever is inside."""
        match model_or_garrison(target):
            case int(garrison):
                return self.total_worth(garrisons.occupants(self.battle, garrison))
            case model:
                return self.model_worth(model) + CARGO_AT_RISK * self.total_worth(self.cargo.get(model, ()))

    def priority(self, target: TargetId) -> float:
        """Return a target's worth in the choice of a volley.

        An empty dropship in the air holds no ground, so it counts for less in a game without objectives.
        """
        found, battle = model_or_garrison(target), self.battle
        if isinstance(found, int) or battle.state.objectives or found in self._vp_by_model:
            return self.target_worth(target)
        is_idle = battle.models[found].flying and battle.unit(found).carries and found not in self.cargo
        is_needed = battle.is_commander(found) or battle.unit(found).traits.is_gate
        return self.target_worth(target) * (_EMPTY_DROPSHIP if is_idle and not is_needed else 1)

    @cached_property
    def cargo(self) -> dict[ModelId, list[ModelId]]:
        """Map each transport to its passengers, and to their passengers."""
        found: dict[ModelId, list[ModelId]] = {}
        for model in self.battle.models:
            carrier = self.battle.models[model].aboard
            while carrier:
                found.setdefault(carrier, []).append(model)
                carrier = self.battle.models[carrier].aboard
        return found

    def objective_scale(self, objective: Objective) -> float:
        """Return how much an objective matters, where 1 is an ordinary one under the standard rules."""
        usual = STANDARD.held_objective_vp + STANDARD.extracted_objective_vp
        return math.fsum(self._objective_vp(objective)) / usual

    def _objective_vp(self, objective: Objective) -> tuple[float, float]:
        """Return about how many VP an objective has yet to give, if held and if off the table."""
        rules, rate = self.battle.rules, 1.0
        if objective.is_intel:
            rate = self.vp_per_intel * (1 if rules.finds_score_once else self.turns_left + 1)
        return (
            rate * objective_worth(rules, objective.is_intel, is_extracted=False),
            rate * objective_worth(rules, objective.is_intel, is_extracted=True),
        )

    @cached_property
    def _vp_by_model(self) -> dict[ModelId, float]:
        """Return about how many VP a side stands to lose with each model."""
        battle, found = self.battle, dict[ModelId, float]()
        for body in battle.position.grounded if battle.focal_points else ():
            if not body.type.flies and any(
                distance(body.at, at) <= battle.rules.claim_range + 1 for at in battle.focal_points
            ):
                found[body.id] = 0.8 * self.vp_per_point / len(battle.members(body.squad))
        found |= self._vp_by_contester
        found |= {
            objective.carrier: 1.3 * self.objective_scale(objective)
            for objective in battle.state.objectives
            if objective.carrier
        }
        return found | dict.fromkeys(battle.mission_targets(), 2.0)

    @property
    def _vp_by_contester(self) -> dict[ModelId, float]:
        """Return the VP that hang on each model at a point where both sides stand (9.4.4).

        A side's models there share them, since all must go for the point to change hands.
        """
        battle, found = self.battle, dict[ModelId, float]()
        stake = self.vp_per_point * min(_TURNS_AT_STAKE, self.turns_left + 1)
        for point in battle.focal_points if are_claimed_this_turn(battle) else ():
            near = models_on_point(battle, point)
            by_side = [[model for model in near if battle.side_of(model) == side] for side in (0, 1)]
            for models in by_side if all(by_side) else ():
                found |= dict.fromkeys(models, stake / len(models))
        return found


def shot_worth(
    values: ModelValues, weapon: WeaponRef, target: ModelId, flying: bool, reaction: bool = False
) -> float:
    """Return the points that a weapon's fire at a model would be worth, in range and with a clear view."""
    battle, shot = values.battle, Shot(*weapon, target)
    profile = weapon_of(battle, weapon)
    if flying and not profile.traits.hits_aircraft:
        return 0.0
    attack = weapon_attack(battle, shot, profile.accuracy_against(flying), flying, reaction=reaction)
    return volley_value(
        battle, [Aim(shot, ALLOWED, attack=attack)] * profile.traits.bursts, values.target_worth
    )
