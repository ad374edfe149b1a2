"""Questions about a position, such as whether a move is legal or who sees whom. They change nothing."""
