"""What Zone Mortalis adds to the command line."""
