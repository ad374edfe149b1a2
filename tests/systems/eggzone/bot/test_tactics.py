"""The computer's choices in small positions where one answer is plainly right."""

import pytest

from game.bot.advice import Strength
from game.bot.bot import Bot
from game.engine.answers import Moves, Pick, Shots
from game.systems.eggzone.field_setup.state import MissionKind
from game.systems.eggzone.field_setup.state import Stage as Part
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.queries.movement.coherency import is_coherent
from game.systems.eggzone.rules.state.command_cards import CommandCard, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus, Phase
from game.table.measure import distance
from tests.systems.eggzone.field_setup.staging import PLACES, FieldStage
from tests.systems.eggzone.staging import Stage

FAR_AWAY = ("b9", "Hunter", (46, 46))
HIDDEN = {"objectives": ((0.5, 0.5),)}
strengths = pytest.mark.parametrize("strength", [Strength.NORMAL, Strength.HARD])


def advise(stage, strength=Strength.HARD, seed=0):
    return Bot(seed, strength).advise(stage.game.decision, stage.now)


def play(stage, until, strength=Strength.HARD):
    """Let the computer play the first side while the second passes, and return its reasons."""
    reasons = []
    while stage.game.decision and not until():
        decision = stage.game.decision
        if decision.prompt.side:
            stage.answer((decision.passes() or [decision.default()])[0])
        else:
            reasons.append((advice := advise(stage, strength)).reason)
            stage.answer(advice.answer)
    return reasons


def activate(stage, strength=Strength.HARD):
    turn = stage.now.state.turn
    return play(stage, lambda: stage.now.state.battlegroup != "A1" or stage.now.state.turn > turn, strength)


@strengths
def test_it_claims_a_focal_point_in_reach(strength):
    stage = Stage([(24, 24)]).place("a", "Sabre", (23, 18), (24.5, 18), (26, 18)).place(*FAR_AWAY).start()
    reasons = activate(stage, strength)
    assert "claim Focal point 1" in reasons[0]
    assert is_coherent(stage.now, "a")
    play(stage, lambda: stage.now.state.turn == 3, strength)
    assert stage.now.state.loyalty == (0,)


def test_two_squads_take_a_focal_point_each():
    stage = Stage([(18, 24), (30, 24)]).place("a1", "Hunter", (22, 18)).place("a2", "Hunter", (23.5, 18))
    play(stage.place(*FAR_AWAY).start(), lambda: stage.now.state.turn == 3)
    assert stage.now.state.loyalty == (0, 0)


@strengths
def test_it_lands_infantry_in_the_objectives_building_then_searches_and_extracts(strength):
    stage = Stage(mission=HIDDEN).terrain("building", 21, 21, 27, 27).place(*FAR_AWAY)
    stage.place("a1", "Intruder", (10, 12), figures={"carries": {"Infantry": 2}})
    stage.place("a2", "Warriors", "a1.1", "a1.1").start(
        [6, 1] * 2 + [6] * 9, objectives=(Objective((24, 24)),)
    )
    activate(stage, strength)
    assert stage.now.garrison_of("a2") == 0
    play(stage, lambda: stage.now.state.objectives[0].status is ObjectiveStatus.EXTRACTED, strength)
    assert stage.now.state.objectives[0].status is ObjectiveStatus.EXTRACTED


def test_infantry_hand_the_objective_to_a_quicker_carrier():
    stage = Stage(mission=HIDDEN).terrain("building", 21, 15, 27, 21).indoors("a1", "Legionnaires")
    stage.place("a2", "Hunter", (24, 13.5)).place(*FAR_AWAY)
    stage.start(objectives=(Objective((24, 18), ObjectiveStatus.CARRIED, "a1.1", "a1"),))
    play(stage, lambda: stage.now.state.turn == 4)
    assert (stage.now.state.objectives[0].status, stage.now.state.objectives[0].squad) == (
        ObjectiveStatus.EXTRACTED,
        "a2",
    )


@strengths
def test_a_dropship_fetches_infantry_with_an_objective_out_of_their_building(strength):
    stage = Stage(mission=HIDDEN).terrain("building", 21, 27, 27, 33).indoors("a1", "Legionnaires")
    stage.place("a2", "Raven Light Troopship", (24, 18)).place(*FAR_AWAY)
    stage.start(turn=3, objectives=(Objective((24, 30), ObjectiveStatus.CARRIED, "a1.1", "a1"),))
    reasons = activate(stage, strength)
    assert stage.now.passengers("a2.1") == ["a1.1", "a1.2"]
    assert "Lie low: a transport can fetch it later this turn." in reasons


