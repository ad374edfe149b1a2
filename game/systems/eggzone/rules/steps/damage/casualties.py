"""Taking damage. What follows from it waits in the state, for `aftermath` to resolve."""

from collections.abc import Sequence

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Dealt, Event, Removed
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.damage import weakest
from game.systems.eggzone.rules.state.ids import (
    ModelId,
    SquadId,
    TargetId,
    model_or_garrison,
)
from game.systems.eggzone.rules.steps.play import Play

Shares = Sequence[tuple[ModelId, int]]
"""The models that some damage came from, each with its part of it."""


def harm(play: Play, model: ModelId, damage: int, rule: str, by: Shares = ()) -> None:
    """Damage never spills over to another model (3.4)."""
    battle, now = play.now, play.now.models[model]
    name, left = battle.name(model), max(now.dp - damage, 0)
    play.now, dealt = battle.with_model(model, dp=left), _credited(by, model, now.dp - left)
    if left:
        text = f"{name} takes {damage} damage, {left} DP left" if damage else f"{name} is unharmed"
        play.log(Event(text, rule if damage else "", detail=True, dealt=dealt))
    elif now.at is None:
        play.log(Event(f"Destroyed inside: {battle.names_with_cargo(model)}", rule, detail=True, dealt=dealt))
        play.now = play.now.without([model])
    elif now.dp:
        effect = Removed((model,), now.at, battle.unit(model).radius * 1.6)
        play.log(Event(f"{name} is destroyed", rule, detail=True, effect=effect, dealt=dealt))
        play.now = play.now.replace(fallen=(*play.now.state.fallen, model))


def harm_squad(play: Play, squad: SquadId, damage: int, rule: str, by: ModelId | None = None) -> None:
    """7.9.2, 7.9.4: damage that does spill over, from base to base."""
    while damage and play.now.on_table(squad):
        base = weakest(play.now, squad)
        taken = min(damage, play.now.models[base].dp)
        harm(play, base, taken, rule, [(by, taken)] if by else ())
        damage -= taken


def harm_garrison(play: Play, garrison: int, damage: int, rule: str, by: Shares = ()) -> None:
    battle, state = play.now, play.now.state
    if taken := min(damage, garrisons.dp_left(battle, garrison)):
        so_far = state.garrison_damage.get(garrison, 0)
        play.now = battle.replace(garrison_damage=state.garrison_damage | {garrison: so_far + taken})
        if garrisons.occupants(battle, garrison) or not garrisons.dp_left(play.now, garrison):
            play.now = play.now.replace(shaken=(*state.shaken, (garrison, taken)))
        left = garrisons.dp_left(play.now, garrison)
        text = f"{damage} damage to {garrisons.title(battle, garrison)}, {left} DP left"
        play.log(Event(text, rule, detail=True, also=("8.3",), dealt=_credited(by, None, taken)))


def harm_target(play: Play, target: TargetId, by: Shares, rule: str) -> None:
    found = model_or_garrison(target)
    damage = sum(share for _, share in by)
    if isinstance(found, int):
        harm_garrison(play, found, damage, rule, by)
    else:
        harm(play, found, damage, rule, by)


def _credited(by: Shares, target: ModelId | None, lost: int) -> tuple[Dealt, ...]:
    """The DP that were really lost go to the shots in the order that they were rolled."""
    dealt = []
    for model, share in by:
        if amount := min(share, lost):
            dealt.append(Dealt(model, target, amount))
            lost -= amount
    return tuple(dealt)


async def choose_base(play: Play, squad: SquadId, damage: int, cause: str) -> ModelId:
    """The owner's pick of a base to take damage. They are asked only where the bases differ."""
    battle = play.now
    kinds = {
        (
            battle.models[model].dp,
            battle.models[model].hidden,
            bool(battle.carried_by([model])),
            battle.commands(model),
        ): model
        for model in battle.on_table(squad)
    }
    options = [
        Option(model, f"{battle.name(model)}, {dp} DP" + ", with the objective" * carries, pieces=(model,))
        for (dp, _, carries, _), model in sorted(
            kinds.items(), key=lambda kind: (kind[0][0] <= damage, kind[0])
        )
    ]
    prompt = Prompt(
        PromptKind.DAMAGED_BASE,
        battle.squads[squad].side,
        f"choose the base that takes {damage} damage from {cause}",
        subject=squad,
    )
    return ModelId((await Choose(prompt, options)).option)
