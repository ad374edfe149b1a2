"""The parts of a scene that every skirmish shows alike: its tokens and its roster."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.scene import GroupStatus, RoleWords, RosterGroup, RosterRow, Token
from game.systems.skirmish.rules.state.battle import AnyPosition
from game.systems.skirmish.rules.state.ids import ModelId, UnitId


class ModelKind(NamedTuple):
    """What the roster shows of a model. The models of a unit that are of one kind share a row."""

    name: str
    art: str
    role: RoleWords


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
    battle: AnyPosition, unit: UnitId, kind_of: Callable[[ModelId], ModelKind], note: str, is_set_up: bool
) -> RosterGroup:
    """Return a unit's entry in the roster, with a row for each kind of model.

    `note` goes on the first row. `is_set_up` marks the unit as done while the sides deploy. Every row has
    the short role of the commonest kind, since the unit has one name tag.
    """
    kinds, has_acted = dict[ModelKind, list[ModelId]](), unit in battle.turn.acted
    for model in battle.units[unit].models:
        kinds.setdefault(kind_of(model), []).append(model)
    living = {kind: [model for model in models if model in battle.models] for kind, models in kinds.items()}
    commonest = max(living, key=lambda kind: len(living[kind]))
    rows, lost = list[RosterRow](), list[RosterRow]()
    for kind, models in living.items():
        row = RosterRow(
            kind.name,
            tuple(models),
            note=note if models and not rows else "",
            spent=has_acted,
            art=kind.art,
            role=kind.role.words,
            short_role=commonest.role.short,
            full_strength=len(kinds[kind]),
            shows_count=len(models) > 1,
        )
        (rows if models else lost).append(row)
    status: GroupStatus
    if not rows:
        status = "lost"
    elif unit == battle.turn.active:
        status = "active"
    elif has_acted or is_set_up:
        status = "done"
    else:
        status = "ready"
    return RosterGroup(unit, battle.name(unit), status, tuple(rows), is_one_squad=True, lost=tuple(lost))
