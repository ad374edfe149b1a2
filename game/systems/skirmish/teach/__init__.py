"""What the skirmish games' lessons share."""
