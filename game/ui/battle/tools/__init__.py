"""What the mouse and keys do on the table: a tool for each kind of decision, and the instruments."""
