"""What players bring and take: maps, armies and positions."""
