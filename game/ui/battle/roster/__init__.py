"""The pictured roster, and the lists that take its place."""
