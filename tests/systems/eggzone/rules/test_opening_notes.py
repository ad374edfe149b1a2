"""What the prompts say of the battlegroup that may not open a turn (1.15)."""

import pytest

from game.systems.eggzone.rules.queries.turn import barred_from_opening
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.staging import Stage


def two_groups_each():
    stage = Stage().place("a1", "Sabre", (4, 4)).place("a2", "Sabre", (10, 4), group=2)
    return stage.place("b1", "Hunter", (40, 44)).place("b2", "Hunter", (30, 44), group=2)


def last_groups():
    battle = two_groups_each().start().now
    return tuple(battle.squads[squad].battlegroup for squad in ("a2", "b2"))


@pytest.mark.parametrize(("turn", "is_told"), [(5, True), (6, False)])
def test_a_side_that_settles_its_last_battlegroup_is_told_what_follows(turn, is_told):
    stage = two_groups_each().start(phase=Phase.BATTLEGROUP, to_play=0, turn=turn)
    assert ("cannot open the next turn" in stage.game.decision.prompt.hint) == is_told


def test_the_side_with_priority_is_told_before_it_chooses_and_only_the_opener_is_barred():
    stage = two_groups_each().start((6, 1), phase=Phase.PRIORITY, turn=2, last_activated=last_groups())
    name = stage.now.setup.battlegroups[last_groups()[0]].name
    assert f"you cannot open with {name}" in stage.game.decision.prompt.hint
    assert barred_from_opening(stage.now, 0) == last_groups()[0]
    assert barred_from_opening(stage.now.replace(spent=last_groups()[:1]), 1) is None
