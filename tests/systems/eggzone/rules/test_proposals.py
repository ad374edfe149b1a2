"""What the game proposes, and what Enter takes, must not cost a player a drop or an activation."""

from itertools import combinations

import pytest

from game import new_game
from game.engine.decisions import Move
from game.table.measure import distance
from tests.systems.eggzone.staging import Stage


def likeliest(order, draft):
    return next(offer for offer in order.offers(draft) if offer.is_likely and offer.verdict)


def rows(order, goal):
    return [row.label for row in order.preview(order.steer(order.pieces[0], goal)).report.rows]


def two_ravens(*places):
    stage = Stage().place("a", "Raven Light", places[0]).place("a2", "Raven Light", places[1])
    return stage.place("a3", "Longbow", "a.1", "a2.1").place("b", "Hunter", (44, 44))


@pytest.mark.parametrize("goal", [(24, 3), (9, 11), (40, 2)])
def test_the_second_transport_of_a_shared_squad_is_proposed_where_the_squad_gets_out(goal):
    stage = two_ravens(None, None).start().pick("a")
    order = stage.game.decision
    stage.answer(likeliest(order, order.steer("a.1", goal)).answer)
    for _ in range(2):
        order = stage.game.decision
        stage.answer(likeliest(order, order.opening()).answer)
    assert stage.now.on_table("a3") == ["a3.1", "a3.2"]


def test_each_transport_of_a_shared_squad_is_told_what_it_depends_on():
    stage = two_ravens((10, 10), (10, 14)).start().pick("a")
    assert any(row.endswith("must stop too") for row in rows(stage.game.decision, (14, 10)))
    assert not any("too" in row or "none of" in row for row in rows(stage.game.decision, (32, 10)))
    order = stage.move((14, 10), finish="unload").game.decision
    drafts = [order.adjust(order.opening(), order.pieces[0], at) for at in ((14, 13), (14, 10.5), (30, 14))]
    warned = [any("none of" in row.label for row in order.preview(draft).report.rows) for draft in drafts]
    assert warned == [False, True, True]


def test_the_transports_of_a_shared_squad_are_proposed_the_same_way():
    stage = Stage([(8, 24), (40, 24)]).place("a", "Raven Light", None).place("a2", "Raven Light", None)
    stage.place("a3", "Longbow", "a.1", "a2.1").place("b", "Hunter", None).start().pick("a")
    for _ in range(2):
        order = stage.game.decision
        stage.answer(likeliest(order, order.opening()).answer)
    assert distance(stage.now.at("a.1"), stage.now.at("a2.1")) < 3


def test_an_army_that_takes_every_proposal_spreads_out_and_lands_only_artillery():
    game, stops = new_game(seed=3), ([], [])
    while game.now.state.turn < 2:
        order = game.decision
        if isinstance(order, Move) and order.prompt.key.startswith("bring on"):
            offer = likeliest(order, order.opening())
            has_longbows = order.prompt.title.endswith(("Raven A", "Raven B"))
            assert offer.id == ("unload" if has_longbows else "move"), order.prompt.title
            stops[order.prompt.side].append(offer.answer.routes[0].path[-1])
            game.answer(offer.answer)
        else:
            game.answer(order.default())
    assert all(max(distance(*pair) for pair in combinations(own, 2)) > 12 for own in stops)


@pytest.mark.parametrize(("has_acted", "finish"), [(False, "move"), (True, "load")])
def test_enter_loads_a_squad_only_if_that_costs_it_no_activation(has_acted, finish):
    stage = Stage().place("a", "Condor", (10, 10)).place("a2", "Sabre", (19, 9), (19, 11))
    stage.start(activated=("a2",) * has_acted)
    order = (stage if has_acted else stage.pick("a")).game.decision
    assert likeliest(order, order.steer("a.1", (16, 10))).id == finish
    (row,) = (own for own in rows(order, (16, 10)) if own.startswith("It can load"))
    assert ("in place of" in row) != has_acted


@pytest.mark.parametrize(("goal", "flown"), [(12.9, 12), (14.5, 14.5)])
def test_a_flight_snaps_back_to_a_half_move_only_from_close_by(goal, flown):
    stage = (
        Stage().place("a", "Marauder", (10, 10)).place("a2", "Hunter", "a.1").place("b", "Sabre", (44, 44))
    )
    (route,) = stage.start().game.decision.steer("a.1", (10 + goal, 10))
    assert route.path[-1][0] - 10 == pytest.approx(flown, abs=0.05)
