"""Showing what has just happened: moves, shots and dice."""
