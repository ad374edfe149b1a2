"""A game being played: its players, standing orders, undo, autosave and each side's view."""
