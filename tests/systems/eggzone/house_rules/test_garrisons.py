"""House rules for garrisons, their destruction, and CQB (7, 8, 10.7)."""

import pytest

from game.systems.eggzone.rules.state.state import Phase
from game.table.terrain import footprint, frame_of
from tests.systems.eggzone.house_rules.changing import changes
from tests.systems.eggzone.staging import Stage


def brawl(rules, ours="Legionnaires", theirs="Warriors"):
    stage = Stage(**rules).terrain("building", 20, 20, 24, 24).place("b9", "Sabre", (45, 45), group=9)
    return stage.indoors("a", ours).indoors("b", theirs)


def hits(count, of):
    return [6] * count + [1] * (of - count)


def labels(stage):
    return [option.label for option in stage.game.decision.options]


@changes(("Stay, and take D6 damage", 4), broken_damage_dice=(2, ("Stay, and take 2D6 damage", 1)))
def test_the_damage_for_staying_when_broken(rules, expected):
    stage = brawl(rules).start([*hits(5, 10), *hits(0, 10), 1, 1, 3]).pick("stay", "0")
    assert (labels(stage)[-1], stage.pick("stay").now.squad_dp("b")) == expected


def barricading(rules):
    stage = Stage(mission={"barricades": 2}, **rules).place("a", "Sabre", None).place("b", "Sabre", None)
    return stage.start(phase=Phase.DEPLOY, turn=1)


@changes(
    (4, 3, "Make it 4×1.5″"),
    barricade_length=(6, (6, 3, "Make it 6×1.5″")),
    barricade_width=(1.5, (4, 1.5, "Make it 2×1.5″")),
)
def test_the_size_of_a_barricade(rules, expected):
    stage = barricading(rules)
    resize = labels(stage)[0]
    stage.answer(stage.game.decision.answer_at((24, 24), 0))
    *_, length, width = frame_of(footprint(stage.state.placed_pieces[0].outline))
    assert (length, width, resize) == pytest.approx(expected)


def test_a_barricade_that_is_already_the_smallest_cannot_be_resized():
    assert labels(barricading({"barricade_length": 2, "barricade_width": 1.5})) == ["Place no more"]
