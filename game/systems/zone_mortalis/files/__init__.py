"""Zone Mortalis's files: the catalogue, forces and missions."""
