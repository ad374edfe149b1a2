"""The rehearsal table, the shelf of plans, and two plans side by side."""
