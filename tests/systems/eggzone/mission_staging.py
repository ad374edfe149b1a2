"""Tables for the tests of objectives and intel, with the marker or its building at (22, 22)."""

from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus
from tests.systems.eggzone.staging import Stage

HIDDEN = (Objective((22, 22)),)
LYING = (Objective((22, 22), ObjectiveStatus.LYING),)
INTEL = ((0, 0), (0, 1))


def field(mission=None, **options):
    return Stage(mission=mission or {"objectives": ((0.5, 0.5),)}, **options).place(
        "b9", "Sabre", (45, 45), group=9
    )


def town(kind="building", **rest):
    return field(**rest).terrain(kind, 20, 20, 24, 24)


def carried(*models, **rest):
    return tuple(
        Objective((22, 22), ObjectiveStatus.CARRIED, model, model.split(".")[0], **rest) for model in models
    )


def first(stage):
    return stage.now.state.objectives[0]


def recon(find="objective", name="Legionnaires", **rules):
    return town(mission={"intel": find}, **rules).indoors("a", name, 1)
