"""The names drawn on pieces of terrain."""

import re

import pygame
import pytest

from game.draw import text
from game.draw.ground import draw_annotations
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
def test_a_piece_shows_its_name_or_enough_of_it_to_be_found(monkeypatch, name, length, pattern):
    stage = Stage().place("a", "Sabre", (5, 5)).place("b", "Sabre", (45, 45))
    stage.terrain("scattered", 10, 10, 18, 13).terrain("scattered", 20, 20, 20 + length, 23, name=name)
    scene, drawn, render = stage.start().game.scene, [], text.render_outlined

    def record(line, *style):
        drawn.append(line)
        return render(line, *style)

    monkeypatch.setattr(text, "render_outlined", record)
    draw_annotations(pygame.Surface((600, 600)), Viewport.fitting(48, 48, (600, 600)), scene)
    assert drawn[0] == "Barricade 1"
    assert re.fullmatch(pattern, "".join(drawn[1:]))
