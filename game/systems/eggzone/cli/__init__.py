"""Egg Zone's own commands."""
