"""The legal landing centres, the drag that snaps to them, and the refusals about getting aboard."""

from pathlib import Path
from random import Random

import pytest
import shapely

from game import load_game
from game.engine.marks import Tone, Zone
from game.systems.eggzone.rules.queries.landing import can_land
from game.table.measure import distance
from tests.systems.eggzone.staging import Stage, covers

TRAP = Path(__file__).parents[3] / "fixtures" / "extract-trap.eggsave"


def loaded_condor():
    stage = Stage().terrain("building", 20, 14, 26, 20, 4).terrain("forest", 8, 20, 12, 24)
    return stage.place("a", "Condor", (18, 10)).place("a2", "Sabre", "a.1", "a.1")


def offer(decision, draft, finish):
    return next(offer for offer in decision.offers(draft) if offer.id == finish)


def primary(decision, goal):
    offers = decision.offers(decision.steer(decision.pieces[0], goal))
    return next(offer.id for offer in offers if offer.is_likely and offer.verdict)


@covers("5.2", "5.3")
def test_the_legal_centres_are_where_it_can_land_within_its_half_move():
    stage = loaded_condor().terrain("building", 28, 2, 31, 5, 4).indoors("b2", "Warriors", piece=2)
    stage.place("b", "Hunter", (10, 4)).place("a3", "Rapier", (16, 15)).start().pick("a")
    decision, rng = stage.game.decision, Random(0)
    centres, half = decision.landing_spots.legal("a.1"), decision.leg.unit.move / 2
    edge = [tuple(point) for point in shapely.get_coordinates(centres).tolist()]

    def is_legal(at):
        return distance(at, (18, 10)) <= half and bool(can_land(stage.now.position, at, decision.leg.unit, 0))

    assert len(edge) > 50 and all(map(is_legal, edge))
    for at in ((rng.uniform(4, 32), rng.uniform(0, 24)) for _ in range(600)):
        if centres.boundary.distance(shapely.Point(at)) > 0.06:
            assert centres.contains(shapely.Point(at)) == is_legal(at), at


def test_landing_ground_is_shown_only_with_a_reason_to_land():
    def green(stage):
        guides = stage.game.decision.guides("a.1")
        return [mark.shape for mark in guides if isinstance(mark, Zone) and mark.tone is Tone.GOOD]

    (ground,) = green(loaded_condor().start())
    assert ground.contains(shapely.Point(16, 16)) and not ground.contains(shapely.Point(23, 17))
    assert not green(Stage().place("a", "Condor", (10, 10)).place("a2", "Sabre", (40, 40)).start().pick("a"))
    (ground,) = green(Stage().place("a", "Condor", (10, 10)).place("a2", "Sabre", (18, 10)).start().pick("a"))
    assert ground.contains(shapely.Point(15, 10)) and not ground.contains(shapely.Point(10, 10))


def test_a_drag_near_a_legal_centre_snaps_to_it_and_the_ghost_can_still_go_anywhere():
    decision = loaded_condor().start().game.decision
    draft = decision.steer("a.1", (19.5, 16))
    assert offer(decision, draft, "unload").verdict
    assert distance(draft[0].path[-1], (19.5, 16)) < 1.5
    assert decision.adjust(draft, "a.1", (19.5, 16))[0].path[-1] == (19.5, 16)
    assert decision.steer("a.1", (23, 17))[0].path[-1] == (23, 17)
    assert decision.steer("a.1", (14, 12))[0].path[-1] == (14, 12)


@pytest.mark.parametrize(
    ("goal", "finish"), [((12, 10), "move"), ((14, 13), "move"), ((14, 10), "embark a2.1")]
)
def test_enter_embarks_only_if_the_drag_ends_at_the_transport(goal, finish):
    stage = Stage().place("a", "Sabre", (10, 10)).place("a2", "Condor", (14.5, 10), flying=False)
    assert primary(stage.start().pick("a").game.decision, goal) == finish


def test_a_gate_in_the_air_says_why_the_squad_beside_it_cannot_get_in():
    game = load_game(TRAP)
    decision = game.decision
    verdict = offer(decision, decision.steer("a10.1", game.now.at("a9.1")), "embark a9.1").verdict
    assert (
        str(verdict) == "Spirit A has not landed. Leave Braves A there, and fetch them in its own move (5.2)"
    )


@covers("4.4.3")
def test_a_refusal_to_load_is_about_the_nearest_squad():
    stage = (
        Stage().place("a", "Condor", (10, 10)).place("a2", "Sabre", (40, 40)).place("a3", "Sabre", (10, 20))
    )
    decision = stage.start().pick("a").game.decision
    assert str(offer(decision, decision.steer("a.1", (10, 12)), "load").verdict) == (
        "Sabre 3 is 8″ from the centre of Condor, over 3.5″. It would be in range 4.5″ nearer (4.4.3)"
    )


def test_a_drag_to_a_building_out_of_reach_says_how_far_off_it_is():
    stage = Stage().terrain("building", 20, 8, 26, 14, name="Mill").place("a", "Legionnaires", (10, 10))
    decision = stage.start().game.decision
    verdict = offer(decision, decision.steer("a.1", (23, 10)), "enter 0").verdict
    assert (verdict.rule, verdict.limit) == ("7.2", 2)
    assert "8″ from Mill" in verdict.text and verdict.text.endswith("nearer")
