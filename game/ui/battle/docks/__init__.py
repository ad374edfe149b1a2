"""Where the panels float over the table, and when they get out of the way."""
