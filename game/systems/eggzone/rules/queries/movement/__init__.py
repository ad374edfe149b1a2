"""Which moves are legal (2)."""
