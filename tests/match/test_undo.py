"""No undo shows a secret without consent, and each that has consent leaves a line in the log."""

import pytest

from game import load_game, save_game
from game.engine.answers import Faces, Pick
from game.engine.dice import Dice
from game.engine.game import Game
from game.engine.players import PERSON, Computer
from game.engine.replay import Replay
from game.match.undo import undo_by_agreement, undo_objection
from game.systems.eggzone.field_setup.state import Stage as Part
from game.systems.eggzone.files import library
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.command_cards import CommandCard
from game.systems.eggzone.rules.state.state import Phase
from tests.systems.eggzone.field_setup.staging import FieldStage
from tests.systems.eggzone.staging import Stage


def notes(game):
    return [event.text for event in game.events if event.is_note]


@pytest.fixture
def zones():
    """Both sides have picked their zones, the second a moment ago, and the second is asked next."""
    stage = FieldStage().place("a1", "Sabre", None).place("b1", "Hunter", None).at_stage(Part.ZONES)
    game = stage.pick(*"12312").game
    assert undo_objection(game) == ""
    game.answer(Pick("4"))
    assert game.decision.prompt.side == 1
    return game


@pytest.mark.parametrize("players", [(PERSON, PERSON), (Computer("bot"), PERSON)])
def test_an_undo_past_the_reveal_of_zones_needs_consent(zones, players):
    zones.players = players
    assert undo_objection(zones) == "The deployment zones have been revealed since."


def test_its_line_outlasts_further_undos_playing_on_and_a_save(zones, tmp_path):
    for _ in range(3):
        undo_by_agreement(zones)
    line = "A decision was taken back by agreement. The deployment zones have been revealed since."
    assert (notes(zones), zones.events[-1].text) == ([line], line)
    place = len(zones.events) - 1
    for zone in "125":
        zones.answer(Pick(zone))
    save_game(zones, path := tmp_path / "game.eggsave")
    loaded = load_game(path)
    assert (loaded.events, loaded.events[place].text) == (zones.events, line)
    assert (replay := Replay(loaded)).events(0, replay.last) == zones.events
    while loaded.can_undo():
        loaded.undo()
    assert notes(loaded) == [line]


def test_an_undo_past_a_card_that_the_computer_has_played_needs_consent():
    stage = Stage(deck=(CommandCard("Words", "Nothing happens.", "Nor here."),) * 2)
    stage.place("a", "Sabre", (10, 10)).place("b", "Hunter", (40, 40))
    game = stage.start(
        phase=Phase.CARDS, sides_to_handle_cards=(0, 1), hands=((0,), (1,)), dealt=((0,), (1,))
    ).game
    game.players = PERSON, Computer("bot")
    stage.pick("done")
    assert (game.decision.prompt.side, undo_objection(game)) == (1, "")
    stage.pick("card 0 0")
    assert game.dice.drawn == 0
    assert undo_objection(game).endswith("has shown a card since.")


def test_a_line_in_the_log_stays_once_while_dice_are_typed_in(tmp_path):
    game = Game.start(EGG_ZONE, library.battle_setup(), Dice(1, typed=True))
    game.answer(Faces((3,) * len(game.decision.default().dice)))
    undo_by_agreement(game)
    save_game(game, path := tmp_path / "game.eggsave")
    game = load_game(path)
    for _ in range(4):
        game.answer(game.decision.default())
    assert len(notes(game)) == 1
