"""Slow seeded tests run with their first seed or few, and with the rest under `-m soak`."""

import pytest


def soaked(seeds, always=1):
    seeds = list(seeds)
    return [*seeds[:always], *(pytest.param(seed, marks=pytest.mark.soak) for seed in seeds[always:])]
