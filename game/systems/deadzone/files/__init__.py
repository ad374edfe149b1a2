"""Deadzone's files: the catalogue, the mission, and forces."""
