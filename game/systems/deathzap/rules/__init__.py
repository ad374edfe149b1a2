"""Deathzap: a quick skirmish in which dice are matched, not beaten."""
