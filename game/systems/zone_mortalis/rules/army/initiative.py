"""How quick each faction is to react (Z6.3)."""

UNLISTED = 3

_FACTIONS = {
    5: ("Adeptus Custodes", "Aeldari", "Drukhari", "Harlequins", "Ynnari"),
    4: (
        "Adeptus Astartes",
        "Heretic Astartes",
        "Tyranids",
        "Chaos Daemons",
        "The Inquisition",
        "Sisters of Silence",
    ),
    3: ("Astra Militarum", "Adeptus Mechanicus", "Adeptus Ministorum", "Genestealer Cults"),
    2: ("T’au Empire", "Orks", "Necrons"),
}
INITIATIVE = {faction: value for value, factions in _FACTIONS.items() for faction in factions}


def initiative(faction: str) -> int:
    return INITIATIVE.get(faction, UNLISTED)
