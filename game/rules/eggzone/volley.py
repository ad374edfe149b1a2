"""The decision of which weapons fire at what (3.2)."""

import math
from collections.abc import Collection, Iterator, Sequence
from random import Random

import shapely

from game.engine.answers import Answer, Shot, Shots
from game.engine.decisions import Assign, Offer, Option, Prompt, WeaponId, WeaponRow
from game.engine.marks import Label, Mark, Preview, Report, Ring, Row, Stroke, Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.rules.eggzone import fire_plan
from game.rules.eggzone.attack import mean
from game.rules.eggzone.battle import Battle, counted
from game.rules.eggzone.damage import at_least
from game.rules.eggzone.fire_plan import can_harm, chances, spread
from game.rules.eggzone.targeting import Aim, aims, is_ready, mount_of, range_against, weapon_of, weapons_of
from game.table.measure import Point, step


class Volley(Assign):
    """Some weapons, any of which may be turned on any enemy model."""

    reaction = False

    def __init__(self, battle: Battle, prompt: Prompt, weapons: Sequence[WeaponId], hold: str) -> None:
        super().__init__(prompt, [Option("hold", hold, is_pass=True)])
        self.battle = battle
        self._weapons = list(weapons)
        self._aims: dict[WeaponId, dict[str, Aim]] = {}

    @staticmethod
    def of_squad(battle: Battle, squad: str, ends_activation: bool) -> "Volley":
        weapons = weapons_of(battle, battle.on_table(squad))
        unused = len({mount_of(battle, weapon) for weapon in weapons if is_ready(battle, weapon)})
        hint = "Click an enemy to turn the weapons on its squad, or pick one weapon first."
        prompt = Prompt(
            f"shoot {squad}", battle.squads[squad].side, f"shoot with {battle.squad_name(squad)}", hint
        )
        hold = (
            f"End activation, {counted(unused, 'weapon')} unused" if ends_activation else "Hold fire and move"
        )
        return Volley(battle, prompt, weapons, hold)

    def has_shot(self) -> bool:
        """Whether there is anything worth asking: a legal shot that could do damage."""
        return any(map(can_harm, self._every_aim()))

    def aims_for(self, shots: Shots) -> list[Aim]:
        return [self._aim_of(shot) for shot in shots.shots]

    def check_shots(self, shots: Shots) -> Verdict:
        if not shots.shots:
            return refused("3.2", "No weapon has a target")
        mounts = set()
        for shot in shots.shots:
            weapon = shot.piece, shot.weapon
            if weapon not in self._weapons or shot.target not in self._aims_of(weapon):
                return refused("3.2", "Only these weapons may fire, and only on enemy models on the table")
            if (mount := mount_of(self.battle, weapon)) in mounts:
                return refused("3.2", f"{self._label(weapon)} fires once, with one profile, at one target")
            mounts.add(mount)
            if not (verdict := self._aim_of(shot).verdict):
                return verdict
        return ALLOWED

    def opening(self) -> Shots:
        """The squad that the weapons would cost most, and with whatever cannot hurt it, the next."""
        settled: list[Aim] = []
        while plans := [plan for plan in self._plans(settled) if plan]:
            settled += max(plans, key=lambda plan: fire_plan.points_at_stake(self.battle, plan))
        return self._shots(settled)

    def default(self) -> Answer:
        return self.opening()

    def candidates(self, rng: Random) -> list[Answer]:
        picked = {
            mount_of(self.battle, aim.weapon): aim
            for aim in sorted(filter(can_harm, self._every_aim()), key=lambda _: rng.random())
        }
        return [self.opening(), self._shots(list(picked.values())), *self.passes()]

    def aim(self, draft: Shots, target: str | Point, weapon: WeaponId | None = None) -> Shots | Verdict:
        if not isinstance(target, str):
            return draft
        if target not in self._targets:
            return refused("3.2", "Pick an enemy model")
        if weapon is None:
            mates = self.battle.on_table(self.battle.models[target].squad)
            targets = [model for model in dict.fromkeys([target, *mates]) if model in self._targets]
            fresh = spread(
                self.battle, (self._aims_of(own)[model] for own in self._weapons for model in targets)
            )
        else:
            fresh = [aim for aim in [self._aims_of(weapon)[target]] if aim.verdict]
        if not fresh:
            nearest_miss = self._most_telling(target, weapon)
            return nearest_miss.verdict and refused("3.4", "No weapon in reach has the energy to damage it")
        return self._replacing(draft, fresh)

    def weapons(self, draft: Shots) -> list[WeaponRow]:
        aimed = {aim.weapon: aim for aim in self.aims_for(draft)}
        rows = []
        for weapon in self._weapons:
            verdict, aim = is_ready(self.battle, weapon, self.reaction), aimed.get(weapon)
            if verdict and not any(option.verdict for option in self._aims_of(weapon).values()):
                verdict = refused("3.2", "No target in range, arc and sight")
            target = self.battle.name(aim.shot.target) if aim else ""
            detail = f"hits on {at_least(aim.attack.hit_on)}" if aim and aim.attack else ""
            rows.append(WeaponRow(weapon, self._label(weapon), target, detail, verdict))
        return rows

    def offers(self, draft: Shots) -> list[Offer]:
        label = f"Fire {counted(len(draft.shots), 'weapon')}" if draft.shots else "Fire"
        return [Offer("fire", label, draft, self.check_shots(draft), is_likely=True)]

    def preview(self, draft: Shots, target: str | None = None, weapon: WeaponId | None = None) -> Preview:
        target = target if target in self._targets else None
        tried = self.aim(draft, target, weapon) if target else draft
        volley = self.aims_for(draft if isinstance(tried, Verdict) else tried)
        marks = self._lines_of_fire(volley)
        if isinstance(tried, Verdict):
            assert target is not None
            miss = self._most_telling(target, weapon)
            at = miss.sightline.target.at if miss.sightline else self._place_of(target)
            marks += [*self._gunsight(miss), Label(at, tried.text, Tone.BAD, self.battle.unit(target).radius)]
            row = Row(tried.text, rule=tried.rule, tone=Tone.BAD)
            return Preview(
                tuple(marks),
                Report(f"No shot at {self.battle.name(target)}", self._label(miss.weapon), (row,)),
            )
        if not volley:
            return Preview(tuple(marks), Report("No weapon has a target", "Click an enemy model."))
        shown = max(
            volley, key=lambda aim: (aim.weapon == weapon, aim.shot.target == target, mean(chances(aim)))
        )
        if target or shown.weapon == weapon:
            marks += self._gunsight(shown)
            assert shown.sightline is not None
            line = shown.sightline
            text = f"{shown.verdict.text} · " + (
                f"cover: {line.cover.text}" if line.cover else f"{line.percent}% hidden"
            )
            marks.append(
                Label(line.target.at, text, Tone.WARN if line.cover else Tone.GOOD, line.target.radius)
            )
        elif weapon:
            marks.append(self._arc(weapon, next(iter(self._aims_of(weapon)))))
        return Preview(tuple(marks), self.report("If you fire", volley, shown))

    def report(self, title: str, volley: Sequence[Aim], shown: Aim) -> Report:
        assert shown.attack is not None
        assert shown.sightline is not None
        target, shots = self.battle.name(shown.shot.target), counted(shown.attack.shots, "shot")
        summary = f"{self._label(shown.weapon)} at {target}, {shots}."
        if len(volley) > 1:
            summary += f" The chart is for all {len(volley)} weapons."
        rows = fire_plan.attack_rows(shown.attack, shown.sightline.cover.text)
        return Report(title, summary, tuple(rows), fire_plan.outcome_chart(self.battle, volley))

    @property
    def _targets(self) -> Collection[str]:
        """Every weapon has a verdict on the same models."""
        return self._aims_of(self._weapons[0])

    def _find_aims(self, weapon: WeaponId) -> Iterator[Aim]:
        return aims(self.battle, weapon, self.battle.position.enemies_of(self.prompt.side))

    def _aim_of(self, shot: Shot) -> Aim:
        return self._aims_of((shot.piece, shot.weapon))[shot.target]

    def _place_of(self, target: str) -> Point:
        return self.battle.at(target)

    def _aims_of(self, weapon: WeaponId) -> dict[str, Aim]:
        if weapon not in self._aims:
            self._aims[weapon] = {aim.shot.target: aim for aim in self._find_aims(weapon)}
        return self._aims[weapon]

    def _every_aim(self) -> Iterator[Aim]:
        return (aim for weapon in self._weapons for aim in self._aims_of(weapon).values())

    def _plans(self, settled: list[Aim]) -> Iterator[list[Aim]]:
        """For each enemy squad, the weapons that are still free, spread over it."""
        busy = {mount_of(self.battle, aim.weapon) for aim in settled}
        by_squad: dict[str, list[Aim]] = {}
        for aim in self._every_aim():
            if aim.verdict and mount_of(self.battle, aim.weapon) not in busy:
                by_squad.setdefault(self.battle.models[aim.shot.target].squad, []).append(aim)
        return (spread(self.battle, choices, settled) for choices in by_squad.values())

    def _replacing(self, draft: Shots, fresh: Sequence[Aim]) -> Shots:
        moved = {mount_of(self.battle, aim.weapon) for aim in fresh}
        return self._shots(
            [*fresh, *(aim for aim in self.aims_for(draft) if mount_of(self.battle, aim.weapon) not in moved)]
        )

    def _shots(self, volley: Sequence[Aim]) -> Shots:
        return Shots(
            tuple(aim.shot for aim in sorted(volley, key=lambda aim: self._weapons.index(aim.weapon)))
        )

    def _most_telling(self, target: str, weapon: WeaponId | None) -> Aim:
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
            (self._aims_of(own)[target] for own in ([weapon] if weapon else self._weapons)), key=nearness
        )

    def _label(self, weapon: WeaponId) -> str:
        return f"{self.battle.name(weapon[0])} · {weapon_of(self.battle, weapon).name}"

    def _lines_of_fire(self, volley: Sequence[Aim]) -> list[Mark]:
        marks: list[Mark] = []
        for aim in volley:
            if aim.sightline:
                target = aim.sightline.target
                marks.append(Stroke((self.battle.at(aim.shot.piece), target.at), Tone.OWN, dashed=True))
                marks.append(Ring(target.at, target.radius + 0.25, Tone.BAD))
        return list(dict.fromkeys(marks))

    def _gunsight(self, aim: Aim) -> list[Mark]:
        return [self._arc(aim.weapon, aim.shot.target), *(aim.sightline.marks() if aim.sightline else ())]

    def _arc(self, weapon: WeaponId, target: str) -> Zone:
        table, at, facing = (
            self.battle.setup.table,
            self.battle.at(weapon[0]),
            self.battle.models[weapon[0]].facing,
        )
        reach = min(range_against(self.battle, weapon, target), math.hypot(table.width, table.height))
        first, last = weapon_of(self.battle, weapon).arc.limits
        rim = [step(at, facing + angle, reach) for angle in range(int(first), int(last) + 1, 3)]
        sector = shapely.Polygon(rim[:-1] if last - first == 360 else [at, *rim])
        return Zone(sector.intersection(self.battle.terrain.outline), Tone.OWN)
