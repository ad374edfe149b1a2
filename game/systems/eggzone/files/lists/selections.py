"""Reading squads from the tree of selections that BattleScribe and New Recruit keep.

A squad is a selection with its models below it, and their weapons and any commander below those.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from game.systems.eggzone.files.lists.mentions import Mention, ParsedList, ReportLine
from game.systems.eggzone.files.lists.names import UnitMatch, UnitNames, options_named, stems

_COMMANDER = re.compile(r"\bCV\s*([1-6])\b", re.IGNORECASE)
_CARDS = stems("Command Cards")
_BOOKKEEPING = {
    *map(stems, ("Configuration", "Commander Costs", "Auxiliary Costs", "Game Size", "Veteran Selection")),
    *map(stems, ("Warband Selection", "Transport Requirement", "Transport Req", "Drive On", "Holding")),
}
# Ways to arrive, and the kinds of hold to ride in, which Egg Zone settles in play.
_ARRANGEMENTS = {
    *map(stems, ("Infiltrating", "Flying on", "Deploying via Infestation", "Screamers or Spectre Skimtanks")),
    *map(stems, ("Bus", "Drill", "Infantry", "Tank", "Vehicle", "Wheel")),
}
# The second edition's famous commanders unlock these. Egg Zone fields the plain units.
_FORMATIONS = {
    *map(stems, ("Wade's Armoured Fist", "Ramses' Firesworn", "Helios Lightspear", "Apollo Swiftspear"))
}
_RENAMED = {
    stems("Salakhan's Fighters"): "Resistance Fighters",
    stems("Cavebreaker's Demolishers"): "Demolisher Shock Troops",
    stems("Cavebreaker's Slayers"): "Slayer Heavy Tank",
}
# A card rule gives these passengers for nothing, and the builders list them inside their host.
_FREE_PASSENGERS = {
    "Slayer Heavy Tank": "Razorworms",
    "Corruptor Hiveship": "Razorworms",
    "Carryhawk Tilt Carrier": "Resistance Veterans",
}


@dataclass
class Selection:
    """One thing that was picked in an army builder, and all that was picked for it."""

    name: str
    number: int | None = None  # None if a text export gives none
    children: list["Selection"] = field(default_factory=list)

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()


class SelectionReader:
    """A reader that turns one army's selections into mentions. Call `read` for each, and then `finish`."""

    def __init__(self, names: UnitNames) -> None:
        self._names = names
        self._army_wide: list[str] = []  # options that are picked once, under Configuration

    def knows(self, name: str) -> bool:
        """Return whether the builders have a selection of just this name at the top of a battlegroup."""
        key = stems(name)
        return bool(self._exact_match(name)) or key in _BOOKKEEPING or key in _FORMATIONS or key == _CARDS

    def read(self, selection: Selection, line: ReportLine) -> list[Mention]:
        """Return the squads in a selection that stands at the top of a battlegroup."""
        name, key = selection.name, stems(selection.name)
        if key in _BOOKKEEPING:
            line.matched.append("Bookkeeping")
            self._army_wide += [below.name for below in selection.walk()]
        elif key == _CARDS:
            line.guessed.append("Cards, left out: Egg Zone deals from a deck of its own")
        elif key not in _FORMATIONS and (match := self._exact_match(name) or self._near_match(name)):
            return self._read_squad(selection, match, line)
        elif key in _FORMATIONS or any(self._exact_match(child.name) for child in selection.children):
            line.guessed.append(f"“{name}” is passed over, and its units are taken as plain ones")
            return [squad for child in selection.children for squad in self.read(child, line)]
        else:
            line.unmatched.append(name)
            if faction := self._names.other_faction_with(name):
                line.advice.append(f"It is a {faction} unit")
        return []

    def finish(self, parsed: ParsedList) -> None:
        """Give each squad the options that were picked for the whole army."""
        for mention in (mention for section in parsed.sections for mention in section.mentions):
            for option in mention.card.options:
                if option.army_wide and option.name in self._army_wide and option.name not in mention.options:
                    mention.options.append(option.name)

    def _exact_match(self, name: str) -> UnitMatch | None:
        return self._names.find_exact(_RENAMED.get(stems(name), name))

    def _near_match(self, name: str) -> UnitMatch | None:
        """Match a name from older data, which may be short.

        It must hold the unit's short name, or a Behemoth could be taken for a unit that shares one word with
        it.
        """
        match = self._names.find(name)
        return match if match and stems(match.cards[0].short) <= stems(name) else None

    def _read_squad(self, selection: Selection, match: UnitMatch, line: ReportLine) -> list[Mention]:
        squad = Mention.of(match, selection.name, line)
        if stems(selection.name) in _RENAMED:
            line.guessed.append(f"“{selection.name}” is taken as plain {squad.card.name}")
        has_models = any(self._is_a_model(child, squad) for child in selection.children)
        squad.squads, squad.models = (selection.number or 1, None) if has_models else (1, selection.number)
        kit, others = list[Selection](), list[Mention]()
        self._read_children(selection, squad, kit, others)
        _take_options(kit, squad)
        return [squad, *others]

    def _read_children(
        self, parent: Selection, squad: Mention, kit: list[Selection], others: list[Mention]
    ) -> None:
        """Count the models below a selection, and gather its kit and any other squads."""
        for child in parent.children:
            other = self._names.find_exact(child.name)
            if is_bookkeeping(child.name):
                continue
            if commander := _COMMANDER.search(child.name):
                _give_commander(squad, int(commander[1]))
            elif self._is_a_model(child, squad):
                _add_models(squad, child.number or 1)
            elif other and _FREE_PASSENGERS.get(squad.card.name) == other.cards[0].name:
                squad.line.guessed.append(f"“{child.name}” is passed over: a card rule gives it for nothing")
                continue
            elif other and not other.options:
                others += self._read_squad(child, other, squad.line)
                continue
            elif stems(child.name) != stems("Commander"):
                kit.append(child)
            self._read_children(child, squad, kit, others)

    def _is_a_model(self, selection: Selection, squad: Mention) -> bool:
        """Return whether a selection is one of the squad's models.

        A famous commander's model has the name of the ordinary unit.
        """
        card = squad.card
        return stems(selection.name) in map(stems, (squad.words, card.name, card.base_unit_name, card.short))


