import pytest

from game.systems.eggzone.rules.queries.invariants import faults
from tests.systems.eggzone.staging import Stage


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda now: now.with_model("b.1", at=(10, 11.4)), "Bear and Hunter overlap"),
        (lambda now: now.with_model("b.1", at=(29.5, 32)), "Hunter is inside the building"),
        (lambda now: now.with_model("b.1", at=(0.5, 32)), "Hunter is not wholly on the table"),
        (lambda now: now.with_model("b.1", moved=7.1), "Hunter has moved too far"),
        (lambda now: now.with_model("a2.1", aboard="a9.1"), "which is gone"),
        (lambda now: now.with_model("a2.1", at=(40, 5)), "both on the table and aboard"),
        (lambda now: now.with_model("b.1", at=None, aboard="a.1"), "more than it has room for"),
        (lambda now: now.with_model("b.1", fired=(0, 0)), "fired a weapon twice"),
        (lambda now: now.replace(activated=("a", "a")), "its turn twice"),
    ],
)
def test_each_invariant_can_fail(spoil, complaint):
    stage = (
        Stage()
        .terrain("building", 30, 30, 34, 34)
        .place("a", "Bear", (10, 10))
        .place("a2", "Legionnaires", "a.1")
    )
    (fault,) = faults(spoil(stage.place("b", "Hunter", (20, 20)).start().now))
    assert complaint in fault
