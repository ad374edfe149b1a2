"""The rules that Zone Mortalis, Deathzap and Deadzone share. This package names none of those games."""
