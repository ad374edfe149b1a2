"""From a margin of successes to injury or death (D5.5)."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from operator import sub

from game.engine.events import Dealt, Event, Stakes
from game.engine.marks import Bar, Row
from game.engine.odds import Odds, binomial, capped, mixed
from game.engine.rolls import roll_for
from game.systems.deadzone.rules.army.forces import Skill
from game.systems.deadzone.rules.queries.dice import SIDES, Test, gathered, pairs
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.roster import unit_of
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.steps.casualties import note_if_destroyed, remove

_TOUGHNESS = {Skill.TOUGH: 1, Skill.REALLY_TOUGH: 2}
_SHIELD_DICE, _SHIELD_NEEDS = 3, 6


@dataclass(frozen=True)
class Harm:
    """What stands between one attack and its victim."""

    battle: Battle
    victim: ModelId
    ap: int = 0

    @cached_property
    def armour(self) -> int:
        return max(self.battle.profile(self.victim).armour - self.ap, 0)

    @cached_property
    def toughness(self) -> int:
        return max(
            (own for skill, own in _TOUGHNESS.items() if self.battle.has(self.victim, skill)), default=0
        )

    def rows(self) -> Iterator[Row]:
        armour = self.battle.profile(self.victim).armour
        if armour:
            yield Row(
                f"Armour {armour}" + f", less AP {self.ap}" * bool(self.ap), f"stops {self.armour}", "D5.5"
            )
        if self.toughness:
            yield Row("Tough" if self.toughness == 1 else "Really tough", f"stops {self.toughness}", "D5.5")
        if self.battle.has(self.victim, Skill.SHIELD):
            yield Row(f"Shield: {_SHIELD_DICE} dice", f"each {_SHIELD_NEEDS}+ stops 1", "D5.5")

    def odds(self, attack: Test, defence: Test, margin: Callable[[int, int], int] = sub) -> Odds:
        """Of the damage, up to what kills. `margin` gives that from the two scores."""
        return self.of_margins(
            (chance, margin(ours, theirs)) for chance, ours, theirs in pairs(attack, defence)
        )

    def of_margins(self, margins: Iterable[tuple[float, int]]) -> Odds:
        left = self.battle.models[self.victim].wounds
        through = gathered((chance, self._through(margin)) for chance, margin in margins)
        dice, chance = (
            _SHIELD_DICE * self.battle.has(self.victim, Skill.SHIELD),
            (SIDES + 1 - _SHIELD_NEEDS) / SIDES,
        )
        cases = [
            (binomial(dice, stopped, chance), (fsum(through[: stopped + 1]), *through[stopped + 1 :]))
            for stopped in range(dice + 1)
        ]
        return capped(mixed(cases), left)

    def inflict(self, play: Play, margin: int, by: ModelId | None) -> None:
        battle, name, damage = play.now, play.now.name(self.victim), self._through(margin)
        if damage and battle.has(self.victim, Skill.SHIELD):
            stakes = Stakes(battle.side_of(self.victim), "Shields")
            damage -= roll_for(
                play, _SHIELD_DICE, _SHIELD_NEEDS, f"Shield on {_SHIELD_NEEDS}+", "D5.5", stakes=stakes
            )
        if damage <= 0:
            play.log(Event(f"{name} shrugs off a margin of {margin}", "D5.5", detail=True))
            return
        left = battle.models[self.victim].wounds
        dealt = (Dealt(by, self.victim, min(damage, left)),) if by else ()
        fate = "injured" if damage < left else "killed"
        play.log(
            Event(
                f"A margin of {margin} does {damage} damage: {name} is {fate}",
                "D5.5",
                detail=True,
                dealt=dealt,
            )
        )
        if damage < left:
            play.now = battle.with_model(self.victim, wounds=left - damage)
        else:
            remove(play, self.victim)
            note_if_destroyed(play, unit_of(self.victim))

    def _through(self, margin: int) -> int:
        return max(margin - self.armour - self.toughness, 0)


def fates(damage: Odds) -> tuple[Bar, ...]:
    injured = [Bar("injured", fsum(damage[1:-1]))] * (len(damage) > 2)
    return Bar("unharmed", damage[0]), *injured, Bar("killed", damage[-1], decisive=True)
