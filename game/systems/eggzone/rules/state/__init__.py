"""The set-up and the position of a game, as frozen data."""
