"""Egg Zone."""
