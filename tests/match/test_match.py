"""A match played with no window. The computer's tactics are scripted."""

from concurrent.futures import Future
from pathlib import Path

import pytest

import game.ui
from game import load_game
from game.bot.advice import Advice, Strength
from game.bot.thinker import Thinker
from game.engine.answers import Moves, Pick, Route
from game.engine.game import StandingOrder
from game.engine.players import PERSON, TWO_PEOPLE, Computer
from game.engine.verdict import IllegalAnswer
from game.match.autosave import Autosave
from game.match.match import Match
from game.match.view import view_for
from game.systems.eggzone.files.house import standard_data
from tests.systems.eggzone.staging import Stage

COMPUTER = Computer(Strength.NORMAL)
REASON = "Because I say so."
DRIVE = Moves((Route("a.1", ((10, 10), (13, 10)), 90),), "move")


class Script(Thinker):
    """It always advises the answer that it was given."""

    def __init__(self, answer=None):
        super().__init__()
        self.answer = answer

    def submit(self, briefing, bot):
        future = Future()
        future.set_result(Advice(self.answer, REASON))
        return future


def duel(deck=(), **state):
    return Stage(deck=deck).place("a", "Sabre", (10, 10)).place("b", "Hunter", (20, 10)).start(**state)


def card_game(first=("Staff Work",), second=("Staff Work",)):
    """The first side is asked to play a card. Each hand holds the cards named."""
    deck = standard_data().deck
    hands = tuple(
        tuple([card.name for card in deck].index(name) for name in names) for names in (first, second)
    )
    return duel(deck, phase="cards", sides_to_handle_cards=(0, 1), hands=hands)


def other_cards():
    return sorted({card.name for card in standard_data().deck} - {"Staff Work"})


def match_of(stage, players=TWO_PEOPLE, advice=None, **options):
    stage.game.players = players
    return Match(stage.game, Script(advice), 0, **options)


def all_that_is_in(view):
    return view.now.state, view.scene, view.events, view.prompt, [option.label for option in view.options]


@pytest.mark.parametrize("side", [0, None])
def test_a_view_is_the_same_whatever_the_second_side_holds(side):
    one, another = (card_game(second=(name,)).game for name in other_cards()[-2:])
    assert one.scene != another.scene
    assert all_that_is_in(view_for(one, side)) == all_that_is_in(view_for(another, side))


@pytest.mark.parametrize("players", [(COMPUTER, PERSON), (COMPUTER, COMPUTER)])
def test_the_window_learns_nothing_of_the_hand_that_a_computer_is_choosing_from(players):
    one, another = (
        match_of(card_game((name,), other_cards()[:1]), players).view for name in other_cards()[-2:]
    )
    assert (one.decision, one.prompt.side) == (None, 0)
    assert all_that_is_in(one) == all_that_is_in(another)


def test_in_hotseat_the_view_goes_to_whoever_is_asked():
    match = match_of(card_game(second=(name := other_cards()[-1],)))
    assert (match.view.side, [card.name for card in match.view.hand]) == (0, ["Staff Work"])
    match.answer(Pick("done"))
    assert (match.view.side, [card.name for card in match.view.hand]) == (1, [name])
    assert view_for(match.whole_game(), 0).decision is None


def test_only_the_module_that_opens_other_screens_asks_for_the_whole_game():
    sources = Path(game.ui.__file__).parent.rglob("*.py")
    users = [path.name for path in sources if ".whole_game(" in path.read_text(encoding="utf-8")]
    assert users == ["navigation.py"]


@pytest.mark.parametrize(("opponent", "reason"), [(PERSON, None), (COMPUTER, REASON)])
def test_the_computer_shows_its_move_and_gives_its_reason_only_to_spectators(opponent, reason):
    match = match_of(stage := duel(), (COMPUTER, opponent), DRIVE)
    with pytest.raises(IllegalAnswer, match="computer's decision"):
        match.answer(DRIVE)
    intention = match.computer_turn.poll()
    assert (intention.routes, intention.reason, stage.now.at("a.1")) == (DRIVE.routes, reason, (10, 10))
    match.play_computer_turn()
    assert match.view.scene.tokens["a.1"].at == (13, 10)


def test_the_computers_card_is_secret_until_it_is_played():
    match = match_of(card_game(second=other_cards()[:1]), (COMPUTER, PERSON), Pick("card 0 0"))
    assert match.computer_turn.poll().label == ""
    match.play_computer_turn()
    assert "plays Staff Work" in match.computer_turn.news


def test_a_computer_that_fails_plays_the_default():
    match = match_of(stage := duel(), (COMPUTER, PERSON), Pick("no such option"))
    default = stage.game.decision.default()
    assert (match.computer_turn.poll(), "refused" in match.computer_turn.error) == (None, True)
    match.play_computer_turn()
    assert stage.game.step.inputs[0].answer == default


@pytest.mark.parametrize(("opponent", "is_private"), [(PERSON, True), (COMPUTER, False)])
def test_a_hint_among_cards_is_private_in_hotseat(opponent, is_private):
    match = match_of(card_game(second=other_cards()[:1]), (PERSON, opponent), Pick("done"))
    hint = match.ask_for_hint()
    assert (hint.poll().reason, hint.is_private) == (REASON, is_private)


@pytest.mark.parametrize("is_practice", [False, True])
def test_undoing_the_other_players_decision_is_logged_except_in_practice(is_practice):
    match = match_of(duel().pick("stay", "hold"), is_practice=is_practice)
    objection = match.undo_objection()
    match.undo()
    notes = [event.text for event in match.view.events if event.is_note]
    assert (bool(objection), len(notes)) == ((False, 0) if is_practice else (True, 1))


def test_each_change_is_autosaved_and_an_order_on_another_topic_keeps_the_view(tmp_path):
    match = match_of(duel(), autosave=Autosave(tmp_path))
    view, topic = match.view, match.topics_for(0)[0].id
    match.give_order(0, topic, StandingOrder.DECLINE)
    assert (match.view, load_game(match.autosave.folder).orders) == (
        view,
        {(0, topic): StandingOrder.DECLINE},
    )
    match.answer(DRIVE)
    match.change_players((PERSON, COMPUTER))
    saved = load_game(match.autosave.folder)
    assert (saved.now.at("a.1"), saved.players, match.topics_for(1)) == ((13, 10), (PERSON, COMPUTER), ())


def test_play_goes_on_when_the_autosave_fails(tmp_path):
    (not_a_folder := tmp_path / "autosaves").touch()
    match = match_of(duel(), autosave=Autosave(not_a_folder))
    match.answer(DRIVE)
    assert (str(not_a_folder) in match.save_error, match.view.scene.tokens["a.1"].at) == (True, (13, 10))
