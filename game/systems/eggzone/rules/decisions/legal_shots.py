"""What some weapons may shoot at, and which volleys the rules allow (3.2)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import shapely

from game.engine.answers import Shot, Shots
from game.engine.decisions import Assign, Option, Prompt
from game.engine.slow_work import Slowly
from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.eggzone.rules.display.shooting.preview import (
    weapon_label,
)
from game.systems.eggzone.rules.proposals.shooting.volleys import (
    can_harm,
    can_strafe_together,
    friends_at_risk,
)
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.garrison_targeting import (
    aim_into_garrison,
    could_damage,
    may_be_in_range,
)
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, aims, near_enough
from game.systems.eggzone.rules.queries.shooting.weapons import (
    ONLY_THE_AA_SHOT,
    is_free,
    is_ready_to_fire,
    mount_of,
    mounts_used,
    weapon_of,
)
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import (
    TargetId,
    WeaponRef,
    as_target_id,
    garrison_target,
    models_among,
    weapon_fired,
)
from game.systems.eggzone.rules.state.position import garrison_at
from game.table.measure import Point, inches
from game.words import count_of


class LegalShotsDecision(Assign):
    """The part of a shooting decision that knows the rules. `ShootingDecision` adds proposals and previews.

    It works out an `Aim` for each weapon and target when first needed, and keeps it.
    """

    def __init__(
        self, battle: Battle, prompt: Prompt, hold: Option, weapons: Sequence[WeaponRef], reaction: bool
    ) -> None:
        super().__init__(prompt, [hold])
        self.reaction = reaction
        self.battle = battle
        self._weapons = list(weapons)
        self._open_aims: dict[WeaponRef, dict[TargetId, Aim]] = {}  # at the enemy models in the open
        self._indoor_aims: dict[tuple[WeaponRef, TargetId], Aim] = {}  # at `_indoor_targets`
        self._has_open_shot: dict[WeaponRef, bool] = {}

    def prepare(self) -> Slowly[None]:
        yield from self.prepare_aims()

    def prepare_aims(self) -> Slowly[None]:
        for weapon in self._weapons:
            found = {}
            for aim in () if weapon in self._open_aims else self._find_aims(weapon):
                found[aim.target] = aim
                if aim.sightline:  # the rest are quickly refused
                    yield
            self._open_aims.setdefault(weapon, found)
            yield
        for target in self._held_targets:
            list(self._aims_at([target]))
            yield

    # Whether there is anything to shoot at

    def has_shot(self) -> bool:
        """Return whether any legal shot could do damage, so that the decision is worth asking."""
        return self._can_harm_any(self._indoor_targets)

    def can_harm_an_enemy(self) -> bool:
        """Return the same as `has_shot`, but ignoring the garrisons that hold no enemy."""
        held = {
            garrison_target(i)
            for i, side in self.battle.position.occupied_garrisons
            if side != self.prompt.side
        }
        targets = [
            target for target in self._indoor_targets if target in held or target in self.battle.models
        ]
        return self._can_harm_any(targets)

    def _can_harm_any(self, indoor_targets: list[TargetId]) -> bool:
        """Return whether a weapon could damage an enemy in the open, or one of some indoor targets."""
        ready = [weapon for weapon in self._weapons if is_ready_to_fire(self.battle, weapon, self.reaction)]
        pairs = ((weapon, target) for target in indoor_targets for weapon in ready)
        return any(map(self._can_harm_in_the_open, ready)) or any(
            may_be_in_range(self.battle, *pair)
            and could_damage(self.battle, *pair)
            and can_harm(self._indoor_aim(*pair))
            for pair in pairs
        )

    def _can_harm_in_the_open(self, weapon: WeaponRef) -> bool:
        """Return whether a weapon could damage an enemy in the open, judging only those that are near."""
        battle = self.battle
        if self.reaction or weapon in self._open_aims:
            return any(map(can_harm, self._open_aims_of(weapon).values()))
        if weapon not in self._has_open_shot:
            near = near_enough(battle, weapon, battle.position.enemies_of(self.prompt.side))
            self._has_open_shot[weapon] = any(map(can_harm, aims(battle, weapon, near)))
        return self._has_open_shot[weapon]

    # Checking a volley

    def check_shots(self, shots: Shots) -> Verdict:
        if not shots.shots:
            return refused("3.2", "No weapon has a target")
        by_mount: dict[WeaponRef, list[Aim]] = {}
        for shot in shots.shots:
            if weapon_fired(shot) not in self._weapons or shot.target not in self._targets:
                return refused("3.2", "Only these weapons may fire, and only on enemy models and garrisons")
            aim = self._aim_of_shot(shot)
            by_mount.setdefault(mount_of(self.battle, aim.weapon), []).append(aim)
        fired = {weapon_fired(shot) for shot in shots.shots}
        for weapon in fired:
            is_aa_shot = weapon_of(self.battle, weapon).traits.is_improvised
            if is_aa_shot and not is_free(self.battle, weapon, mounts_used(self.battle, fired - {weapon})):
                return ONLY_THE_AA_SHOT
        return first_refusal(map(self._check_mount, by_mount.values()))

    def _check_mount(self, mount_aims: list[Aim]) -> Verdict:
        """Return whether one weapon mount may fire all of these aims together."""
        weapon = mount_aims[0].weapon
        label, bursts = weapon_label(self.battle, weapon), weapon_of(self.battle, weapon).traits.bursts
        if len(mount_aims) > bursts or any(aim.weapon != weapon for aim in mount_aims):
            return refused("3.2", f"{label} fires with one profile, and at most {count_of(bursts, 'target')}")
        if not (verdict := first_refusal(aim.verdict for aim in mount_aims)):
            return verdict
        # Each aim is within strafing range of itself, so it needs a count of two.
        if len(mount_aims) > 1 and not all(
            sum(can_strafe_together(aim, other) for other in mount_aims) > 1 for aim in mount_aims
        ):
            gap = self.battle.rules.strafe_range
            return refused(
                "1.5", f"Each target of {label} must be within {inches(gap)} of another", None, gap
            )
        if len({aim.shot.along for aim in mount_aims}) > 1:
            return refused("5.5", f"{label} fires all its bursts at one moment")
        return ALLOWED

    # Targets and aims

    def aims_for(self, shots: Shots) -> list[Aim]:
        return [self._aim_of_shot(shot) for shot in shots.shots]

    def shots_of(self, volley: Sequence[Aim]) -> Shots:
        """Return some aims as an answer, in the order of the weapons."""
        return Shots(
            tuple(aim.shot for aim in sorted(volley, key=lambda aim: self._weapons.index(aim.weapon)))
        )

    def target_at(self, point: Point) -> TargetId | None:
        garrison = garrison_at(self.battle.terrain, point)
        return garrison_target(garrison) if garrison is not None and self._indoor_targets else None

    @cached_property
    def safe_aims(self) -> list[Aim]:
        """Return every legal aim at an enemy, or at a building that hides one, that risks no friend."""
        choices = [*self._aims_in_the_open(), *self._aims_at(self._held_targets)]
        return [aim for aim in choices if aim.verdict and not friends_at_risk(self.battle, aim)]

    @cached_property
    def _targets(self) -> list[TargetId]:
        """Return everything that can be picked as a target. Every weapon has a verdict on each."""
        return [*(self._open_aims_of(self._weapons[0]) if self._weapons else ()), *self._indoor_targets]

    @cached_property
    def _indoor_targets(self) -> list[TargetId]:
        """Return the garrisons, nearest first, and the enemy models that are hidden in them.

        Aims at these are slow to work out, so they are tried last.
        """
        battle = self.battle
        if self.reaction or not self._weapons:
            return []
        at = shapely.Point(battle.at(self._weapons[0][0]))
        pieces = sorted(garrisons.all_garrisons(battle), key=lambda i: battle.terrain.gap(i, at))
        hidden = [
            model
            for model in battle.living_models(1 - self.prompt.side)
            if battle.models[model].away_from_wall
        ]
        return [*map(garrison_target, pieces), *hidden]

    @property
    def _held_targets(self) -> list[TargetId]:
        """The enemy models that are hidden in buildings, and then those buildings."""
        hidden = models_among(self._indoor_targets)
        held = {garrison_target(self.battle.models[model].inside or 0) for model in hidden}
        return [*hidden, *sorted(held)]

    def _find_aims(self, weapon: WeaponRef) -> Iterator[Aim]:
        """Yield a weapon's aim, legal or not, at each enemy model in the open."""
        return aims(self.battle, weapon, self.battle.position.enemies_of(self.prompt.side))

    def _aim_of_shot(self, shot: Shot) -> Aim:
        return self._aim_for(weapon_fired(shot), as_target_id(shot.target))

    def _aim_for(self, weapon: WeaponRef, target: TargetId) -> Aim:
        return self._open_aims_of(weapon).get(target) or self._indoor_aim(weapon, target)

    def _indoor_aim(self, weapon: WeaponRef, target: TargetId) -> Aim:
        if (weapon, target) not in self._indoor_aims:
            self._indoor_aims[weapon, target] = aim_into_garrison(self.battle, weapon, target)
        return self._indoor_aims[weapon, target]

    def _open_aims_of(self, weapon: WeaponRef) -> dict[TargetId, Aim]:
        if weapon not in self._open_aims:
            self._open_aims[weapon] = {aim.target: aim for aim in self._find_aims(weapon)}
        return self._open_aims[weapon]

    def _aims_in_the_open(self) -> Iterator[Aim]:
        return (aim for weapon in self._weapons for aim in self._open_aims_of(weapon).values())

    def _aims_at(self, targets: Iterable[TargetId]) -> Iterator[Aim]:
        return (
            self._aim_for(weapon, target)
            for target in targets
            if target in self._targets
            for weapon in self._weapons
        )