def is_bookkeeping(name: str) -> bool:
    """Return whether something that is picked for a squad makes no difference to an Egg Zone army."""
    return stems(name) in _BOOKKEEPING or stems(name) in _ARRANGEMENTS


def _give_commander(squad: Mention, value: int) -> None:
    if squad.commander:
        squad.line.guessed.append(f"{squad.card.name} has two commanders, and keeps the better")
    if squad.card.famous is None:  # a famous one's card has it already
        squad.commander = max(squad.commander, value)


def _add_models(squad: Mention, number: int) -> None:
    """Add models to a squad. BattleScribe counts the models of all the copies of a squad together."""
    squad.models = (squad.models or 0) + (number // squad.squads if number % squad.squads == 0 else number)


def _take_options(kit: list[Selection], squad: Mention) -> None:
    """Take the options that the kit names. One choice may be named for several weapons, with commas."""
    card, choices = squad.card, []
    for item in kit:
        found = [options_named(card, part) for part in item.name.split(",")]
        if all(options is None for options in found):
            squad.line.guessed.append(f"“{item.name}” is passed over")
        choices += [(options, item.number or 1) for options in found if options][:1]
    filled = {option.group for option in card.options if option.name in squad.options}
    choices.sort(key=lambda choice: len(choice[0]))  # a weapon that fits either arm takes the one left free
    for options, _ in choices:
        option = next((option for option in options if option.group not in filled), options[0])
        filled.add(option.group)
        if option.name not in squad.options:
            squad.options.append(option.name)
    for option in (option for options, number in choices if number > 1 for option in options):
        if option.required and option.group not in filled:  # the same weapon on both arms
            filled.add(option.group)
            squad.options.append(option.name)
