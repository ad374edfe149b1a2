"""The names drawn on pieces of terrain."""

import pygame
import pytest

from game.draw import text
from game.draw.ground import draw_annotations
from game.draw.viewport import Viewport
from tests.systems.eggzone.staging import Stage


@pytest.mark.parametrize(("length", "caption"), [(8, "Barricade 2"), (1.5, "2")])
def test_a_numbered_piece_shows_its_name_or_at_least_its_number(monkeypatch, length, caption):
    stage = Stage().place("a", "Sabre", (5, 5)).place("b", "Sabre", (45, 45))
    stage.terrain("scattered", 10, 10, 18, 13).terrain("scattered", 20, 20, 20 + length, 23).start()
    drawn, render = [], text.render_outlined
    monkeypatch.setattr(
        text, "render_outlined", lambda line, *rest: drawn.append(line) or render(line, *rest)
    )
    draw_annotations(pygame.Surface((600, 600)), Viewport.fitting(48, 48, (600, 600)), stage.game.scene)
    assert drawn == ["Barricade 1", caption]
