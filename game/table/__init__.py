"""The geometry of the table, in inches: terrain, lines of sight and paths. It knows no game's rules."""