def test_an_apc_and_its_dropship_relay_an_objective_that_neither_could_get_home_alone():
    stage = Stage(mission=HIDDEN).terrain("building", 21, 27, 27, 33).indoors("a1", "Legionnaires")
    stage.place("a2", "Bear", (24, 21)).place("a3", "Condor", (30, 16)).place(*FAR_AWAY)
    stage.start(turn=3, objectives=(Objective((24, 30), ObjectiveStatus.CARRIED, "a1.1", "a1"),))
    play(stage, lambda: stage.now.state.objectives[0].status is ObjectiveStatus.EXTRACTED)
    assert stage.now.state.objectives[0].status is ObjectiveStatus.EXTRACTED


@strengths
def test_a_loaded_dropship_flies_round_aa(strength):
    stage = Stage([(24, 42)]).place("a1", "Marauder", (24, 12)).place("a2", "Hunter", "a1.1", "a1.1", "a1.1")
    stage.place("b", "Reaper", (24, 24), (24, 25.5), (24, 27), figures={"move": 0}).start()
    play(stage, lambda: stage.asked == "fly a1", strength)
    advice = advise(stage, strength)
    assert advice.answer.routes[0].path[-1][1] > 20
    stage.answer(advice.answer)
    assert not stage.asked.startswith("react")


def test_what_cannot_shoot_back_gets_into_cover_or_out_of_sight():
    stage = Stage().terrain("building", 20, 20, 28, 24).place("a", "Invader", (19, 17))
    stage.place("b", "Sabre", (17, 32), (18.5, 32), (20, 32), figures={"move": 0}).start()
    assert not all(aim.cover for aim in ShootingDecision.of_squad(stage.now, "b").safe_aims)
    (reason,) = activate(stage)
    assert "Fewer of the enemy's weapons" in reason
    assert all(aim.cover for aim in ShootingDecision.of_squad(stage.now, "b").safe_aims)


def test_infantry_under_fire_take_to_a_building():
    stage = Stage().terrain("building", 20, 20, 26, 26).place("a", "Legionnaires", (22, 17), (23.5, 17))
    activate(stage.place("b", "Falcon", (12, 16), (12, 18), (12, 20), (12, 22)).start())
    assert stage.now.garrison_of("a") == 0


@strengths
def test_it_spreads_its_fire_and_does_not_overkill(strength):
    stage = Stage().place("a", "Sabre", (20, 10), (22, 10), (24, 10), figures={"move": 0})
    for i, x in enumerate((16, 22, 28)):
        stage.place(f"b{i}", "Hunter", (x, 20), figures={"armour": 5, "evasion": 0})
    stage.start().pick("shoot")
    shots = advise(stage, strength).answer.shots
    assert len({shot.target for shot in shots if shot.weapon == 0}) == 3


def test_it_shoots_the_loaded_dropship_before_the_empty_one():
    stage = Stage().place("a", "Rapier", (24, 10)).place("b1", "Marauder", (20, 20))
    stage.place("b2", "Marauder", (28, 20)).place("b3", "Hunter", "b2.1", "b2.1", "b2.1").start().pick(
        "shoot"
    )
    advice = advise(stage)
    assert {shot.target for shot in advice.answer.shots} == {"b2.1"}
    assert "with its passengers" in advice.reason


@pytest.mark.parametrize(
    ("end", "finish", "reacts"),
    [((14, 14), "unload", True), ((4, 4), "move", True), ((18, 16), "move", False)],
)
def test_aa_reacts_unless_it_will_have_a_better_shot_in_its_own_activation(end, finish, reacts):
    stage = Stage().place("a1", "Condor", (12, 14)).place("a2", "Sabre", "a1.1", "a1.1", "a1.1")
    stage.place("b", "Rapier", (24, 24)).start()
    play(stage, lambda: stage.asked == "fly a1")
    assert isinstance(advise(stage.move(end, finish=finish)).answer, Shots) == reacts


def test_it_turns_to_bring_a_front_weapon_to_bear():
    stage = Stage().place("a", "Longbow", (24, 10), facing=270).place("b", "Hunter", (24, 25))
    activate(stage.start([1] * 4))  # it misses, so that the turn goes on
    assert stage.now.has_fired("a")


def holding(effect, **state):
    stage = Stage(deck=(CommandCard("Trick", effect, ""),)).place("a", "Sabre", (24, 10))
    stage.place("b1", "Warriors", (10, 40), dp=1).place("b2", "Reaper", (30, 20), figures={"points": 90})
    return stage.start(hands=((0,), ()), dealt=((0,), ()), sides_to_handle_cards=(0, 1), **state)


def test_it_plays_a_card_on_the_target_where_it_does_most():
    stage = holding(PrintedEffect(EffectKind.STRIKE, 1, "enemy", energy=12), phase=Phase.CARDS)
    assert advise(stage, Strength.EASY).answer == Pick("done")
    stage.answer(advise(stage).answer)
    assert advise(stage).answer == Pick("b2")


