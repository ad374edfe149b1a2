"""The decision of a squad's shooting: which weapons fire at which targets (3.2)."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cached_property
from random import Random
from typing import Any, assert_never

from game.engine.answers import Answer, Shots
from game.engine.decisions import FIRE, Decision, Offer, Option, Prompt, WeaponId, WeaponRow
from game.engine.marks import Preview, Report
from game.engine.slow_work import Slowly
from game.engine.verdict import Verdict
from game.systems.eggzone.rules.decisions.legal_shots import LegalShotsDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.shooting.held_fire import held_fire_report, why_kept
from game.systems.eggzone.rules.display.shooting.preview import (
    passed_over_label,
    refusal_preview,
    volley_preview,
)
from game.systems.eggzone.rules.display.shooting.refused_shots import NearestMisses, why_not_a_target
from game.systems.eggzone.rules.display.shooting.targets import TargetMarks
from game.systems.eggzone.rules.display.shooting.weapon_rows import aimed_row, idle_row
from game.systems.eggzone.rules.proposals.shooting.aiming import Aiming
from game.systems.eggzone.rules.proposals.shooting.holding_fire import LaterUses, Proposal
from game.systems.eggzone.rules.proposals.shooting.volleys import (
    can_harm,
    friends_at_risk,
    one_for_each_mount,
    split_fire,
)
from game.systems.eggzone.rules.proposals.shooting.worth import ModelValues
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.queries.shooting.weapons import (
    is_ready_to_fire,
    mount_of,
    weapons_of,
)
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import (
    ModelId,
    SquadId,
    TargetId,
    WeaponRef,
    as_target_id,
    as_weapon_ref,
    garrison_target,
    models_among,
    weapon_fired,
)
from game.table.measure import Point
from game.words import count_of


class FiringMoment(Enum):
    """A firing moment is the point in an activation at which some weapons may shoot."""

    AFTER_MOVE = auto()
    BEFORE_MOVE = auto()  # only here does holding fire leave the squad another chance to shoot
    FROM_GARRISON = auto()
    ATTACK_RUN = auto()
    REACTION = auto()


class ShootingDecision(LegalShotsDecision):
    """A decision of what some weapons shoot at. Each may pick any enemy model or any garrison.

    Make one with `of_squad`. Its proposal and its previews use the same aims as its checks.
    """

    def __init__(
        self, battle: Battle, prompt: Prompt, weapons: Sequence[WeaponRef], moment: FiringMoment
    ) -> None:
        hold = Option("hold", _hold_label(battle, weapons, moment), is_pass=True)
        super().__init__(battle, prompt, hold, weapons, reaction=moment is FiringMoment.REACTION)
        self.moment = moment

    @staticmethod
    def of_squad(
        battle: Battle, squad: SquadId, moment: FiringMoment = FiringMoment.AFTER_MOVE
    ) -> "ShootingDecision":
        """Return the shooting decision for all the weapons of a squad's models on the table."""
        weapons, info = weapons_of(battle, battle.on_table(squad)), battle.squads[squad]
        hint = "Click an enemy to aim at its squad. Shift-click adds a target."
        referee_may_edit = squad in battle.state.active_squads and not (
            info.unit.traits.is_fast or garrisons.enemies_with(battle, squad)
        )
        prompt = Prompt(
            PromptKind.SHOOT,
            info.side,
            f"shoot with {battle.squad_name(squad)}",
            hint,
            referee_may_edit=referee_may_edit,
            subject=squad,
        )
        return ShootingDecision(battle, prompt, weapons, moment)

    def prepare(self) -> Slowly[None]:
        yield from super().prepare()
        self.opening()
        yield

    def opening(self) -> Shots:
        """Propose the volley that destroys most worth, without the weapons that are better kept for later."""
        return self.shots_of(self._proposal.aims)

    def why_held(self) -> str:
        """Return a sentence on why the proposal leaves out a weapon that has a shot, or "" if it does not."""
        return why_kept(self.battle, self._proposal.kept)

    @cached_property
    def strongest_volley(self) -> list[Aim]:
        """Return the volley that destroys most worth, with no weapon kept back."""
        return split_fire(self.battle, self.safe_aims, target_worth=self.values.target_worth)

    @cached_property
    def values(self) -> ModelValues:
        return ModelValues(self.battle)

    @cached_property
    def _proposal(self) -> Proposal:
        return LaterUses(self.values, self.prompt.side, self._movers()).propose(self.safe_aims)

    def _movers(self) -> dict[ModelId, Point | None]:
        """Return where each model that is being reacted to will be, or None if it is then no target."""
        return {}

    def candidates(self, rng: Random) -> list[Answer]:
        """Return answers for random play.

        They are the strongest volley, fire at random targets, and fire on a garrison, most often a held or
        damaged one.
        """
        battle = self.battle
        shuffled = sorted(filter(can_harm, self._aims_in_the_open()), key=lambda _: rng.random())
        volleys = [self.shots_of(self.strongest_volley), self.shots_of(one_for_each_mount(battle, shuffled))]
        if self._indoor_targets:
            damage = battle.state.garrison_damage
            held = [garrison for garrison, _ in battle.position.occupied_garrisons]
            most_damaged = sorted(damage, key=lambda i: -(damage[i] + 5 if i in held else damage[i]))[:2]
            likely = held + most_damaged * 4
            hidden = models_among(self._indoor_targets)
            target = rng.choice([*map(garrison_target, likely), *hidden, rng.choice(self._indoor_targets)])
            volleys += [self.shots_of(split_fire(battle, self._aims_at([target])))] * 2
        return [*(volley for volley in volleys if volley.shots), *self.passes()]

    def aim(self, draft: Shots, target: str | Point, weapon: WeaponId | None = None) -> Shots | Verdict:
        if (clicked := target if isinstance(target, str) else self.target_at(target)) is None:
            return draft
        if weapon is None:
            return self._retarget(draft, clicked, self._weapons, self._aiming.at_squad)
        firing, volley = as_weapon_ref(weapon), self.aims_for(draft)
        return self._retarget(
            draft, clicked, [firing], lambda at: self._aiming.one_weapon(at, firing, volley)
        )

    def aim_only_at(self, draft: Shots, target: str, shooter: str | None = None) -> Shots | Verdict:
        weapons = [weapon for weapon in self._weapons if shooter in (None, weapon[0])]
        return self._retarget(draft, target, weapons, lambda at: self._aiming.at_model(at, weapons))

    def add_target(self, draft: Shots, target: str) -> Shots | Verdict:
        volley = self.aims_for(draft)
        return self._retarget(draft, target, self._weapons, lambda at: self._aiming.added_to(volley, at))

    def _retarget(
        self, draft: Shots, clicked: str, weapons: Sequence[WeaponRef], plan: Callable[[TargetId], list[Aim]]
    ) -> Shots | Verdict:
        """Return the draft with the aims that a plan makes at a target, or why some weapons have none."""
        target = as_target_id(clicked)
        if target not in self._targets or not weapons:
            return why_not_a_target(self.battle, target, self.prompt.side, self.reaction)
        if new_aims := plan(target):
            return self._with_aims(draft, new_aims)
        return self._misses.at_target(target, weapons).verdict(self.battle)

    def weapons(self, draft: Shots) -> list[WeaponRow]:
        volley = self.aims_for(draft)
        by_weapon = {weapon: [aim for aim in volley if aim.weapon == weapon] for weapon in self._weapons}
        return [
            aimed_row(self.battle, aims) if aims else self._idle_row(weapon)
            for weapon, aims in by_weapon.items()
        ]

    def offers(self, draft: Shots) -> list[Offer]:
        if not draft.shots and not self._proposal.aims and self.strongest_volley:
            return [Offer(FIRE, "Fire anyway", self.shots_of(self.strongest_volley))]
        weapon_count, verdict = len({weapon_fired(shot) for shot in draft.shots}), self.check_shots(draft)
        at_risk = {model for aim in self.aims_for(draft) for model in friends_at_risk(self.battle, aim)}
        warning = ""
        if at_risk:
            models = count_of(len(at_risk), "model")
            warning = f"These shots, or what they bring down, may hit {models} of your own."
        label = f"Fire {count_of(weapon_count, 'weapon')}" if weapon_count else "Fire"
        return [Offer(FIRE, label, draft, verdict, warning, is_likely=True)]

    def preview(self, draft: Shots, target: str | None = None, weapon: WeaponId | None = None) -> Preview:
        battle, firing = self.battle, weapon and as_weapon_ref(weapon)
        pointed = next((known for known in self._targets if known == target), None)
        tried = self.aim(draft, pointed, weapon) if pointed else draft
        volley = self.aims_for(draft if isinstance(tried, Verdict) else tried)
        if pointed and isinstance(tried, Verdict):
            miss = self._misses.at_target(pointed, [firing] if firing else self._weapons)
            shown = refusal_preview(battle, volley, miss)
        elif volley:
            shown = volley_preview(battle, volley, pointed, firing, self._targets[0])
            if (
                pointed
                and pointed in self._open_aims_of(self._weapons[0])
                and all(aim.target != pointed for aim in volley)
            ):
                label = passed_over_label(battle, self._misses.at_target(pointed, self._weapons))
                shown = Preview((*shown.marks, label), shown.report)
        elif not self._proposal.aims and (reason := self.why_held()):
            if_fired = volley_preview(battle, self.strongest_volley, None, None, self._targets[0])
            shown = Preview((), held_fire_report(reason, if_fired.report))
        else:
            shown = Preview((), Report("No weapon has a target", "Click an enemy model, or a garrison."))
        return Preview((*self._target_marks.marks(volley), *shown.marks), shown.report)

    @cached_property
    def _aiming(self) -> Aiming:
        return Aiming(self.battle, self._weapons, self._targets, self._aim_for, self.values.target_worth)

    @cached_property
    def _misses(self) -> NearestMisses:
        return NearestMisses(self.battle, self._aiming, self.reaction)

    @cached_property
    def _target_marks(self) -> TargetMarks:
        harmful = list(filter(can_harm, self._aims_in_the_open()))
        return TargetMarks(self.battle, self._aiming, self._targets, harmful)

    def _with_aims(self, draft: Shots, new_aims: Sequence[Aim]) -> Shots:
        """Return the draft with some new aims in place of the old aims of the same mounts."""
        return self.shots_of(self._aiming.merged(self.aims_for(draft), new_aims))

    def _idle_row(self, weapon: WeaponRef) -> WeaponRow:
        """Return the row of a weapon with no target. It is refused if it can harm no enemy in the open."""
        battle = self.battle
        if not (ready := is_ready_to_fire(battle, weapon, self.reaction)):
            return idle_row(battle, weapon, ready.text, ready)
        if use := self._proposal.kept.get(weapon):
            return idle_row(battle, weapon, f"Better kept {use.text}")
        open_aims = self._open_aims_of(weapon).values()
        if not open_aims or any(map(can_harm, open_aims)):
            return idle_row(battle, weapon)
        miss = self._misses.of_weapon(weapon, open_aims)
        return idle_row(battle, weapon, miss.summary(battle), miss.verdict(battle))


