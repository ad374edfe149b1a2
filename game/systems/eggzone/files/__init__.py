"""Egg Zone's own files: armies, scenarios, plans and house data."""
