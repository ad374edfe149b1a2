"""The news that the rules announce, and the titles and results that they give to rolls."""

from collections import Counter
from itertools import pairwise

import pytest

from game.bot.playout import make_players, play_out
from game.engine.edits import Remove
from game.engine.events import HeadlineKind as Kind
from game.systems.eggzone.rules.queries.garrisons import starting_dp
from game.systems.eggzone.rules.state.state import ObjectiveStatus, Phase
from tests.systems.eggzone.mission_staging import HIDDEN, INTEL, carried, field, recon, town
from tests.systems.eggzone.rules.test_collapse import HIT, range_of, shell
from tests.systems.eggzone.rules.test_wrecks import KILL, SHOT_DOWN, wrecked
from tests.systems.eggzone.staging import Stage


def headlines(game):
    return [event.headline for event in game.events if event.headline]


def news(stage):
    return [(item.kind, item.side, item.title, item.text) for item in headlines(stage.game)]


def loaded_marauder(crash, cv=0):
    """A Rapier is about to shoot down a Marauder with two Hunters aboard."""
    stage = Stage().place("a", "Rapier", (14, 24)).place("b", "Marauder", (24, 20), dp=1)
    stage.place("b2", "Hunter", "b.1", "b.1", cv=cv).place("b9", "Hunter", (45, 45), group=9)
    return stage.start(SHOT_DOWN + crash).pick("stay")


def test_an_aircraft_that_is_shot_down_is_announced_with_its_passengers_before_it_crashes():
    stage = loaded_marauder([1]).fire(("a.1", 0, "b.1"))
    assert news(stage) == [(Kind.SHOT_DOWN, 1, "Marauder is shot down", "Lost to Rapier. Aboard: 2 Hunters.")]
    assert (headlines(stage.game)[0].at, headlines(stage.game)[0].art) == ((24, 20), "scourge-dropship")
    told = [event for event in stage.game.events if event.headline or event.dice]
    assert [event.headline is not None for event in told] == [False, False, True, False]


def test_a_commander_who_dies_in_a_crash_is_announced():
    stage = loaded_marauder([6, 6, 1], cv=3).fire(("a.1", 0, "b.1"))
    assert news(stage)[0][3].endswith("2 Hunters, with a commander.")
    assert news(stage)[1:] == [
        (Kind.COMMANDER_KILLED, 1, "Amber’s commander is killed", "Hunter 21, CV 3. Lost in the crash.")
    ]


def test_a_collapse_is_announced_and_then_those_whom_it_buries():
    stage = range_of().indoors("b", "Warriors", cv=2).indoors("bB", "Warriors")
    assert news(shell(stage, [*HIT, 1, 6], left=1)) == [
        (Kind.COLLAPSE, 1, "The building collapses into a ruin", "Inside: 4 Warriors."),
        (Kind.COMMANDER_KILLED, 1, "Amber’s commander is killed", "Warriors 1, CV 2. Lost in the collapse."),
        (Kind.SQUAD_DESTROYED, 1, "Warriors B are wiped out", "Lost in the collapse."),
    ]


def test_the_referee_removing_a_transport_kills_its_commander():
    stage = field().place("a", "Condor", (10, 10)).place("a2", "Sabre", "a.1", cv=2).start()
    stage.game.edit(Remove("a.1"))
    assert [kind for kind, *_ in news(stage)] == [Kind.COMMANDER_KILLED, Kind.SQUAD_DESTROYED]


@pytest.mark.parametrize(("others", "titles"), [([], ["Hunter is destroyed"]), ([(21, 12)], [])])
def test_a_squad_is_announced_only_when_its_last_model_dies(others, titles):
    stage = field().place("a", "Sabre", (10, 10)).place("b", "Hunter", (20, 10), *others, dp=1)
    stage.start(KILL).pick("stay").fire(("a.1", 0, "b.1"))
    assert (stage.dp("b.1"), [title for _, _, title, _ in news(stage)]) == (0, titles)


def test_passengers_who_all_die_in_a_wreck_are_announced_after_it():
    assert [(title, text) for _, _, title, text in news(wrecked([6, 6, 6]))] == [
        ("Invader is destroyed", "Lost to Sabre. Aboard: 2 Warriors."),
        ("Warriors 2 are wiped out", "Lost in the wreck."),
    ]


@pytest.mark.parametrize(("die", "titles"), [(6, ["Legionnaires find Objective 1"]), (1, [])])
def test_finding_an_objective_is_announced(die, titles):
    stage = town().indoors("a", "Legionnaires").start([die], objectives=HIDDEN).pick("search")
    assert [item.title for item in headlines(stage.game) if item.kind is Kind.FIND] == titles


