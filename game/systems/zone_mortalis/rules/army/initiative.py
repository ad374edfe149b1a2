"""Each faction's initiative, which is the highest roll that allows it reaction fire (Z6.3)."""

DEFAULT_INITIATIVE = 3  # the initiative of any faction that is not listed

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
    return INITIATIVE.get(faction, DEFAULT_INITIATIVE)
