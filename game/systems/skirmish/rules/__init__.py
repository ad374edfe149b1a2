"""What the skirmish games have in common. It is no ruleset, and knows of none."""
