"""The overlays that a player can lay over the table to plan by. The rules' own queries work them out.

`OVERLAYS` lists them for the window. Rehearsal uses the same calculations.

- `exposure`: line of sight (3.2), and where AA weapons could react (5.5).
- `threat`: where the enemy could shoot next turn.
- `vantage`: what one weapon would see, from the places that it could move to.
- `landings`: where an aircraft can land (5.2, 5.3).
- `drops`: what passengers would face on disembarking (4.4).
- `timetable`: the first turn on which a squad can reach each objective and garrison.
- `flights`: the risk of a flight of several turns (5.5). It has no overlay of its own.
- `common`: the helpers that these share.
"""

from collections.abc import Callable

from game.engine.marks import Preview
from game.engine.ruleset import Overlay
from game.systems.eggzone.rules.overlays import drops, exposure, landings, threat, timetable
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId


def _overlay(
    overlay_id: str,
    title: str,
    explanation: str,
    show: Callable[[Battle, ModelId], Preview],
    follows: bool = False,
) -> Overlay[Battle]:
    return Overlay(
        overlay_id, title, explanation, lambda battle, piece: show(battle, ModelId(piece)), follows
    )


OVERLAYS: tuple[Overlay[Battle], ...] = (
    _overlay(
        "model", "Model sees", "Where this one model would see a tank.", exposure.model_sight_overlay, True
    ),
    _overlay("squad", "Squad sees", "Where its squad would see a tank.", exposure.squad_sight_overlay, True),
    _overlay(
        "exposure", "Seen by", "How many enemy models would see it at each spot.", exposure.seen_by_overlay
    ),
    Overlay(
        "threat",
        "Threat",
        "How many enemies could move and shoot it next turn.",
        lambda battle, piece: threat.threat_overlay(battle, ModelId(piece)),
        look_slowly=lambda battle, piece: threat.threat_overlay_slowly(battle, ModelId(piece)),
    ),
    _overlay("aa", "AA", "How many weapons could react to it in the air.", exposure.aa_overlay),
    _overlay("landing", "Landing", "Everywhere that it can land this turn.", landings.landing_overlay),
    _overlay("drop", "Drop", "Who could shoot its passengers if it unloaded here.", drops.drop_overlay, True),
    _overlay(
        "reach",
        "Turns to",
        "The first turn on which it can be at each objective and garrison.",
        timetable.timetable_overlay,
    ),
)
