"""What shooting and fighting have in common: which weapons may attack what, and at what odds."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

from game.engine.marks import Row
from game.engine.odds import Odds, mixture_of
from game.engine.scene import Hazard
from game.engine.verdict import Verdict, first_refusal, refused
from game.systems.skirmish.rules.queries.casualties import casualty_order, wounds_in_order
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.zone_mortalis.rules.army.attack import Attack, merge_attacks, wounds_lost
from game.systems.zone_mortalis.rules.army.forces import Weapon
from game.systems.zone_mortalis.rules.queries import airlocks, hungry_stars
from game.systems.zone_mortalis.rules.queries.targets import AimedShot, AirlockTarget, Target
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import Point
from game.words import with_verb


class AttackingUnit(ABC):
    """A unit that is about to attack: which weapons may attack what, and with what odds.

    A target is an enemy unit or an airlock. A "shot" is one weapon aimed at one target, in a fight too.
    Shooting, Overwatch and fighting each have a subclass.
    """

    rule: str  # the number of the rule for hitting
    verb: str  # the label of the button that makes the attack

    def __init__(self, battle: Battle, unit: UnitId) -> None:
        self.battle, self.unit, self.side = battle, unit, battle.units[unit].side
        self.models = list(battle.places_of(unit))
        self._verdicts: dict[AimedShot, Verdict] = {}
        self._attacks: dict[AimedShot, Attack] = {}

    @abstractmethod
    def loadouts(self, model: ModelId) -> list[tuple[int, ...]]:
        """Return each set of weapons that a model may use together, as indexes into its weapons."""

    @abstractmethod
    def aiming_point(self, model: ModelId, target: Target) -> Point | None:
        """Return the point of a target that a model would attack, or None if it has no way to."""

    @abstractmethod
    def check_together(self, shots: Sequence[AimedShot]) -> Verdict:
        """Check that shots which are legal one by one may all be made together."""

    @abstractmethod
    def _check_shot(self, shot: AimedShot) -> Verdict:
        """Check one shot. `check` calls this, and caches the result."""

    @abstractmethod
    def _make_attack(self, shot: AimedShot) -> Attack:
        """Work out one shot's numbers. `attack` calls this, and caches the result."""

    def cases(self) -> list[tuple[float, "AttackingUnit"]]:
        """Return each way in which the unit may turn out to attack, with its chance.

        Only Overwatch has more than one, since it may become reaction fire.
        """
        return [(1.0, self)]

    def opening_rows(self) -> list[Row]:
        """Return the rows that go at the top of the attack's report."""
        return []

    @cached_property
    def targets(self) -> list[Target]:
        """Every enemy unit on the board and then every intact airlock, whether or not it can be attacked."""
        battle = self.battle
        return [*battle.units_on_board(1 - self.side), *map(AirlockTarget, airlocks.intact_airlocks(battle))]

    @property
    def enemy_units(self) -> list[UnitId]:
        """The `targets` that are not airlocks."""
        return [target for target in self.targets if not isinstance(target, AirlockTarget)]

    def shots_at(self, target: Target) -> Iterator[AimedShot]:
        """Yield every legal shot at a target. They may not all be legal together."""
        for model in self.models:
            shots = (AimedShot(model, i, target) for loadout in self.loadouts(model) for i in loadout)
            yield from filter(self.check, shots)

    def can_attack(self, target: Target) -> bool:
        return next(self.shots_at(target), None) is not None

    def can_attack_enemy(self) -> bool:
        """Return whether the unit can attack any enemy unit."""
        return any(map(self.can_attack, self.enemy_units))

    def can_attack_anything(self) -> bool:
        """Return whether the unit can attack any enemy unit or airlock."""
        return any(map(self.can_attack, self.targets))

    def weapon(self, shot: AimedShot) -> Weapon:
        return self.battle.soldiers[shot.model].weapons[shot.weapon]

    def name_of(self, target: Target) -> str:
        if isinstance(target, AirlockTarget):
            return self.battle.deck.name(target.airlock)
        return self.battle.name(target)

    def check(self, shot: AimedShot) -> Verdict:
        if shot not in self._verdicts:
            is_known = shot.model in self.models and shot.target in self.targets
            is_usable = is_known and any(shot.weapon in loadout for loadout in self.loadouts(shot.model))
            self._verdicts[shot] = (
                self._check_shot(shot) if is_usable else refused("", "It cannot attack that, or with that")
            )
        return self._verdicts[shot]

    def every_shot(self) -> list[AimedShot]:
        """Return a shot for every weapon at every target, legal or not."""
        weapons = [(model, i) for model in self.models for loadout in self.loadouts(model) for i in loadout]
        return [AimedShot(model, i, target) for target in self.targets for model, i in weapons]

    def closest_refusal(self, shots: Sequence[AimedShot]) -> Verdict:
        """Return the refusal that misses by least, out of some shots that are all refused."""
        unarmed = refused(self.rule, with_verb(self.battle.name(self.unit), "has no weapon for that"))
        return min(
            map(self.check, shots),
            key=lambda verdict: (verdict.measured or 0) - (verdict.limit or 0),
            default=unarmed,
        )

    def check_all(self, shots: Sequence[AimedShot]) -> Verdict:
        """Check a whole volley: each shot, and that they may be made together."""
        if not shots:
            return refused("", "Click a target first")
        if len({(shot.model, shot.weapon) for shot in shots}) < len(shots):
            return refused(self.rule, "A weapon has one target")
        return first_refusal(map(self.check, shots)) and self.check_together(shots)

    def attack(self, shot: AimedShot) -> Attack:
        if shot not in self._attacks:
            self._attacks[shot] = self._make_attack(shot)
        return self._attacks[shot]

    def wounds_of(self, target: Target) -> tuple[int, ...]:
        """Return the wounds left on each model of a target, in the order in which they take damage."""
        return (1,) if isinstance(target, AirlockTarget) else wounds_in_order(self.battle, target)

    def odds(self, shots: Sequence[AimedShot], target: Target) -> Odds:
        """Return the chance of each total of wounds that a target loses, from none to all that it has."""
        at_target, wounds = [shot for shot in shots if shot.target == target], self.wounds_of(target)
        lost = mixture_of(
            [
                (chance, self._losses(merge_attacks(map(attacker.attack, at_target)), target))
                for chance, attacker in self.cases()
            ]
        )
        return (*lost, *[0.0] * (sum(wounds) + 1 - len(lost)))

    def _losses(self, attacks: tuple[Attack, ...], target: Target) -> Odds:
        battle, wounds = self.battle, self.wounds_of(target)
        if isinstance(target, AirlockTarget) or not any(attack.is_blast for attack in attacks):
            return wounds_lost(attacks, wounds)
        risks = tuple(self._chance_of_being_thrown(model) for model in casualty_order(battle, target))
        return hungry_stars.wounds_lost(attacks, wounds, risks)

    def _chance_of_being_thrown(self, model: ModelId) -> float:
        """Return the chance that a model fails a test to hold on, or 0 if it is not in the void (Z9.2)."""
        battle = self.battle
        if battle.hazard_at(battle.at(model)) is not Hazard.VOID:
            return 0.0
        return 1 - hungry_stars.highest_roll_to_hold_on(battle.profile(model).strength) / 6
