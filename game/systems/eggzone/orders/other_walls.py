"""The enemies that a squad in a garrison could shoot from other places than those that its order takes."""

from collections.abc import Iterator

from game.engine.marks import Label
from game.match.orders.order import Order
from game.systems.eggzone.orders.firing_places import firing_places
from game.systems.eggzone.orders.garrisons import LEAVE, SHOOT_OUT, deciding_part
from game.systems.eggzone.rules.display.consequences.plan import Volley
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId


def volleys_from_other_walls(order: Order) -> Iterator[Volley | None]:
    """Yield the volley that a click would draft at each enemy squad that shows no chance yet.

    Yield None at each pause in the work.
    """
    part = deciding_part(order)
    if part is None or part.answer == LEAVE or not part.decision.check(SHOOT_OUT):
        return
    battle: Battle = part.before.now
    places = firing_places(battle, SquadId(part.decision.prompt.subject))
    marked = _squads_with_a_chance(order, battle)
    for enemy in battle.squads_of(battle.models_on_table(1 - order.start.side)):
        if enemy in marked:
            continue
        search = places.search_at(enemy)
        yield from search.rest()
        if stand := search.result:
            yield stand.volley


def _squads_with_a_chance(order: Order, battle: Battle) -> list[SquadId]:
    """Return the squads that the order's own volleys label with a chance."""
    labels = (mark for part in order.volleys for mark in part.preview.marks if isinstance(mark, Label))
    return battle.squads_of(ModelId(label.piece) for label in labels if label.piece in battle.models)
