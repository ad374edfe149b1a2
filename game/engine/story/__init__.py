"""A battle told in words and figures: its briefing, what each side just did, each turn, and the result."""
