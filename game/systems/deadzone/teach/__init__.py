"""Deadzone's part in lessons and coaching: positions, goals, charts and warnings of blunders."""
