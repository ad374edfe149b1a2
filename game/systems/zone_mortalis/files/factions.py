"""Matching a faction's name to the initiative table (Z6.3)."""

import difflib
import re

from game.systems.zone_mortalis.rules.army.initiative import DEFAULT_INITIATIVE, INITIATIVE

_ALSO_KNOWN_AS = {
    "Adeptus Astartes": ("Space Marines", "Astartes"),
    "Adeptus Custodes": ("Custodes",),
    "Adeptus Ministorum": ("Adepta Sororitas", "Sisters of Battle"),
    "Aeldari": ("Eldar", "Craftworlds", "Asuryani"),
    "Astra Militarum": ("Imperial Guard",),
    "Chaos Daemons": ("Chaos Demons", "Daemons", "Demons"),
    "Drukhari": ("Dark Eldar",),
    "Genestealer Cults": ("Genstealer cult",),
    "Heretic Astartes": ("Chaos Space Marines",),
    "T’au Empire": ("Tau",),
}


def _key(name: str) -> str:
    return re.sub(r"^the |[\W_\u02bc]", "", name.strip().casefold()).removesuffix("s")


_FACTIONS = {
    _key(name): faction for faction in INITIATIVE for name in (faction, *_ALSO_KNOWN_AS.get(faction, ()))
}


def faction_named(name: str) -> str:
    """Return a faction's name as the table spells it. A faction that the table lacks keeps its name."""
    return _FACTIONS.get(_key(name), " ".join(name.split()))


def faction_warning(faction: str) -> str:
    """Return a warning if a faction is not in the table, or else "". That is legal, but may be a typo."""
    if faction in INITIATIVE:
        return ""
    close = difflib.get_close_matches(_key(faction), _FACTIONS, 1, 0.7)
    advice = f" Did you mean “{_FACTIONS[close[0]]}”?" if close else ""
    outcome = f"so it has initiative {DEFAULT_INITIATIVE} (Z6.3)"
    return f"“{faction}” is not in the initiative table, {outcome}.{advice}"
