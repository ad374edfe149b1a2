"""The parts of a scene that every skirmish shows alike: its tokens and its roster."""

from collections.abc import Callable

from game.engine.scene import GroupStatus, RosterGroup, RosterRow, Token
from game.systems.skirmish.rules.state.battle import AnyPosition
from game.systems.skirmish.rules.state.ids import ModelId, UnitId


def token(battle: AnyPosition, model: ModelId, art: str) -> Token:
    """Return the token that shows a model on the table."""
    model_state, soldier = battle.models[model], battle.soldiers[model]
    return Token(
        id=model,
        side=soldier.side,
        art=art,
        radius=soldier.radius,
        at=model_state.at,
        facing=model_state.facing,
        health=(model_state.wounds, soldier.wounds),
        spent=soldier.unit in battle.turn.acted,
        active=soldier.unit == battle.turn.active,
    )


def roster_group(
    battle: AnyPosition, unit: UnitId, kind_of: Callable[[ModelId], str], note: str, is_set_up: bool
) -> RosterGroup:
    """Return a unit's entry in the roster, with a row for each kind of model.

    `note` goes on the first row. `is_set_up` marks the unit as done while the sides deploy.
    """
    kinds, has_acted = dict[str, list[ModelId]](), unit in battle.turn.acted
    for model in battle.members(unit):
        kinds.setdefault(kind_of(model), []).append(model)
    rows: list[RosterRow] = []
    for kind, models in kinds.items():
        label = f"{kind} ×{len(models)}" if len(models) > 1 else kind
        rows.append(RosterRow(label, tuple(models), note="" if rows else note, spent=has_acted))
    status: GroupStatus
    if not kinds:
        status = "lost"
    elif unit == battle.turn.active:
        status = "active"
    elif has_acted or is_set_up:
        status = "done"
    else:
        status = "ready"
    return RosterGroup(unit, battle.name(unit), status, tuple(rows), is_one_squad=True)
