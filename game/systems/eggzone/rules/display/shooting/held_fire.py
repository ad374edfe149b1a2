"""The report that says why a proposed volley leaves some weapons out."""

from collections.abc import Mapping

from game.engine.marks import Report, Row
from game.systems.eggzone.rules.proposals.shooting.holding_fire import LaterUse
from game.systems.eggzone.rules.queries.shooting.weapons import weapon_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import WeaponRef


def why_kept(battle: Battle, kept: Mapping[WeaponRef, LaterUse]) -> str:
    """Return a sentence on the best reason to hold some weapons' fire, or "" if there are none."""
    if not kept:
        return ""
    weapon = max(kept, key=kept.__getitem__)
    return f"The {weapon_of(battle, weapon).name} is better kept {kept[weapon].text} ({kept[weapon].rule})."


def held_fire_report(reason: str, if_fired: Report | None) -> Report:
    """Return the report on holding fire: the reason, and then the odds of firing all the same."""
    if if_fired is None:
        return Report("Better to hold fire", reason)
    rows = Row("If you fire anyway", strong=True), *if_fired.rows
    return Report("Better to hold fire", reason, rows, if_fired.chart, sections=if_fired.sections)
