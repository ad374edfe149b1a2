"""Aim, and Shoot at one model (D5.3)."""

from collections.abc import Iterator
from functools import cached_property
from math import fsum

from game.engine.decisions import Option, Prompt
from game.engine.events import Event
from game.engine.marks import Label, Preview, Report, Row, Tone, percent
from game.engine.odds import Odds
from game.engine.verdict import ALLOWED, Verdict, refused
from game.engine.weapon_kinds import weapon_kind
from game.systems.deadzone.rules.actions.action import ModelAction
from game.systems.deadzone.rules.actions.menu import ActionMenu
from game.systems.deadzone.rules.army.forces import Skill, Stat, Trait, Weapon
from game.systems.deadzone.rules.drawing import layout, side_view
from game.systems.deadzone.rules.effects.damage import Damage, damage_bars
from game.systems.deadzone.rules.queries import sight
from game.systems.deadzone.rules.queries.dice import (
    Bonus,
    DiceTest,
    degree_of_success,
    dice_test_for,
    opposed_odds,
)
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.deadzone.rules.state.state import Action
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import Square

HOLD = "hold"

_AIM_DICE = 1
_SKILL_DICE = {Skill.SNIPER: 2, Skill.MARKSMAN: 1}


def weapons_for(battle: Battle, model: ModelId, action: Action) -> list[Weapon]:
    """Return the weapons with which a model can Shoot, or Blaze Away, whichever `action` is."""
    profile, barred = battle.profile(model), Trait.RAPID_FIRE if action is Action.SHOOT else Trait.SINGLE_SHOT
    return [weapon for weapon in profile.weapons if profile.shoot and barred not in weapon.traits]


def best_weapon(battle: Battle, model: ModelId, action: Action, at: Square) -> Weapon:
    """Return the weapon with most AP of those in range of a square.

    If none is in range, return the longest.
    """
    distance = battle.cubes.range(battle.squares[model], at)
    return max(
        weapons_for(battle, model, action), key=lambda weapon: (min(weapon.range, distance), weapon.ap)
    )


def is_in_cover(battle: Battle, square: Square, source: Square) -> bool:
    """Return whether a square has cover from another, by its terrain or by being higher (D5.3)."""
    return square in battle.cubes.cover or battle.cubes.levels[square] > battle.cubes.levels[source]


