"""What positions, places and targets are worth to the computer."""
