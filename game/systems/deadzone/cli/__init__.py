"""What Deadzone adds to the command line."""
