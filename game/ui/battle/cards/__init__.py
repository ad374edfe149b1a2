"""A person's command cards: face down in a corner, and face up along the bottom of the table."""
