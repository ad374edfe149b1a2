"""What must hold through a whole game of any skirmish. Each takes a new game, and a seed for its players."""

import re
from random import Random

import msgspec
import pytest

from game import InputError, load_game, save_game
from game.bot.bot import Bot
from game.bot.playout import finish, make_players
from game.engine.answers import Faces, Pick
from game.engine.decisions import BACK
from game.engine.edits import Award, Relocate, Remove, Wound
from game.teach.reference import entry_for


def ends_with_the_score_of_its_log(game, seed):
    finish(game, make_players(["random"] * 2, seed))
    cited = {rule for event in game.events for rule in (event.rule, *event.also) if rule}
    assert [rule for rule in cited if not entry_for(game.ruleset.name, rule)] == []
    gains = [(event.side, int(vp)) for event in game.events for vp in re.findall(r": (\d) VP", event.text)]
    assert game.scene.vp == tuple(sum(vp for own, vp in gains if own == side) for side in (0, 1))


def survives_undo_and_saving(game, seed, path):
    """At every decision, where every candidate must be legal too."""
    players, rng = make_players(["random"] * 2, seed), Random(seed)
    while game.decision:
        game = answered_undone_and_reloaded(game, players, rng, path)
        del game.history[:-20]


def answered_undone_and_reloaded(game, players, rng, path):
    decision, before = game.decision, (game.now.state, game.step)
    assert all(decision.check(answer) for answer in [decision.default(), *decision.candidates(rng)])
    game.answer(answer := players[decision.prompt.side].answer(decision))
    after = game.now.state, game.step
    game.undo()
    assert (game.now.state, game.step) == before
    game.answer(answer)
    save_game(game, path)
    loaded = load_game(path)
    assert (loaded.now.state, loaded.step) == after
    return loaded


def survives_the_referee(game, seed):
    """And cards, overlays and the sight tool, at every decision."""
    players, rng, made, rules, table = (
        make_players(["random"] * 2, seed),
        Random(seed),
        set(),
        game.ruleset,
        game.setup.table,
    )
    while game.decision:
        model = rng.choice(list(game.now.models))
        place = rng.uniform(0, table.width), rng.uniform(0, table.height)
        assert rules.card(game.now, model).title == game.now.name(model)
        assert rules.sightline(game.now, place, (table.width / 2, table.height / 2)).report
        assert all(
            own.look(game.now, model).report for own in rng.sample(rules.overlays, bool(rules.overlays))
        )
        edit = rng.choice(
            [*[Relocate(model, place)] * 12, *[Award(1, -1)] * 4, Wound(model, 1), Remove(model)]
        )
        if game.check_edit(edit):
            game.edit(edit)
            made.add(type(edit))
        assert rules.faults(game.now) == []
        if game.decision:
            game.answer(players[game.decision.prompt.side].answer(game.decision))
    assert len(made) >= 3


def logs_every_typed_die(game, seed):
    players, rng, typed = make_players(["random"] * 2, seed), Random(seed), []
    while decision := game.decision:
        if decision.prompt.key == "dice":
            typed += (faces := rng.choices(range(1, decision.die_faces + 1), k=decision.count))
            game.answer(Faces(tuple(faces)))
        else:
            game.answer(players[decision.prompt.side].answer(decision))
    assert len(typed) > 50
    assert [face for event in game.events for face in event.dice] == typed


class _Watched(Bot):
    def answer(self, decision, now):
        given = self.advise(decision, now)
        assert given.answer != Pick(BACK)
        assert given.reason[0].isupper() and given.reason.endswith(".")
        return given.answer


def is_won_by_a_bot_that_gives_reasons(game, seed):
    finish(game, [_Watched(seed), make_players(["random"], seed)[0]], thorough=False)
    assert game.outcome.winner == 0


def plays_on(game):
    before = list(game.events)
    finish(game, make_players(["random"] * 2, 0))
    assert (game.events[: len(before)], len(game.events) > len(before)) == (before, True)


def is_refused(save, change, fault, path):
    """With some fields of its state changed."""
    data = msgspec.json.decode(save.read_bytes())
    data["step"]["checkpoint"]["state"] |= change
    path.write_bytes(msgspec.json.encode(data))
    with pytest.raises(InputError, match=fault):
        load_game(path)
