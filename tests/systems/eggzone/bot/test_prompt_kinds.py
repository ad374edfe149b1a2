"""Each kind of prompt that has tactics is answered by them, and not by the rules' default."""

import pytest

from game.bot.advice import Strength
from game.bot.bot import Bot
from game.engine.answers import Pick
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.state import MissionKind
from game.systems.eggzone.field_setup.state import Stage as Part
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.state.command_cards import CommandCard, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus, Phase
from tests.systems.eggzone.field_setup.staging import FieldStage
from tests.systems.eggzone.staging import Stage

FAR_AWAY = ("b9", "Hunter", (46, 46))
# In these cases the rules propose the very answer that the tactics work out, which gives its own reason.
PROPOSED_AS_WELL = {PromptKind.BATTLEGROUP, PromptKind.SHOOT, PromptKind.FAST_MOVER_MARKERS}
ANSWERED_BY_DEFAULT = {
    PromptKind.SEARCH,
    PromptKind.CQB,
    PromptKind.DAMAGED_BASE,
    PromptKind.INTERCEPT,
    PromptKind.KEEP_MODELS,
    PromptKind.WIPE_OUT,
    PromptKind.STARTING_GARRISON,
    PromptKind.SCATTER,
    FieldPromptKind.UNIT,
    FieldPromptKind.START_ABOARD,
    FieldPromptKind.RESERVE_ROUND,
    FieldPromptKind.PASS_MARKER,
}
CASES = {}


def case(kind, reason, pick=None):
    """Register a position that asks `kind`, with words from the tactics' reason and the option to pick."""

    def register(position):
        CASES[kind] = position, reason, pick
        return position

    return register


def with_a_point(at=(24, 24), **options):
    return Stage([at], **options).place(*FAR_AWAY)


def with_a_card(effect, phase):
    stage = Stage(deck=(CommandCard("Trick", effect, ""),)).place("a", "Sabre", (24, 10))
    stage.place("b1", "Warriors", (10, 40), dp=1).place("b2", "Reaper", (30, 20), figures={"points": 90})
    return stage.start(hands=((0,), ()), dealt=((0,), ()), sides_to_handle_cards=(0, 1), phase=phase)


def until(stage, kind):
    return stage.idle(lambda: stage.game.decision.prompt.kind is kind)


def two_armies():
    return FieldStage().place("a", "Sabre", None, cv=3).place("b1", "Sabre", None).place("b2", "Sabre", None)


@case(PromptKind.EDGE, "nearer to this edge", "north")
def a_mission_in_the_north():
    return (
        with_a_point((24, 8)).place("a", "Sabre", None).start([6, 1], phase=Phase.SIDES, north=None, turn=1)
    )


@case(PromptKind.BARRICADE, "hold a focal point in cover")
def infantry_and_a_point_in_the_open():
    stage = Stage([(24, 24)], mission={"barricades": 1}).place("a", "Legionnaires", None)
    return stage.place("b", "Warriors", None).start([6, 1], phase=Phase.DEPLOY, turn=1)


@case(PromptKind.INFILTRATE, "well placed to claim Focal point 1")
def an_infiltrator():
    stage = Stage([(8, 20)]).place("a", "Sabre", None, figures={"special": ("Infiltrate-12",)})
    return stage.place("b", "Hunter", None).start([6, 1], phase=Phase.DEPLOY, turn=1)


@case(PromptKind.SPARE_ROOM, "slowest to walk on", "a3 in a1.1")
def two_squads_and_room_for_one():
    stage = Stage().place("a1", "Condor", None).place("a2", "Sabre", None, None)
    stage.place("a3", "Sabre", None, None, figures={"move": 2.0})
    return stage.place("b", "Hunter", None).start([6, 1], phase=Phase.DEPLOY, turn=1)


@case(PromptKind.PRIORITY, "cannot be answered", "second")
def the_last_turn():
    return with_a_point().place("a", "Sabre", (24, 10)).start([6, 1], phase=Phase.PRIORITY, turn=6)


@case(PromptKind.DISCARD, "would do nothing", "card 0")
def a_useless_card():
    return with_a_card(PrintedEffect(EffectKind.SEARCH, 1, "friend"), Phase.DISCARD)


