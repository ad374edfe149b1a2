"""Plans: positions that are arranged freely, what is wrong with them, and how good they are."""
