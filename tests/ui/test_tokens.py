"""How models are drawn."""

from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from game.draw import svg
from game.draw.markers import draw_claimed_ground, draw_markers
from game.draw.tokens import draw_tokens
from game.draw.viewport import Viewport
from game.engine.scene import EffectIcon, LastingEffect, Marker, Outlook, Token
from game.table.terrain import Table

HUNTER = Token("b", 1, "scourge-tank", 0.65, (2, 2), 0, (2, 2))
WHOLE_TABLE = 12  # pixels to an inch


def picture(ppi, tokens=(), markers=()):
    view = Viewport((round(4 * ppi),) * 2, (0, 0), ppi)
    surface = pygame.Surface(view.size)
    for marker in markers:
        draw_claimed_ground(surface, view, marker)
    draw_tokens(surface, view, tokens)
    draw_markers(surface, view, Table("", 4, 4), markers, tokens)
    return pygame.surfarray.array_red(pygame.transform.grayscale(surface)).astype(int)


def least_difference(pictures):
    return min((abs(one - other) > 40).sum() for one, other in combinations(pictures, 2))


def test_roles_sides_and_badges_differ_without_colour_on_the_whole_table():
    changes = [
        {},
        {"art": "scourge-aa-tank"},
        {"short_role": "AA"},
        {"side": 0},
        {"spent": True},
        {"commander": True},
        {"has_prize": True},
        {"cargo": 2},
        {"health": (1, 2)},
    ]
    assert least_difference([picture(WHOLE_TABLE, [replace(HUNTER, **change)]) for change in changes]) > 15


def test_every_lasting_effect_has_a_different_badge():
    effects = [LastingEffect(icon, is_helpful, "") for icon in EffectIcon for is_helpful in (True, False)]
    assert least_difference([picture(24, [replace(HUNTER, effects=(effect,))]) for effect in effects]) > 15


def test_a_spent_model_is_as_bright_as_any():
    fresh, spent = (picture(40, [replace(HUNTER, spent=spent)])[:, 80:] for spent in (False, True))
    assert (fresh == spent).all()


@pytest.mark.parametrize("ppi", [20, 33, 70])
def test_a_base_has_its_true_size(ppi):
    drawn = picture(ppi, [replace(HUNTER, side=0, art="ucm-infantry")]) > 60
    assert drawn.any(axis=0).sum() == pytest.approx(2 * HUNTER.radius * ppi, abs=2)


def test_markers_differ_without_colour_for_who_holds_them_and_who_would():
    outlooks = [Outlook(side, False, "") for side in (None, 0, 1)] + [Outlook(None, True, "")]
    markers = [Marker((2, 2), 1.5, side, outlook=outlook) for side in (None, 0, 1) for outlook in outlooks]
    assert least_difference([picture(24, markers=[marker]) for marker in markers]) > 15


def test_a_zoom_rasterises_a_model_only_a_few_times(monkeypatch):
    sizes, rasterise = [], svg.rasterise
    monkeypatch.setattr(svg, "rasterise", lambda *args: sizes.append(args[1]) or rasterise(*args))
    for ppi in range(20, 80):
        picture(ppi, [replace(HUNTER, art="a unit that no other test draws", facing=7 * ppi)])
    assert 0 < len(sizes) <= 5


@pytest.mark.parametrize("ppi", [20, 25, 40])
def test_a_marker_leaves_the_middle_of_a_model_on_it_in_view(ppi):
    marker, middle = Marker((2, 2), 0, None), slice(2 * ppi - 3, 2 * ppi + 4)
    alone, marked = picture(ppi, [HUNTER]), picture(ppi, [HUNTER], [marker])
    assert (alone[middle, middle] == marked[middle, middle]).all()
    assert least_difference([alone, marked]) > 15
