"""The smaller games that share the table. Each has a package of screens, and an entry in `games`."""
