"""What Deathzap adds to the command line."""
