import json
import os
import shutil
from contextlib import nullcontext
from functools import cache
from itertools import islice

import pytest

from game import InputError, InputWarning, load_game, new_game, save_game
from game.bot.playout import make_players, play_out
from game.engine.game import Game
from game.engine.players import PERSON, Computer
from game.engine.saves import StaleStep
from game.files.games import open_game
from game.match import autosave
from game.match.autosave import Autosave
from tests.paths import FIXTURES
from tests.systems.eggzone.staging import Stage


def played(decisions, seed=3):
    """Return a separate copy of a random game, so many decisions in."""
    game = played_once(decisions, seed)
    return Game(game.ruleset, game.setup, game.step, game.history)


@cache
def played_once(decisions, seed):
    game = new_game(seed=seed)
    for _ in islice(play_out(game, make_players(["random"] * 2, seed)), decisions):
        pass
    return game


def same(first, second):
    return (first.step, first.history, first.now.state, first.setup) == (
        second.step,
        second.history,
        second.now.state,
        second.setup,
    )


def edited(path, change):
    data = json.loads(path.read_text(encoding="utf-8"))
    change(data)
    path.write_text(json.dumps(data), encoding="utf-8")


@pytest.fixture
def saved(tmp_path):
    save_game(played(30), tmp_path / "game.eggsave")
    return tmp_path / "game.eggsave"


def test_a_loaded_game_can_be_undone_to_its_start(saved):
    game = load_game(saved)
    assert same(game, played(30))
    while game.can_undo():
        game.undo()
    assert same(game, new_game(seed=3))


@pytest.mark.parametrize("path", ["save-1.eggsave", "autosave-1"])
def test_saves_of_format_1_open_whole_and_play_on(path):
    game = load_game(FIXTURES / path)
    assert (game.scene.turn, game.decision.prompt.key, len(game.scene.tokens), len(game.history)) == (
        2,
        "move on a2",
        16,
        31,
    )
    for _ in islice(play_out(game, make_players(["random"] * 2, 0)), 20):
        pass


@pytest.mark.parametrize("path", ["save-2.eggsave", "autosave-2"])
def test_saves_of_format_2_open_whole_and_play_on(path):
    game = load_game(FIXTURES / path)
    indoors = [token.id for token in game.scene.tokens.values() if token.indoors]
    assert (game.decision.prompt.key, len(game.history), game.scene.vp) == ("dice", 43, (0, 1))
    assert (indoors, len(game.setup.deck), len(game.now.state.objectives)) == (
        ["a13.1", "a13.2", "a13.3"],
        30,
        2,
    )
    assert len(list(islice(play_out(game, make_players(["random"] * 2, 0)), 20))) == 20


def test_seats_are_kept_and_a_save_without_any_is_for_two_people(tmp_path):
    game, saver = played(5), Autosave(tmp_path)
    game.players = PERSON, Computer("bot-hard")
    save_game(game, path := tmp_path / "game.eggsave")
    saver.write(game)
    assert load_game(path).players == load_game(saver.folder).players == (PERSON, Computer("bot-hard"))
    edited(path, lambda data: data.pop("seats"))
    assert load_game(path).players == (PERSON, PERSON)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_a_trip_through_an_editor(saved, encoding):
    saved.write_bytes(
        json.dumps(json.loads(saved.read_text(encoding="utf-8")), indent=1)
        .replace("\n", "\r\n")
        .encode(encoding)
    )
    assert same(load_game(saved), played(30))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda data: data.update(version=4), "newer Egg Zone"),
        (lambda data: data.update(format="other"), "not an Egg Zone save"),
        (lambda data: data.update(game="chess"), "chess"),
        (lambda data: data.pop("setup"), "damaged.*setup"),
        (lambda data: data.update(seats=["bot"]), "damaged.*seats"),
        (lambda data: data["present"]["models"]["a1.1"].update(dp="x"), r"damaged.*dp"),
        (
            lambda data: (
                data["present"]["models"].pop("a1.1")
                and data["present"]["models"]["a2.1"].update(aboard="a1.1")
            ),
            "which is gone",
        ),
        (lambda data: data["setup"]["squads"].pop("b2"), "belongs to no squad"),
        (lambda data: data["setup"]["squads"]["a1"]["unit"].update(special=["Wobbly"]), "damaged.*Wobbly"),
        (
            lambda data: data["history"][3]["checkpoint"]["state"].update(battlegroup="Z9"),
            "no battlegroup Z9",
        ),
        (lambda data: data["history"][0]["events"][1].update(dice=[9]), "damaged"),
        (lambda data: data["setup"]["table"]["pieces"][0]["outline"].append([1e308, 0]), "damaged.*outline"),
        (
            lambda data: data["setup"]["squads"]["a1"]["unit"]["weapons"][0].update(range_full=1e308),
            "damaged.*range_full",
        ),
    ],
)
def test_a_damaged_or_newer_save_is_refused_and_left_alone(saved, change, complaint):
    edited(saved, change)
    before = saved.read_bytes()
    with pytest.raises(InputError, match=f"game.eggsave.*{complaint}"):
        load_game(saved)
    assert saved.read_bytes() == before


