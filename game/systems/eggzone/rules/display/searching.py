"""The odds of a search for a hidden objective (9.2.1) or for intel (9.3.2), as parts of a report."""

from game.engine.dice import FACES
from game.engine.marks import Bar, Row
from game.systems.eggzone.rules.army.attack import Modifier
from game.systems.eggzone.rules.queries.missions.searching import INTEL_BOMB, INTEL_FIND, intel_result
from game.words import with_sign


def intel_chart(bonus: int) -> tuple[Bar, ...]:
    """Return the chance of each result of a search for intel, with `bonus` added to the roll."""
    results = [intel_result(face, bonus) for face in FACES]
    bombs, finds = results.count(INTEL_BOMB) / 6, results.count(INTEL_FIND) / 6
    return Bar("a bomb too", bombs, True), Bar("just intel", 1 - bombs - finds), Bar("a find too", finds)


def modifier_rows(modifiers: list[Modifier]) -> list[Row]:
    return [Row(label, with_sign(value), rule) for label, value, rule in modifiers]
