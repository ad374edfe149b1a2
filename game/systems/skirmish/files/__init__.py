"""What the skirmish games' files share."""
