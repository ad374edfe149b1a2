"""What infantry do in a garrison (7)."""
