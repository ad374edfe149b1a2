"""Applying damage to models and garrisons (3.4, 8.3).

These functions lower DP. Destroyed models and damaged garrisons are queued in the state, and `aftermath`
resolves them.
"""

from collections.abc import Sequence

from game.engine.announcements import end_roll
from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Dealt, Event, Removed, Wreck
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.damage import most_damaged_model
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import (
    ModelId,
    SquadId,
    TargetId,
    model_or_garrison,
)
from game.systems.eggzone.rules.steps.headlines import announce_losses, mishap
from game.systems.eggzone.rules.steps.play import Play

DamageShares = Sequence[tuple[ModelId, int]]
"""The models that some damage came from, each with its part of it."""


def apply_damage(play: Play, model: ModelId, damage: int, rule: str, by: DamageShares = ()) -> None:
    """Lower a model's DP, and queue it if it is destroyed. Damage never spills over to another (3.4).

    A passenger that is destroyed is removed at once. `rule` is the paragraph to log.
    """
    battle, before = play.now, play.now.models[model]
    name, dp_left = battle.name(model), max(before.dp - damage, 0)
    dealt = _attribute_damage(by, model, before.dp - dp_left)
    cause = None if dealt else mishap([model], rule)
    play.now = battle.with_model(model, dp=dp_left)
    if dp_left:
        text = f"{name} takes {damage} damage, {dp_left} DP left" if damage else f"{name} is unharmed"
        result = f"{damage} damage · {name} has {dp_left} DP left" if damage else f"No damage to {name}"
        play.log(Event(text, rule if damage else "", detail=True, dealt=dealt, result=result))
    elif before.at is None:
        text = f"Destroyed inside: {battle.names_with_cargo(model)}"
        play.log(Event(text, rule, detail=True, dealt=dealt, result=f"{name} destroyed", mishap=cause))
        play.now = play.now.without([model])
    elif before.dp:
        effect = _destruction(battle, model)
        result = f"{damage} damage · {name} {'shot down' if before.flying else 'destroyed'}"
        text = f"{name} is destroyed"
        play.log(Event(text, rule, detail=True, effect=effect, dealt=dealt, result=result, mishap=cause))
        play.now = play.now.replace(unresolved_losses=(*play.now.state.unresolved_losses, model))
    if not dp_left:
        announce_losses(play, battle, rule, ModelId(dealt[-1].by) if dealt else None)


def _destruction(battle: Battle, model: ModelId) -> Removed:
    """Return the effect that destroys a model. One in a building leaves no wreck to see."""
    unit, state = battle.unit(model), battle.models[model]
    is_indoors = state.inside is not None and garrisons.is_building(battle, state.inside)
    wreck = Wreck(unit.art, battle.side_of(model), unit.radius, state.facing, state.flying)
    return Removed((model,), state.at, unit.radius * 1.6, wreck=None if is_indoors else wreck)


def damage_squad(play: Play, squad: SquadId, damage: int, rule: str, by: ModelId | None = None) -> None:
    """Damage a squad's weakest base, and spill what is left over to the next (7.9.2, 7.9.4)."""
    while damage and play.now.on_table(squad):
        base = most_damaged_model(play.now, squad)
        taken = min(damage, play.now.models[base].dp)
        apply_damage(play, base, taken, rule, [(by, taken)] if by else ())
        damage -= taken


def damage_garrison(play: Play, garrison: int, damage: int, rule: str, by: DamageShares = ()) -> None:
    """Lower a garrison's DP, and queue it if it is occupied or destroyed (8.2, 8.3)."""
    battle, state = play.now, play.now.state
    if taken := min(damage, garrisons.dp_left(battle, garrison)):
        so_far = state.garrison_damage.get(garrison, 0)
        play.now = battle.replace(garrison_damage=state.garrison_damage | {garrison: so_far + taken})
        if garrisons.occupants(battle, garrison) or not garrisons.dp_left(play.now, garrison):
            queued = dict(state.unresolved_damage)  # a whole volley's masonry is rolled together
            queued[garrison] = queued.get(garrison, 0) + taken
            play.now = play.now.replace(unresolved_damage=tuple(queued.items()))
        left = garrisons.dp_left(play.now, garrison)
        text = f"{damage} damage to {garrisons.title(battle, garrison)}, {left} DP left"
        dealt = _attribute_damage(by, None, taken)
        play.log(Event(text, rule, detail=True, also=("8.3",), dealt=dealt, result=text))
    else:
        end_roll(play, f"No damage to {garrisons.title(battle, garrison)}")


def damage_target(play: Play, target: TargetId, by: DamageShares, rule: str) -> None:
    """Apply the sum of some shares of damage to a model or a garrison."""
    found = model_or_garrison(target)
    damage = sum(share for _, share in by)
    if isinstance(found, int):
        damage_garrison(play, found, damage, rule, by)
    else:
        apply_damage(play, found, damage, rule, by)


def _attribute_damage(by: DamageShares, target: ModelId | None, lost: int) -> tuple[Dealt, ...]:
    """Return who dealt the DP that were lost. They go to the shots in the order that those were rolled."""
    dealt = []
    for model, share in by:
        if amount := min(share, lost):
            dealt.append(Dealt(model, target, amount))
            lost -= amount
    return tuple(dealt)


async def choose_base(play: Play, squad: SquadId, damage: int, cause: str) -> ModelId:
    """Ask a squad's owner which base takes some damage. They are asked only if the bases differ."""
    battle = play.now
    base_by_kind = {
        (
            battle.models[model].dp,
            battle.models[model].away_from_wall,
            bool(battle.objectives_carried_by([model])),
            battle.is_commander(model),
        ): model
        for model in battle.on_table(squad)
    }
    options = []
    # The bases that would survive the damage are offered first.
    for kind in sorted(base_by_kind, key=lambda kind: (kind[0] <= damage, kind)):
        model = base_by_kind[kind]
        label = f"{battle.name(model)}, {battle.models[model].dp} DP"
        if battle.objectives_carried_by([model]):
            label += ", with the objective"
        options.append(Option(model, label, pieces=(model,)))
    prompt = Prompt(
        PromptKind.DAMAGED_BASE,
        battle.squads[squad].side,
        f"choose the base that takes {damage} damage from {cause}",
        subject=squad,
    )
    return ModelId((await Choose(prompt, options)).option)
