"""The names and warnings drawn on pieces of terrain."""

import re

import pygame
import pytest

from game.draw.ground import draw_annotations, draw_map_annotations, terrain_picture
from game.draw.labels.layer import LabelLayer, Labelling
from game.draw.viewport import Viewport
from tests.systems.eggzone.staging import Stage


@pytest.mark.parametrize(
    ("name", "length", "pattern"),
    [
        ("", 8, "Barricade 2"),
        ("", 1.5, "2"),
        ("Overturned tram", 4, "Over[a-z]*…"),
        ("Overturned tram", 1, ""),
    ],
)
def test_a_piece_shows_its_name_or_enough_of_it_to_be_found(name, length, pattern):
    stage = Stage().place("a", "Sabre", (5, 5)).place("b", "Sabre", (45, 45))
    stage.terrain("scattered", 10, 10, 18, 13).terrain("scattered", 20, 20, 20 + length, 23, name=name)
    scene, layer = stage.start().game.scene, LabelLayer()
    view = Viewport.fitting(48, 48, (600, 600))
    layer.draw(pygame.Surface(view.size), view, Labelling(scene))
    drawn = [placed.text for placed in layer.placed if placed.label.key in (("piece", 0), ("piece", 1))]
    assert drawn[0] == "Barricade 1"
    assert re.fullmatch(pattern, "".join(drawn[1:]))


@pytest.mark.parametrize(
    ("height", "rules", "is_striped"),
    [(8, {}, False), (9, {}, True), (9, {"flight_ceiling": 9}, False), (6, {"flight_ceiling": 5}, True)],
)
def test_a_building_has_a_red_stripe_only_if_aircraft_cannot_cross_it(height, rules, is_striped):
    stage = Stage(**rules).place("a", "Sabre", (5, 5)).place("b", "Sabre", (45, 45))
    scene = stage.terrain("building", 20, 20, 28, 28, height).start().game.scene
    picture = terrain_picture(scene.table, view := Viewport.fitting(48, 48, (600, 600)))
    draw_annotations(picture, view, scene)
    along_the_rim = (picture.get_at(view.to_pixels((20 + i / 10, 20.12))) for i in range(80))
    assert any(colour.r > colour.g + 60 for colour in along_the_rim) == is_striped


@pytest.mark.parametrize(("height", "is_striped"), [(8, False), (8.01, True)])
def test_a_map_with_no_battle_has_the_stripes_of_the_standard_rules(height, is_striped):
    stage = Stage().place("a", "Sabre", (5, 5)).terrain("building", 20, 20, 28, 28, height)
    table = stage.start().game.setup.table
    picture = terrain_picture(table, view := Viewport.fitting(48, 48, (600, 600)))
    draw_map_annotations(picture, view, table, grid=False)
    along_the_rim = (picture.get_at(view.to_pixels((20 + i / 10, 20.12))) for i in range(80))
    assert any(colour.r > colour.g + 60 for colour in along_the_rim) == is_striped
