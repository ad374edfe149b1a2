"""The goals and actions that a lesson in the army builder can use."""

from dataclasses import replace

from game.engine.verdict import Verdict
from game.systems.eggzone.rules.army import transport_assignment
from game.systems.eggzone.rules.army.army_limits import army_faults
from game.systems.eggzone.rules.army.army_list import Army, EntryPlace
from game.systems.eggzone.rules.army.transport_assignment import ArmyChange
from game.systems.eggzone.rules.house_rules import STANDARD
from game.teach.moment import NotApplicable
from game.teach.phrases import Phrasebook

ARMY_GOALS = Phrasebook[Verdict]("a goal for an army")
ARMY_ACTS = Phrasebook[ArmyChange]("an action in the builder")


@ARMY_GOALS.phrase("the army is legal[ under {words}]")
def _is_legal(army: Army, rule: str | None) -> Verdict:
    faults = [fault for fault in army_faults(army, STANDARD) if rule in (None, fault.rule)]
    return Verdict(False, faults[0].rule, faults[0].text) if faults else Verdict(True, "1.11", "It is legal")


@ARMY_GOALS.phrase("the army is at least {number} points")
def _costs_at_least(army: Army, least: float) -> Verdict:
    return Verdict(army.points >= least, "1.11", f"The army has {army.points} points, and needs {least:g}")


@ARMY_GOALS.phrase("the limit is {number}")
def _has_limit(army: Army, limit: float) -> Verdict:
    return Verdict(army.limit == limit, "1.11", f"The limit is {army.limit} points")


@ARMY_ACTS.phrase("set the limit to {number}")
def _set_limit(army: Army, limit: float) -> ArmyChange:
    return ArmyChange(replace(army, limit=max(int(limit), 1)), (0,))


@ARMY_ACTS.phrase("remove {words}")
def _remove(army: Army, name: str) -> ArmyChange:
    place = _find_entry(army, name)
    return ArmyChange(transport_assignment.remove_entry(army, place), place[:1])


@ARMY_ACTS.phrase("move {words} to {words}")
def _move(army: Army, name: str, battlegroup: str) -> ArmyChange:
    for i, group in enumerate(army.battlegroups):
        if group.name.casefold() == battlegroup.casefold():
            return transport_assignment.move_entry(army, _find_entry(army, name), i)
    raise NotApplicable(f"there is no battlegroup “{battlegroup}”")


def _find_entry(army: Army, name: str) -> EntryPlace:
    for place, entry in army.walk():
        if name.casefold() in entry.card.name.casefold():
            return place
    raise NotApplicable(f"the army has no “{name}”")
