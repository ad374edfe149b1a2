"""Egg Zone's own screens: set-up, the army builder, rehearsal and the odds calculator."""