@case(PromptKind.CARDS, "Play Trick on Reaper")
def a_strike_in_hand():
    return with_a_card(PrintedEffect(EffectKind.STRIKE, 1, "enemy", energy=12), Phase.CARDS)


@case(PromptKind.CARD_TARGET, "It does most there", "b2")
def a_strike_played():
    return a_strike_in_hand().pick("card 0 0")


@case(PromptKind.BATTLEGROUP, "best shots", "A2")
def only_the_second_battlegroup_has_a_shot():
    stage = Stage().place("a1", "Bear", (2, 2)).place("a2", "Sabre", (40, 36), group=2)
    return stage.place(*FAR_AWAY).start(phase=Phase.BATTLEGROUP)


@case(PromptKind.SQUAD, "It goes first", "a2")
def a_transport_and_infantry():
    return with_a_point().place("a1", "Bear", (10, 10)).place("a2", "Legionnaires", (20, 10)).start()


@case(PromptKind.MOVE, "claim Focal point 1")
def a_tank_near_a_point():
    return with_a_point().place("a", "Sabre", (24, 18)).start()


@case(PromptKind.FLY, "Unload here")
def a_loaded_dropship():
    return with_a_point().place("a1", "Condor", (24, 14)).place("a2", "Sabre", "a1.1").start()


@case(PromptKind.DISEMBARK, "claim Focal point 1")
def a_dropship_that_has_landed():
    return a_loaded_dropship().move((24, 19), finish="unload")


@case(PromptKind.MOVE_ON, "Fewer of the enemy's weapons")
def a_dropship_that_has_unloaded_under_enemy_guns():
    stage = Stage().place("a1", "Condor", (24, 14)).place("a2", "Sabre", "a1.1")
    stage.place("b", "Hunter", (24, 30), (25.5, 30), (27, 30)).start().move((24, 15), finish="unload")
    return stage.answer(stage.game.decision.legal_answers()[0])


@case(PromptKind.BRING_ON, "claim Focal point 1")
def a_tank_off_the_table():
    return with_a_point((8, 6)).place("a", "Sabre", None).start()


@case(PromptKind.GARRISON_ORDERS, "claim Focal point 1", "leave")
def infantry_indoors_near_a_point():
    return with_a_point((24, 28)).terrain("building", 21, 15, 27, 21).indoors("a", "Legionnaires").start()


@case(PromptKind.BRING_OUT, "claim Focal point 1")
def infantry_told_to_leave():
    return infantry_indoors_near_a_point().pick("leave")


@case(PromptKind.MAN_WALLS, "Face Warrior")
def infantry_told_to_shoot_out():
    stage = Stage().terrain("building", 21, 15, 27, 21).indoors("a", "Legionnaires")
    return (
        stage.place("b", "Warriors", (31, 18))
        .place("b2", "Warriors", (24, 13), figures={"points": 1})
        .start()
        .pick("walls")
    )


@case(PromptKind.PLACE_IN_AREA, "Stand where it can best claim Focal point 1")
def infantry_entering_a_ruin():
    stage = with_a_point((27, 23)).terrain("area", 20, 16, 28, 24).place("a", "Legionnaires", (21, 14))
    return stage.start().move((21, 15.5), finish="enter 0")


@case(PromptKind.GATE, "most from this one", "a3.1")
def a_second_gate_near_a_point():
    stage = with_a_point((38, 24)).place("a", "Tomahawk", None, in_holding=True)
    stage.place("a2", "Eden", (5, 5), flying=False, group=2).place(
        "a3", "Eden", (38, 18), flying=False, group=2
    )
    return until(stage.start(), PromptKind.GATE)


@case(PromptKind.LET_OUT, "gains most by coming out", "a2")
def a_gate_with_two_squads_waiting():
    """Only the second squad has any weapons."""
    stage = Stage().place("a1", "Tomahawk", None, in_holding=True, figures={"weapons": ()})
    stage.place("a2", "Tomahawk", None, in_holding=True).place("a3", "Eden", (20, 10))
    return stage.place("b", "Hunter", (20, 32)).start().move((20, 15), finish="unload")


