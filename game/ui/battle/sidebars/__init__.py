"""The columns on either side of the table."""
