"""The decision of which weapons attack what, in shooting, Overwatch or a fight."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from game.engine.answers import Answer, Shots
from game.engine.decisions import FIRE, Assign, Offer, Option, Prompt, WeaponId, WeaponRow
from game.engine.marks import Preview
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.zone_mortalis.rules.army.attack import gathered
from game.systems.zone_mortalis.rules.army.forces import WeaponType
from game.systems.zone_mortalis.rules.display.attacks import preview
from game.systems.zone_mortalis.rules.proposals.volleys import best_at, toll
from game.systems.zone_mortalis.rules.queries import airlocks, hazards
from game.systems.zone_mortalis.rules.queries.arms import Arms
from game.systems.zone_mortalis.rules.queries.targets import (
    AimedShot,
    AirlockTarget,
    Target,
    as_answer,
    find_target,
    read_shots,
    target_id,
)
from game.table.measure import Point

HOLD = "hold"
HINT = "Click a unit or an airlock to aim. To split fire, pick a weapon on the left first."


class Volley(Assign):
    """Weapons of one name make one row, whose id is that of the first of them."""

    def __init__(self, arms: Arms, prompt: Prompt, declining: str = "Hold fire", *options: Option) -> None:
        super().__init__(prompt, [Option(HOLD, declining, is_pass=True), *options])
        self.arms, self._battle = arms, arms.battle

    def check_shots(self, shots: Shots) -> Verdict:
        return self.arms.check_all(read_shots(self._battle, shots))

    def opening(self) -> Shots:
        return self._opening

    @cached_property
    def _opening(self) -> Shots:
        """At the enemy that stands to lose most. Models that cannot attack that one take the next best."""
        arms = self.arms
        enemies = [unit for unit in arms.enemy_units if arms.can_attack(unit)]
        enemies.sort(key=lambda target: -toll(arms, best_at(arms, target), target))
        return self.in_order(enemies)

    def in_order(self, targets: Sequence[Target]) -> Shots:
        """Each model at the first of some targets that it can attack."""
        shots: list[AimedShot] = []
        for target in targets:
            idle = [model for model in self.arms.models if all(shot.model != model for shot in shots)]
            shots = self._merged(best_at(self.arms, target, idle), shots)
        return as_answer(shots)

    def candidates(self, rng: Random) -> list[Answer]:
        """Now and then an airlock, so that random games see some destroyed."""
        targets = [target for target in self.arms.targets if self.arms.can_attack(target)]
        is_tempted = bool(targets) and rng.random() < 0.12
        return [
            self.default(),
            *self.passes(),
            *([self.in_order([rng.choice(targets)])] if is_tempted else []),
        ]

    def target_at(self, point: Point) -> str | None:
        airlock = airlocks.at_point(self._battle, point)
        return None if airlock is None else target_id(AirlockTarget(airlock))

    def aim(self, draft: Shots, target: str | Point, weapon: WeaponId | None = None) -> Shots | Verdict:
        arms, picked = self.arms, self._target(target if isinstance(target, str) else self.target_at(target))
        if target in arms.models:  # the click that picked the unit
            return draft
        if picked is None:
            return refused("", "Click an enemy model or an airlock")
        if picked not in arms.targets:
            return refused(arms.rule, f"Only {arms.name_of(arms.targets[0])} can be attacked now")
        bearers = self._rows[weapon] if weapon else [own for row in self._rows.values() for own in row]
        asked = [AimedShot(model, i, picked) for model, i in bearers]
        drafted = read_shots(self._battle, draft)
        shots = self._one_each(list(filter(arms.check, asked)), drafted) if weapon else best_at(arms, picked)
        return as_answer(self._merged(drafted, shots)) if shots else arms.why_not(asked)

    def hold(self, draft: Shots, weapon: WeaponId) -> Shots:
        return Shots(
            tuple(shot for shot in draft.shots if (shot.piece, shot.weapon) not in self._rows[weapon])
        )

    def weapons(self, draft: Shots) -> list[WeaponRow]:
        arms, drafted, rows = self.arms, read_shots(self._battle, draft), []
        for key, bearers in self._rows.items():
            shots = [shot for shot in drafted if (shot.model, shot.weapon) in bearers]
            first_bearer, place = bearers[0]
            name = self._battle.soldiers[first_bearer].weapons[place].name
            count = f"{len(shots)} of {len(bearers)}" if 0 < len(shots) < len(bearers) else str(len(bearers))
            targets = " and ".join(dict.fromkeys(arms.name_of(shot.target) for shot in shots))
            attacks = "+".join(str(attack.shots) for attack in gathered(map(arms.attack, shots)))
            asked = [AimedShot(model, i, target) for target in arms.targets for model, i in bearers]
            verdict = ALLOWED if any(map(arms.check, asked)) else arms.why_not(asked)
            label = f"{name} ×{count}" if len(bearers) > 1 else name
            rows.append(WeaponRow(key, label, targets, f"{attacks} attack{'s' * (attacks != '1')}", verdict))
        return rows

    def preview(self, draft: Shots, target: str | None = None, weapon: WeaponId | None = None) -> Preview:
        drafted = read_shots(self._battle, draft)
        if target is None or (picked := self._target(target)) is None:
            return preview(self.arms, drafted)
        aimed = self.aim(draft, target, weapon)
        if isinstance(aimed, Verdict):
            return preview(self.arms, drafted, picked, aimed)
        return preview(self.arms, read_shots(self._battle, aimed), picked)

    def offers(self, draft: Shots) -> list[Offer]:
        battle, warnings = self._battle, []
        for target in dict.fromkeys(shot.target for shot in read_shots(battle, draft)):
            if isinstance(target, AirlockTarget):
                warnings += hazards.warnings(
                    battle, target.airlock, self.arms.side, f"{self.arms.name_of(target)} is destroyed"
                )
        return [Offer(FIRE, self.arms.verb, draft, self.check_shots(draft), " ".join(warnings), True)]

    @cached_property
    def _rows(self) -> dict[WeaponId, list[tuple[ModelId, int]]]:
        by_name: dict[str, list[tuple[ModelId, int]]] = {}
        for model in self.arms.models:
            for i in (i for loadout in self.arms.loadouts(model) for i in loadout):
                by_name.setdefault(self._battle.soldiers[model].weapons[i].name, []).append((model, i))
        return {bearers[0]: bearers for bearers in by_name.values()}

    def _target(self, clicked: str | None) -> Target | None:
        """Return the target that a click means. A model stands for its unit, and a friend is no target."""
        if clicked is None:
            return None
        if soldier := self._battle.soldiers.get(ModelId(clicked)):
            return None if soldier.side == self.arms.side else soldier.unit
        return find_target(self._battle, clicked)

    def _one_each(self, shots: list[AimedShot], drafted: list[AimedShot]) -> list[AimedShot]:
        """Of grenades only one, from a model with nothing else to do if there is any."""
        if not shots or self.arms.weapon(shots[0]).type is not WeaponType.GRENADE:
            return shots
        busy = {shot.model for shot in drafted if self.arms.weapon(shot).type is not WeaponType.GRENADE}
        return [min(shots, key=lambda shot: (shot.model in busy, self._battle.soldiers[shot.model].points))]

    def _merged(self, old: Sequence[AimedShot], new: Sequence[AimedShot]) -> list[AimedShot]:
        """The new shots, and as many of the old as may still be made with them."""
        shots = list(new)
        for shot in old:
            is_free = all((own.model, own.weapon) != (shot.model, shot.weapon) for own in shots)
            shots += [shot] * (is_free and bool(self.arms.check_together([*shots, shot])))
        return shots
