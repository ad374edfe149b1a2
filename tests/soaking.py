"""Slow seeded tests run with their first seed, and with the rest under `-m soak`."""

import pytest


def soaked(seeds):
    first, *rest = seeds
    return [first, *(pytest.param(seed, marks=pytest.mark.soak) for seed in rest)]
