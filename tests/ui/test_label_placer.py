"""Finding places for the words on the table."""

from random import Random

import pygame
import pytest
from pygame import Rect

from game.draw.labels.label import Rank, TableLabel, Wording
from game.draw.labels.placer import LabelPlacer, LabelSpace

BOUNDS = Rect(0, 0, 600, 400)


def model(x, y):
    return Rect(0, 0, 20, 20).move_to(center=(x, y))


def label(key, subject, rank=Rank.SQUAD, widths=(100, 40)):
    wordings = tuple(Wording(f"{key} {width}", pygame.Surface((width, 18))) for width in widths)
    return TableLabel(key, rank, wordings, (subject,))


def places(placer, labels, blocked=(), models=(), bounds=BOUNDS):
    return {
        placed.text: placed.rect for placed in placer.place(labels, LabelSpace(bounds, 1, blocked, models))
    }


def test_labels_never_overlap_or_cover_what_is_blocked_however_the_table_changes():
    rng, placer = Random(0), LabelPlacer()
    models = [model(rng.randrange(600), rng.randrange(400)) for _ in range(40)]
    ranks, panel = [rng.choice(list(Rank)) for _ in models], Rect(0, 0, 150, 200)
    for frame in range(100):
        models[rng.randrange(40)] = model(rng.randrange(600), rng.randrange(400))
        if frame % 10 == 0:
            panel = panel.move_to(center=(rng.randrange(600), rng.randrange(400)))
            wordings = label("", models[0]).wordings
        labels = [TableLabel(i, ranks[i], wordings, (subject,)) for i, subject in enumerate(models)]
        placed = placer.place(labels, LabelSpace(BOUNDS, 1, [panel], models))
        rects = [each.rect for each in placed]
        assert [rect.collidelistall(rects) for rect in rects] == [[i] for i in range(len(rects))]
        assert panel.collidelist(rects) < 0
        assert all(map(BOUNDS.contains, rects))
        assert {i for i, rank in enumerate(ranks) if rank is Rank.DRAFT} <= {
            each.label.key for each in placed
        }


def test_a_label_keeps_off_a_model():
    own, labels = model(300, 200), [label("a", model(300, 200))]
    other = model(*places(LabelPlacer(), labels)["a 100"].center)
    assert places(LabelPlacer(), labels, models=[own, other])["a 100"].collidelist([own, other]) < 0


@pytest.mark.parametrize(
    ("width", "expected"),
    [(250, {"first 100", "last 100"}), (205, {"first 100", "last 40"}), (150, {"first 100"})],
)
def test_in_a_crowd_the_least_important_label_shortens_and_then_drops_out(width, expected):
    subject = model(120, 12)
    labels = [label("last", subject), label("first", subject, Rank.ACTING)]
    assert set(places(LabelPlacer(), labels, [subject], bounds=Rect(0, 0, width, 24))) == expected


def test_a_label_stays_where_it_was_pushed_unless_that_is_much_worse():
    placer, labels = LabelPlacer(), [label("a", model(300, 200))]
    home = places(placer, labels)["a 100"]
    aside = places(placer, labels, blocked=[home])["a 100"]
    assert aside != home
    assert places(placer, labels)["a 100"] == aside
    far = places(placer, labels, blocked=[Rect(275, 165, 50, 70)])["a 100"]
    assert places(placer, labels)["a 100"] not in (far, None)


def test_a_label_that_was_left_out_comes_back_when_there_is_room():
    placer, labels = LabelPlacer(), [label("a", model(300, 200))]
    assert places(placer, labels, blocked=[Rect(100, 100, 400, 200)]) == {}
    assert list(places(placer, labels)) == ["a 100"]


def test_a_draft_whose_subject_is_under_a_panel_is_put_beside_the_panel():
    panel = Rect(0, 0, 400, 400)
    (rect,) = places(LabelPlacer(), [label("a", model(100, 200), Rank.DRAFT)], blocked=[panel]).values()
    assert (rect.left, rect.centery) == (panel.right + 2, 200)


def test_a_label_is_not_put_across_a_panel_from_its_subject():
    sign, bar = label("a", model(300, 389), Rank.MISSION), Rect(0, 345, 600, 30)
    others = [model(x, 389) for x in range(0, 600, 20)]
    assert places(LabelPlacer(), [sign], [bar], others) == {}
    assert places(LabelPlacer(), [sign], [], [*others, bar])


def test_a_bystanders_tag_is_left_out_rather_than_put_far_from_its_squad():
    subject, others = model(300, 389), [Rect(0, 345, 600, 55)]
    assert places(LabelPlacer(), [label("a", subject)], [], others) == {}
    assert places(LabelPlacer(), [label("a", subject, Rank.MISSION)], [], others)["a 100"].bottom < 345


def test_a_note_hides_the_labels_under_it_and_moves_none():
    placer, labels = (
        LabelPlacer(),
        [label(i, model(250 + 50 * (i % 3), 150 + 45 * (i // 3))) for i in range(9)],
    )
    before = places(placer, labels)
    during = places(placer, [*labels, label(4, labels[4].subjects[0], Rank.NOTE, widths=(260,))])
    assert during.pop("4 260")
    assert during.items() < before.items()
    assert places(placer, labels) == before


def test_labels_that_have_gone_are_not_remembered_for_ever():
    placer, subject = LabelPlacer(), model(300, 200)
    places(placer, [label("stays", subject)], blocked=[Rect(0, 0, 600, 190)])
    kept = places(placer, [label("stays", subject)])
    for frame in range(1200):
        found = places(placer, [label("stays", subject), label(frame, model(80, 80))])
    assert found["stays 100"] == kept["stays 100"]
    assert len(placer._choices) < 600
