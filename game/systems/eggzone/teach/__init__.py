"""Egg Zone's part in lessons, diagrams, charts and coaching, and its odds calculator."""