@case(PromptKind.LOAD, "needs a lift", "a3")
def two_squads_beside_an_apc():
    """The first is in place on one point, and the second is far from the other."""
    stage = Stage([(10, 10), (10, 30)]).place("a1", "Bear", (11, 12.5)).place(*FAR_AWAY)
    stage.place("a2", "Legionnaires", (10, 11)).place("a3", "Legionnaires", (12, 14))
    return stage.start().pick("a1").move((11, 12.5), finish="load")


@case(PromptKind.SHOOT, "with its passengers")
def an_empty_and_a_loaded_dropship_in_range():
    stage = Stage().place("a", "Rapier", (24, 10)).place("b1", "Marauder", (20, 20))
    return stage.place("b2", "Marauder", (28, 20)).place("b3", "Hunter", "b2.1").start().pick("shoot")


@case(PromptKind.REACT, "better shot later", "hold")
def a_dropship_that_ends_in_range_of_aa():
    stage = Stage().place("a1", "Condor", (12, 14)).place("a2", "Sabre", "a1.1", "a1.1", "a1.1")
    return stage.place("b", "Rapier", (24, 24)).start().move((18, 16))


@case(PromptKind.PASS_OBJECTIVE, "home sooner", "a2.1")
def infantry_with_an_objective_beside_a_skimmer():
    stage = Stage(mission={"objectives": ((0.5, 0.5),)}).place("a1", "Legionnaires", (24, 18))
    stage.place("a2", "Hunter", (24, 16.5), group=2).place(*FAR_AWAY)
    return stage.start(objectives=(Objective((24, 18), ObjectiveStatus.CARRIED, "a1.1", "a1"),)).pick("stay")


@case(PromptKind.FAST_MOVER_MARKERS, "reaches a good target")
def a_fast_mover_with_no_marker():
    return Stage().place("a", "Seraphim", None).place("b", "Hunter", (40, 30)).start(turn=1)


@case(PromptKind.ATTACK_RUN, "gives its best shot")
def a_fast_mover_that_arrives():
    stage = Stage().place("a", "Seraphim", None, marker=(24, 0)).place("b1", "Warriors", (20, 10))
    return stage.place("b2", "Hunter", (40, 30), figures={"points": 200}).start([6])


@case(FieldPromptKind.TERRAIN, "any fair place")
def terrain_to_lay():
    return two_armies().at_stage(Part.TERRAIN, [4] * 4)


@case(FieldPromptKind.MARKER, "any place that can be reached")
def markers_to_lay():
    return two_armies().at_stage(Part.MARKERS, [6, 1])


@case(FieldPromptKind.COMMAND_CHECK, "the easier mission", "check")
def a_hard_mission():
    return two_armies().at_stage(Part.MISSIONS, [list(MissionKind).index(MissionKind.CAPTURE) + 1])


@case(FieldPromptKind.ASSASSINATION_TARGET, "easiest to kill", "b2.1")
def a_tough_and_a_weak_target():
    stage = FieldStage().place("a", "Sabre", None).place("b1", "Sabre", None)
    stage.place("b2", "Sabre", None, figures={"armour": 5})
    return until(
        stage.at_stage(Part.MISSIONS, [list(MissionKind).index(MissionKind.ASSASSINATE) + 1, 1, 1]),
        FieldPromptKind.ASSASSINATION_TARGET,
    )


@case(FieldPromptKind.ZONE, "an edge to come on by", "2")
def zones_to_choose():
    return two_armies().at_stage(Part.ZONES)


@case(FieldPromptKind.DEPLOY, "well placed to")
def a_unit_to_deploy():
    return two_armies().at_stage(Part.DEPLOYMENT).pick("a")


def test_every_kind_of_prompt_has_a_case_or_is_known_to_get_the_default():
    assert sorted([*CASES, *ANSWERED_BY_DEFAULT]) == sorted([*PromptKind, *FieldPromptKind])


@pytest.mark.parametrize("kind", CASES)
def test_the_tactics_answer(kind):
    position, reason, pick = CASES[kind]
    stage = position()
    decision = stage.game.decision
    assert decision.prompt.kind is kind
    advice = Bot(0, Strength.HARD).advise(decision, stage.now)
    assert reason in advice.reason
    assert (advice.answer == decision.default()) is (kind in PROPOSED_AS_WELL)
    assert pick is None or advice.answer == Pick(pick)
    assert decision.check(advice.answer)
