"""What Egg Zone adds to the command line."""
