"""Draws the charts of a battle, on any `Canvas`."""
