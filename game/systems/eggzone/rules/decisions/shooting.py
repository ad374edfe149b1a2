"""The decision of which weapons fire at what (3.2)."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from random import Random
from typing import Any, assert_never

import shapely

from game.engine.answers import Answer, Shot, Shots
from game.engine.decisions import FIRE, Assign, Decision, Offer, Option, Prompt, WeaponId, WeaponRow
from game.engine.marks import Preview, Report
from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.shooting import of_refusal, of_volley, weapon_label
from game.systems.eggzone.rules.proposals import shooting
from game.systems.eggzone.rules.proposals.shooting import STRAFE, can_harm, spread, strafes
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.bombardment import aim_into, could_tell
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, aims
from game.systems.eggzone.rules.queries.shooting.targets import name_of
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready, mount_of, weapon_of, weapons_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import (
    SquadId,
    TargetId,
    WeaponRef,
    as_target_id,
    as_weapon_ref,
    garrison_target,
    model_or_garrison,
    models_among,
    weapon_fired,
)
from game.systems.eggzone.rules.state.position import garrison_at
from game.systems.eggzone.rules.state.state import Model
from game.table.measure import Point
from game.words import at_least, counted


class FiringMoment(Enum):
    """The point in an activation at which some weapons are offered their shots."""

    AFTER_MOVE = auto()
    BEFORE_MOVE = auto()  # the only one at which holding fire leaves the squad another chance to shoot
    FROM_GARRISON = auto()
    ATTACK_RUN = auto()
    REACTION = auto()


class Volley(Assign):
    """Some weapons, any of which may be turned on any enemy model or any garrison."""

    def __init__(
        self, battle: Battle, prompt: Prompt, weapons: Sequence[WeaponRef], moment: FiringMoment
    ) -> None:
        super().__init__(prompt, [Option("hold", _hold_label(battle, weapons, moment), is_pass=True)])
        self.moment = moment
        self.reaction = moment is FiringMoment.REACTION
        self.battle = battle
        self._weapons = list(weapons)
        self._aims: dict[WeaponRef, dict[TargetId, Aim]] = {}
        self._aims_into: dict[tuple[WeaponRef, TargetId], Aim] = {}

    @staticmethod
    def of_squad(battle: Battle, squad: SquadId, moment: FiringMoment = FiringMoment.AFTER_MOVE) -> "Volley":
        weapons, info = weapons_of(battle, battle.on_table(squad)), battle.squads[squad]
        hint = "Click an enemy or a garrison to turn the weapons on it, or pick one weapon first."
        can_pause = squad in battle.state.active and not (
            info.unit.traits.is_fast or garrisons.enemies_with(battle, squad)
        )
        prompt = Prompt(
            PromptKind.SHOOT,
            info.side,
            f"shoot with {battle.squad_name(squad)}",
            hint,
            can_pause=can_pause,
            subject=squad,
        )
        return Volley(battle, prompt, weapons, moment)

    def has_shot(self) -> bool:
        """Whether there is anything worth asking: a legal shot that could do damage."""
        return self._can_harm_any(self._indoors)

    def has_prey(self) -> bool:
        """The same, leaving out the garrisons that hold no enemy."""
        held = {garrison_target(i) for i, side in self.battle.position.held if side != self.prompt.side}
        return self._can_harm_any([own for own in self._indoors if own in held or own in self.battle.models])

    def _can_harm_any(self, indoors: list[TargetId]) -> bool:
        ready = [weapon for weapon in self._weapons if is_ready(self.battle, weapon, self.reaction)]
        pairs = ((weapon, target) for target in indoors for weapon in ready)
        return any(map(can_harm, self._aims_in_the_open())) or any(
            could_tell(self.battle, *pair) and can_harm(self._aim_for(*pair)) for pair in pairs
        )

    def aims_for(self, shots: Shots) -> list[Aim]:
        return [self._aim_of(shot) for shot in shots.shots]

    def check_shots(self, shots: Shots) -> Verdict:
        if not shots.shots:
            return refused("3.2", "No weapon has a target")
        by_mount: dict[WeaponRef, list[Aim]] = {}
        for shot in shots.shots:
            if weapon_fired(shot) not in self._weapons or shot.target not in self._targets:
                return refused("3.2", "Only these weapons may fire, and only on enemy models and garrisons")
            aim = self._aim_of(shot)
            by_mount.setdefault(mount_of(self.battle, aim.weapon), []).append(aim)
        return first_refusal(map(self._check_mount, by_mount.values()))

    def opening(self) -> Shots:
        """The squad that the weapons would cost most, and with whatever cannot hurt it, the next."""
        return self._opening

    @cached_property
    def _opening(self) -> Shots:
        settled: list[Aim] = []
        while plans := [plan for plan in self._plans(self.safe_aims, settled) if plan]:
            settled += max(plans, key=lambda plan: shooting.points_at_stake(self.battle, plan))
        return self.shots_of(settled)

    @cached_property
    def safe_aims(self) -> list[Aim]:
        """Every legal aim at an enemy, or at a building that hides one, that puts no friend at risk."""
        battle = self.battle
        hidden = models_among(self._indoors)
        held = {garrison_target(battle.models[model].inside or 0) for model in hidden}
        choices = [*self._aims_in_the_open(), *self._aims_at([*hidden, *sorted(held)])]
        return [aim for aim in choices if aim.verdict and not shooting.friends_at_risk(battle, aim)]

    def candidates(self, rng: Random) -> list[Answer]:
        """The proposal, a scattering of fire, and a bombardment of somewhere that is held or damaged."""
        battle, shuffled = (
            self.battle,
            sorted(filter(can_harm, self._aims_in_the_open()), key=lambda _: rng.random()),
        )
        volleys = [
            self.opening(),
            self.shots_of(list({mount_of(battle, aim.weapon): aim for aim in shuffled}.values())),
        ]
        if self._indoors:
            damage, held = battle.state.garrison_damage, [garrison for garrison, _ in battle.position.held]
            marked = [*held, *sorted(damage, key=lambda i: -damage[i] - 5 * (i in held))[:2] * 4]
            hidden = models_among(self._indoors)
            target = rng.choice([*map(garrison_target, marked), *hidden, rng.choice(self._indoors)])
            volleys += [self.shots_of(spread(battle, self._aims_at([target])))] * 2
        return [*(volley for volley in volleys if volley.shots), *self.passes()]

    def target_at(self, point: Point) -> TargetId | None:
        garrison = garrison_at(self.battle.terrain, point)
        return garrison_target(garrison) if garrison is not None and self._indoors else None

    def aim(self, draft: Shots, target: str | Point, weapon: WeaponId | None = None) -> Shots | Verdict:
        if (named := as_target_id(target) if isinstance(target, str) else self.target_at(target)) is None:
            return draft
        return self._aim(draft, named, weapon and as_weapon_ref(weapon))

    def _aim(self, draft: Shots, named: TargetId, weapon: WeaponRef | None) -> Shots | Verdict:
        if named not in self._targets:
            if (model := self._model(named)) and model.marker:
                return refused("6.1", "That is only a fast mover's marker, and cannot be shot")
            return refused("3.2", "Pick an enemy model or a garrison")
        fresh = self._squad_on(named) if weapon is None else self._weapon_on(named, weapon, draft)
        if not fresh:
            nearest_miss = self._most_telling(named, weapon)
            return nearest_miss.verdict and refused("3.4", "No weapon in reach can damage it")
        return self._replacing(draft, fresh)

    def weapons(self, draft: Shots) -> list[WeaponRow]:
        volley, rows = self.aims_for(draft), []
        for weapon in self._weapons:
            verdict, own = (
                is_ready(self.battle, weapon, self.reaction),
                [aim for aim in volley if aim.weapon == weapon],
            )
            if verdict and not own and not any(aim.verdict for aim in self._aims_of(weapon).values()):
                verdict = self._why_idle(weapon)
            targets = " and ".join(dict.fromkeys(name_of(self.battle, aim.target) for aim in own))
            attack = own[0].attack if own else None
            detail = (
                "" if attack is None else f"hits on {at_least(attack.hit_on)}" if attack.shots else "no roll"
            )
            rows.append(WeaponRow(weapon, weapon_label(self.battle, weapon), targets, detail, verdict))
        return rows

    def offers(self, draft: Shots) -> list[Offer]:
        weapons, verdict = len({weapon_fired(shot) for shot in draft.shots}), self.check_shots(draft)
        risked = {
            model for aim in self.aims_for(draft) for model in shooting.friends_at_risk(self.battle, aim)
        }
        warning = (
            f"These shots, or what they bring down, may hit {counted(len(risked), 'model')} of your own."
            if risked
            else ""
        )
        return [
            Offer(
                FIRE,
                f"Fire {counted(weapons, 'weapon')}" if weapons else "Fire",
                draft,
                verdict,
                warning,
                True,
            )
        ]

    def preview(self, draft: Shots, target: str | None = None, weapon: WeaponId | None = None) -> Preview:
        known = next((known for known in self._targets if known == target), None)
        return self._preview(draft, known, weapon and as_weapon_ref(weapon))

    def _preview(self, draft: Shots, target: TargetId | None, weapon: WeaponRef | None) -> Preview:
        battle = self.battle
        tried = self._aim(draft, target, weapon) if target else draft
        volley = self.aims_for(draft if isinstance(tried, Verdict) else tried)
        if isinstance(tried, Verdict):
            assert target is not None
            return of_refusal(battle, volley, target, self._most_telling(target, weapon), tried)
        if not volley:
            return Preview((), Report("No weapon has a target", "Click an enemy model, or a garrison."))
        return of_volley(battle, volley, target, weapon, self._targets[0])

    @cached_property
    def _targets(self) -> list[TargetId]:
        """Every weapon has a verdict on each of these."""
        return [*(self._aims_of(self._weapons[0]) if self._weapons else ()), *self._indoors]

    @cached_property
    def _indoors(self) -> list[TargetId]:
        """The garrisons, nearest first, and the enemies out of sight in them. Costly, so tried late."""
        battle = self.battle
        if self.reaction or not self._weapons:
            return []
        at = shapely.Point(battle.at(self._weapons[0][0]))
        pieces = sorted(garrisons.every(battle), key=lambda i: battle.terrain.gap(i, at))
        hidden = [model for model in battle.of_side(1 - self.prompt.side) if battle.models[model].hidden]
        return [*map(garrison_target, pieces), *hidden]

    def _model(self, target: TargetId) -> Model | None:
        found = model_or_garrison(target)
        return None if isinstance(found, int) else self.battle.models.get(found)

    def _find_aims(self, weapon: WeaponRef) -> Iterator[Aim]:
        return aims(self.battle, weapon, self.battle.position.enemies_of(self.prompt.side))

    def _aim_of(self, shot: Shot) -> Aim:
        return self._aim_for(weapon_fired(shot), as_target_id(shot.target))

    def _aim_for(self, weapon: WeaponRef, target: TargetId) -> Aim:
        if target not in self._aims_of(weapon) and (weapon, target) not in self._aims_into:
            self._aims_into[weapon, target] = aim_into(self.battle, weapon, target)
        return self._aims_of(weapon).get(target) or self._aims_into[weapon, target]

    def _aims_of(self, weapon: WeaponRef) -> dict[TargetId, Aim]:
        if weapon not in self._aims:
            self._aims[weapon] = {aim.target: aim for aim in self._find_aims(weapon)}
        return self._aims[weapon]

    def _aims_in_the_open(self) -> Iterator[Aim]:
        return (aim for weapon in self._weapons for aim in self._aims_of(weapon).values())

    def _aims_at(self, targets: Iterable[TargetId]) -> Iterator[Aim]:
        return (
            self._aim_for(weapon, target)
            for target in targets
            if target in self._targets
            for weapon in self._weapons
        )

    def _check_mount(self, own: list[Aim]) -> Verdict:
        weapon = own[0].weapon
        label, bursts = weapon_label(self.battle, weapon), weapon_of(self.battle, weapon).traits.bursts
        if len(own) > bursts or any(aim.weapon != weapon for aim in own):
            return refused("3.2", f"{label} fires with one profile, and at most {counted(bursts, 'target')}")
        if not (verdict := first_refusal(aim.verdict for aim in own)):
            return verdict
        if len(own) > 1 and not all(sum(strafes(aim, other) for other in own) > 1 for aim in own):
            return refused("1.5", f"Each target of {label} must be within {STRAFE}″ of another", None, STRAFE)
        if len({aim.shot.along for aim in own}) > 1:
            return refused("5.5", f"{label} fires all its bursts at one moment")
        return ALLOWED

    def _squad_on(self, target: TargetId) -> list[Aim]:
        """Spread over the target's squad. Weapons that cannot reach it indoors take on its building."""
        battle, model = self.battle, self._model(target)
        mates = battle.on_table(model.squad) if model else []
        fresh = spread(battle, self._aims_at(dict.fromkeys([target, *mates])))
        if model and model.hidden and model.inside is not None:
            fresh += spread(battle, self._free(self._aims_at([garrison_target(model.inside)]), fresh))
        return fresh

    def _weapon_on(self, target: TargetId, weapon: WeaponRef, draft: Shots) -> list[Aim]:
        """A strafing weapon keeps its latest other targets, as far as they are near enough."""
        aim, model = self._aim_for(weapon, target), self._model(target)
        if not aim.verdict and model and model.hidden and model.inside is not None:
            aim = self._aim_for(weapon, garrison_target(model.inside))
        if not aim.verdict:
            return []
        bursts = weapon_of(self.battle, weapon).traits.bursts
        kept = [old for old in self.aims_for(draft) if strafes(old, aim)]
        return [aim, *kept, *[aim] * bursts][:bursts]

    def _free(self, choices: Iterable[Aim], settled: Sequence[Aim]) -> list[Aim]:
        busy = {mount_of(self.battle, aim.weapon) for aim in settled}
        return [aim for aim in choices if mount_of(self.battle, aim.weapon) not in busy]

    def _plans(self, choices: list[Aim], settled: list[Aim]) -> Iterator[list[Aim]]:
        """For each enemy squad or garrison, the weapons that are still free, spread over it."""
        groups: dict[SquadId | TargetId, list[Aim]] = {}
        for aim in self._free(choices, settled):
            model = self._model(aim.target)
            groups.setdefault(model.squad if model else aim.target, []).append(aim)
        return (spread(self.battle, group, settled) for group in groups.values())

    def _replacing(self, draft: Shots, fresh: Sequence[Aim]) -> Shots:
        return self.shots_of([*fresh, *self._free(self.aims_for(draft), fresh)])

    def shots_of(self, volley: Sequence[Aim]) -> Shots:
        return Shots(
            tuple(aim.shot for aim in sorted(volley, key=lambda aim: self._weapons.index(aim.weapon)))
        )

    def _why_idle(self, weapon: WeaponRef) -> Verdict:
        if {aim.verdict.rule for aim in self._aims_of(weapon).values()} == {"5.5"}:
            return refused("5.5", "Not AA, and every enemy is flying")
        can_hit_all = weapon_of(self.battle, weapon).traits.hits_aircraft
        return refused("3.2", f"No {'model' if can_hit_all else 'ground target'} in range, arc and sight")

    def _most_telling(self, target: TargetId, weapon: WeaponRef | None) -> Aim:
        """Of the aims that fail, the one that comes nearest."""

        def nearness(aim: Aim) -> tuple[bool, bool, int, float]:
            over = (aim.verdict.measured or 0) - (aim.verdict.limit or 0)
            return (
                aim.sightline is not None,
                aim.verdict.rule == "3.2",
                weapon_of(self.battle, aim.weapon).energy,
                -over,
            )

        return max(
            (self._aim_for(own, target) for own in ([weapon] if weapon else self._weapons)), key=nearness
        )


def _hold_label(battle: Battle, weapons: Sequence[WeaponRef], moment: FiringMoment) -> str:
    match moment:
        case FiringMoment.AFTER_MOVE:
            unused = {mount_of(battle, weapon) for weapon in weapons if is_ready(battle, weapon)}
            return f"End activation, {counted(len(unused), 'weapon')} unused"
        case FiringMoment.BEFORE_MOVE:
            return "Hold fire and move"
        case FiringMoment.ATTACK_RUN:
            return "Fly on without firing"
        case FiringMoment.FROM_GARRISON | FiringMoment.REACTION:
            return "Hold fire"
        case _:
            assert_never(moment)


def left_to_shoot(battle: Battle, decision: Decision[Any]) -> tuple[SquadId, ...]:
    """The active squads that have yet to fire, if a decision is the shooting that follows their move."""
    if not isinstance(decision, Volley) or decision.moment in (
        FiringMoment.BEFORE_MOVE,
        FiringMoment.REACTION,
    ):
        return ()
    squad, active = SquadId(decision.prompt.subject), battle.state.active
    if squad not in active or battle.garrison_of(squad) is not None:
        return ()
    return squad, *(later for later in active[active.index(squad) + 1 :] if not battle.has_fired(later))
