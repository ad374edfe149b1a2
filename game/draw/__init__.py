"""Draws the table, its models and its overlays onto a pygame surface. It needs no window."""
