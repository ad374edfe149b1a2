"""Paths, formations and attacks that the game suggests. The queries still decide what is legal."""
