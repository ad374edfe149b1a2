"""Teaching the rules."""
