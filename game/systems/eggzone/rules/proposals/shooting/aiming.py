"""What a player means by pointing weapons at a target: a whole squad, one model, or one more target (3.2)."""

from collections.abc import Callable, Iterable, Sequence

from game.systems.eggzone.rules.proposals.shooting.losses import squad_or_garrison_of
from game.systems.eggzone.rules.proposals.shooting.volleys import (
    TargetWorth,
    can_harm,
    can_strafe_together,
    split_fire,
    volley_value,
)
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.queries.shooting.weapons import is_free, mounts_used, weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import CardTargetId, ModelId, TargetId, WeaponRef, garrison_target

_LEAST_WORTH = 1  # in points. Whatever a player picks is worth something, even an empty building
_LEAST_GAIN = 1e-6  # in points. A smaller difference between two volleys is only rounding


class Aiming:
    """The ways to turn some weapons on a target. Each returns the new aims, or none if no weapon is of use.

    A weapon that cannot reach infantry who are hidden in a building is aimed at the building.
    """

    def __init__(
        self,
        battle: Battle,
        weapons: Sequence[WeaponRef],
        targets: Sequence[TargetId],
        aim_for: Callable[[WeaponRef, TargetId], Aim],
        target_worth: TargetWorth,
    ) -> None:
        self._battle, self._weapons, self._targets, self._aim_for = battle, weapons, targets, aim_for
        self._target_worth = target_worth
        self._best_at_squad: dict[CardTargetId, list[Aim]] = {}

    def best_at_squad(self, target: TargetId) -> list[Aim]:
        """Share every weapon of use among the models of a target's squad, so as to do it the most harm."""
        if (squad := squad_or_garrison_of(self._battle, target)) not in self._best_at_squad:
            self._best_at_squad[squad] = split_fire(
                self._battle, self._aims_at_squad(target), (), self._worth_of
            )
        aims = self._best_at_squad[squad]
        return aims + self._at_hiding_place(target, self._weapons, aims)

    def at_squad(self, target: TargetId) -> list[Aim]:
        """Aim the strongest weapon at a model, and the rest wherever in its squad they add most."""
        battle, best = self._battle, self.best_at_squad(target)
        worth = {
            aim.shot: (self._value([aim]), aim)
            for aim in filter(can_harm, self.aims_at([target], self._weapons))
        }
        if not worth or self.hiding_place(target):  # hidden bases share one badge, so a click picks none out
            return best
        most, strongest = max(worth.values(), key=lambda pair: pair[0])
        if any(aim.shot in worth and worth[aim.shot][0] > most - _LEAST_GAIN for aim in best):
            return best
        first = [strongest] * weapon_of(battle, strongest.weapon).traits.bursts
        return first + split_fire(
            battle, self.unassigned(self._aims_at_squad(target), first), first, self._worth_of
        )

    def at_model(self, target: TargetId, weapons: Sequence[WeaponRef]) -> list[Aim]:
        """Aim all that are of use, of some weapons, at that one model or garrison."""
        direct = split_fire(self._battle, self.aims_at([target], weapons))
        return direct + self._at_hiding_place(target, weapons, direct)

    def one_weapon(self, target: TargetId, weapon: WeaponRef, volley: Sequence[Aim]) -> list[Aim]:
        """Aim each burst of one weapon, the first of them at the target.

        A strafing weapon keeps its latest other targets, if they are near enough to this one.
        """
        aim = self._aim_for(weapon, target)
        if not aim.verdict and (building := self.hiding_place(target)):
            aim = self._aim_for(weapon, building)
        if not aim.verdict:
            return []
        bursts = weapon_of(self._battle, weapon).traits.bursts
        kept = [old for old in volley if can_strafe_together(old, aim)]
        return [aim, *kept, *[aim] * bursts][:bursts]

    def added_to(self, volley: Sequence[Aim], target: TargetId) -> list[Aim]:
        """Move on to a target the weapon that loses least by it, and then any that gain by it.

        No earlier target is left without a weapon, unless that is the only way to add this one.
        """
        on_target = {target, self.hiding_place(target)}
        moves = [
            aims
            for weapon in self._weapons
            if not any(aim.weapon == weapon and aim.target in on_target for aim in volley)
            and (aims := self.one_weapon(target, weapon, ()))
            and can_harm(aims[0])
        ]
        earlier = {aim.target for aim in volley}

        def merit(new_aims: Sequence[Aim]) -> tuple[bool, float]:
            changed = self.merged(volley, new_aims)
            keeps_all = earlier <= {aim.target for aim in changed}
            return keeps_all, round(self._value(changed), 9)

        added: list[Aim] = []
        while moves := [aims for aims in moves if self.unassigned(aims, added)]:
            best = max(([*added, *aims] for aims in moves), key=merit)
            keeps_all, value = merit(best)
            if added and not (keeps_all and value > merit(added)[1] + _LEAST_GAIN):
                break
            added = best
        return added or [aim for aim in volley if aim.target in on_target]  # all of use may be on it already

    def merged(self, volley: Sequence[Aim], new_aims: Sequence[Aim]) -> list[Aim]:
        """Return a volley with some new aims in place of the old aims of the same mounts."""
        return [*new_aims, *self.unassigned(volley, new_aims)]

    def unassigned(self, choices: Iterable[Aim], settled: Sequence[Aim]) -> list[Aim]:
        """Return the choices whose weapon mounts are not used by an aim in `settled`."""
        busy = mounts_used(self._battle, (aim.weapon for aim in settled))
        return [aim for aim in choices if is_free(self._battle, aim.weapon, busy)]

    def hiding_place(self, target: TargetId) -> TargetId | None:
        """Return the building that a target is hidden in, if it is."""
        model = self._battle.models.get(ModelId(target))
        is_hidden = model is not None and model.away_from_wall
        return garrison_target(model.inside) if model and is_hidden and model.inside is not None else None

    def aims_at(self, targets: Iterable[TargetId], weapons: Sequence[WeaponRef]) -> list[Aim]:
        """Return the aim, legal or not, of each of some weapons at each of some targets."""
        known = (target for target in targets if target in self._targets)
        return [self._aim_for(weapon, target) for target in known for weapon in weapons]

    def _value(self, volley: Sequence[Aim]) -> float:
        return volley_value(self._battle, volley, self._worth_of)

    def _worth_of(self, target: TargetId) -> float:
        return max(self._target_worth(target), _LEAST_WORTH)

    def _aims_at_squad(self, target: TargetId) -> list[Aim]:
        model = self._battle.models.get(ModelId(target))
        return self.aims_at(self._battle.members(model.squad) if model else [target], self._weapons)

    def _at_hiding_place(
        self, target: TargetId, weapons: Sequence[WeaponRef], settled: Sequence[Aim]
    ) -> list[Aim]:
        building = self.hiding_place(target)
        choices = self.aims_at([building], weapons) if building else []
        return split_fire(self._battle, self.unassigned(choices, settled))
