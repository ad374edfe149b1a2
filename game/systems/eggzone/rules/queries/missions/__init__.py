"""What each mission asks for, and how it is scored (9)."""
