"""Who may strike at what in a fight, and how well (Z7.3, Z3.6)."""

from collections.abc import Sequence
from functools import cache

from game.engine.marks import Row
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.squads import ENGAGEMENT_RANGE
from game.systems.zone_mortalis.rules.army.attack import Amount, Attack
from game.systems.zone_mortalis.rules.army.forces import WeaponType
from game.systems.zone_mortalis.rules.queries import airlocks
from game.systems.zone_mortalis.rules.queries.attacking import AttackingUnit
from game.systems.zone_mortalis.rules.queries.modifiers import HitRoll, Modifier, make_attack, to_hit
from game.systems.zone_mortalis.rules.queries.targets import AimedShot, AirlockTarget, Target
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import Point, distance, within


class FightingUnit(AttackingUnit):
    """A unit that is about to strike in the Fight phase."""

    rule, verb = "Z7.3", "Strike"

    def __init__(self, battle: Battle, unit: UnitId) -> None:
        super().__init__(battle, unit)
        self._front = cache(self._front_rank)

    def loadouts(self, model: ModelId) -> list[tuple[int, ...]]:
        weapons = self.battle.soldiers[model].weapons
        return [(i,) for i, weapon in enumerate(weapons) if weapon.type is WeaponType.MELEE]

    def aiming_point(self, model: ModelId, target: Target) -> Point | None:
        """Return the point of the target that a model is within 1″ of, or else that the model in front is."""
        front = self._front(target)
        ahead = (other for other in front if self.battle.is_within(model, other, ENGAGEMENT_RANGE))
        return front.get(model) or next((front[other] for other in ahead), None)

    def check_together(self, shots: Sequence[AimedShot]) -> Verdict:
        if len({shot.model for shot in shots}) < len(shots):
            return refused("Z7.3", "A model makes all its attacks with one weapon")
        return ALLOWED

    def _front_rank(self, target: Target) -> dict[ModelId, Point]:
        """Return the models that are within 1″ of a target, each with the point of it that they reach."""
        battle, front = self.battle, dict[ModelId, Point]()
        for model in self.models:
            if not isinstance(target, AirlockTarget):
                if enemies := [
                    enemy
                    for enemy in battle.places_of(target)
                    if battle.is_within(model, enemy, ENGAGEMENT_RANGE)
                ]:
                    front[model] = battle.at(enemies[0])
            elif within(airlocks.gap_to(battle, target.airlock, model), ENGAGEMENT_RANGE):
                at = battle.deck.aiming_point(battle.at(model), target.airlock)
                if at and within(distance(at, battle.at(model)) - battle.radius(model), ENGAGEMENT_RANGE):
                    front[model] = at
        return front

    def _check_shot(self, shot: AimedShot) -> Verdict:
        battle, name = self.battle, self.name_of(shot.target)
        if isinstance(shot.target, AirlockTarget) and self.side != battle.state.side:
            return refused("Z3.6", "An airlock can be struck only in your own turn")
        if self.aiming_point(shot.model, shot.target) is None:
            return refused(
                "Z7.3", f"{battle.name(shot.model)} is not within 1″ of {name}, or of a model that is"
            )
        return ALLOWED

    def _make_attack(self, shot: AimedShot) -> Attack:
        weapon, profile = self.weapon(shot), self.battle.profile(shot.model)
        blows = Amount(profile.attacks + weapon.extra_attacks)
        if isinstance(shot.target, AirlockTarget):
            hit_roll = HitRoll(blows, None, (Row("Hit an airlock", "automatically", "Z3.6", True),))
        elif weapon.hits_automatically:
            hit_roll = HitRoll(blows, None, (Row("Hit", "automatically", "Z7.3", True),))
        else:
            hit_roll = to_hit(blows, "WS", profile.ws, [Modifier(weapon.name, weapon.to_hit, "Z7.3")], "Z7.3")
        return make_attack(self.battle, shot.model, weapon, shot.target, hit_roll)
