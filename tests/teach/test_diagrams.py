from random import Random

import pytest

from game.engine.marks import Label
from game.teach.diagrams import Diagram, diagram_definitions, diagrams_for
from game.teach.reference import paragraphs
from game.teach.subjects import subjects

ONLY_FIGURES = {"8.6.2", "10.1", "10.3"}  # inches, but nothing to measure
UNMEASURED = {
    "1.7",
    "1.9",
    "2.1",
    "2.3",
    "3.2",
    "3.3",
    "5.5",
    "5.6",
    "7.7",
    "8.1",
    "8.6.3",
    "12.4",
    "12.5",
    "F4.4",
    "F4.5",
}


def diagram(rule):
    return Diagram(diagrams_for(rule)[0], None)


def test_every_geometric_rule_has_a_diagram():
    geometric = {
        number for number, own in paragraphs(subjects()["eggzone"].rulebook).items() if "″" in own.text
    } - ONLY_FIGURES | UNMEASURED
    assert sorted(number for number in geometric if not diagrams_for(number)) == []
    assert [
        rule
        for own in diagram_definitions()
        for rule in own.rules
        if rule not in paragraphs(subjects()[own.game].rulebook)
    ] == []


@pytest.mark.parametrize("drawing", diagram_definitions(), ids=lambda own: own.rules[0])
def test_dragging_changes_every_verdict_of_every_diagram(drawing):
    rng, live = Random(1), Diagram(drawing, None)
    first, changed = [own.text for own in live.verdicts], set()
    for _ in range(150):
        grip, spread = rng.choice(list(live.handles)), rng.choice([1, 4])
        goal = rng.choice(
            [token.at for token in live.scene.tokens.values() if token.at]
            + [own.at for own in live.scene.markers]
            + [grip.at]
        )
        live.drag(grip.name, (rng.gauss(goal[0], spread), rng.gauss(goal[1], spread)))
        changed |= {i for i, own in enumerate(live.verdicts) if own.text != first[i]}
        if len(changed) == len(first):
            return
    pytest.fail(f"never changes: {first}")


@pytest.mark.parametrize(
    ("y", "has_cover", "words"),
    [(6.01, False, "49% hidden"), (6, True, "50% hidden"), (5.99, True, "50% hidden")],
)
def test_cover_comes_at_half_hidden(y, has_cover, words):
    live = diagram("3.3")
    live.drag("hunter.1", (14, y))
    assert (live.verdicts[0].allowed, words in live.verdicts[0].text) == (has_cover, True)


@pytest.mark.parametrize(("x", "is_cold"), [(7.49, True), (7.5, False), (7.51, False)])
def test_the_template_goes_in_and_out_of_the_hot_zone(x, is_cold):
    live = diagram("5.3")
    live.drag("condor.1", (x, 9))
    assert live.verdicts[0].allowed is is_cold


def test_the_side_view_has_the_heights_that_sight_uses():
    live = diagram("5.1")
    assert (live.profile.blocks, live.profile.figures[0].altitude, live.profile.is_clear) == (
        ((4, 7, 2.5),),
        3,
        False,
    )
    live.drag("falcon.1", (9, 6))
    assert (live.profile.figures[0].altitude, live.profile.is_clear, live.verdicts[0].allowed) == (
        5.5,
        True,
        True,
    )


def test_a_label_on_a_spot_leaves_room_only_for_its_dot():
    live = diagram("6.2")
    live.drag("attack", (9, 6))
    labels = [own for own in live.verdicts[0].marks if isinstance(own, Label)]
    assert [(own.at, own.clearance) for own in labels] == [((9, 6), 0.3)]


def test_a_model_slides_along_what_it_cannot_overlap():
    live = diagram("1.7")
    live.drag("sabre.1", (5.3, 4))
    assert live.scene.tokens["sabre.1"].at == (5.3, 7)


def test_a_base_stays_on_its_wall_a_piece_moves_and_the_dot_turns():
    wall, leaving, arcs = diagram("7.7"), diagram("7.4.2"), diagram("1.9")
    wall.drag("legion.1", (7, 1))
    assert wall.scene.tokens["legion.1"].at == pytest.approx((7, 3.48))
    leaving.drag("the Annex", (14, 6))
    assert leaving.verdicts[0]
    arcs.drag(Diagram.TURN, (6, 9))
    assert "outside its F arc" in arcs.verdicts[0].text
