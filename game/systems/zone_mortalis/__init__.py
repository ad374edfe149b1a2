"""Zone Mortalis: boarding actions in the corridors of a ship."""
