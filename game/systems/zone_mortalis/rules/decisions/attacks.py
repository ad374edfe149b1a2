"""The decision of which weapons attack what, in shooting, Overwatch or a fight."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from game.engine.answers import Answer, Shot, Shots
from game.engine.decisions import FIRE, Assign, Offer, Option, Prompt, WeaponId, WeaponRow
from game.engine.marks import Preview
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.zone_mortalis.rules.army.attack import gathered
from game.systems.zone_mortalis.rules.army.forces import WeaponType
from game.systems.zone_mortalis.rules.display.attacks import preview
from game.systems.zone_mortalis.rules.proposals.volleys import best_at, toll
from game.systems.zone_mortalis.rules.queries import airlocks, hazards
from game.systems.zone_mortalis.rules.queries.arms import Arms
from game.table.measure import Point

HOLD = "hold"
HINT = "Click a unit or an airlock to aim. To split fire, pick a weapon on the left first."


class Volley(Assign):
    """Weapons of one name make one row, whose id is that of the first of them."""

    def __init__(self, arms: Arms, prompt: Prompt, declining: str = "Hold fire", *options: Option) -> None:
        super().__init__(prompt, [Option(HOLD, declining, is_pass=True), *options])
        self.arms, self._battle = arms, arms.battle

    def check_shots(self, shots: Shots) -> Verdict:
        return self.arms.check_all(shots.shots)

    def opening(self) -> Shots:
        return self._opening

    @cached_property
    def _opening(self) -> Shots:
        """At the enemy that stands to lose most. Models that cannot attack that one take the next best."""
        arms = self.arms
        enemies = [
            target for target in arms.targets if target in self._battle.units and arms.can_attack(target)
        ]
        enemies.sort(key=lambda target: -toll(arms, best_at(arms, target), target))
        return self.in_order(enemies)

    def in_order(self, targets: Sequence[str]) -> Shots:
        """Each model at the first of some targets that it can attack."""
        shots: list[Shot] = []
        for target in targets:
            idle = [model for model in self.arms.models if all(shot.piece != model for shot in shots)]
            shots = self._merged(best_at(self.arms, target, idle), shots)
        return Shots(tuple(shots))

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
        return None if airlock is None else airlocks.as_target(airlock)

    def aim(self, draft: Shots, target: str | Point, weapon: WeaponId | None = None) -> Shots | Verdict:
        arms, picked = self.arms, self._target(target if isinstance(target, str) else self.target_at(target))
        if target in arms.models:  # the click that picked the unit
            return draft
        if picked is None:
            return refused("", "Click an enemy model or an airlock")
        if picked not in arms.targets:
            return refused(arms.rule, f"Only {arms.name_of(arms.targets[0])} can be attacked now")
        bearers = self._rows[weapon] if weapon else [own for row in self._rows.values() for own in row]
        asked = [Shot(model, i, picked) for model, i in bearers]
        shots = self._one_each(list(filter(arms.check, asked)), draft) if weapon else best_at(arms, picked)
        return Shots(tuple(self._merged(draft.shots, shots))) if shots else arms.why_not(asked)

    def hold(self, draft: Shots, weapon: WeaponId) -> Shots:
        return Shots(
            tuple(shot for shot in draft.shots if (shot.piece, shot.weapon) not in self._rows[weapon])
        )

    def weapons(self, draft: Shots) -> list[WeaponRow]:
        arms, rows = self.arms, []
        for key, bearers in self._rows.items():
            shots = [shot for shot in draft.shots if (shot.piece, shot.weapon) in bearers]
            name = self._battle.soldiers[key[0]].weapons[key[1]].name
            count = f"{len(shots)} of {len(bearers)}" if 0 < len(shots) < len(bearers) else str(len(bearers))
            targets = " and ".join(dict.fromkeys(arms.name_of(shot.target) for shot in shots))
            attacks = "+".join(str(attack.shots) for attack in gathered(map(arms.attack, shots)))
            asked = [Shot(model, i, target) for target in arms.targets for model, i in bearers]
            verdict = ALLOWED if any(map(arms.check, asked)) else arms.why_not(asked)
            label = f"{name} ×{count}" if len(bearers) > 1 else name
            rows.append(WeaponRow(key, label, targets, f"{attacks} attack{'s' * (attacks != '1')}", verdict))
        return rows

    def preview(self, draft: Shots, target: str | None = None, weapon: WeaponId | None = None) -> Preview:
        if target is None or (picked := self._target(target)) is None:
            return preview(self.arms, draft.shots)
        aimed = self.aim(draft, picked, weapon)
        if isinstance(aimed, Verdict):
            return preview(self.arms, draft.shots, picked, aimed)
        return preview(self.arms, aimed.shots, picked)

    def offers(self, draft: Shots) -> list[Offer]:
        battle, warnings = self._battle, []
        for target in dict.fromkeys(shot.target for shot in draft.shots):
            if (airlock := airlocks.targeted(target)) is not None:
                warnings += hazards.warnings(
                    battle, airlock, self.arms.side, f"{self.arms.name_of(target)} is destroyed"
                )
        return [Offer(FIRE, self.arms.verb, draft, self.check_shots(draft), " ".join(warnings), True)]

    @cached_property
    def _rows(self) -> dict[WeaponId, list[WeaponId]]:
        by_name: dict[str, list[WeaponId]] = {}
        for model in self.arms.models:
            for i in (i for loadout in self.arms.loadouts(model) for i in loadout):
                by_name.setdefault(self._battle.soldiers[model].weapons[i].name, []).append((model, i))
        return {bearers[0]: bearers for bearers in by_name.values()}

    def _target(self, piece: str | None) -> str | None:
        """A model stands for its unit. A friend is no target."""
        if soldier := self._battle.soldiers.get(piece or ""):
            return None if soldier.side == self.arms.side else soldier.unit
        return piece

    def _one_each(self, shots: list[Shot], draft: Shots) -> list[Shot]:
        """Of grenades only one, from a model with nothing else to do if there is any."""
        if not shots or self.arms.weapon(shots[0]).type is not WeaponType.GRENADE:
            return shots
        busy = {shot.piece for shot in draft.shots if self.arms.weapon(shot).type is not WeaponType.GRENADE}
        return [min(shots, key=lambda shot: (shot.piece in busy, self._battle.soldiers[shot.piece].points))]

    def _merged(self, old: Sequence[Shot], new: Sequence[Shot]) -> list[Shot]:
        """The new shots, and as many of the old as may still be made with them."""
        shots = list(new)
        for shot in old:
            is_free = all((own.piece, own.weapon) != (shot.piece, shot.weapon) for own in shots)
            shots += [shot] * (is_free and bool(self.arms.check_together([*shots, shot])))
        return shots
