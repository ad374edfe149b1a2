"""The parts of a scene that every skirmish shows alike: its tokens and its roster."""

from collections.abc import Callable

from game.engine.scene import GroupStatus, RosterGroup, RosterRow, Token
from game.systems.skirmish.rules.state.battle import AnyPosition
from game.systems.skirmish.rules.state.ids import ModelId, UnitId


def token(battle: AnyPosition, model: ModelId, art: str) -> Token:
    figure, soldier = battle.models[model], battle.soldiers[model]
    return Token(
        id=model,
        side=soldier.side,
        art=art,
        radius=soldier.radius,
        at=figure.at,
        facing=figure.facing,
        health=(figure.wounds, soldier.wounds),
        spent=soldier.unit in battle.turn.acted,
        active=soldier.unit == battle.turn.active,
    )


def roster_group(
    battle: AnyPosition, unit: UnitId, kind_of: Callable[[ModelId], str], note: str, is_set_up: bool
) -> RosterGroup:
    """A row for each kind of model. While the sides deploy, a unit is done once it is set up."""
    kinds, has_acted = dict[str, list[ModelId]](), unit in battle.turn.acted
    for model in battle.members(unit):
        kinds.setdefault(kind_of(model), []).append(model)
    rows = tuple(
        RosterRow(kind + f" ×{len(own)}" * (len(own) > 1), tuple(own), note=note * (not i), spent=has_acted)
        for i, (kind, own) in enumerate(kinds.items())
    )
    waiting: GroupStatus = "done" if has_acted or is_set_up else "ready"
    status: GroupStatus = "lost" if not kinds else "active" if unit == battle.turn.active else waiting
    return RosterGroup(unit, battle.name(unit), status, rows, is_one_squad=True)
