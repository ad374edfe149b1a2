"""Deathzap's set-up screen."""
