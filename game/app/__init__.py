"""The title screen, and the navigation between all the other screens."""
