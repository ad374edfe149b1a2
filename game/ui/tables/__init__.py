"""The table picker, preview and editor."""
