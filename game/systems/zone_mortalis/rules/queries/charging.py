"""Who can be charged, what roll it would need, and the chance of that (Z6.1)."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product

from game.engine.dice import FACES
from game.engine.marks import Bar, Label, Mark, Report, Row, Stroke, Tone, percent
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.proposals.paths import Approach, Ways, shortest
from game.systems.skirmish.rules.state.squads import ENGAGED
from game.systems.zone_mortalis.rules.decisions.attacks import best_at
from game.systems.zone_mortalis.rules.display.attacks import expectation
from game.systems.zone_mortalis.rules.queries.movement import QUAKE, Charge
from game.systems.zone_mortalis.rules.queries.shooting import Overwatch
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.state.deck import Deck
from game.table.measure import TOLERANCE, Point, inches, within
from game.table.routes import Routes
from game.words import listed, says

RANGE = 12.0

_LOOK_AHEAD = 6.0  # past the range, so that a near miss can be given its distance


def may_charge(battle: Battle, unit: str) -> Verdict:
    name = battle.name(unit)
    if unit in battle.turn.advanced:
        return refused("Z4.2", f"{name} advanced, and cannot charge")
    if unit in battle.turn.fell_back:
        return refused("Z4.3", f"{name} fell back, and cannot charge")
    return refused("Z6.1", says(name, "is engaged already")) if battle.engaged_with(unit) else ALLOWED


def may_name(battle: Battle, unit: str, target: str) -> Verdict:
    """Within 12″, by the way that a model would walk round the walls."""
    name, foes = battle.name(target), list(battle.places_of(target))
    models = [own for own in battle.places_of(unit) if battle.section_of(own) in map(battle.section_of, foes)]
    if not models:
        return refused("Z6.1", says(name, "is behind a closed airlock"), math.inf, RANGE)
    models = [own for own in models if any(battle.gap(own, foe) <= RANGE + _LOOK_AHEAD for foe in foes)]
    way = shortest(
        battle, models, foes, lambda own: _round_the_walls(battle.deck, battle.radius(own), battle.at(own))
    )
    gap = way.length + ENGAGED if way else math.inf
    if within(gap, RANGE):
        return ALLOWED
    how_far = inches(gap, RANGE) if way else "too far"
    return refused(
        "Z6.1", says(name, f"is {how_far} away on foot, and a charge needs 12″ or less"), gap, RANGE
    )


def overwatch_of(battle: Battle, target: str, charger: str) -> Overwatch:
    return Overwatch(battle, target, charger, may_react=target not in battle.turn.were_charged)


class ChargeOdds:
    """Of one unit against the targets that it names, before any Overwatch."""

    def __init__(self, battle: Battle, unit: str, targets: Sequence[str]) -> None:
        self.battle, self.unit, self.targets = battle, unit, targets

    @cached_property
    def approach(self) -> Approach | None:
        """None if no roll would do."""
        charge = Charge(self.battle, self.unit, self.targets, 2 * max(FACES))
        return Ways(charge).engagement(charge.foes)

    @property
    def needed(self) -> int:
        """On 2D6."""
        if self.approach is None:
            return 13
        return max(math.ceil(self.approach.length - TOLERANCE) + QUAKE * self.battle.state.is_quaking, 2)

    @property
    def chance(self) -> float:
        return sum(sum(dice) >= self.needed for dice in product(FACES, repeat=2)) / 36

    def marks(self) -> tuple[Mark, ...]:
        if self.approach is None:
            return ()
        path, text = self.approach.path, f"Needs {self.needed}: {percent(self.chance)}"
        return Stroke(path, Tone.OWN, True, 2.5, is_arrow=True), Label(path[-1], text, Tone.OWN, 0.8)

    def report(self) -> Report:
        title = f"Charge {listed(map(self.battle.name, self.targets))}"
        summary = f"{percent(self.chance)} to get there." if self.chance else "No roll can get there."
        chart = Bar("falls short", 1 - self.chance), Bar("gets there", self.chance, decisive=True)
        return Report(title, summary, tuple(self._rows()), chart)

    def _rows(self) -> Iterator[Row]:
        battle = self.battle
        if self.approach is None:
            yield Row(
                "Other models bar the way. Naming an enemy lets you pass within 1″ of it",
                rule="Z6.1",
                tone=Tone.BAD,
            )
        else:
            yield Row("The way to within 1″", inches(self.approach.length), "Z6.1")
            yield from [Row("Hull quake", f"−{QUAKE}″", "Z8.3", tone=Tone.WARN)] * battle.state.is_quaking
            yield Row("Needed on 2D6", str(self.needed), "Z6.1", True)
        for target in self.targets:
            guns = overwatch_of(battle, target, self.unit)
            if not (shots := best_at(guns, self.unit)):
                yield Row(f"{battle.name(target)} cannot fire Overwatch", rule="Z6.2", tone=Tone.GOOD)
                continue
            yield Row(
                says(battle.name(target), f"fires first: {expectation(guns, shots, self.unit)}"),
                rule="Z6.2",
                tone=Tone.WARN,
            )
            yield from guns.preamble()


@lru_cache(maxsize=256)
def _round_the_walls(deck: Deck, radius: float, start: Point) -> Routes:
    return Routes(deck.space(radius), start, RANGE + _LOOK_AHEAD)
