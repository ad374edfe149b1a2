"""A close fight can be read: which squads have tags, and what the labels and the banner keep off."""

import random
from itertools import combinations, product

import pytest
from pygame import Rect

from game.draw import markers
from game.draw.labels.label import Rank
from game.engine.events import Headline, HeadlineKind
from game.engine.scene_squads import squads_in
from game.ui.screen import TABLE
from tests.systems.eggzone.staging import Stage


@pytest.fixture
def markers_drawn(monkeypatch):
    """The square of pixels of each marker that is drawn, in the order of drawing."""
    squares, draw = [], markers._draw_emblem

    def record(surface, view, marker, centre, size):
        squares.append(Rect(0, 0, size, size).move_to(center=centre))
        draw(surface, view, marker, centre, size)

    monkeypatch.setattr(markers, "_draw_emblem", record)
    markers.marker_cutout.cache_clear()
    yield squares
    markers.marker_cutout.cache_clear()


def close_fight(seed):
    """Return a stage with a tank to be ordered, a dozen others close by, and three of those on points."""
    places = random.Random(seed).sample(list(product(range(16, 33, 3), range(22, 32, 3))), 12)
    stage = Stage(focal_points=places[:3]).place("a", "Sabre", (24, 18))
    for i, at in enumerate(places[::2]):
        stage.place(f"a{i + 2}", "Gladius", at, group=2)
    for i, at in enumerate(places[1::2]):
        stage.place(f"b{i + 2}", "Hunter", at)
    return stage.start()


def announce(driver, title):
    driver.session.animator.commentary.banners.add(Headline(HeadlineKind.SHOT_DOWN, title, "", side=0))
    driver.write("")
    return driver.app.ui.floating_rects["banner"]


def tagged(driver, *ranks):
    labels = [placed for placed in driver.battle.table.labels if placed.label.rank in ranks]
    return {placed.label.key[1]: placed.text for placed in labels if placed.label.key[0] == "squad"}


@pytest.mark.parametrize("seed", range(3))
def test_in_a_close_fight_only_the_order_is_named_and_nothing_is_covered(window, markers_drawn, seed):
    driver = window(close_fight(seed))
    driver.wait()
    banner = announce(driver, "News")
    scene, table = driver.session.scene, driver.battle.table
    models = [table.camera.rect_of((token.at, token.reach)) for token in scene.tokens.values() if token.at]
    assert banner.collidelist(models) < 0 or driver.app.ui.floating_rects["top"].contains(banner)

    rects = [placed.rect for placed in table.labels]
    assert not any(first.colliderect(second) for first, second in combinations(rects, 2))
    assert all(square.collidelist(rects) < 0 for square in markers_drawn[-3:]) and markers_drawn

    named = tagged(driver, Rank.ACTING)
    assert "a.1" in named and any("%" in text for text in named.values())
    assert not any(piece.startswith("a") for piece in tagged(driver, Rank.SQUAD))
    names = {squad.pieces[0]: squad.name for squad in squads_in(scene)}
    assert all(names[piece] in text for piece, text in named.items())
    driver.point("a2.1")
    assert names["a2.1"] in tagged(driver, Rank.NOTE)["a2.1"]


def test_a_marker_makes_way_for_a_ghost_and_is_drawn_once_clear_of_the_labels(window, markers_drawn):
    stage = Stage(focal_points=[(24, 24)]).place("a", "Sabre", (24, 21)).place("b", "Hunter", (44, 44))
    driver = window(stage.start())
    driver.click((24, 24))
    driver.wait()
    markers_drawn.clear()
    driver.app.change_settings(grid=True)
    driver.write("")
    (square,) = markers_drawn
    assert not square.collidepoint(driver.pixel((24, 24)))
    assert square.collidelist([placed.rect for placed in driver.battle.table.labels]) < 0


def test_a_banner_has_one_place_and_goes_up_to_the_top_bar_rather_than_hide_a_model(window):
    driver = window(Stage().place("a", "Sabre", (24, 24)).place("b", "Hunter", (24, 22)).start())
    ui, camera = driver.app.ui, driver.battle.table.camera
    driver.wait()
    hanging = announce(driver, "First")
    assert announce(driver, "Second") == hanging and driver.label("banner").startswith("First")
    assert ui.at(hanging.center).id == TABLE
    driver.app.frame([], 2)
    assert ui.floating_rects["banner"] == hanging and driver.label("banner").startswith("Second")

    camera.drag((24, 22), hanging.center)
    driver.write("")
    raised = ui.floating_rects["banner"]
    assert ui.floating_rects["top"].contains(raised) and raised.right < driver.widget("scoreboard").rect.left
