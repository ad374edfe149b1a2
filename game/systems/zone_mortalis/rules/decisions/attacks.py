"""The decision of which weapons attack what, in shooting, Overwatch or a fight."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from game.engine.answers import Answer, Shots
from game.engine.decisions import FIRE, Assign, Offer, Option, Prompt, WeaponId, WeaponRow
from game.engine.marks import Preview
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.zone_mortalis.rules.army.attack import merge_attacks
from game.systems.zone_mortalis.rules.army.forces import WeaponType
from game.systems.zone_mortalis.rules.display.attacks import preview
from game.systems.zone_mortalis.rules.proposals.volleys import best_shots_at, expected_points_destroyed
from game.systems.zone_mortalis.rules.queries import airlocks, hazards
from game.systems.zone_mortalis.rules.queries.attacking import AttackingUnit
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
HINT = "Click a unit or an airlock to aim. Shift-click adds a target."


class AttackDecision(Assign):
    """Asks a player which weapons attack which targets.

    Weapons with the same name share one row in the window, and the row's id is that of the first of them.
    """

    def __init__(
        self, attacker: AttackingUnit, prompt: Prompt, decline_label: str = "Hold fire", *options: Option
    ) -> None:
        super().__init__(prompt, [Option(HOLD, decline_label, is_pass=True), *options])
        self.attacker, self._battle = attacker, attacker.battle

    def check_shots(self, shots: Shots) -> Verdict:
        return self.attacker.check_all(read_shots(self._battle, shots))

    def opening(self) -> Shots:
        return self._opening

    @cached_property
    def _opening(self) -> Shots:
        """The proposed volley, at the enemy that stands to lose most. Other models take the next best."""
        attacker = self.attacker
        enemies = [unit for unit in attacker.enemy_units if attacker.can_attack(unit)]
        enemies.sort(
            key=lambda target: -expected_points_destroyed(attacker, best_shots_at(attacker, target), target)
        )
        return self.aim_by_priority(enemies)

    def aim_by_priority(self, targets: Sequence[Target]) -> Shots:
        """Return a volley in which each model attacks the first of some targets that it can."""
        shots: list[AimedShot] = []
        for target in targets:
            idle = [model for model in self.attacker.models if all(shot.model != model for shot in shots)]
            shots = self._merge_shots(best_shots_at(self.attacker, target, idle), shots)
        return as_answer(shots)

    def candidates(self, rng: Random) -> list[Answer]:
        """Return answers for a random player. A few have a random target, so that airlocks get destroyed."""
        targets = [target for target in self.attacker.targets if self.attacker.can_attack(target)]
        picks_at_random = bool(targets) and rng.random() < 0.12
        answers = [self.default(), *self.passes()]
        if picks_at_random:
            answers.append(self.aim_by_priority([rng.choice(targets)]))
        return answers

    def target_at(self, point: Point) -> str | None:
        airlock = airlocks.airlock_at(self._battle, point)
        return None if airlock is None else target_id(AirlockTarget(airlock))

    def aim(self, draft: Shots, target: str | Point, weapon: WeaponId | None = None) -> Shots | Verdict:
        attacker, picked = (
            self.attacker,
            self._clicked_target(target if isinstance(target, str) else self.target_at(target)),
        )
        if target in attacker.models:  # the click that picked the unit
            return draft
        if picked is None:
            return refused("", "Click an enemy model or an airlock")
        if picked not in attacker.targets:
            return refused(attacker.rule, f"Only {attacker.name_of(attacker.targets[0])} can be attacked now")
        bearers = self._rows[weapon] if weapon else [bearer for row in self._rows.values() for bearer in row]
        wanted = [AimedShot(model, i, picked) for model, i in bearers]
        drafted = read_shots(self._battle, draft)
        shots = (
            self._limit_to_one_grenade(list(filter(attacker.check, wanted)), drafted)
            if weapon
            else best_shots_at(attacker, picked)
        )
        return as_answer(self._merge_shots(drafted, shots)) if shots else attacker.closest_refusal(wanted)

    def aim_only_at(self, draft: Shots, target: str, shooter: str | None = None) -> Shots | Verdict:
        models = [model for model in self.attacker.models if model == shooter]
        picked = self._clicked_target(target)
        if not models or picked is None or picked not in self.attacker.targets:
            return self.aim(draft, target)
        if shots := best_shots_at(self.attacker, picked, models):
            return as_answer(self._merge_shots(read_shots(self._battle, draft), shots))
        weapons = (bearer for row in self._rows.values() for bearer in row if bearer[0] in models)
        return self.attacker.closest_refusal([AimedShot(model, i, picked) for model, i in weapons])

    def add_target(self, draft: Shots, target: str) -> Shots | Verdict:
        """Turn one more model on a target: the one that leaves the volley worth most."""
        picked = self._clicked_target(target)
        busy = {shot.model for shot in read_shots(self._battle, draft) if shot.target == picked}
        tried = [
            self.aim_only_at(draft, target, model) for model in self.attacker.models if model not in busy
        ]
        volleys = [volley for volley in tried if isinstance(volley, Shots)]
        if volleys:
            return max(volleys, key=self._points_destroyed)
        return draft if busy else self.aim(draft, target)

    def _points_destroyed(self, volley: Shots) -> float:
        shots = read_shots(self._battle, volley)
        units = (unit for unit in self.attacker.enemy_units if any(shot.target == unit for shot in shots))
        return sum(expected_points_destroyed(self.attacker, shots, unit) for unit in units)

    def hold(self, draft: Shots, weapon: WeaponId) -> Shots:
        return Shots(
            tuple(shot for shot in draft.shots if (shot.piece, shot.weapon) not in self._rows[weapon])
        )

    def weapons(self, draft: Shots) -> list[WeaponRow]:
        attacker, drafted, rows = self.attacker, read_shots(self._battle, draft), []
        for key, bearers in self._rows.items():
            shots = [shot for shot in drafted if (shot.model, shot.weapon) in bearers]
            first_bearer, index = bearers[0]
            name = self._battle.soldiers[first_bearer].weapons[index].name
            count = f"{len(shots)} of {len(bearers)}" if 0 < len(shots) < len(bearers) else str(len(bearers))
            targets = " and ".join(dict.fromkeys(attacker.name_of(shot.target) for shot in shots))
            attacks = "+".join(str(attack.shots) for attack in merge_attacks(map(attacker.attack, shots)))
            possible = [AimedShot(model, i, target) for target in attacker.targets for model, i in bearers]
            verdict = ALLOWED if any(map(attacker.check, possible)) else attacker.closest_refusal(possible)
            label = f"{name} ×{count}" if len(bearers) > 1 else name
            summary = "1 attack" if attacks == "1" else f"{attacks} attacks"
            rows.append(WeaponRow(key, label, targets, summary, verdict))
        return rows

    def preview(self, draft: Shots, target: str | None = None, weapon: WeaponId | None = None) -> Preview:
        drafted = read_shots(self._battle, draft)
        if target is None or (picked := self._clicked_target(target)) is None:
            return preview(self.attacker, drafted)
        aimed = self.aim(draft, target, weapon)
        if isinstance(aimed, Verdict):
            return preview(self.attacker, drafted, picked, aimed)
        return preview(self.attacker, read_shots(self._battle, aimed), picked)

    def offers(self, draft: Shots) -> list[Offer]:
        battle, warnings = self._battle, []
        for target in dict.fromkeys(shot.target for shot in read_shots(battle, draft)):
            if isinstance(target, AirlockTarget):
                warnings += hazards.warnings(
                    battle,
                    target.airlock,
                    self.attacker.side,
                    f"{self.attacker.name_of(target)} is destroyed",
                )
        return [Offer(FIRE, self.attacker.verb, draft, self.check_shots(draft), " ".join(warnings), True)]

    @cached_property
    def _rows(self) -> dict[WeaponId, list[tuple[ModelId, int]]]:
        """The weapons in each row of the window, as pairs of a model and an index into its weapons."""
        by_name: dict[str, list[tuple[ModelId, int]]] = {}
        for model in self.attacker.models:
            for i in (i for loadout in self.attacker.loadouts(model) for i in loadout):
                by_name.setdefault(self._battle.soldiers[model].weapons[i].name, []).append((model, i))
        return {bearers[0]: bearers for bearers in by_name.values()}

    def _clicked_target(self, clicked: str | None) -> Target | None:
        """Return the target that a click means. A model stands for its unit, and a friend is no target."""
        if clicked is None:
            return None
        if soldier := self._battle.soldiers.get(ModelId(clicked)):
            return None if soldier.side == self.attacker.side else soldier.unit
        return find_target(self._battle, clicked)

    def _limit_to_one_grenade(self, shots: list[AimedShot], drafted: list[AimedShot]) -> list[AimedShot]:
        """Return the shots, or only one if they are grenades.

        An idle, cheap model is preferred to throw it.
        """
        if not shots or self.attacker.weapon(shots[0]).type is not WeaponType.GRENADE:
            return shots
        busy = {shot.model for shot in drafted if self.attacker.weapon(shot).type is not WeaponType.GRENADE}
        return [min(shots, key=lambda shot: (shot.model in busy, self._battle.soldiers[shot.model].points))]

    def _merge_shots(self, old: Sequence[AimedShot], new: Sequence[AimedShot]) -> list[AimedShot]:
        """Return the new shots, and as many of the old ones as may still be made with them."""
        shots = list(new)
        for shot in old:
            is_free = all((other.model, other.weapon) != (shot.model, shot.weapon) for other in shots)
            if is_free and self.attacker.check_together([*shots, shot]):
                shots.append(shot)
        return shots
