"""Drawing and playing command cards (1.13, 1.14, 11.1)."""
