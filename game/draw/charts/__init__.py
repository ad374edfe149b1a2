"""Draws the charts of a finished battle, on any `Canvas`."""
