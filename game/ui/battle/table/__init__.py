"""The table in the middle of the battle screen."""
