"""What the three small games share. It is no game itself."""
