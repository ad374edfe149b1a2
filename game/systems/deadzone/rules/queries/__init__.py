"""Questions about a position, such as who sees whom or what a blast reaches. They change nothing."""