def _hold_label(battle: Battle, weapons: Sequence[WeaponRef], moment: FiringMoment) -> str:
    """Return the label of the button that declines to shoot."""
    match moment:
        case FiringMoment.AFTER_MOVE:
            unused = {mount_of(battle, weapon) for weapon in weapons if is_ready_to_fire(battle, weapon)}
            return f"End activation, {count_of(len(unused), 'weapon')} unused"
        case FiringMoment.BEFORE_MOVE:
            return "Hold fire and move"
        case FiringMoment.ATTACK_RUN:
            return "Fly on without firing"
        case FiringMoment.FROM_GARRISON | FiringMoment.REACTION:
            return "Hold fire"
        case _:
            assert_never(moment)


def left_to_shoot(battle: Battle, decision: Decision[Any]) -> tuple[SquadId, ...]:
    """Return the active squads that have yet to fire, if a decision is the shooting that follows a move.

    For any other decision, return none.
    """
    if not isinstance(decision, ShootingDecision):
        return ()
    if decision.moment in (FiringMoment.BEFORE_MOVE, FiringMoment.REACTION):
        return ()
    squad, active = SquadId(decision.prompt.subject), battle.state.active_squads
    if squad not in active or battle.garrison_of(squad) is not None:
        return ()
    return squad, *(later for later in active[active.index(squad) + 1 :] if not battle.has_fired(later))
