"""From a margin of successes to injury or death (D5.5)."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from operator import sub

from game.engine.events import Dealt, Event, Stakes
from game.engine.marks import Bar, Row
from game.engine.odds import Odds, binomial, cap_odds, mixture_of
from game.engine.rolls import roll_for
from game.systems.deadzone.rules.army.forces import Skill
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.queries.dice import SIDES, DiceTest, pairs, sum_odds
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.roster import unit_of
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.steps.casualties import log_if_destroyed, slay_model

_TOUGHNESS = {Skill.TOUGH: 1, Skill.REALLY_TOUGH: 2}
_SHIELD_DICE, _SHIELD_NEEDS = 3, 6


@dataclass(frozen=True)
class Damage:
    """Works out the damage that an attack does to one victim, after armour, toughness and a shield.

    `odds` predicts it, `rows` explains it, and `inflict` applies it. All start from the margin, which is the
    attacker's successes less the victim's.
    """

    battle: Battle
    victim: ModelId
    ap: int = 0

    @cached_property
    def armour(self) -> int:
        """The victim's armour, less the attack's AP."""
        return max(self.battle.profile(self.victim).armour - self.ap, 0)

    @cached_property
    def toughness(self) -> int:
        return max(
            (amount for skill, amount in _TOUGHNESS.items() if self.battle.has(self.victim, skill)), default=0
        )

    def rows(self) -> Iterator[Row]:
        armour = self.battle.profile(self.victim).armour
        if armour:
            label = f"Armour {armour}, less AP {self.ap}" if self.ap else f"Armour {armour}"
            yield Row(label, f"stops {self.armour}", "D5.5")
        if self.toughness:
            yield Row("Tough" if self.toughness == 1 else "Really tough", f"stops {self.toughness}", "D5.5")
        if self.battle.has(self.victim, Skill.SHIELD):
            yield Row(f"Shield: {_SHIELD_DICE} dice", f"each {_SHIELD_NEEDS}+ stops 1", "D5.5")

    def odds(self, attack: DiceTest, defence: DiceTest, margin: Callable[[int, int], int] = sub) -> Odds:
        """Return the odds of each amount of damage, up to what kills.

        `margin` gives the margin for two scores.
        """
        return self.odds_from_margins(
            (chance, margin(ours, theirs)) for chance, ours, theirs in pairs(attack, defence)
        )

    def odds_from_margins(self, margins: Iterable[tuple[float, int]]) -> Odds:
        """Return the odds of each amount of damage, up to what kills, from pairs of a chance and a margin."""
        wounds_left = self.battle.models[self.victim].wounds
        unshielded = sum_odds((chance, self._after_armour(margin)) for chance, margin in margins)
        dice = _SHIELD_DICE if self.battle.has(self.victim, Skill.SHIELD) else 0
        chance = (SIDES + 1 - _SHIELD_NEEDS) / SIDES
        cases = [
            (binomial(dice, stopped, chance), (fsum(unshielded[: stopped + 1]), *unshielded[stopped + 1 :]))
            for stopped in range(dice + 1)
        ]
        return cap_odds(mixture_of(cases), wounds_left)

    def inflict(self, play: Play, margin: int, by: ModelId | None) -> None:
        """Roll any shield, then injure or kill the victim with the damage that is left."""
        battle, name, damage = play.now, play.now.name(self.victim), self._after_armour(margin)
        if damage and battle.has(self.victim, Skill.SHIELD):
            stakes = Stakes(battle.side_of(self.victim), "Shields")
            damage -= roll_for(
                play, _SHIELD_DICE, _SHIELD_NEEDS, f"Shield on {_SHIELD_NEEDS}+", "D5.5", stakes=stakes
            )
        if damage <= 0:
            play.log(Event(f"{name} shrugs off a margin of {margin}", "D5.5", detail=True))
            return
        wounds_left = battle.models[self.victim].wounds
        dealt = (Dealt(by, self.victim, min(damage, wounds_left)),) if by else ()
        outcome = "injured" if damage < wounds_left else "killed"
        play.log(
            Event(
                f"A margin of {margin} does {damage} damage: {name} is {outcome}",
                "D5.5",
                detail=True,
                dealt=dealt,
            )
        )
        if damage < wounds_left:
            play.now = battle.with_model(self.victim, wounds=wounds_left - damage)
        else:
            slay_model(play, self.victim, layout.place_of(battle, self.victim))
            log_if_destroyed(play, unit_of(self.victim))

    def _after_armour(self, margin: int) -> int:
        return max(margin - self.armour - self.toughness, 0)


def damage_bars(damage: Odds) -> tuple[Bar, ...]:
    """Return the bars of a chart of damage: unharmed, injured (if that is possible) and killed."""
    bars = [Bar("unharmed", damage[0])]
    if len(damage) > 2:
        bars.append(Bar("injured", fsum(damage[1:-1])))
    bars.append(Bar("killed", damage[-1], decisive=True))
    return tuple(bars)
