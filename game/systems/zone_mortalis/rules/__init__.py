"""The rules of Zone Mortalis, a game of boarding actions in a ship. Their numbers start at Z1.1."""