@pytest.mark.parametrize(
    ("find", "die", "found"),
    [
        ("objective", 4, "intel"),
        ("objective", 1, "a bomb"),
        ("objective", 6, "Objective 1"),
        ("focal point", 6, "a focal point"),
    ],
)
def test_a_search_for_intel_announces_what_it_finds(find, die, found):
    ((kind, side, title, _),) = news(recon(find).start([die, 1, 1], intel_markers=INTEL).pick("search"))
    assert (kind, side, title.endswith(found)) == (Kind.FIND, 0, True)


def test_an_extraction_is_announced():
    stage = field().place("a", "Sabre", (10, 2)).start(objectives=carried("a.1"))
    assert news(stage.move((10, 0), finish="leave")) == [
        (Kind.EXTRACTION, 0, "Blue extracts Objective 1", "Sabre carries it to safety.")
    ]


def test_only_points_that_change_hands_are_announced():
    stage = Stage([(8, 8), (24, 8), (40, 8)]).place("a", "Sabre", (8, 9)).place("a2", "Sabre", (24, 9))
    stage.place("a3", "Sabre", (40, 9)).place("b", "Hunter", (40, 7))
    assert news(stage.start(phase=Phase.END, loyalty=(1, 0, 1))) == [
        (Kind.POINT_TAKEN, 0, "Blue takes focal point 1", "It was held by Amber."),
        (Kind.POINT_LOST, 1, "Amber loses focal point 3", "It is contested, and turns neutral."),
    ]


def test_each_roll_of_a_crash_says_what_it_is_for_where_and_what_came_of_it():
    events = loaded_marauder([6, 6, 1]).fire(("a.1", 0, "b.1")).game.events
    assert [(event.title.text, event.title.side, event.title.at) for event in events if event.title] == [
        ("Rapier fires", 0, (24, 20)),
        ("Marauder falls", 1, (24, 20)),
        ("Aboard Marauder", 1, (24, 20)),
    ]
    assert [event.result for event in events if event.result] == [
        "2 damage · Marauder shot down",
        "Hunter 21 destroyed",
        "Survivors: 1 of 2",
    ]


def newsworthy(game, state):
    """How often each thing that must have a headline has happened, by the position alone."""
    battle = game.ruleset.view(game.setup, state)
    commanders = [squad.models[0] for squad in battle.squads.values() if squad.command_value]
    statuses = [objective.status for objective in state.objectives]
    return Counter(
        {
            Kind.COMMANDER_KILLED: sum(not battle.is_alive(model) for model in commanders),
            Kind.COLLAPSE: len(state.destroyed_garrisons),
            Kind.EXTRACTION: statuses.count(ObjectiveStatus.EXTRACTED),
        }
    )


def check_headlines(game):
    """Check that each finished step announces just what it changed, and return the count of each kind."""
    kinds = {Kind.COMMANDER_KILLED, Kind.COLLAPSE, Kind.EXTRACTION, Kind.POINT_TAKEN, Kind.POINT_LOST}
    total = Counter()
    for step, following in pairwise(game.steps):
        before, after = step.checkpoint.state, following.checkpoint.state
        changes = newsworthy(game, after) - newsworthy(game, before)
        for was, now in zip(before.loyalty, after.loyalty, strict=False):
            if was != now:
                changes[Kind.POINT_LOST if now is None else Kind.POINT_TAKEN] += 1
        assert Counter(item.kind for item in headlines(step) if item.kind in kinds) == changes
        total += changes
    return total


def brawl():
    """Frail commanders and frail buildings at close quarters, with carriers beside their own edge."""
    stage = Stage([(16, 5), (26, 5)], mission={"objectives": ((0.5, 0.5),) * 2})
    stage.terrain("building", 19, 7, 22, 10).terrain("building", 19, 13, 22, 16)
    stage.place("a", "Sabre", (15, 1), (17, 1), cv=2, dp=1).place("a2", "Rapier", (13, 1), dp=1)
    stage.indoors("a3", "Legionnaires", 1, cv=1, dp=1).indoors("b", "Warriors", 1, piece=1, cv=1, dp=1)
    stage.place("b2", "Hunter", (27, 6), (29, 6), cv=2, dp=1).place("b3", "Marauder", (24, 11), dp=1)
    stage.place("b4", "Hunter", "b3.1", cv=1, dp=1)
    damage = {i: starting_dp(piece, stage.rules) - 1 for i, piece in enumerate(stage.pieces)}
    return stage.start(turn=4, objectives=carried("a.1", "a2.1"), garrison_damage=damage).game


def test_in_random_games_no_dead_commander_extraction_collapse_or_change_of_a_point_lacks_a_headline():
    total = Counter()
    for seed in range(6):
        for _ in play_out(game := brawl(), make_players(["random"] * 2, seed)):
            pass
        total += check_headlines(game)
    assert set(total) >= {Kind.COMMANDER_KILLED, Kind.COLLAPSE, Kind.EXTRACTION, Kind.POINT_TAKEN}
