"""Lessons and puzzles: their files, and taking a learner through one."""
