"""Who may shoot at what, and how well (Z5.1, Z5.2, Z5.7, Z6.2 to Z6.4, Z8.5)."""

import math
from collections.abc import Sequence
from functools import cached_property

from game.engine.marks import Row, Stroke, Tone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.zone_mortalis.rules.army.attack import Amount, Attack
from game.systems.zone_mortalis.rules.army.forces import CHARACTER, Weapon, WeaponType
from game.systems.zone_mortalis.rules.army.initiative import initiative
from game.systems.zone_mortalis.rules.queries.attacking import AttackingUnit
from game.systems.zone_mortalis.rules.queries.modifiers import HitRoll, Modifier, make_attack, to_hit
from game.systems.zone_mortalis.rules.queries.targets import AimedShot, AirlockTarget, Target
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import Point, distance, inches, within
from game.words import with_verb

NIGHT_RANGE = 12.0  # the greatest range, in inches, while the lights are out (Z8.5)

_CHARACTER_WOUNDS = 10  # a character with fewer wounds can be shot only if it is the closest (Z5.1)
_GUNS = WeaponType.RAPID_FIRE, WeaponType.ASSAULT, WeaponType.HEAVY


class ShootingUnit(AttackingUnit):
    """A unit that is about to shoot in its Shooting phase."""

    rule, verb = "Z5.3", "Fire"

    def loadouts(self, model: ModelId) -> list[tuple[int, ...]]:
        types = list(enumerate(weapon.type for weapon in self.battle.soldiers[model].weapons))
        guns = tuple(i for i, kind in types if kind in _GUNS)
        pistols = tuple(i for i, kind in types if kind is WeaponType.PISTOL)
        grenades = [(i,) for i, kind in types if kind is WeaponType.GRENADE]
        return [loadout for loadout in (guns, pistols, *grenades) if loadout]

    def aiming_point(self, model: ModelId, target: Target) -> Point | None:
        battle = self.battle
        if isinstance(target, AirlockTarget):
            return battle.deck.aiming_point(battle.at(model), target.airlock)
        nearest = self._nearest_seen(model, target)
        return battle.at(nearest) if nearest else None

    def range_to(self, model: ModelId, target: Target) -> float | None:
        """Return the distance to the nearest part of a target that a model sees, or None if it sees none."""
        battle = self.battle
        if nearest := self._nearest_seen(model, target):
            return battle.gap(model, nearest)
        at = self.aiming_point(model, target)
        return None if at is None else distance(battle.at(model), at) - battle.radius(model)

    def check_together(self, shots: Sequence[AimedShot]) -> Verdict:
        if sum(self.weapon(shot).type is WeaponType.GRENADE for shot in shots) > 1:
            return refused("Z5.2", "Only one model of a unit may throw a grenade")
        for model in self.models:
            used = {shot.weapon for shot in shots if shot.model == model}
            if used and not any(used.issubset(loadout) for loadout in self.loadouts(model)):
                name = self.battle.name(model)
                return refused(
                    "Z5.2", f"{name} must choose between its pistols, a grenade and its other weapons"
                )
        return ALLOWED

    def _nearest_seen(self, model: ModelId, target: Target) -> ModelId | None:
        battle = self.battle
        return next(
            (enemy for enemy in battle.enemies_seen_by(model) if battle.soldiers[enemy].unit == target), None
        )

    def _check_shot(self, shot: AimedShot) -> Verdict:
        return (
            self._check_may_fire(self.weapon(shot))
            and self._check_range_and_sight(shot)
            and self._check_target(shot)
        )

    def _check_may_fire(self, weapon: Weapon) -> Verdict:
        turn, name = self.battle.turn, self.battle.name(self.unit)
        if self.unit in turn.fell_back:
            return refused("Z4.3", f"{name} fell back, and cannot shoot")
        if self.unit in turn.advanced and weapon.type is not WeaponType.ASSAULT:
            return refused("Z4.2", f"{name} advanced, and can fire only Assault weapons")
        if self.battle.engaged_with(self.unit) and weapon.type is not WeaponType.PISTOL:
            return refused("Z5.1", with_verb(name, "is engaged, and can fire only pistols"))
        return ALLOWED

    def _check_range_and_sight(self, shot: AimedShot) -> Verdict:
        weapon, name = self.weapon(shot), self.name_of(shot.target)
        if (gap := self.range_to(shot.model, shot.target)) is None:
            return refused(
                "Z5.1", f"{self.battle.name(shot.model)} cannot see {name}", math.inf, weapon.range
            )
        if not within(gap, weapon.range):
            reach = f"{weapon.name} reaches {inches(weapon.range)}"
            text = f"Out of range: {inches(gap, weapon.range)} to {name}, and {reach}"
            return refused("Z5.1", text, gap, weapon.range)
        if self.battle.state.is_dark and not within(gap, NIGHT_RANGE):
            how_far = inches(gap, NIGHT_RANGE)
            text = f"The lights are out: {how_far} to {name}, and nothing past 12″ can be shot at"
            return refused("Z8.5", text, gap, NIGHT_RANGE)
        return ALLOWED

    def _check_target(self, shot: AimedShot) -> Verdict:
        battle, model, target = self.battle, shot.model, shot.target
        if engaged := battle.engaged_with(self.unit):
            if target not in engaged or self._closer_than(model, target, engaged):
                return refused("Z5.2", "An engaged model may fire its pistol only at the closest enemy")
            return ALLOWED
        if isinstance(target, AirlockTarget):
            return ALLOWED
        if battle.engaged_with(target):
            return refused("Z5.1", with_verb(battle.name(target), "is engaged with your own models"))
        profile = battle.profile(target)
        is_shielded = CHARACTER in profile.keywords and profile.wounds < _CHARACTER_WOUNDS
        if is_shielded and (closer := self._closer_than(model, target, self.targets)):
            text = f"{battle.name(target)} is a character, and {battle.name(closer)} is closer"
            return refused(
                "Z5.1", text, None, None, Stroke((battle.at(model), battle.at(closer)), Tone.BAD, True)
            )
        return ALLOWED

    def _closer_than(self, model: ModelId, target: Target, among: Sequence[Target]) -> ModelId | None:
        """Return a visible enemy model, from the units `among`, that is closer than the target."""
        battle, gap = self.battle, self.range_to(model, target) or 0
        closest = next(
            enemy for enemy in battle.enemies_seen_by(model) if battle.soldiers[enemy].unit in among
        )
        return None if within(gap, battle.gap(model, closest)) else closest

    def _make_attack(self, shot: AimedShot) -> Attack:
        weapon, (shots, rows) = self.weapon(shot), self._number_of_shots(shot)
        if weapon.hits_automatically:
            hit_roll = HitRoll(shots, None, (Row("Hit", "automatically", "Z5.3", True),))
        else:
            hit_roll = self._hit_roll(shot, shots)
        hit_roll = hit_roll._replace(rows=rows + hit_roll.rows)
        return make_attack(self.battle, shot.model, weapon, shot.target, hit_roll)

    def _number_of_shots(self, shot: AimedShot) -> tuple[Amount, tuple[Row, ...]]:
        weapon = self.weapon(shot)
        shots = Amount.of(weapon.shots)
        if weapon.type is WeaponType.GRENADE and shots.sides:
            return shots.maximum, (
                Row(f"A grenade’s {shots} attacks", f"always {shots.maximum}", "Z5.7", tone=Tone.GOOD),
            )
        if weapon.type is WeaponType.RAPID_FIRE and within(
            self.range_to(shot.model, shot.target) or 0, weapon.range / 2
        ):
            return shots.times(2), (Row(f"Rapid Fire within {inches(weapon.range / 2)}", "shots ×2", "Z5.2"),)
        return shots, ()

    def _hit_roll(self, shot: AimedShot, shots: Amount) -> HitRoll:
        weapon, skill = self.weapon(shot), self.battle.profile(shot.model).bs
        modifiers = [Modifier(weapon.name, weapon.to_hit, "Z5.3"), *self._penalties(weapon)]
        return to_hit(shots, "BS", skill, modifiers, "Z5.3")

    def _penalties(self, weapon: Weapon) -> list[Modifier]:
        turn, penalties = self.battle.turn, []
        if self.unit in turn.advanced:
            penalties.append(Modifier("Assault, after advancing", -1, "Z5.2"))
        if weapon.type is WeaponType.HEAVY and self.unit in turn.moved:
            penalties.append(Modifier("Heavy, after moving", -1, "Z5.2"))
        return penalties


