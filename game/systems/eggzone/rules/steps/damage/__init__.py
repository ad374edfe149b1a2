"""Taking damage, and all that follows from it."""
