"""What the skirmish games' set-up screens and force editors share."""
