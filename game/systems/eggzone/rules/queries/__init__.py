"""Questions about a position: may it, how far, who sees. They give verdicts, and change nothing."""
