"""The panels that only tell: a report, a stat card and the log. Other screens use them too."""
