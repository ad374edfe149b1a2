"""Deadzone: a few models a side, on a board of cubes."""
