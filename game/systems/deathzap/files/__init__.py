"""Deathzap's forces, missions and table."""
