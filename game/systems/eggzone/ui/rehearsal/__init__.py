"""The rehearsal table, the list of saved plans, and two plans side by side."""
