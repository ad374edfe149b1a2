"""Which squad an order is for, and which is offered next."""

from collections.abc import Iterable
from typing import Any

from game.engine.decisions import Decision, Option
from game.engine.verdict import Verdict, refused
from game.match.orders.order import Order
from game.systems.eggzone.orders.idle import has_nothing_to_do
from game.systems.eggzone.rules.decisions.battlegroup import BattlegroupDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.proposals.turn_order import Rank, rank_of
from game.systems.eggzone.rules.queries.gates import gates_to_stop_for
from game.systems.eggzone.rules.queries.turn import can_activate
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.words import with_verb


def next_piece(decision: Decision[Any], battle: Battle) -> str | None:
    """Return a model of the squad that is acting, or else of the one that had best act next."""
    if isinstance(decision, BattlegroupDecision):
        groups = decision.groups
        squads = battle.squads_in(groups[0]) if len(groups) == 1 else []
        squads = _first_to_act(battle, [squad for squad in squads if can_activate(battle, squad)])
    elif decision.prompt.kind is PromptKind.SQUAD:
        squads = [SquadId(option.id) for option in decision.options if option.verdict and not option.is_pass]
        squads = _first_to_act(battle, squads)
    else:
        squads = _own(battle, decision.prompt.side, [*battle.state.active_squads, decision.prompt.subject])
    return next((model for squad in squads for model in battle.members(squad)), None)


def _first_to_act(battle: Battle, squads: list[SquadId]) -> list[SquadId]:
    """Return a list of just the squad that had best act next. Idle ones go after the busy, bar passengers."""
    ranked = sorted(squads, key=lambda squad: rank_of(battle, squad))
    afoot = (squad for squad in ranked if rank_of(battle, squad) is not Rank.PASSENGER)
    busy = next((squad for squad in afoot if not has_nothing_to_do(battle, squad)), None)
    return [busy] if busy else ranked[:1]


def _own(battle: Battle, side: int, ids: Iterable[str]) -> list[SquadId]:
    """Return those of some ids that are a side's squads. In an interception, an enemy squad is active too."""
    squads = map(SquadId, ids)
    return [squad for squad in squads if squad in battle.squads and battle.squads[squad].side == side]


def option_for(decision: Decision[Any], battle: Battle, piece: str) -> Option | None:
    """Return the option for a model's squad. For a passenger that cannot act yet, it is its transport's."""
    options = [option for option in decision.options if piece in option.pieces]
    carrier = _carrier_of(battle, ModelId(piece)) if piece in battle.models else None
    if carrier and not any(option.verdict for option in options):
        by_carrier = option_for(decision, battle, carrier)
        if by_carrier and by_carrier.verdict:
            return by_carrier
    return next(iter(options), None)


def _carrier_of(battle: Battle, model: ModelId) -> ModelId | None:
    """Return the transport that a model is in, or if it is in holding, a gate that could let it out."""
    if battle.models[model].in_holding:
        return next(iter(gates_to_stop_for(battle, battle.models[model].squad)), None)
    return battle.models[model].aboard


def pieces_of(order: Order) -> set[str]:
    """Return the models of the squads that an order activates, and all that ride in them."""
    if not order.actions:
        return {order.piece}
    battle: Battle = order.actions[0].before.now
    subjects = [SquadId(part.decision.prompt.subject) for part in order.actions]
    squads = _own(battle, order.start.side, [*battle.state.active_squads, *subjects])
    models = {model for squad in squads for model in battle.members(squad)}
    riding = {
        model for model in battle.living_models(order.start.side) if battle.outermost_carrier(model) in models
    }
    return {*models, *riding}


def why_not(battle: Battle, piece: str) -> Verdict:
    """Return why a model's squad cannot be given the next order."""
    if piece not in battle.models:
        return refused("1.9", "Pick one of your squads")
    squad = battle.models[ModelId(piece)].squad
    name, group, active = battle.squad_name(squad), battle.squads[squad].battlegroup, battle.state.battlegroup
    title = battle.setup.battlegroups[group].name
    if battle.squads[squad].side != battle.state.to_play:
        return refused("1.15", with_verb(name, "belongs to the enemy. Pick one of your own squads"))
    if not (verdict := can_activate(battle, squad)):
        return verdict
    if group != active and group in battle.state.spent:
        return refused("1.15", with_verb(name, f"belongs to {title}, which has already gone this turn"))
    if group != active:
        return refused(
            "1.15",
            with_verb(name, f"belongs to {title}. One battlegroup goes at a time: finish this one first"),
        )
    acting = " and ".join(map(battle.squad_name, battle.state.active_squads))
    return refused("1.9", f"{acting} must finish before {name} can act")
