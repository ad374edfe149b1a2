"""Searching, carrying objectives and claiming focal points (9)."""
