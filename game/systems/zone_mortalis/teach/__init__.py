"""What is particular to teaching Zone Mortalis."""