class Shoot(ModelAction):
    """Shoot is an attack on one enemy in sight. Doubling its score earns one free shot (D5.3)."""

    kind = Action.SHOOT
    target: ModelId

    def __init__(self, battle: Battle, model: ModelId, target: ModelId, is_free: bool = False) -> None:
        super().__init__(battle, model)
        self.target, self.is_free, self.end = target, is_free, battle.squares[target]
        self.id, self.label = f"shoot {target}", f"Shoot {battle.name(target)}"
        self.weapon = best_weapon(battle, model, self.kind, self.end)
        self.is_long = Trait.DELIBERATE in self.weapon.traits
        self.damage = Damage(battle, target, self.weapon.ap)

    def check_free_to_act(self) -> Verdict:
        return ALLOWED if self.is_free else super().check_free_to_act()

    def check(self) -> Verdict:
        return sight.check_range_and_sight(
            self.battle.cubes, self.start, self.end, self.weapon.range, is_area=False
        )

    @cached_property
    def tests(self) -> tuple[DiceTest, DiceTest]:
        """The shooter's Shoot test and the target's Survive test."""
        battle = self.battle
        attack = dice_test_for(battle, self.model, Stat.SHOOT, "D5.3", *self._bonuses())
        defence = dice_test_for(battle, self.target, Stat.SURVIVE, "D5.3")
        return attack, defence

    @cached_property
    def odds(self) -> Odds:
        """The chance of each amount of damage. The last entry is the chance of a kill."""
        return self.damage.odds(*self.tests)

    def preview(self) -> Preview:
        battle, (attack, defence) = self.battle, self.tests
        rows = list(attack.rows())
        if is_in_cover(battle, self.end, self.start):
            rows.append(Row("In cover, so not fully exposed", rule="D5.3", tone=Tone.WARN))
        rows += [*defence.rows(), *self.damage.rows()]
        if not self.is_free:
            doubling = fsum(opposed_odds(attack, defence, degree_of_success)[2:])
            rows.append(Row("Doubling earns a free shot", percent(doubling), "D5.3"))
        distance = battle.cubes.range(self.start, self.end)
        reach = f"{self.weapon.name}, at range {distance} of {self.weapon.range}. "
        label = Label(
            layout.place_of(battle, self.target), f"{percent(self.odds[-1])} to kill", Tone.OWN, 1.0
        )
        return Preview(
            (*layout.line_of_fire(battle, self.model, self.target), label),
            Report(
                self.label,
                reach + ("A free shot." if self.is_free else self.cost_text),
                tuple(rows),
                damage_bars(self.odds),
                side_view.of_sight(battle, self.start, self.end),
            ),
        )

    async def do(self, play: Play) -> None:
        battle, (attack, defence) = self.battle, self.tests
        text = f"{self.name} shoots at {battle.name(self.target)}"
        if self.is_free:
            text += ", for free"
        shot = layout.attack_on_model(battle, self.model, self.target, weapon_kind(self.weapon.name))
        play.log(Event(text, "D5.3", self.side, also=("D1.2", "D5.1"), effect=shot))
        ours, theirs = attack.roll(play, "Shoot", clears=True), defence.roll(play, "Shoot")
        if ours > theirs:
            self.damage.inflict(play, ours - theirs, self.model)
        else:
            play.log(Event("A miss", "D5.3", detail=True))
        if degree_of_success(ours, theirs) >= 2 and not (
            self.is_free or play.now.is_won or play.now.is_wiped_out
        ):
            await self._shoot_again(play)

    async def _shoot_again(self, play: Play) -> None:
        shots = shots_of(play.now, self.model, is_free=True)
        prompt = Prompt(
            PromptKind.FREE_SHOT,
            self.side,
            f"{self.name} doubled, and may Shoot once more",
            "Click any enemy in sight.",
            subject=self.model,
        )
        if shot := await ActionMenu(play.now, prompt, shots, Option(HOLD, "Hold fire", is_pass=True)).pick():
            await shot.do(play)

    def _bonuses(self) -> Iterator[Bonus]:
        battle, figures, levels = self.battle, self.battle.figures, self.battle.cubes.levels
        if not is_in_cover(battle, self.end, self.start):
            yield Bonus("Fully exposed", figures.exposed, "D5.3")
        if levels[self.start] > levels[self.end]:
            yield Bonus("From above", figures.higher, "D5.3")
        if Action.AIM in battle.turn.done and not self.is_free:
            yield Bonus("Aimed", _AIM_DICE, "D5.3")
        for skill, dice in _SKILL_DICE.items():
            if battle.has(self.model, skill):
                yield Bonus(skill.capitalize(), dice, "D5.3")


def shots_of(battle: Battle, model: ModelId, is_free: bool = False) -> list[Shoot]:
    """Return a model's shot at every enemy outside its cube, allowed or not, the deadliest first."""
    enemies = battle.enemy_models(battle.side_of(model)) if weapons_for(battle, model, Action.SHOOT) else []
    shots = (
        Shoot(battle, model, enemy, is_free)
        for enemy in enemies
        if battle.squares[enemy] != battle.squares[model]
    )
    return sorted(shots, key=lambda shot: shot.odds[0] - shot.odds[-1] if shot.verdict else 2)


class AimAction(ModelAction):
    """Aim is a short action that adds a die to the Shoot that follows it (D5.3)."""

    kind, id, label = Action.AIM, "aim", "Aim"

    def check(self) -> Verdict:
        shots = [shot for shot in shots_of(self.battle, self.model) if shot.verdict]
        if self.battle.turn.spent or (shots and all(shot.is_long for shot in shots)):
            return refused("D3.3", "There would be no time left to Shoot")
        return ALLOWED if shots else refused("D5.3", f"{self.name} has nothing to shoot at")

    def preview(self) -> Preview:
        return Preview(
            (), Report("Aim", self.cost_text, (Row("The Shoot that follows", f"+{_AIM_DICE} die", "D5.3"),))
        )

    async def do(self, play: Play) -> None:
        play.log(Event(f"{self.name} takes aim", "D5.3", self.side))
