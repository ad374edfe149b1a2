"""Orders that put a squad aboard a transport, and take an objective home (4.4, 2.3).

- `fetching`: a transport going to load a squad.
- `embarking`: a squad going to get in.
- `extraction`: leaving the table.
"""
