"""The table, its pieces and its overlays, drawn onto a surface. It needs no window."""
