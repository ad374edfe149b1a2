"""Deadzone's files: the catalogue, the mission's figures, and forces."""