@pytest.mark.parametrize(
    ("effect", "answer"),
    [
        (PrintedEffect(EffectKind.ACCURACY, 1, "friend"), "draw"),
        (PrintedEffect(EffectKind.SEARCH, 1, "friend"), "card 0"),
        ("Sing", "card 0"),
    ],
)
def test_it_discards_what_it_cannot_use(effect, answer):
    assert advise(holding(effect, phase=Phase.DISCARD)).answer == Pick(answer)


@pytest.mark.parametrize(("strength", "covers"), [(Strength.HARD, (1, 0)), (Strength.EASY, (0, 0))])
def test_only_the_strongest_thinks_of_air_cover(strength, covers):
    stage = Stage([(24, 24)]).place("a", "Triton", (24, 2)).place(*FAR_AWAY).start(turn=6)
    reasons = play(stage, lambda: False, strength)
    assert stage.game.scene.vp == covers
    assert not any("later" in reason or "to come" in reason for reason in reasons)


def test_on_the_last_turn_no_reason_speaks_of_later_ones():
    stage = Stage([(24, 44)]).place("a1", "Condor", (24, 4)).place("a2", "Sabre", "a1.1")
    stage.place("a3", "Hunter", (10, 10)).place("b", "Rapier", (24, 20)).start(turn=6)
    reasons = " ".join(play(stage, lambda: False))
    assert reasons
    assert not any(words in reasons for words in ("later turn", "to come", "on its way", "go on to"))


def test_a_hint_for_a_squad_that_has_come_apart_says_so():
    stage = Stage().place("a", "Longbow", (10, 10), (20, 10)).place("b", "Marauder", (46, 46)).start()
    assert "(1.8)" in advise(stage).reason


def test_it_goes_for_the_artifact():
    stage = (
        FieldStage()
        .place("a", "Hunter", (24, 4))
        .place(*FAR_AWAY)
        .on_mission(MissionKind.ARTIFACT, (2,), turn=5)
    )
    play(stage, lambda: False)
    assert distance(stage.now.at("a.1"), PLACES[1]) <= 6
    assert stage.game.outcome.winner == 0


def test_it_hunts_its_assassins_target_before_a_dearer_model():
    stage = FieldStage().place("a", "Sabre", (24, 10)).place("b1", "Hunter", (20, 20))
    stage.place("b2", "Hunter", (28, 20), figures={"points": 45})
    stage.on_mission(MissionKind.ASSASSINATE, targets=("b1.1", None)).pick("shoot")
    assert {shot.target for shot in advise(stage).answer.shots} == {"b1.1"}


def test_its_secret_zones_differ_from_game_to_game():
    chosen = set()
    for seed in range(12):
        stage, picks = (
            FieldStage().place("a", "Sabre", None).place("b", "Sabre", None).at_stage(Part.ZONES),
            [],
        )
        while stage.game.decision.prompt.side == 0:
            picks.append((answer := advise(stage, seed=seed).answer).option)
            stage.answer(answer)
        chosen.add(tuple(sorted(picks)))
    assert ("1", "2", "3") in chosen
    assert len(chosen) >= 4


def test_it_lays_one_piece_of_terrain_and_leaves_the_next_to_its_opponent():
    stage = FieldStage().place("a", "Sabre", None).place("b", "Sabre", None).at_stage(Part.TERRAIN, [4] * 4)
    assert isinstance(advise(stage).answer, Moves)


def test_with_no_enemy_left_it_still_plays_the_mission():
    stage = Stage([(24, 24)]).place("a1", "Condor", (24, 6)).place("a2", "Sabre", "a1.1").start(turn=4)
    play(stage, lambda: False)
    assert stage.now.state.fp[0] >= 2


def test_a_squad_that_shot_first_is_promised_no_second_volley():
    stage = Stage(focal_points=[(24, 30)]).place("a", "Rapier", (24, 10)).place("b", "Marauder", (30, 10))
    stage.place("b2", "Warrior", (24, 24), (25.5, 24)).start([1] * 9).pick("shoot")
    stage.fire(("a.1", 0, "b.1"))
    assert stage.asked == "move a"
    advice = advise(stage)
    assert (type(advice.answer), "shot" in advice.reason) == (Moves, False)


def test_it_has_a_reason_for_picking_jets_that_have_yet_to_arrive():
    stage = Stage().place("a1", "Archangel", None).place("a2", "Archangel", None).place(*FAR_AWAY)
    advice = advise(stage.start(turn=1))
    assert advice.answer in (Pick("a1"), Pick("a2")) and "edge" in advice.reason
