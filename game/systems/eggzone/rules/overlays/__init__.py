"""What can be laid over the table, to plan by. Each is worked out by the rules' own queries."""

from game.engine.ruleset import Overlay
from game.systems.eggzone.rules.overlays import drops, exposure, landings, threat, timetable

OVERLAYS = (
    Overlay("model", "Model sees", "Where this one model would see a tank.", exposure.model_sight, True),
    Overlay("squad", "Squad sees", "Where its squad would see a tank.", exposure.squad_sight, True),
    Overlay("exposure", "Seen by", "How many enemy models would see it at each spot.", exposure.exposure),
    Overlay("threat", "Threat", "How many enemies could move into range of it next turn.", threat.threat),
    Overlay("aa", "AA", "How many weapons could react to it in the air.", exposure.air_cover),
    Overlay("landing", "Landing", "Everywhere that it can land this turn.", landings.landings),
    Overlay("drop", "Drop", "Who could shoot its passengers if it unloaded here.", drops.drop_here, True),
    Overlay(
        "reach",
        "Turns to",
        "The first turn on which it can be at each objective and garrison.",
        timetable.overlay,
    ),
)