@pytest.mark.parametrize("share", [0, 0.00001, 0.3, 0.999])
def test_a_save_cut_short_is_refused(saved, share):
    saved.write_bytes((data := saved.read_bytes())[: int(len(data) * share)])
    with pytest.raises(InputError, match=r"game\.eggsave"):
        load_game(saved)


def test_a_step_that_the_rules_now_refuse_can_be_replayed_or_settled(tmp_path):
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Invader", (20, 10)).start().move((14, 10))
    save_game(stage.game, path := tmp_path / "old.eggsave")
    edited(
        path, lambda data: data["step"]["inputs"][0]["answer"]["routes"][0].update(path=[[10, 10], [19, 19]])
    )
    with pytest.raises(StaleStep, match="over 4″") as stale:
        open_game(path)
    with pytest.warns(InputWarning, match="over 4″.*pieces where they stood"):
        assert load_game(path).now.at("a.1") == (14, 10)
    again, kept = stale.value.from_start(), stale.value.from_present()
    assert (again.decision.prompt.key, again.now.at("a.1")) == ("move a", (10, 10))
    assert (kept.decision.prompt.key, kept.now.at("a.1")) == ("move b", (14, 10))


def test_an_autosave_only_appends_and_follows_undo(tmp_path):
    game, saver, history = new_game(seed=5), Autosave(tmp_path), b""
    for count, _ in enumerate(islice(play_out(game, make_players(["random"] * 2, 5)), 60)):
        for _ in range(5 if count % 20 == 19 else 0):
            game.undo()
        saver.write(game)
        written = (saver.folder / "history.jsonl").read_bytes()
        assert written.startswith(history)
        assert same(load_game(saver.folder), game)
        history = written


def test_a_crash_between_the_history_and_the_head_loses_nothing_older(tmp_path):
    saver = Autosave(tmp_path)
    saver.write(played(20))
    with (saver.folder / "history.jsonl").open("ab") as file:
        file.write(b'[3,{"checkpo')
    assert same(load_game(saver.folder), played(20))


def test_no_number_of_new_games_removes_an_autosave(tmp_path):
    game = new_game()
    for _ in range(30):
        Autosave(tmp_path).write(game)
    assert len(autosave.heads(tmp_path)) == 30


def test_a_game_has_one_autosave_however_often_it_is_continued(tmp_path):
    Autosave(tmp_path).write(other := played(12, seed=1))
    Autosave(tmp_path).write(game := played(12))
    for sitting in range(22):
        saver = Autosave.resumed(tmp_path, game := load_game(autosave.heads(tmp_path)[0]))
        game.undo() if sitting % 5 == 4 else game.answer(game.decision.default())
        saver.write(game)
    latest, earlier = map(load_game, autosave.heads(tmp_path))
    assert same(latest, game)
    assert same(earlier, other)


def test_an_earlier_save_of_a_game_never_takes_over_its_autosave(tmp_path):
    (saver := Autosave(tmp_path)).write(played(30))
    assert Autosave.resumed(tmp_path, played(31)).folder == saver.folder
    assert Autosave.resumed(tmp_path, played(29)).folder != saver.folder


