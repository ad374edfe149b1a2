"""Teaching Deathzap."""