class Overwatch(ShootingUnit):
    """A unit that is about to fire at a charger, hitting only on a 6 (Z6.2).

    If it `may_react`, it first takes an initiative test, and fires as `reacting` if it passes.
    """

    rule, verb = "Z6.2", "Fire Overwatch"

    def __init__(self, battle: Battle, unit: UnitId, charger: UnitId, may_react: bool = False) -> None:
        super().__init__(battle, unit)
        self.charger, self.may_react = charger, may_react
        self.faction = battle.setup.forces[self.side].faction
        self.initiative = initiative(self.faction)
        self.targets = [charger]

    @cached_property
    def reacting(self) -> "ReactionFire":
        return ReactionFire(self.battle, self.unit, self.charger)

    def cases(self) -> list[tuple[float, AttackingUnit]]:
        chance = self.initiative / 6
        return [(chance, self.reacting), (1 - chance, self)] if self.may_react else [(1.0, self)]

    def opening_rows(self) -> list[Row]:
        if not self.may_react:
            return [Row("Only the first charge allows reaction fire", rule="Z6.3")]
        return [
            Row(f"Reaction fire, as {self.faction}", f"{self.initiative} or less", "Z6.3", True),
            Row("If that fails, Overwatch hits on", "6", "Z6.2"),
        ]

    def _check_may_fire(self, weapon: Weapon) -> Verdict:
        if self.battle.engaged_with(self.unit):
            return refused(
                "Z6.2", with_verb(self.battle.name(self.unit), "is engaged, and cannot fire Overwatch")
            )
        return ALLOWED

    def _check_target(self, shot: AimedShot) -> Verdict:
        return ALLOWED

    def _hit_roll(self, shot: AimedShot, shots: Amount) -> HitRoll:
        return HitRoll(shots, 6, (Row("Hit, in Overwatch", "6", "Z6.2", True),))


class ReactionFire(Overwatch):
    """Overwatch by a unit that has passed its initiative test, and so hits with its usual skill (Z6.3)."""

    rule = "Z6.3"

    def _hit_roll(self, shot: AimedShot, shots: Amount) -> HitRoll:
        return ShootingUnit._hit_roll(self, shot, shots)

    def _penalties(self, weapon: Weapon) -> list[Modifier]:
        if weapon.type is WeaponType.HEAVY and weapon.shots == "1":
            return [Modifier("Heavy, with a single shot", -1, "Z6.4")]
        return []
