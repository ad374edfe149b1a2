"""What is particular to teaching Deadzone."""
