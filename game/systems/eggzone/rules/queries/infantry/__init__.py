"""What infantry may do in and around a garrison (7)."""
