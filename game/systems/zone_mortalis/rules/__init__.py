"""Zone Mortalis: boarding actions in the corridors of a ship. Its paragraphs are numbered from Z1.1."""
