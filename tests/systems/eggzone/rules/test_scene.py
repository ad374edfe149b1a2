"""What the scene says of focal points and of command cards."""

import pytest

from game.bot.playout import make_players, play_out
from game.engine.dice import Dice
from game.systems.eggzone.rules.display.markers import markers
from game.systems.eggzone.rules.state.command_cards import CardEffect, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.state import Phase
from game.systems.eggzone.rules.steps.missions.focal_points import score_turn
from game.systems.eggzone.rules.steps.play import Play
from tests.systems.eggzone.staging import Stage

AT_ONCE = "repair", "strike", "demolish", "draw", "discard", "priority"


def holders_if_the_turn_ended(battle):
    score_turn(play := Play(battle, Dice(0), lambda count, purpose: ()))
    return list(play.now.state.loyalty)


def test_focal_points_are_shown_for_whoever_the_end_of_the_turn_would_give_them_to():
    seen = set()
    for seed in range(3):
        stage = Stage(focal_points=[(20, 24), (25, 24), (31, 24)]).terrain("building", 29, 22, 33, 26)
        stage.place("a", "Sabre", (21, 21)).place("a2", "Legionnaires", (30, 20))
        stage.place("b", "Invader", (23, 27)).place("b2", "Marauder", (27, 29))
        game = stage.start(turn=1, phase=Phase.PRIORITY).game
        for position in play_out(game, make_players(["random"] * 2, seed), thorough=False):
            points = list(markers(position.now))
            assert [point.expected_side for point in points] == holders_if_the_turn_ended(position.now)
            assert tuple(point.side for point in points) == position.now.state.loyalty
            seen |= {(point.side, point.expected_side) for point in points}
    assert any(holder != taker for holder, taker in seen)


@pytest.mark.parametrize(
    ("turn", "enemy", "model", "expected", "rule"),
    [
        (1, "Hunter", {}, (0, False), "9.4.3"),
        (2, "Hunter", {}, (1, False), "9.4.3"),
        (2, "Marauder", {}, (0, False), "9.4.2"),
        (2, "Marauder", {"flying": False}, (None, False), "9.4.5"),
    ],
)
def test_a_focal_point_says_why_it_would_change_hands_or_not(turn, enemy, model, expected, rule):
    stage = Stage(focal_points=[(24, 24)]).place("a", "Sabre", (5, 5)).place("b", enemy, (26, 24), **model)
    (point,) = stage.start(turn=turn, loyalty=(0,)).game.scene.markers
    assert (point.side, (point.expected_side, point.is_contested)) == (0, expected)
    assert f"({rule})" in point.outlook.explanation


def test_each_lasting_effect_of_a_card_has_its_own_badge_on_its_own_squad():
    kinds = [kind for kind in EffectKind if kind not in AT_ONCE]
    cards = [CardEffect("a", PrintedEffect(kind, 1, "friend"), "Boon") for kind in kinds]
    cards.append(CardEffect("b", PrintedEffect(EffectKind.MOVE, -2, "enemy"), "Mud"))
    stage = Stage().place("a", "Sabre", (5, 5)).place("b", "Hunter", (40, 40))
    tokens = stage.start(card_effects=tuple(cards)).game.scene.tokens
    assert len({effect.icon for effect in tokens["a.1"].effects if effect.is_helpful}) == len(kinds)
    assert [effect[1:] for effect in tokens["b.1"].effects] == [(False, "Mud: moves 2″ less this turn")]
