"""What an order does, sorted out from its parts, for its words and its consequences."""

from functools import cached_property

from game.engine.answers import Moves
from game.match.orders.order import Order
from game.match.orders.wishes import Part
from game.systems.eggzone.orders.squads import pieces_of
from game.systems.eggzone.orders.transports.cargo import destinations_of
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries.movement.endings import Ending, Enter, ending_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId


class Deeds:
    """The deeds of an order that has at least one action. It may not be finished."""

    def __init__(self, order: Order) -> None:
        self.order = order
        self.before: Battle = order.actions[0].before.now
        self.after: Battle = order.after

    @cached_property
    def actor(self) -> SquadId:
        """The squad that is activated."""
        return self.subject_of(self.order.actions[0])

    @cached_property
    def unloaded(self) -> list[SquadId]:
        """The squads that the actor, or a transport inside it, lets out."""
        moves = (part for part in self.order.actions if isinstance(part.answer, Moves))
        squads = (
            self.subject_of(part) for part in moves if part.decision.prompt.kind is PromptKind.DISEMBARK
        )
        return [squad for squad in squads if squad != self.actor]

    @cached_property
    def loaded(self) -> list[SquadId]:
        """The squads that the actor takes aboard."""
        embarked = self.after.state.embarked
        return [squad for squad in embarked if squad not in (*self.before.state.embarked, self.actor)]

    @cached_property
    def entered(self) -> dict[SquadId, int]:
        """The garrison that each squad goes into, for those that go into one."""
        endings = {self.subject_of(part): ending_in(part) for part in self.order.actions if ending_in(part)}
        return {squad: ending.garrison for squad, ending in endings.items() if isinstance(ending, Enter)}

    @cached_property
    def main_squad(self) -> SquadId:
        """The squad that the order is about: the passengers, in a drop."""
        picked = self.before.setup.squad_by_model.get(ModelId(self.order.piece))
        meant = [*(destination.squad for destination in destinations_of(self.order)), picked]
        return next(
            (squad for squad in meant if squad and squad in self.unloaded), [self.actor, *self.unloaded][-1]
        )

    @cached_property
    def squads(self) -> tuple[SquadId, ...]:
        """All the squads that act, carry or are carried, with the main one first."""
        pieces = pieces_of(self.order)
        concerned = self.before.squads_of(model for model in self.before.models if model in pieces)
        carriers = self.after.squads_of(map(self.after.outermost_carrier, self.after.members(self.actor)))
        return tuple(dict.fromkeys([self.main_squad, *concerned, *self.loaded, *carriers]))

    def subject_of(self, part: Part) -> SquadId:
        """Return the squad that a part is about. For a transport's choice, that is the transport's."""
        battle, subject = self.before, part.decision.prompt.subject
        is_about_an_enemy = part.decision.prompt.kind is PromptKind.REACT
        if subject in battle.squads and not is_about_an_enemy:
            return SquadId(subject)
        model = ModelId(subject if subject in battle.models else self.order.piece)
        return battle.setup.squad_by_model[model]


def ending_in(part: Part) -> Ending | None:
    """Return how a part's move ends, or None if it is no ordinary move."""
    return ending_of(part.answer.finish) if isinstance(part.answer, Moves) else None