def test_the_same_seed_on_another_table_is_another_game(tmp_path):
    (saver := Autosave(tmp_path)).write(new_game())
    assert Autosave.resumed(tmp_path, new_game(table="canyon-streets")).folder != saver.folder


def test_the_game_last_played_comes_first_whatever_the_clock_says(tmp_path):
    first, second, game = Autosave(tmp_path), Autosave(tmp_path), new_game()
    for saver in (first, second, first):
        saver.write(game)
    os.utime(first.folder / autosave.HEAD, (1e9, 1e9))
    assert [head.parent for head in autosave.heads(tmp_path)] == [first.folder, second.folder]


@pytest.mark.parametrize(
    "harm",
    [
        shutil.rmtree,
        lambda folder: (folder / "history.jsonl").unlink(),
        lambda folder: (folder / "history.jsonl").write_bytes(b"[]"),
        lambda folder: (folder / "head.json").unlink(),
    ],
)
def test_an_autosave_that_is_removed_while_open_is_written_again_whole(tmp_path, harm):
    (saver := Autosave(tmp_path)).write(game := played(20))
    harm(saver.folder)
    game.answer(game.decision.default())
    saver.write(game)
    assert same(load_game(autosave.heads(tmp_path)[0]), game)


def test_two_windows_that_continue_one_game_each_keep_their_own(tmp_path):
    Autosave(tmp_path).write(played(20))
    games = [load_game(autosave.heads(tmp_path)[0]) for _ in range(2)]
    savers = [Autosave.resumed(tmp_path, game) for game in games]
    for _ in range(6):
        games[0].answer(games[0].decision.default())
        games[1].undo()
        for saver, game in zip(savers, games, strict=True):
            saver.write(game)
    assert all(same(load_game(saver.folder), game) for saver, game in zip(savers, games, strict=True))
    assert len(autosave.heads(tmp_path)) == 2


def test_save_game_keeps_what_it_replaces_unless_the_game_has_only_gone_on(tmp_path):
    for decisions in (5, 9):
        save_game(played(decisions), path := tmp_path / "game.eggsave")
    assert not (tmp_path / "old").exists()
    save_game(played(7), path)
    assert same(load_game(tmp_path / "old" / "game.eggsave"), played(9))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["made-on-windows", "made-on-python-3.11"])
def test_a_save_from_another_system_opens_silently_in_the_middle_of_its_step(name):
    path = FIXTURES / f"{name}.eggsave"
    assert len(load_game(path).step.inputs) == len(json.loads(path.read_bytes())["step"]["inputs"]) > 0


@pytest.mark.parametrize(
    ("field", "by", "is_stale"),
    [("moved", 9e-7, False), ("moved", -2e-6, True), ("facing", -360, False), ("facing", 1, True)],
)
def test_only_rounding_is_forgiven_in_the_unfinished_step(tmp_path, field, by, is_stale):
    stage = Stage().place("a", "Sabre", (10, 10)).place("b", "Invader", (20, 10)).start().move((14, 10))
    save_game(stage.game, path := tmp_path / "game.eggsave")
    value = getattr(stage.game.now.models["a.1"], field) + by
    edited(path, lambda data: data["present"]["models"]["a.1"].update({field: value}))
    with pytest.raises(StaleStep) if is_stale else nullcontext():
        assert open_game(path).decision.prompt.key == "shoot a"


def test_a_save_with_a_field_set_up_opens_whole_and_plays_on():
    game = load_game(FIXTURES / "field-save-2.eggsave")
    state = game.now.state
    assert (game.ruleset.name, state.turn, len(state.markers), len(state.missions)) == (
        "field-setup",
        2,
        6,
        3,
    )
    assert (len(state.placed_pieces), bool(state.reserves), all(state.zones)) == (
        len(state.terrain_placements),
        True,
        True,
    )
    for _ in islice(play_out(game, make_players(["random"] * 2, 0)), 20):
        pass
