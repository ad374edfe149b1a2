"""The odds calculator in the window."""
