"""A game being played: its players, standing orders, undo, autosave and each side's view.

`match.Match` is the way in. Nothing here needs a window.
"""
